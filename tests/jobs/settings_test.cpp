#include <fmt/format.h>

#include <cmath>
#include <regex>

#include "api/scene_file/settings.hpp"
#include "core/files.hpp"
#include "core/scratch.hpp"
#include "jobs/description.hpp"
#include "raypool/raypool.hpp"

namespace raypool {
namespace {

using test::isRefused;
using testing::ElementsAre;

// A value that is not the default, made from what the row says of itself alone.
std::string otherValueOf(const Setting& row) {
    if (row.type == SettingType::Flag) return "true";
    if (row.type == SettingType::Path) return ".";
    if (row.name == "add-light") return "area size=2,1 visible=true";
    if (row.type == SettingType::Text) return "reference";
    if (row.type == SettingType::Choice)
        return std::string(row.words[row.words[0] == row.defaultText ? 1 : 0]);
    if (row.name == "shard") return "1/2";
    if (row.name == "view-version") return "1";
    const char* separator = row.type == SettingType::Size       ? "x"
                            : row.type == SettingType::Interval ? ":"
                                                                : ",";
    std::string text;
    for (const Interval& range : row.ranges)
        text += fmt::format("{}{}", text.empty() ? "" : separator, std::min(range.highest, 3.0));
    return text;
}

TEST(Settings, EachReadsWhatItWritesAndIsStoredIfItShapesTheWork) {
    for (const Setting& row : allSettings()) {
        SCOPED_TRACE(row.name);
        const Job usual{.rig = {.frames = Interval{0, 1}}};  // without which the rate means nothing
        Job job = usual;
        applySetting(job, row, otherValueOf(row));
        EXPECT_THAT(row.write(job), ElementsAre(otherValueOf(row)));
        job.given.clear();
        EXPECT_TRUE(job.isGiven(row.name));

        const auto changes = [&](JobKind kind) {
            return jobs::describeSettings(job, kind) != jobs::describeSettings(usual, kind);
        };
        if (std::ranges::count(row.kinds, JobKind::Render) > 0) {
            EXPECT_EQ(changes(JobKind::Render), row.shapes == Shapes::Samples);
        }
        if (std::ranges::count(row.kinds, JobKind::Batch) > 0) {
            EXPECT_EQ(changes(JobKind::Batch), row.shapes != Shapes::Nothing);
        }
    }
}

// A new setting that appeared here would make all stored work look like another picture's.
TEST(Settings, TheDefaultsAreStoredAsTheFirstReleaseDid) {
    EXPECT_EQ(jobs::toText(jobs::describeSettings({}, JobKind::Render)),
              "--bounces=12\n--env-rotation=0\n--env-strength=1\n--filter=gaussian\n"
              "--first-sample=0\n--light-scale=1\n--normal-space=world\n--normalize=none\n"
              "--sampling=mis\n--seed=0\n");
}

TEST(Settings, ValuesAreStoredAsTheFirstReleaseDid) {
    Job job;
    for (const auto& [name, text, stored] : std::vector<std::array<std::string, 3>>{
             {"sun", "1,2,0.1", "(1, 2, 0.1)"},
             {"sun", "4,5,6", "(1, 2, 0.1)(4, 5, 6)"},
             {"area-light", "1,2,3,4,5,6,0.7", "([1, 2, 3], 4, [5, 6, 0.7])"},
             {"aov", "id,normal", R"(["normal", "id"])"},
             {"variant", "a\"b", R"(["a\"b"])"},
             {"animation", "Walk", R"("Walk")"},
             {"eye", "1,2,3.5", "[1, 2, 3.5]"},
             {"background", "1,0.1,0", "[1, 0.1, 0]"},
             {"elevation", "5", "5:5"},
             {"frames", "12:48", "37 from 0.5 s to 2 s"},
             {"no-roulette", "true", "set"},
             {"env", "1,0.1,2", "1,0.1,2"},
             {"exposure", "auto", "auto"},
         }) {
        applySetting(job, findSetting(name, JobKind::Batch), text);
        EXPECT_EQ(jobs::describeSettings(job, JobKind::Batch)["--" + name], stored);
    }
}

TEST(Settings, AFieldIsCheckedAsItsTextIs) {
    EXPECT_THAT([] { Job().set("bounces", "1025"); },
                isRefused(ErrorCode::InvalidArgument, "‹bounces›: expected a whole number from 0"));
    EXPECT_THAT([] { checkJob({.settings = {.bounces = 1025}}); },
                isRefused(ErrorCode::InvalidArgument, "‹bounces›: expected a whole number from 0"));
    EXPECT_THAT(
        [] {
            checkJob({.load = {.suns = {{0, NAN, 1}}}});
        },
        isRefused(ErrorCode::InvalidArgument, "‹sun›: expected ELEVATION from -90 to 90"));
    EXPECT_THAT(
        [] {
            checkJob({.batch = {.shard = {0, 0}}});
        },
        isRefused(ErrorCode::InvalidArgument, "‹shard›"));
    EXPECT_THAT([] { Job().set("sparkle", "1"); },
                isRefused(ErrorCode::InvalidArgument, "no setting 'sparkle'"));
    EXPECT_NO_THROW(checkJob({.settings = {.noise = 1e-5f}})) << "it rounds to below the least";
}

TEST(Settings, AnErrorCarriesTheirNamesForAProgramToSpell) {
    try {
        checkJob({.view = {.camera = "a", .azimuth = 5}});
        ADD_FAILURE();
    } catch (const Error& error) {
        EXPECT_THAT(error.settings(), ElementsAre("camera", "azimuth"));
    }
    const auto asKeyword = [](std::string_view name, std::string_view value) {
        return fmt::format("{}={}", name, value);
    };
    EXPECT_EQ(spellSettings("‹a›.glb ‹ needs ‹spp› or ‹env=studio› ‹spp", asKeyword),
              "‹a›.glb ‹ needs spp= or env=studio ‹spp");
}

TEST(Settings, NoSourceOfTheLibraryNamesAFlagOrAnUnknownSetting) {
    const std::filesystem::path sources = std::filesystem::path(RAYPOOL_SOURCE_DIR) / "src";
    const std::regex flag(R"(".*[ "'(]--?[a-z][a-z-]*[ ",;:].*"|"--[a-z])");
    size_t mentions = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(sources)) {
        const std::filesystem::path path = file.path().lexically_relative(sources);
        if (!path.string().ends_with("pp") || *path.begin() == "apps") continue;
        std::istringstream lines(readText(file));
        for (std::string line; std::getline(lines, line);) {
            line.erase(std::min(line.find("// "), line.size()));
            // A saved view's heading is for people, and is part of its format.
            if (line.find("--") != line.npos && line.find(api::kViewHeading) == line.npos) {
                EXPECT_FALSE(std::regex_search(line, flag)) << path << ": " << line;
            }
            const std::string rest = spellSettings(line, [&](auto, auto) {
                ++mentions;
                return "";
            });
            const size_t open = rest.find("‹");
            if (open == rest.npos) continue;
            EXPECT_FALSE(std::islower(rest[open + std::string_view("‹").size()]))
                << path << ": " << line;
        }
    }
    EXPECT_GT(mentions, 50);
}

TEST(SavedView, HoldsEverySettingOfThePicture) {
    const test::Scratch folder;
    for (const Setting* row : settingsFor(JobKind::Render)) {
        if (!row->isSaved || row->isHidden || row->type == SettingType::Path) continue;
        Job job;
        for (int i = 0; i < (row->repeats ? 2 : 1); ++i)
            applySetting(job, *row, otherValueOf(*row));
        Job again{.config = folder / (row->name + ".toml")};
        writeSavedView(again.config, job);
        applyConfig(again);
        EXPECT_EQ(row->write(again), row->write(job)) << row->name;
        EXPECT_EQ(again.output, folder / (row->name + ".png"));
        EXPECT_TRUE(again.isGiven("exposure"));
    }
    EXPECT_THAT([&] { writeSavedView(folder / "spp.toml", {}); },
                isRefused(ErrorCode::CannotWrite, "spp.toml"));
    const Environment painted = std::make_shared<Image>(Image{2, 1, std::vector<float>(8)});
    EXPECT_THAT([&] { writeSavedView(folder / "a.toml", {.settings = {.environment = painted}}); },
                isRefused(ErrorCode::CannotWrite, "an environment that is in no file"));
}

TEST(Config, AddsToWhatTheJobWasGiven) {
    const test::Scratch folder;
    Job job{.view = {.azimuth = 5}, .budget = {4}};
    job.config = folder.write("a/b.toml", "spp = 9\nbounces = 2\ncamera = 'x'\nenv = 'sky.exr'");
    applyConfig(job);
    EXPECT_EQ(job.text("spp") + job.text("bounces") + job.text("camera"), "42");
    EXPECT_EQ(job.environmentFile, folder / "a/sky.exr");
    EXPECT_THAT(job.given["bounces"], testing::EndsWith("b.toml:2: bounces"));
}

}  // namespace
}  // namespace raypool
