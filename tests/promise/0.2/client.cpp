// Never edit this file: see ../README.md.
// usage: client FOLDER    FOLDER holds cards.toml. Pictures go to the current folder.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <raypool/raypool.hpp>
#include <stdexcept>

namespace {

namespace rp = raypool;
using Path = std::filesystem::path;

// These two are the view of cards.toml, whose comment says what it shows.
const rp::Camera kFront{.eye = {0, 0, 2}, .target = {0, 0, 0}, .fovDegrees = 90};
const rp::RenderSettings kSettings{.width = 16,
                                   .height = 8,
                                   .bounces = 0,
                                   .filter = rp::PixelFilter::Box,
                                   .environment = rp::uniformEnvironment(0, 0, 0),
                                   .aovs = {.depth = true, .id = true}};
constexpr size_t kOnBack = 3 * 16 + 6;  // a pixel of each card
constexpr size_t kOnFront = 3 * 16 + 10;

void expect(bool holds, const std::string& promise) {
    if (!holds) throw std::logic_error("a promise is broken: " + promise);
}

bool near(double a, double b) {
    return std::abs(a - b) < 1e-4;
}

bool shows(const rp::Image& image, double back, double front) {
    return near(image.rgba.at(4 * kOnBack), back) && near(image.rgba.at(4 * kOnFront), front);
}

// The cards again, from an asset, a mesh and a texture.
rp::Scene buildCards(const Path& folder) {
    const auto card = rp::Asset::load(folder / "card.ply",
                                      {.modelUp = rp::UpAxis::Z, .units = rp::Units::Millimetres});
    const std::vector<float> corners{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    const std::vector<uint32_t> triangles{0, 1, 2, 0, 2, 3};
    const std::vector<float> uvs{0, 1, 1, 1, 1, 0, 0, 0};
    const rp::Mesh square({.positions = corners, .triangles = triangles, .uvs = uvs});
    const std::vector<uint8_t> blackAndWhite{0, 255};
    const rp::TextureMap halves{.texture = rp::Texture(2, 1, 1, blackAndWhite), .nearest = true};

    rp::Scene scene;
    const rp::ObjectId back = scene.add(card, {.name = "back", .category = "card"});
    scene.setMaterial(back, {.name = "Bright", .emission = {0.5f, 0.5f, 0.5f}});
    const rp::ObjectId front = scene.add(
        square, {.emission = {0.25f, 0.25f, 0.25f}, .emissionTexture = halves},
        {.transform = rp::transformOf({0.5, 0, 1}, {0, 0, 0}, {0.5, 0.5, 0.5}), .name = "front"});
    expect(back == rp::ObjectId{1} && front == rp::ObjectId{2}, "ids count from 1");
    expect(card.info().format == "PLY" && scene.info().triangles == 4, "the counts");
    return scene;
}

void editScene(const rp::Scene& cards) {
    rp::Scene scene = cards;
    rp::Renderer renderer("auto");
    const auto render = [&](uint32_t bounces) {
        rp::RenderSettings settings = kSettings;
        settings.bounces = bounces;
        renderer.setScene(scene);
        renderer.restart(kFront, settings);
        renderer.addSamples(2);
        return renderer.image();
    };
    expect(shows(render(0), 0.5, 0.25), "a built scene");

    const rp::ObjectId front = scene.findObjects("front").at(0);
    const rp::MaterialId bright = scene.findMaterials("Bright").at(0);
    scene.setTransform(front, rp::transformOf({-1, 0, 0}) * scene.object(front).transform);
    expect(shows(render(0), 0.25, 0), "a moved object");

    scene.remove(front);
    scene.changeMaterial(bright, {.baseColor = {0.75f, 0.75f, 0.75f}, .specular = 0});
    const rp::LightId sun = scene.add(
        rp::Light{.type = rp::LightType::Sun, .position = {0, 0, 1}, .intensity = 3.14159265f});
    expect(shows(render(1), 0.75, 0), "a sun of pi lux shows albedo");
    expect(scene.light(sun).type == rp::LightType::Sun && scene.lights().size() == 1, "the lights");
    expect(scene.objects().size() == 1 && cards.objects().size() == 2, "a scene is a value");

    renderer.setScene(cards);
    const std::vector<rp::View> views{{.camera = kFront, .seed = 1},
                                      {.camera = {.eye = {0, 0, 2}, .target = {0, 0, 3}}}};
    renderer.restartViews(views, kSettings);
    renderer.addSamples(1);
    const std::vector<rp::Image> images = renderer.images();
    expect(shows(images.at(0), 0.5, 0.25) && shows(images.at(1), 0, 0), "many views");
}

void placeObjects(rp::Scene scene) {
    const rp::ObjectId back{1}, front{2};
    const rp::SceneRay ray{.origin = {0.25, 0.1, 3}, .direction = {0, 0, -1}};
    const rp::SceneHit hit = rp::castRays(scene, {&ray, 1}).at(0).value();
    expect(hit.object == front && near(hit.distance, 2) && near(hit.normal[2], 1), "a ray");
    expect(rp::castRays(scene, {&ray, 1}, {.ignored = {front}}).at(0).value().object == back,
           "an ignored object");

    scene.setTransform(front, rp::transformOf({0.5, 0, 0}, {90, 0, 0}));
    expect(rp::overlap(scene, back, front) && rp::findOverlaps(scene, back).at(0) == front,
           "crossed cards");
    scene.setTransform(front, rp::transformOf({0.5, 4, 0}, {90, 0, 0}));
    const rp::Landing landing = rp::rest(scene, front, -5).value();
    expect(near(landing.fall, 3) && landing.support == back && !rp::overlap(scene, back, front) &&
               near(rp::boundsOf(scene, front).value().min[1], 1),
           "one card rests on the other's edge");
}

void labelFrames(const rp::Scene& scene) {
    const rp::Intrinsics lens{.width = 16, .height = 8, .fx = 4, .fy = 4, .cx = 7.5, .cy = 3.5};
    const rp::Camera camera = rp::cameraFromOpenCv(lens, rp::transformOf({0, 0, 2}, {180, 0, 0}));
    const std::vector<rp::View> views{{.camera = kFront}, {.camera = camera}};
    const rp::Job job{.settings = kSettings, .budget = {.samples = 2}};
    rp::Renderer renderer("reference");
    const rp::Frames frames = rp::renderFrames(renderer, scene, views, job).value();
    const auto ids = std::ranges::find(frames.layers, "object_id", &rp::Layer::name);
    expect(frames.count == 2 && ids != frames.layers.end() && ids->isWhole &&
               static_cast<const uint32_t*>(ids->values.get())[128 + kOnFront] == 2,
           "layers");

    const rp::ObjectLabel back = rp::labelPicture(scene, camera, rp::pictureOf(frames, 1)).at(0);
    expect(back.name == "back" && back.category == "card" && back.visibleFraction == 0.5 &&
               back.wholePixels == 16 && back.visibleBox.x == 6 && back.visibleBox.width == 2 &&
               near(back.cameraFromObject.rows[2][3], 2) &&
               rp::pixelsOf(back.visibleMask, 16, 8).at(kOnBack) == 255,
           "a label");

    rp::DatasetWriter writer("client-data", {.coco = true, .bop = true, .categories = {"card"}});
    writer.add(3, frames, frames.display({}));
    expect(writer.finish().empty() && writer.has(4) && !writer.has(5) &&
               std::filesystem::exists("client-data/coco.json") &&
               rp::readImage("client-data/bop/rgb/000004.png").width == 16,
           "a data set");
}

void runJobs(const rp::Scene& scene, const Path& folder) {
    rp::saveScene("client.toml", scene, {.settings = kSettings}, {.camera = kFront});
    expect(rp::Scene::load("client.toml").object(rp::ObjectId{1}).category == "card", "saving");
    rp::Job job{.input = "client.toml", .output = "client-0.exr", .device = "reference"};
    job.budget.samples = 2;
    expect(shows(rp::runRender(job).pictures.at(0), 0.5, 0.25), "a saved scene's picture");
    job.output = "client-1.exr";
    job.set("first-sample", "2");
    expect(job.settings.firstSample == 2 && job.text("first-sample") == "2" && job.isGiven("spp") &&
               rp::findSetting("first_sample").type == rp::SettingType::Whole,
           "settings by name");
    rp::runRender(job);
    const rp::Rendered merged =
        rp::runMerge({.output = "client.jpg", .parts = {"client-0.exr", "client-1.exr"}});
    expect(merged.stats.samplesPerPixel == 4 && shows(merged.pictures.at(0), 0.5, 0.25), "merging");

    const rp::Job batch{.input = folder / "cards.toml",
                        .output = "client-views",
                        .device = "reference",
                        .budget = {.samples = 1},
                        .rig = {.turntable = 3}};
    rp::Listener listener;
    bool started = false;
    listener.onStart = [&] { started = true; };
    expect(rp::runBatch(batch, listener).rendered == 3 && started && rp::runBatch(batch).kept == 3,
           "a batch");
    expect(rp::planShots(batch, scene).size() == 3, "a rig's shots");

    const rp::Look look = rp::chooseLook(scene, {&kFront, 1}, kSettings);
    expect(look.environment == kSettings.environment, "a given environment wins");
    expect(rp::environmentName(rp::skyEnvironment()) == "sky" && rp::namedEnvironment("rim"),
           "the built-in environments");
}

}  // namespace

int main(int argc, char** argv) try {
    expect(argc == 2, "usage: client FOLDER");
    const rp::Scene cards = buildCards(argv[1]);
    editScene(cards);
    placeObjects(cards);
    labelFrames(cards);
    runJobs(cards, argv[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
