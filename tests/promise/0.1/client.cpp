// Never edit this file: see ../README.md.
// usage: client FOLDER    FOLDER holds stage.gltf. Pictures go to the current folder.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <raypool/raypool.hpp>
#include <stdexcept>
#include <utility>

namespace {

namespace rp = raypool;

void expect(bool holds, const std::string& promise) {
    if (!holds) throw std::logic_error("a promise is broken: " + promise);
}

bool near(double a, double b) {
    return std::abs(a - b) < 1e-4;
}

template <typename Call>
void expectError(rp::ErrorCode code, const std::string& promise, const Call& call) {
    try {
        call();
    } catch (const rp::Error& error) {
        expect(error.code() == code && *error.what() != 0, promise);
        return;
    }
    expect(false, promise);
}

float channel(const rp::Image& image, const std::string& name) {
    const auto found = std::ranges::find(image.channels, name, &rp::Channel::name);
    expect(found != image.channels.end(), "the channel " + name);
    return found->values.at(0);
}

void describeScene(const rp::Scene& scene) {
    const rp::SceneInfo& info = scene.info();
    expect(info.format == "glTF" && info.sceneCount == 1 && info.sceneIndex == 0, "the format");
    expect(info.triangles == 2 && info.emissiveTriangles == 2 && info.meshes == 1 &&
               info.instances == 1 && info.materials >= 2 && info.textures == 0 && info.lamps == 0,
           "the counts");
    expect(info.boundsMin == rp::Vector3{-2, -1, 0} && info.boundsMax == rp::Vector3{2, 1, 0},
           "the bounds");
    expect(info.ignored.empty() && info.warnings.empty() && info.sideFiles.empty(), "no remarks");
    const rp::AnimationInfo& clip = info.animations.at(0);
    expect(info.variants.at(0) == "Red" && clip.name == "Slide" && clip.seconds == 1, "the names");
    const rp::Camera& camera = info.cameras.at(0);
    expect(camera.name == "Front" && camera.eye == rp::Vector3{0, 0, 1} &&
               camera.aspectRatio == 2 && near(camera.fovDegrees, 28.64789),
           "the file's camera");

    const rp::Orbit orbit{
        .azimuthDegrees = 90, .elevationDegrees = 0, .distance = 5, .fovDegrees = 30};
    expect(near(scene.frame(orbit, 1.5).eye[0], 5), "an azimuth of 90 looks from +X");
}

void stageScene(const rp::Scene& scene) {
    expect(near(scene.with({.animation = "Slide", .atSeconds = 0.5}).info().boundsMax[0], 5),
           "a pose");
    expect(near(scene.with({.spinDegrees = 90}).info().boundsMax[2], 2), "a spin");
    expect(near(scene.with({.normalize = rp::Normalize::Sphere}).info().normalizeScale,
                1 / std::sqrt(5.0)),
           "a sphere of radius 1");
    const rp::Scene cube = scene.with({.normalize = rp::Normalize::Cube});
    expect(cube.info().normalizeScale == 0.25 && cube.info().normalizeOffset == rp::Vector3{},
           "a cube of side 1");
    const rp::AreaLight lamp{.centre = {0, 0, 3}, .size = 2, .radiance = {1, 2, 3}};
    expect(scene.with({.areaLights = {lamp}}).info().emissiveTriangles == 4, "an area light");
}

// Every field is named, so that none can be renamed, retyped or reordered.
void renderClay(const std::filesystem::path& file) {
    const rp::Sun sun{.azimuthDegrees = 0, .elevationDegrees = 0, .lux = 3.14159265f};
    const rp::Scene clay = rp::Scene::load(file, {.sceneIndex = 0,
                                                  .clayAlbedo = 0.25f,
                                                  .flatShading = true,
                                                  .variant = "Red",
                                                  .animation = "0",
                                                  .atSeconds = 0,
                                                  .lightScale = 1,
                                                  .sceneLights = false,
                                                  .normalize = rp::Normalize::None,
                                                  .spinDegrees = 0,
                                                  .suns = {sun},
                                                  .areaLights = {},
                                                  .confine = true});
    const rp::Camera camera{.eye = {0, 0, 3},
                            .target = {0, 0, 0},
                            .up = {0, 1, 0},
                            .fovDegrees = 40,
                            .orthographicHeight = 0.5,
                            .aspectRatio = 2,
                            .name = "Mine",
                            .fStop = std::nullopt,
                            .focusDistance = std::nullopt};
    rp::RenderSettings settings{.width = 4,
                                .height = 2,
                                .bounces = 1,
                                .seed = 7,
                                .firstSample = 16,
                                .sampling = rp::Sampling::Light,
                                .roulette = false,
                                .filter = rp::PixelFilter::Box,
                                .scheduler = rp::Scheduler::Grid,
                                .environment = rp::uniformEnvironment(0, 0, 0),
                                .environmentStrength = 1,
                                .environmentRotationDegrees = 90,
                                .clamp = 100.0f,
                                .transparent = true,
                                .ground = false,
                                .aovs = {.baseColor = true,
                                         .normal = true,
                                         .depth = true,
                                         .id = true,
                                         .normalSpace = rp::NormalSpace::Camera},
                                .noise = std::nullopt,
                                .traversal = rp::Traversal::Compute};
    rp::Renderer renderer(clay, "reference");
    expect(renderer.device().name == "reference" && renderer.device().type == "cpu", "its name");
    renderer.restart(camera, settings);
    renderer.addSamples(2);
    const rp::Image image = renderer.image();
    expect(near(image.rgba.at(0), 0.25) && image.rgba.at(3) == 1, "a sun of pi lux shows albedo");
    expect(near(channel(image, "basecolor.G"), 0.25) && near(channel(image, "normal.Z"), 1) &&
               near(channel(image, "depth.Z"), 3) && channel(image, "id.object") == 1 &&
               channel(image, "id.material") >= 1,
           "the AOVs");

    settings.width = 0;
    expectError(rp::ErrorCode::InvalidArgument, "a bad setting",
                [&] { renderer.restart(camera, settings); });
}

rp::Image renderOnDevice(const rp::Scene& scene) {
    const std::vector<rp::DeviceInfo> devices = rp::listDevices();
    const auto device = std::ranges::find(devices, "", &rp::DeviceInfo::problem);
    expect(device != devices.end() && device->uuid.size() == 36 && !device->name.empty() &&
               !device->type.empty() && !device->driver.empty() && device->memoryBytes > 0 &&
               device->vulkanVersion.starts_with("1."),
           "a usable device");
    rp::Renderer first(scene, device->uuid, {.tree = rp::TreeBuilder::Host, .expectedPaths = 128});
    rp::Renderer renderer = std::move(first);
    expect(renderer.device().index == device->index, "a device by its UUID");

    const rp::Camera camera = scene.info().cameras.at(0);
    const rp::RenderSettings settings{.width = 8, .height = 4, .bounces = 0};
    renderer.startTrace();
    renderer.restart(camera, settings);
    renderer.addSamples(3);
    expect(renderer.traceJson().find("traceEvents") != std::string::npos, "a trace");
    const std::vector<std::byte> film = renderer.saveFilm();
    renderer.restart(camera, settings);
    renderer.loadFilm(film);
    renderer.addSamples(1);
    const rp::RenderStats stats = renderer.stats();
    const rp::TreeStats& tree = stats.tree;
    expect(stats.samplesPerPixel == 4 && stats.paths >= 32 && stats.rays >= stats.paths &&
               stats.nonfiniteSamples == 0 && stats.submits > 0 && stats.longestSubmitMs >= 0 &&
               stats.unfinishedPixels <= 32 && !tree.onDevice && tree.seconds >= 0,
           "the statistics");
    rp::Image grey = renderer.image();
    expect(
        grey.width == 8 && grey.height == 4 && grey.rgba.size() == 128 && near(grey.rgba[0], 0.5),
        "an emitter reads its value");
    expect(std::abs(0.5f * std::exp2(renderer.meterExposure(grey)) - 0.18f) < 0.02f, "the meter");

    renderer.setScene(scene.with({.variant = "Red"}), {.tree = rp::TreeBuilder::Auto});
    renderer.restart(camera, settings);
    renderer.addSamples(1);
    expect(near(renderer.image().rgba.at(0), 0.75), "another scene on the same device");
    return grey;
}

void usePictures(rp::Image grey) {
    grey.channels.push_back({.name = "mine", .values = std::vector<float>(32, 9)});
    grey.attributes["note"] = "kept";
    rp::checkImageWritable("client.exr");
    rp::writeImage("client.exr", grey);
    const rp::Image read = rp::readImage("client.exr");
    expect(read.rgba == grey.rgba && channel(read, "mine") == 9 &&
               read.attributes.at("note") == "kept",
           "an EXR keeps all");

    const rp::DisplaySettings display{
        .exposureStops = 1, .toneCurve = rp::ToneCurve::None, .background = {{0, 0, 0}}};
    rp::writeImage("client.png", grey, display);
    const rp::Image white = rp::readImage("client.png");
    const rp::ImageDifference difference = rp::compareImages(grey, white);
    expect(near(difference.rmse, 0.5) && near(difference.relativeMse, 0.25 / 1.01) &&
               near(difference.bias, -0.5),
           "a stop doubles a PNG");
    expect(rp::drawDifference(grey, white).width == 8, "a drawn difference");

    const rp::Environment map = rp::loadEnvironment("client.exr");
    expect(map->width == 8 && rp::studioEnvironment()->width > 1, "the environments");

    try {
        rp::checkDenoiser();
    } catch (const rp::Error& absent) {
        expectError(absent.code(), "no denoiser", [&] { rp::denoise(grey); });
        return;
    }
    expect(rp::denoise(grey).rgba.size() == grey.rgba.size(), "denoising");
}

// The enumerators that are not used above keep their numbers.
static_assert(int(rp::Sampling::Mis) == 0 && int(rp::Sampling::Bsdf) == 2);
static_assert(int(rp::PixelFilter::Gaussian) == 1 && int(rp::NormalSpace::World) == 0);
static_assert(int(rp::Traversal::Driver) == 1 && int(rp::TreeBuilder::Device) == 2);
static_assert(int(rp::Scheduler::Pool) == 0 && int(rp::Scheduler::Global) == 2 &&
              int(rp::Scheduler::Manager) == 3);
static_assert(int(rp::ToneCurve::Neutral) == 0 && int(rp::ToneCurve::Agx) == 1 &&
              int(rp::ToneCurve::Aces) == 2);
static_assert(int(rp::ErrorCode::OutOfMemory) == 4);

}  // namespace

int main(int argc, char** argv) try {
    expect(argc == 2, "usage: client FOLDER");
    const std::filesystem::path file = std::filesystem::path(argv[1]) / "stage.gltf";
    const rp::Scene scene = rp::Scene::load(file);
    describeScene(scene);
    stageScene(scene);
    renderClay(file);
    usePictures(renderOnDevice(scene));

    expectError(rp::ErrorCode::InvalidInput, "a missing scene",
                [] { rp::Scene::load("none.glb"); });
    expectError(rp::ErrorCode::CannotWrite, "a bad place",
                [&] { rp::checkImageWritable(file / "below-a-file.png"); });
    expectError(rp::ErrorCode::Device, "a missing device",
                [&] { const rp::Renderer renderer(scene, "no such device"); });
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
