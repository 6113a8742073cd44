#include <fmt/core.h>

#include <algorithm>

#include "cli/program.hpp"

namespace raypool::test {
namespace {

// `count` copies of `item` between commas. In each, @ stands for its number from 1.
std::string listOf(int count, const std::string& item) {
    std::string list;
    for (int i = 1; i <= count; ++i) {
        for (const char c : item) list += c == '@' ? std::to_string(i) : std::string(1, c);
        if (i < count) list += ',';
    }
    return list;
}

// An accessor with no view holds zeros, as many as it likes.
std::string zeros(const std::string& type, const std::string& count) {
    return fmt::format(R"({{"type": "{}", "componentType": 5126, "count": {}}})", type, count);
}

const std::string kPlainPrimitive = R"({"attributes": {"POSITION": 0}})";
const std::string kExpands = "makes the file expand past the limit for its size";

struct GltfParts {
    std::string nodes = R"({"mesh": 0})";
    std::string primitives = kPlainPrimitive;
    std::string accessors = zeros("VEC3", "3");
    std::string more;  // members, each with a comma after it

    std::string text() const {
        return fmt::format(R"({{"asset": {{"version": "2.0"}}, {} "nodes": [{}],
            "meshes": [{{"primitives": [{}]}}], "accessors": [{}]}})",
                           more, nodes, primitives, accessors);
    }
};

class GltfLimits : public Program {
protected:
    Outcome runCapped(const std::string& arguments) { return run(arguments, kQuickAndSmall); }

    void expectRefused(const GltfParts& parts, const std::string& words) {
        folder.write("big.gltf", parts.text());
        const Outcome outcome = runCapped("info big.gltf");
        expectOneLine(outcome, 2, words);
        EXPECT_THAT(outcome.err, testing::HasSubstr("big.gltf: "));
    }
};

TEST_F(GltfLimits, JsonNesting) {
    const auto nested = [](size_t levels) {
        return R"("extras": )" + std::string(levels - 1, '[') + std::string(levels - 1, ']') + ",";
    };
    const std::string words = "the JSON nests past the limit of 1000 levels";
    expectRefused({.more = nested(1001)}, words);
    expectRefused({.more = nested(10'000'000)}, words);

    folder.write("poses.json", "{ // a \" in a comment\n" + nested(10'000'000) + "}");
    expectOneLine(runCapped("batch wall.obj -o out --poses poses.json"), 2, "poses.json: " + words);

    const std::string inText = R"("a": "\")" + std::string(2000, '[') + R"(",)";
    folder.write("deep.gltf", GltfParts{.more = inText + nested(1000)}.text());
    EXPECT_EQ(runCapped("info deep.gltf").status, 0);
}

TEST_F(GltfLimits, NodesThatAreNoSmallTree) {
    const auto chain = [](int levels, const std::string& children) {
        return GltfParts{listOf(levels - 1, R"({"children": )" + children + "}") +
                         R"(,{"mesh": 0})"};
    };
    expectRefused(chain(100'001, "[@]"), "/nodes/100000 is nested past the limit of 100000 levels");
    expectRefused(chain(64, "[@, @]"), "a second parent");
    expectRefused({listOf(1000, R"({"children": [@]})") + R"(,{"children": [0]})"}, "a cycle");
    folder.write("deep.gltf", chain(100'000, "[@]").text());
    EXPECT_EQ(run("info deep.gltf").status, 0);
}

TEST_F(GltfLimits, TrianglesAndInstances) {
    expectRefused({.accessors = zeros("VEC3", "402653187")}, "the limit of 134217728 triangles");
    const std::string words = "past the limit of 4194304 instances";
    expectRefused({listOf(2049, R"({"mesh": 0})"), listOf(2048, kPlainPrimitive)}, words);
    expectRefused({.nodes = R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing":
                                {"attributes": {"SCALE": 1}}}})",
                   .accessors = zeros("VEC3", "3") + "," + zeros("VEC3", "4194305")},
                  words);
}

TEST_F(GltfLimits, MeshesThatExpand) {
    expectRefused({.accessors = zeros("VEC3", "3e8")}, kExpands);
    const std::string large = zeros("VEC3", "3e5");
    expectRefused({.primitives = listOf(1000, kPlainPrimitive), .accessors = large}, kExpands);

    const auto morphing = [](int targets) {
        return R"({"attributes": {"POSITION": 0}, "targets": [)" +
               listOf(targets, R"({"POSITION": 0})") + "]}";
    };
    const std::string weighted = R"({"mesh": 0, "weights": [1]})";
    expectRefused({weighted, morphing(1000), large}, kExpands);
    expectRefused({listOf(5000, weighted), morphing(5000)}, kExpands);
}

TEST_F(GltfLimits, SharedPartsThatExpand) {
    const std::string vertices = zeros("VEC3", "3") + ",";
    const std::string channel = R"({"sampler": 0, "target": {"node": 0, "path": "scale"}})";
    expectRefused({.accessors = vertices + zeros("SCALAR", "1e6") + "," + zeros("VEC3", "1e6"),
                   .more = R"("animations": [{"samplers": [{"input": 1, "output": 2}],
                               "channels": [)" +
                           listOf(1000, channel) + "]}],"},
                  kExpands);
    expectRefused({.nodes = listOf(1000, R"({"mesh": 0, "skin": @})"),
                   .accessors = vertices + zeros("MAT4", "1e5"),
                   .more = R"("skins": [)" +
                           listOf(1001, R"({"joints": [0], "inverseBindMatrices": 1})") + "],"},
                  kExpands);
    expectRefused({.nodes = listOf(20'000, R"({"camera": 0})"),
                   .more = R"("cameras": [{"name": ")" + std::string(100'000, 'a') + R"("}],)"},
                  kExpands);
}

std::string bufferOf(const std::string& percentEncoded, size_t bytes) {
    return fmt::format(R"("buffers": [{{"uri": "data:,{}", "byteLength": {}}}],)", percentEncoded,
                       bytes);
}

TEST_F(GltfLimits, MeshoptAndDataUrisThatExpand) {
    const auto views = [](int copies, const std::string& count) {
        return bufferOf(std::string(100'000, 'a'), 100'000) + R"("bufferViews": [)" +
               listOf(copies, R"({"extensions": {"EXT_meshopt_compression": {"buffer": 0,
                   "byteLength": 1e5, "mode": "ATTRIBUTES", "byteStride": 4, "count": )" +
                                  count + "}}}") +
               "],";
    };
    expectRefused({.more = views(1, "1e9")}, "more than 100000 bytes can hold");
    expectRefused({.more = views(1000, "1e6")}, kExpands);
    expectRefused(
        {.accessors = R"({"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3})",
         .more = bufferOf("a", 4'000'000'000) +
                 R"("bufferViews": [{"buffer": 0, "byteLength": 4e9}],)"},
        "cut short at 1 bytes");
}

TEST_F(GltfLimits, DracoThatExpands) {
    // A sequential stream: its triangles and vertices as varints, and then the rest.
    const auto draco = [](const std::string& corners, const std::string& body) {
        const std::string stream = "DRACO%02%02%01%00%00%00" + body;
        const size_t bytes = stream.size() - 2 * std::ranges::count(stream, '%');
        return GltfParts{
            .primitives = R"({"attributes": {"POSITION": 0}, "extensions":
                {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}})",
            .accessors = zeros("VEC3", corners),
            .more = bufferOf(stream, bytes) +
                    fmt::format(R"("bufferViews": [{{"buffer": 0, "byteLength": {}}}],)", bytes)};
    };
    expectRefused(draco("3e8", "%80%80%80%20%03"), kExpands);
    expectRefused(draco("3", "%80%80%80%20%03"), "holds 67108864 triangles");
    expectRefused(draco("3", "%01%80%80%80%20"), "holds 67108864 vertices");

    // 20,000 triangles and 60,000 vertices, then 100 attributes of 255 floats, and their codings.
    std::string body = "%A0%9C%01%E0%D4%03%01" + std::string(120'000, 'a') + "%01%64";
    for (int i = 0; i < 100; ++i) body += "%00%09%FF%00%00";
    for (int i = 0; i < 100; ++i) body += "%00";
    expectRefused(draco("6e4", body), "KHR_draco_mesh_compression " + kExpands);
}

TEST_F(GltfLimits, TooManyPoses) {
    folder.write("poses.json", R"({"frames": [)" + listOf(100'001, "{}") + "]}");
    expectOneLine(runCapped("batch wall.obj -o out --poses poses.json"), 2,
                  "poses.json: the limit is 100000 frames");
}

}  // namespace
}  // namespace raypool::test
