// Each setting, declared once. docs/changing.md says how to add one.
#include <limits>

#include "api/settings/row.hpp"
#include "api/settings/types.hpp"
#include "core/limits.hpp"

// Names a field of Job.
#define AT(field) (+[](Job & job) -> auto& { return job.field; })

namespace raypool::api {
namespace {

using enum JobKind;
using enum Shapes;

constexpr Interval kAnyAngle{-limits::kAngleDegrees, limits::kAngleDegrees};
constexpr Interval kAnyElevation{-90, 90};
constexpr Interval kAnyIndex{0, UINT32_MAX};
constexpr Interval kAnyLight{0, limits::kRadiance};
constexpr Interval kAnyLength{1e-30, limits::kCameraCoordinate};
constexpr Interval kAnyPoint{-limits::kCameraCoordinate, limits::kCameraCoordinate};
constexpr Interval kAnyCount{1, limits::kPicturesPerScene};

Grammar interval(const char* description, Interval range, bool isWhole = false) {
    return {description, {2, {"", range}}, isWhole, ":", Grammar::Order::Rising};
}

Setting formatType(Field<PictureFormat> field) {
    return choice(field, {"png", "exr", "jpg", "webp"});
}

std::string setIf(bool holds) {
    return holds ? "set" : "";
}

std::string storedFrames(const Job& job) {
    std::string rate = job.settings.aovs.flow ? fmt::format(" at {} fps", job.rig.fps) : "";
    if (!job.rig.frames) return rate;
    const auto [first, last] = *job.rig.frames;
    return fmt::format("{} from {} s to {} s{}", static_cast<size_t>(last - first) + 1,
                       first / job.rig.fps, last / job.rig.fps, rate);
}

// clang-format off
void addFiles(Rows& t) {
    t.group("Options", {Render, View, Batch}, Nothing);
    t.add("input", "SCENE", ("A " + modelExtensionsText() + " model, or a .toml scene file").c_str(), verbatim(AT(input)))
        .of({Render, View, Info}).argument().required();
    t.add("input", "SCENE...", (modelExtensionsText() + " models, or .toml scene files").c_str(), verbatim(AT(batch.scenes)))
        .of({Batch}).argument();
    t.add("parts", "PART...", "EXR files from render or merge", verbatim(AT(parts)))
        .of({Merge}).argument().required();
    t.add("output", "FILE", "The picture: .png, .jpg, .webp, or .exr for linear light", verbatim(AT(output)))
        .of({Render, View, Merge}).required().with(&Setting::letter, 'o');
    t.add("output", "DIR", "The folder, which gets one for each scene", verbatim(AT(output)))
        .of({Batch}).required().with(&Setting::letter, 'o');
    t.add("config", "FILE", "Read options from TOML; typed ones win", verbatim(AT(config)))
        .unsaved();
    t.add("stats", "FILE", "Write counts and timings as JSON", verbatim(AT(stats))).unsaved();
    t.add("trace", "FILE", "Write who took which paths, for Perfetto", verbatim(AT(trace)))
        .of({Render, View}).unsaved();
    t.add("quiet", "", "Print only warnings and errors", flag(AT(quiet)))
        .of({Render, View, Batch, Merge}).unsaved();
    t.add("view-version", "N", "The format of a saved view",
          numeric(AT(viewVersion), whole({1, kViewVersion}))).hidden();
    t.add("final-size", "WxH", "Of the picture that the viewer's Render button makes",
          sizeType(AT(finalPicture.width), AT(finalPicture.height))).hidden();
    t.add("final-spp", "N", "... its samples a pixel",
          numeric(AT(finalPicture.samples), whole({1, limits::kSamples}))).hidden();
    t.add("final-format", "", "... and its format", formatType(AT(finalPicture.format))).hidden();
}

void addBatch(Rows& t) {
    t.group("Batch", {Batch}, Files);
    t.add("list", "FILE", "More scenes, one path a line", verbatim(AT(batch.list))).shapes(Nothing);
    t.add("root", "DIR", "Keep each scene's path below this in its folder's",
          verbatim(AT(batch.root))).shapes(Nothing);
    t.add("turntable", "N", "Views around the scene, from ‹azimuth›",
          numeric(AT(rig.turntable), whole(kAnyCount))).way("an orbit");
    t.add("spin", "", "What a turntable turns", choice(AT(rig.spin), {"camera", "object"}))
        .storedAs("spin object", [](const Job& job) { return setIf(job.rig.spin == Spin::Object); });
    t.add("sphere", "N", "Views spread evenly over a sphere",
          numeric(AT(rig.sphere), whole(kAnyCount))).way("an orbit");
    t.add("poses", "FILE", "The views of a transforms.json", verbatim(AT(rig.poses)))
        .way("a file of poses");
    t.add("frames", "FIRST:LAST", "Each view at each of these frames of the animation",
          numeric(AT(rig.frames), interval("a whole number or FIRST:LAST, each", {0, 1e6}, true)))
        .storedAs("frames", storedFrames);
    t.add("fps", "RATE", "Frames a second", numeric(AT(rig.fps), number({0.01, 1e6})))
        .of({Render, Batch}).storedAs("frames", storedFrames);
    t.add("all-variants", "", "Each view in each material variant", flag(AT(rig.allVariants)));
    t.add("format", "", "Of the pictures", formatType(AT(batch.format))).alwaysStored();
    t.add("labels", "LIST", "Name the objects in each picture: coco, bop", labelsType());
    t.add("category", "NAME", "Label only these, numbered in this order",
          verbatim(AT(batch.labels.categories))).byDefault("all");
    t.add("shard", "I/N", "Do only part I, from 0, of N",
          numeric(AT(batch.shard), {"I/N, each", {2, {"", {0, limits::kShards}}}, true, "/",
                                    Grammar::Order::StrictlyRising})).shapes(Nothing);
    t.add("retry-failed", "", "Also try scenes that twice ended the process",
          flag(AT(batch.retryFailed))).shapes(Nothing);
}

void addWork(Rows& t) {
    t.group("Work", {Render, View, Batch}, Samples);
    t.add("size", "WxH", "In pixels", sizeType(AT(settings.width), AT(settings.height)))
        .byDefault("1280 on the longer side");
    t.add("spp", "N", "Samples a pixel", numeric(AT(budget.samples), whole({1, limits::kSamples})))
        .byDefault("256; more with ‹time› or ‹noise›").shapes(Files);
    t.add("time", "SECONDS", "Stop after rendering for this long",
          numeric(AT(budget.seconds), number({0.001, 1e9}))).shapes(Files).unsaved();
    t.add("noise", "LEVEL", "Stop each pixel at this relative error, such as 0.01",
          numeric(AT(settings.noise), number({limits::kLeastNoise, 1})));
    t.add("seed", "N", "Picks the noise", numeric(AT(settings.seed), whole(kAnyIndex)))
        .alwaysStored();
    t.add("first-sample", "N", "Where ‹spp› counts from",
          numeric(AT(settings.firstSample), whole({0, limits::kSamples - 1}))).alwaysStored();

    // These change only the rounding, so a job may go on anywhere.
    t.group("Device", {Render, View, Batch}, Nothing);
    t.add("device", "WHICH", "auto, gpu, reference, or an index, name or UUID", verbatim(AT(device)))
        .with(&Setting::words, std::vector<std::string_view>{"auto", "gpu", "reference"})
        .unsaved().shapes(Files)
        .storedAs("device reference", [](const Job& job) { return setIf(job.device == "reference"); });
    t.add("scheduler", "", "How lanes get their paths; the same picture",
          choice(AT(settings.scheduler), {"pool", "grid", "global", "manager", "auto"}));
    t.add("traversal", "", "Compute shaders, or the driver's ray tracing; auto uses ray-tracing cores",
          choice(AT(settings.traversal), {"compute", "driver", "auto"}));
    t.add("tree", "", "The host's BVH traces faster, and the device's starts sooner",
          choice(AT(tree), {"auto", "host", "device"})).unsaved();
}

void addScene(Rows& t) {
    t.group("Scene", {Render, View, Batch, Info}, Samples);
    t.add("scene", "INDEX", "Which of a glTF's scenes", numeric(AT(load.sceneIndex), whole(kAnyIndex)))
        .byDefault("the one it names");
    t.add("variant", "NAME", "One of the file's material variants", verbatim(AT(load.variant)))
        .of({Render, View, Info});
    t.add("variant", "NAME", "One of the file's material variants", verbatim(AT(rig.variants)))
        .of({Batch});
    t.add("animation", "NAME|INDEX|all", "Pose by this clip, or by all at once",
          verbatim(AT(load.animation))).byDefault("the first");
    t.add("at", "SECONDS", "... at this time",
          numeric(AT(load.atSeconds), number({-limits::kAnimationSeconds, limits::kAnimationSeconds})))
        .byDefault("0");
    t.add("model-up", "", "The file's axis that points up", choice(AT(load.modelUp), {"y", "z"}));
    t.add("units", "", "Of the file's coordinates", choice(AT(load.units), {"m", "cm", "mm", "in"}));
    t.add("point-size", "WIDTH", "Of a point cloud's points, in the file's units",
          numeric(AT(load.pointSize), number({1e-30, limits::kCoordinate}))).byDefault("from their spacing");
    t.add("normalize", "", "Centre it in a cube of side 1 or a sphere of radius 1",
          choice(AT(load.normalize), {"none", "cube", "sphere"})).alwaysStored();
    t.add("allow", "DIR", "Let the scene read files in this folder too",
          folderListType(AT(load.allowedFolders)))
        .shapes(Nothing).unsaved().with(&Setting::isTypedOnly, true);
    t.add("confine", "", "Do not read even a sibling folder of textures", flag(AT(load.confine)));

    t.group("Scene", {Render, View, Batch}, Samples);
    t.add("clay", "ALBEDO", "Make every surface matte grey, from 0 to 1",
          numeric(AT(load.clayAlbedo), number({0, 1})));
    t.add("flat-shading", "", "Shade with geometric normals", flag(AT(load.flatShading)));
    t.add("ground", "", "A floor that shows only the shadows on it", flag(AT(settings.ground)));
    t.add("ground-reflection", "SHARE", "... and this much of the scene's mirror image",
          numeric(AT(settings.groundReflection), number({0, 1})));
    t.add("floor", "R,G,B", "A real, endless floor of this colour",
          numeric(AT(settings.floor), triple({0, 1})));
    t.add("floor-roughness", "X", "Blurs what either floor reflects, from 0 to 1",
          numeric(AT(settings.floorRoughness), number({0, 1})));
    t.add("floor-metallic", "X", "1 makes the real floor a metal, or a mirror",
          numeric(AT(settings.floorMetallic), number({0, 1})));
    t.add("floor-height", "Y", "Where either floor lies",
          numeric(AT(settings.floorHeight), number({-limits::kCoordinate, limits::kCoordinate})))
        .byDefault("the scene's lowest point");
}

void addCamera(Rows& t) {
    constexpr const char* kPlaced = "an eye and a target";
    constexpr const char* kElevationHelp = "Orbit: 90 looks from above";
    constexpr const char* kDistanceHelp = "Orbit: from the centre";
    constexpr const char* kMinMax = "a number or MIN:MAX, each";
    t.group("Camera (default: the file's first, else an orbit)", {Render, View, Batch}, Shapes::Camera);
    t.add("camera", "NAME|INDEX", "One of the file's cameras", verbatim(AT(view.camera)))
        .way("a camera of the file");
    t.add("eye", "X,Y,Z", "Look from here", numeric(AT(view.eye), triple(kAnyPoint))).way(kPlaced);
    t.add("target", "X,Y,Z", "... at this point", numeric(AT(view.target), triple(kAnyPoint)))
        .way(kPlaced);
    t.add("up", "X,Y,Z", "... with this way up", numeric(AT(view.up), triple(kAnyPoint)))
        .byDefault("0,1,0").way(kPlaced);
    t.add("azimuth", "DEGREES", "Orbit: 0 looks from +Z, 90 from +X",
          numeric(AT(view.azimuth), number(kAnyAngle))).byDefault("30").way("an orbit");
    t.add("elevation", "DEGREES", kElevationHelp, numeric(AT(view.elevation), number(kAnyElevation)))
        .of({Render, View}).byDefault("20").way("an orbit");
    t.add("elevation", "DEGREES|MIN:MAX", kElevationHelp,
          numeric(AT(rig.elevation), interval(kMinMax, kAnyElevation)))
        .of({Batch}).byDefault("20").way("an orbit");
    t.add("distance", "METRES", kDistanceHelp, numeric(AT(view.distance), number(kAnyLength)))
        .of({Render, View}).byDefault("crops nothing").way("an orbit");
    t.add("distance", "METRES|MIN:MAX", kDistanceHelp,
          numeric(AT(rig.distance), interval(kMinMax, kAnyLength)))
        .of({Batch}).byDefault("crops nothing").way("an orbit");
    t.add("fov", "DEGREES", "Full vertical angle",
          numeric(AT(view.fov), number({limits::kLeastFovDegrees, limits::kFovDegrees})))
        .byDefault("the camera's, or 40");
    t.add("f-stop", "N", "Blur as a full-frame camera does",
          numeric(AT(view.fStop), number({limits::kLeastFStop, limits::kFStop})))
        .byDefault("no blur").shapes(Samples);
    t.add("focus", "METRES", "What is sharp", numeric(AT(view.focus), number(kAnyLength)))
        .byDefault("the picture's centre").shapes(Samples);
    t.add("near", "METRES", "Hide what is nearer",
          numeric(AT(view.nearPlane), number({0, limits::kCameraCoordinate})))
        .byDefault("the camera's, or 0");
}

void addLight(Rows& t) {
    constexpr Interval kPlace{-limits::kCoordinate, limits::kCoordinate};
    t.group("Light", {Render, View, Batch}, Samples);
    t.add("env", "FILE|R,G,B|NAME", "Light from all around: sky, studio, soft, contrast, rim or warm", environmentType())
        .byDefault("studio, or black if the scene lights itself");
    t.add("env-strength", "X", "Multiplies the environment",
          numeric(AT(settings.environmentStrength), number(kAnyLight)))
        .byDefault("1, or chosen").alwaysStored();
    t.add("env-rotation", "DEGREES", "Turns it about +Y, counter-clockwise from above",
          numeric(AT(settings.environmentRotationDegrees), number(kAnyAngle))).alwaysStored();
    t.add("light-scale", "X", "Multiplies the file's punctual lights",
          numeric(AT(load.lightScale), number(kAnyLight))).byDefault("chosen").alwaysStored()
        .storedAs("light-scale", [](const Job& job) { return fmt::to_string(job.load.lightScale.value_or(1)); });
    t.add("no-scene-lights", "", "Turn off the file's lights and emitters",
          flag(AT(load.sceneLights), false));
    t.add("sun", "AZIMUTH,ELEVATION,LUX", "Add a sun, with angles as an orbit's",
          numeric(AT(load.suns),
                  fields({{"AZIMUTH", kAnyAngle}, {"ELEVATION", kAnyElevation}, {"LUX", kAnyLight}})));
    t.add("area-light", "X,Y,Z,SIZE,R,G,B", "Add a glowing square that faces the centre",
          numeric(AT(load.areaLights),
                  fields({{"X", kPlace}, {"Y", kPlace}, {"Z", kPlace}, {"SIZE", {1e-9, kPlace.highest}},
                          {"R", kAnyLight}, {"G", kAnyLight}, {"B", kAnyLight}})));
    t.add("add-light", "'TYPE KEY=VALUE...'",
          "Add a point, spot, sun or area light, such as 'area position=2,3,2 size=2,1 intensity=20'",
          lightListType(AT(load.lights)));
    t.add("light-radius", "METRES", "Soften the shadows of the file's point and spot lights",
          numeric(AT(load.lightRadius), number({0, kPlace.highest})));
    t.add("sun-angle", "DEGREES", "... and of its suns and each ‹sun›; the real sun's is 0.53",
          numeric(AT(load.sunAngleDegrees), number({0, 180})));

    t.group("Transport", {Render, View, Batch}, Samples);
    t.add("bounces", "N", "0 shows emitters, 1 is direct light",
          numeric(AT(settings.bounces), whole({0, limits::kBounces}))).alwaysStored();
    t.add("sampling", "", "How paths find light",
          choice(AT(settings.sampling), {"mis", "light", "bsdf"})).alwaysStored();
    t.add("no-roulette", "", "Never end a dim path early", flag(AT(settings.roulette), false));
    t.add("clamp", "LEVEL", "Dim brighter samples: fewer fireflies, less light",
          numeric(AT(settings.clamp), number({std::numeric_limits<float>::min(), limits::kRadiance})));
}

void addFilm(Rows& t) {
    t.group("Film", {Render, View, Batch}, Samples);
    t.add("filter", "", "The pixel filter", choice(AT(settings.filter), {"box", "gaussian"}))
        .alwaysStored();
    t.add("transparent", "", "Alpha 0 where the environment would be seen",
          flag(AT(settings.transparent)));
    t.add("aov", "LIST", "Further EXR channels: basecolor, normal, depth, id, position, roughness, "
          "metallic, flow, guides", aovsType());
    t.add("aov-format", "", "png makes depth and id 16-bit PNGs; npy is for a batch",
          choice(AT(batch.aovFormat), {"exr", "npy", "png"})).of({Render, Batch}).shapes(Files).alwaysStored();
    t.add("depth-scale", "METRES", "What one step of a depth PNG stands for",
          numeric(AT(depthScale), number(kAnyLength))).of({Render, Batch}).shapes(Files)
        .byDefault("0.001, if that suits the scene");
    t.add("normal-space", "", "The axes of the normal AOV",
          choice(AT(settings.aovs.normalSpace), {"world", "camera"})).alwaysStored();

    t.group("Film", {Render, View, Batch, Merge}, Files);
    t.add("exposure", "STOPS|auto", "Brightens a PNG", exposureType())
        .byDefault("0, unless that would hide the scene").alwaysStored();
    t.add("tonemap", "", "A PNG's tone curve",
          choice(AT(display.toneCurve))).alwaysStored();
    t.add("background", "R,G,B", "Show this linear colour in place of the environment",
          numeric(AT(display.background), triple({0, 1})));
    t.add("quality", "N", "Of a JPEG or a WebP, up to 100", numeric(AT(display.quality), whole({1, 100})));
    t.add("denoise", "", "Remove the noise with Open Image Denoise", flag(AT(settings.denoise)));

    t.group("Long renders", {Render, View}, Nothing);
    t.add("checkpoint", "FILE", "Save the samples here, and go on from them",
          verbatim(AT(checkpoint))).unsaved();
    t.add("checkpoint-every", "SECONDS", "Between saves",
          numeric(AT(checkpointSeconds), number({0, 1e9}))).unsaved();
}
// clang-format on

}  // namespace
}  // namespace raypool::api

std::span<const raypool::Setting> raypool::allSettings() {
    static const std::vector<Setting> table = [] {
        using namespace api;
        Rows rows;
        for (auto add : {addFiles, addBatch, addWork, addScene, addCamera, addLight, addFilm})
            add(rows);
        return std::move(rows).take();
    }();
    return table;
}

#undef AT
