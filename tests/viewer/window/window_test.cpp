#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <optional>
#include <set>

#include "cli/program.hpp"
#include "image/display.hpp"
#include "viewer/window/desktop.hpp"

namespace raypool::test {
namespace {

using testing::HasSubstr;

// The layers write to standard output, and the loader confirms on standard error that they ran.
// The one message left out is of a race that no program can avoid: a window may change size between
// the question and the swapchain.
constexpr const char* kValidated =
    "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LOADER_DEBUG=layer "
    "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT "
    "VK_LAYER_MESSAGE_ID_FILTER=VUID-VkSwapchainCreateInfoKHR-imageExtent-01274";

constexpr const char* kCornell =
    " '" RAYPOOL_ASSETS "/cornell.obj' --eye 0,1,3.9 --target 0,1,0 --fov 38 ";

class Viewer : public Program {
protected:
    // Returns when the window has drawn a frame and has the keyboard.
    void open(const std::string& arguments) {
        start("view " + arguments,
              fmt::format("{} {} XDG_STATE_HOME=state", desktop.variable(), kValidated));
        awaitMessage("raypool: loaded");
        window = desktop.xdotool("search --sync --name 'spp - raypool'");
        desktop.xdotool("windowfocus --sync " + window);
    }

    void awaitTitle(const std::string& words) const {
        await("the title " + words, [&] {
            return desktop.xdotool("getwindowname " + window).find(words) != std::string::npos;
        });
    }

    // Presses a key that saves. Since events keep their order, the file is of all that came before.
    std::string save(const std::string& key, const std::string& file) {
        desktop.xdotool("key " + key);
        awaitMessage("wrote " + file);
        return folder.read(file);
    }

    void drag(int button, const std::string& from, const std::string& to) const {
        desktop.xdotool(
            fmt::format("mousemove {1} mousedown {0} mousemove {2} mouseup {0}", button, from, to));
    }

    void renderHeadless(const std::string& arguments) const {
        shell(fmt::format("cd '{}' && '{}' render --quiet {} 2>&1", folder.path().string(),
                          RAYPOOL_PROGRAM, arguments));
    }

    // Compares the upper half, since messages may cover the lower.
    void awaitScreen(const Image& picture, const DisplaySettings& display) const {
        const std::vector<uint8_t> bytes = image::toDisplayBytes(picture, display);
        await("the picture on the screen", [&] {
            const Screenshot screen = desktop.screenshot();
            for (size_t i = 0; i < bytes.size() / 2; ++i) {
                const size_t pixel = i / 4;
                const auto rgb = screen.rgbAt(pixel % picture.width, pixel / picture.width);
                if (i % 4 < 3 && std::abs(rgb[i % 4] - bytes[i]) > 1) return false;
            }
            return true;
        });
    }

    void awaitPixel(size_t x, size_t y, const std::array<int, 3>& rgb) const {
        await(fmt::format("a colour at {},{}", x, y),
              [&] { return desktop.screenshot().rgbAt(x, y) == rgb; });
    }

    // Clicks just inside the first patch of that colour right of `left`.
    void clickColour(size_t left, const std::array<int, 3>& rgb, size_t below) const {
        std::optional<std::pair<size_t, size_t>> found;
        await("a colour to click", [&] { return (found = findColour(left, rgb)).has_value(); });
        desktop.xdotool(
            fmt::format("mousemove {} {} click 1", found->first + 2, found->second + below));
    }

    std::optional<std::pair<size_t, size_t>> findColour(size_t left,
                                                        const std::array<int, 3>& rgb) const {
        const Screenshot screen = desktop.screenshot();
        const auto isNear = [](int a, int b) { return std::abs(a - b) < 10; };
        for (size_t y = 0; y < 400; ++y) {
            for (size_t x = left; x < 560; x += 4) {
                if (std::ranges::equal(screen.rgbAt(x, y), rgb, isNear)) return std::pair(x, y);
            }
        }
        return std::nullopt;
    }

    void expectCleanEnd(int status) {
        const Outcome outcome = finish();
        EXPECT_EQ(outcome.status, status) << outcome.err;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err,
                    testing::ContainsRegex("Insert instance layer .?VK_LAYER_KHRONOS_v"));
    }

    Desktop desktop;
    std::string window;
};

TEST_F(Viewer, ShowsTheSceneFollowsTheMouseAndSavesAViewThatRendersTheSame) {
    open(std::string(kCornell) +
         "--size 160x120 --spp 3 --bounces 2 --seed 7 --filter box "
         "--env 0.1,0.2,0.3 --sun 20,30,1 --sun=-40,10,0.5 --f-stop 0.2 --focus 3 --tonemap agx");
    awaitTitle("160x120 - 3/3 spp");
    const Screenshot first = desktop.screenshot();
    EXPECT_GT(first.rgbAt(32, 50)[0], first.rgbAt(32, 50)[1]) << "the red wall";
    EXPECT_GT(first.rgbAt(128, 50)[1], first.rgbAt(128, 50)[0]) << "the green wall";

    std::set<std::string> eyes;
    auto eyeNow = [&, saves = 0]() mutable {
        const std::string text = save("v", fmt::format("cornell-{:03}.toml", ++saves));
        const size_t eye = text.find("eye = ");
        return text.substr(eye, text.find('\n', eye) - eye);
    };
    eyes.insert(eyeNow());
    desktop.xdotool("key f");
    EXPECT_TRUE(eyes.insert(eyeNow()).second) << "framing";
    drag(1, "80 60", "90 64");
    EXPECT_TRUE(eyes.insert(eyeNow()).second) << "an orbit";
    drag(3, "80 60", "70 60");
    EXPECT_TRUE(eyes.insert(eyeNow()).second) << "a pan";
    desktop.xdotool("click 4 key Up");
    EXPECT_TRUE(eyes.insert(eyeNow()).second) << "a zoom";

    renderHeadless("--config cornell-005.toml -o headless.exr");
    const Image headless = readImage(folder / "headless.exr");
    awaitScreen(headless, {0.5f, ToneCurve::Agx});
    EXPECT_THAT(folder.read("cornell-005.toml"),
                testing::AllOf(HasSubstr("exposure = 0.5"), HasSubstr("agx")));
    save("l", "cornell-006.exr");
    EXPECT_EQ(readImage(folder / "cornell-006.exr").rgba, headless.rgba);

    // A picture that is asked for at the last moment is still written.
    desktop.xdotool("key p Escape");
    expectCleanEnd(0);
    EXPECT_EQ(readImage(folder / "cornell-007.png").width, 160);
}

TEST_F(Viewer, SelectsMovesRecoloursLightsUndoesAndSavesASceneThatRendersTheSame) {
    constexpr std::array kOutline{255, 160, 40};
    constexpr std::array kPanel{33, 33, 33};
    constexpr std::array kRed{255, 0, 0};
    constexpr std::array kCyan{0, 255, 255};
    folder.write("tiles.mtl", "newmtl left\nKd 1 0 0\nnewmtl right\nKd 0 1 0\n");
    const std::string model =
        "mtllib tiles.mtl\n"
        "o левый\nusemtl left\nv -2.5 -.5 0\nv -1.5 -.5 0\nv -1.5 .5 0\nv -2.5 .5 0\nf 1 2 3 4\n"
        "o right\nusemtl right\nv .5 -.5 0\nv 1.5 -.5 0\nv 1.5 .5 0\nv .5 .5 0\nf 5 6 7 8\n";
    folder.write("tiles.obj", model);
    // A metre is 100 pixels, so the left tile spans 30 to 130 across, and 150 to 250 down.
    open(
        "tiles.obj --eye 0,0,4 --target 0,0,0 --fov 53.130102 --size 560x400 --spp 1 --bounces 1 "
        "--env 0.5,0.5,0.5 --exposure 0 --tonemap none");

    desktop.xdotool("mousemove 60 220 click 1");
    awaitPixel(30, 230, kOutline);
    drag(1, "80 140", "80 40");  // the green arrow
    awaitPixel(30, 60, kOutline);
    awaitTitle("* tiles.obj");

    desktop.xdotool("key Tab");
    clickColour(200, kRed, 4);
    clickColour(0, kCyan, 0);  // in the picker's bar of hues
    await("the picker's swatch to change",
          [&] { return desktop.screenshot().rgbAt(515, 88)[0] == 0; });
    desktop.xdotool("key Escape key Tab key ctrl+l");
    awaitMessage("added the light Area 1");
    desktop.xdotool("key ctrl+l");
    awaitMessage("added the light Area 2");

    desktop.xdotool("key ctrl+z key ctrl+s");
    awaitPixel(3, 3, kPanel);
    await("the dialog to save", [&] {
        desktop.xdotool("key Return");  // it counts once the name has the focus
        return exists(folder / "tiles.toml");
    });
    await("the title to be clean",
          [&] { return desktop.xdotool("getwindowname " + window).starts_with("tiles.toml - "); });
    EXPECT_THAT(folder.read("tiles.toml"),
                testing::AllOf(HasSubstr("Area 1"), testing::Not(HasSubstr("Area 2"))));
    EXPECT_EQ(folder.read("tiles.obj"), model);
    EXPECT_THAT(folder.read("state/raypool/recent-files"), HasSubstr("tiles.toml"));

    renderHeadless("tiles.toml -o headless.exr");
    const Image headless = readImage(folder / "headless.exr");
    awaitScreen(headless, {0, ToneCurve::None});
    save("l", "tiles-001.exr");
    EXPECT_EQ(readImage(folder / "tiles-001.exr").rgba, headless.rgba);
    const auto rowMean = [&](size_t row, size_t channel) {
        double sum = 0;
        for (size_t i = 40; i < 120; ++i) sum += headless.rgba[4 * (560 * row + i) + channel];
        return sum / 80;
    };
    EXPECT_EQ(rowMean(200, 0), 0.5) << "where the tile was";
    EXPECT_LT(rowMean(100, 0), 0.1) << "it is no longer red";
    EXPECT_GT(rowMean(100, 2), 0.6) << "the environment alone would give it 0.5";

    desktop.xdotool("key F12");
    awaitTitle("1920x1080");
    desktop.xdotool("key Escape");
    awaitTitle("560x400");
    desktop.xdotool("key F12");
    awaitTitle("1920x1080");
    desktop.xdotool("key ctrl+q");
    expectCleanEnd(0);
}

TEST_F(Viewer, SurvivesResizesHidingAndABadReload) {
    constexpr std::array kEnvironment{0, 0, 255};
    constexpr std::array kWall{0, 0, 0};
    open(
        "wall.obj --eye 0,0,8 --target 0,0,0 --size 100x100 --spp 1 --bounces 0 --env 0,0,1 "
        "--tonemap none");
    std::string resizes;
    for (const char* size : {"1 1", "300 2", "640 480", "33 257", "2 2", "500 100", "64 64"}) {
        resizes += fmt::format("windowsize {} {} ", window, size);
    }
    desktop.xdotool(resizes + resizes + resizes);
    for (const auto& [width, height] : {std::pair{1, 1}, {301, 17}, {240, 200}}) {
        desktop.xdotool(fmt::format("windowsize {} {} {}", window, width, height));
        awaitTitle(fmt::format(" {}x{} - 1/1 spp", width, height));
    }
    desktop.xdotool(
        fmt::format("windowunmap --sync {0} windowmap --sync {0} windowfocus --sync {0}", window));
    awaitPixel(239, 0, kEnvironment);
    awaitPixel(120, 80, kWall);

    folder.write("wall.obj", "v 0 0 0\nf 1 2 9\n");
    awaitMessage("wall.obj: line 2");
    awaitPixel(120, 40, kEnvironment);
    desktop.xdotool("mousemove 120 100 click --repeat 5 --delay 0 4");
    awaitPixel(120, 40, kWall);  // the old wall, from nearer

    // Only its left half remains, and is as near.
    folder.write("wall.obj", "v -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nf 1 2 3 4\n");
    awaitPixel(140, 40, kEnvironment);
    awaitPixel(100, 40, kWall);
    desktop.xdotool("keydown s");
    awaitPixel(100, 40, kEnvironment);
    desktop.xdotool("keyup s");

    desktop.xdotool("key Tab");
    await("the panel", [&] { return desktop.screenshot().rgbAt(236, 4) != kEnvironment; });
    desktop.xdotool("key Tab key h");
    awaitPixel(239, 0, kEnvironment);
    sendSignal(SIGTERM);
    expectCleanEnd(128 + SIGTERM);
    EXPECT_TRUE(exists(folder / "wall-001.toml")) << "a signal cannot be asked, so it saves";
}

TEST_F(Viewer, AsksBeforeItQuitsWithAnUnsavedView) {
    constexpr std::array kEnvironment{0, 0, 255};
    const auto ask = [&](const std::string& keys) {
        desktop.xdotool("key " + keys);
        await("the question", [&] { return desktop.screenshot().rgbAt(100, 75) != kEnvironment; });
    };
    const std::string job =
        "wall.obj --eye 0,0,8 --target 0,0,9 --near 0.5 --allow . --size 200x150 --spp 1 "
        "--bounces 0 --env 0,0,1 --tonemap none";
    open(job);
    awaitPixel(100, 75, kEnvironment);
    ask("Up Escape");
    desktop.xdotool("key Escape");
    awaitPixel(100, 75, kEnvironment);
    ask("ctrl+q");
    desktop.xdotool("key v");
    expectCleanEnd(0);
    EXPECT_THAT(folder.read("wall-001.toml"),
                testing::AllOf(HasSubstr("exposure = 0.5"), HasSubstr("view-version = 2"),
                               HasSubstr("near = 0.5"), testing::Not(HasSubstr("allow"))));

    open(job);
    awaitPixel(100, 75, kEnvironment);
    ask("Up Escape");
    desktop.xdotool("key q");
    expectCleanEnd(0);
    EXPECT_FALSE(exists(folder / "wall-002.toml"));
}

TEST_F(Viewer, AKeyPutsAFinishedRenderAwayAndDoesItsWork) {
    folder.write("small.toml", "input = 'wall.obj'\nfinal-size = '12x8'\nfinal-spp = 1");
    open("small.toml --size 100x100 --spp 1 --bounces 0");
    save("F12", "small-001.png");
    save("F12", "small-002.png");
    EXPECT_EQ(readImage(folder / "small-002.png").width, 12);
    desktop.xdotool("key ctrl+q");
    expectCleanEnd(0);
}

TEST_F(Viewer, AFilesNameStaysTextInTheTitle) {
    folder.write("a\n\x1b\xff.obj", folder.read("wall.obj"));
    open("'a\n\x1b\xff.obj' --size 32x32 --spp 1 --bounces 0");
    awaitTitle(R"(a\n\x1b\xff.obj - )");
}

TEST_F(Viewer, RefusesAFileOrACameraThatIsNotThere) {
    for (const char* arguments : {"missing.obj", "wall.obj --camera missing"}) {
        const Outcome outcome = run(std::string("view ") + arguments, desktop.variable());
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, testing::ContainsRegex("error: .*missing"));
    }
}

TEST_F(Program, WithNoDisplayTheViewerPointsToRenderButItsBenchmarkRuns) {
    const std::string headless = "-u DISPLAY -u WAYLAND_DISPLAY";
    expectOneLine(run("view wall.obj", headless), 3, "'raypool render'");
    expectOneLine(run("view wall.obj --device reference", headless), 2, "Vulkan device");
    const Outcome timed = run("view wall.obj --size 16x9 --env 1,1,1 --benchmark 0.05", headless);
    EXPECT_EQ(timed.status, 0) << timed.err;
    EXPECT_THAT(timed.out, testing::ContainsRegex("\ndragging '.*': [1-9][0-9]* frames"));
    EXPECT_THAT(timed.out, testing::ContainsRegex("at 16x9: [1-9][0-9]* frames, .*longest submit"));
}

}  // namespace
}  // namespace raypool::test
