#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

// For each folder, how the names that it includes may begin. It may always include its own files.
using Rules = std::map<std::string, std::vector<std::string>>;

const Rules kSourceRules{
    {"include", {"raypool/"}},
    {"platform", {"sys/", "unistd.h", "fcntl.h", "dlfcn.h", "link.h", "pthread.h"}},
    {"core", {"xxhash.h"}},
    {"image",
     {"stb_", "stb/", "spng.h", "libdeflate.h", "webp/", "tiffio.h", "Imf", "Iex", "openexr.h"}},
    {"scene", {}},
    {"import",
     {"scene/", "image/", "nlohmann/", "uriparser/", "modp_", "draco/", "meshoptimizer.h",
      "utf8proc.h"}},
    {"bvh", {}},
    {"gpu", {"volk.h", "vulkan/"}},
    {"pool", {"gpu/", "spirv/"}},
    {"device_bvh", {"gpu/", "pool/", "spirv/"}},
    {"pack", {"scene/", "bvh/"}},
    {"denoise", {"gpu/", "spirv/"}},
    {"render",
     {"image/layers.hpp", "gpu/", "denoise/", "pool/", "device_bvh/", "scene/", "pack/", "spirv/"}},
    {"reference", {"scene/", "embree3/", "embree4/"}},
    {"api",
     {"image/", "scene/", "import/", "bvh/", "gpu/", "pool/", "pack/", "denoise/", "render/",
      "reference/", "spirv/", "toml++/", "utf8proc.h"}},
    {"labels", {"api/", "image/", "scene/", "pack/", "reference/"}},
    {"jobs",
     {"api/", "labels/", "image/", "scene/orbit.hpp", "scene/vectors.hpp", "render/exposure.hpp",
      "nlohmann/"}},
};

// Open to every folder of the library but the public headers and the platform's.
const std::vector<std::string> kCommon{"raypool/", "platform/", "core/", "interop/",
                                       "glm/",     "fmt/",      "tbb/"};

// A program is a client of the library. Besides its own files, it may include the public API, third
// parties' headers, and one private header of the library.
struct Program {
    std::string privateHeader;
    std::vector<std::string> outside;  // how other names may begin; none is the library's
};

const std::map<std::string, Program> kPrograms{
    {"apps/bench", {"api/tuning.hpp", {"nlohmann/"}}},
    {"apps/viewer",
     {"api/live.hpp", {"glm/", "GLFW/", "imgui.h", "imgui_stdlib.h", "backends/imgui_impl_"}}},
    {"apps/cli",
     {"platform/console.hpp",
      {"CLI/", "nlohmann/", "apps/bench/bench.hpp", "apps/viewer/viewer.hpp"}}},
};

const Rules kShaderRules{
    {"pool", {}},
    {"interop", {"glm/", "pool/job.h"}},
    {"build", {"interop/", "pool/"}},
    {"denoise", {"interop/"}},
    {"math", {}},
    {"texture", {"interop/"}},
    {"trace", {"interop/", "math/", "texture/"}},
    {"shade", {"interop/", "math/", "texture/"}},
    {"film", {"interop/", "math/"}},
    {"guiding", {"interop/", "math/"}},
    {"path",
     {"interop/", "math/", "trace/", "shade/", "guiding/", "film/pixels.glsl", "film/guides.glsl"}},
    {"kernels",
     {"pool/", "interop/", "math/", "texture/", "trace/", "shade/", "film/", "guiding/", "path/"}},
};

// `tree` is "src" or "shaders", and `folder` is directly below it or below src/apps.
bool mayInclude(const std::string& tree, const std::string& folder, const std::string& name) {
    if (name.find("..") != std::string::npos) return false;
    if (name == "csignal") return folder == "platform";
    const auto begins = [&](const std::string& prefix) { return name.starts_with(prefix); };
    const bool isStandardOrOwn =
        name.find_first_of("./") == std::string::npos || begins(folder + "/");

    if (folder == "python") return isStandardOrOwn || begins("raypool/") || begins("nanobind/");
    if (const auto found = kPrograms.find(folder); found != kPrograms.end()) {
        const Program& program = found->second;
        return isStandardOrOwn || begins("raypool/") || begins("fmt/") ||
               name == program.privateHeader || std::ranges::any_of(program.outside, begins);
    }
    const Rules& rules = tree == "src" ? kSourceRules : kShaderRules;
    if (!rules.contains(folder)) return false;
    return isStandardOrOwn || std::ranges::any_of(rules.at(folder), begins) ||
           (tree == "src" && folder != "include" && folder != "platform" &&
            std::ranges::any_of(kCommon, begins));
}

std::vector<std::string> includesIn(std::istream&& text) {
    std::vector<std::string> names;
    for (std::string line; std::getline(text, line);) {
        std::erase(line, ' ');
        if (!line.starts_with("#include")) continue;
        const size_t start = line.find_first_of("\"<") + 1;
        names.push_back(line.substr(start, line.find_first_of("\">", start) - start));
    }
    return names;
}

void expectRulesHold(const std::string& tree) {
    const fs::path top = fs::path(RAYPOOL_SOURCE_DIR) / tree;
    size_t checked = 0;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(top)) {
        if (!file.is_regular_file()) continue;
        const fs::path path = file.path().lexically_relative(top);
        fs::path folder = *path.begin();
        if (folder == "apps") folder /= *++path.begin();
        for (const std::string& name : includesIn(std::ifstream(file.path()))) {
            EXPECT_TRUE(mayInclude(tree, folder, name))
                << tree << "/" << path.string() << " may not include " << name;
            ++checked;
        }
    }
    EXPECT_GT(checked, 0);
}

TEST(Layout, SourcesIncludeOnlyWhatTheirFolderMay) {
    expectRulesHold("src");
}

TEST(Layout, ShadersIncludeOnlyWhatTheirFolderMay) {
    expectRulesHold("shaders");
}

TEST(Layout, TheCheckFindsEveryFormOfInclude) {
    EXPECT_THAT(
        includesIn(std::istringstream("#include <a>\n #  include \"b/c.h\"  // <d>\nint e;")),
        testing::ElementsAre("a", "b/c.h"));
}

TEST(Layout, TheCheckRefusesWhatItShould) {
    EXPECT_FALSE(mayInclude("src", "reference", "bvh/wide_tree.hpp"));
    EXPECT_FALSE(mayInclude("src", "reference", "core/../bvh/wide_tree.hpp"));
    EXPECT_FALSE(mayInclude("src", "pack", "volk.h"));
    EXPECT_FALSE(mayInclude("src", "include", "glm/vec3.hpp"));
    EXPECT_FALSE(mayInclude("src", "platform", "core/files.hpp"));
    for (const char* ofTheSystem : {"unistd.h", "sys/stat.h", "dlfcn.h", "csignal", "windows.h"}) {
        EXPECT_FALSE(mayInclude("src", "core", ofTheSystem)) << ofTheSystem;
    }
    EXPECT_FALSE(mayInclude("src", "python", "api/layers.hpp"));
    EXPECT_FALSE(mayInclude("src", "unlisted", "vector"));
    EXPECT_FALSE(mayInclude("shaders", "pool", "trace/traverse.glsl"));
}

TEST(Layout, EachProgramGetsOnlyItsOwnPrivateHeader) {
    for (const auto& [folder, program] : kPrograms) {
        for (const auto& [other, its] : kPrograms)
            EXPECT_EQ(mayInclude("src", folder, its.privateHeader), other == folder) << folder;
        for (const char* name : {"core/files.hpp", "api/checks.hpp", "gpu/device.hpp",
                                 "interop/film.h", "platform/files.hpp"})
            EXPECT_FALSE(mayInclude("src", folder, name)) << folder << " and " << name;
    }
    EXPECT_FALSE(mayInclude("src", "apps/cli", "apps/viewer/session.hpp"));
    EXPECT_FALSE(mayInclude("src", "jobs", "apps/bench/bench.hpp"));
}

}  // namespace
