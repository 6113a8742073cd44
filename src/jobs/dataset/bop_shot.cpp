#include <algorithm>
#include <cmath>

#include "core/file_lock.hpp"
#include "image/display.hpp"
#include "image/image_files.hpp"
#include "image/png.hpp"
#include "jobs/dataset/bop.hpp"
#include "labels/labelling.hpp"
#include "labels/masks.hpp"
#include "labels/rigid_model.hpp"
#include "raypool/calibration.hpp"

namespace raypool::jobs {
namespace {

constexpr double kDeepest = UINT16_MAX;

std::string bopMaskName(const char* folder, uint32_t number, size_t place) {
    return fmt::format("bop/{}/{:06}_{:06}.png", folder, number, place);
}

// With three channels, as BOP's loaders expect. What is transparent is black.
std::vector<uint8_t> encodeBopPicture(const std::string& name, const Image& picture,
                                      DisplaySettings display) {
    if (!display.background) display.background = {0, 0, 0};
    const image::OutputFormat format = image::outputFormatOf(name);
    if (format != image::OutputFormat::Png) return image::encodeImage(format, picture, display);
    std::vector<uint8_t> bytes = image::toDisplayBytes(picture, display);
    const size_t pixels = bytes.size() / 4;
    for (size_t i = 1; i < pixels; ++i) std::memmove(&bytes[3 * i], &bytes[4 * i], 3);
    return image::encodeRgbPng(std::span(bytes).first(3 * pixels), picture.width, picture.height);
}

template <typename Value>
std::span<const Value> valuesAlong(const PixelRun& run, std::span<const Value> values,
                                   uint32_t width) {
    return values.subspan(static_cast<size_t>(run.y) * width + run.x, run.length);
}

// Millimetres a step: the usual 0.1, unless the labelled objects need another power of ten. A far
// wall or an endless floor does not coarsen them.
double depthScaleFor(const Image& picture, const std::vector<ObjectLabel>& labelled) {
    const std::span<const float> depths = labels::depthsOf(picture);
    double farthest = 0;
    for (const ObjectLabel& label : labelled) {
        for (const PixelRun& run : label.visibleMask) {
            const float depth = std::ranges::max(valuesAlong(run, depths, picture.width));
            farthest = std::max(farthest, kMillimetresPerMetre * depth);
        }
    }
    const bool isUsual = farthest == 0 || (farthest >= 65 && farthest <= 0.1 * kDeepest);
    return isUsual ? 0.1 : std::pow(10.0, std::ceil(std::log10(farthest / kDeepest)));
}

// 0 stands for no measurement.
std::vector<uint16_t> depthSteps(const Image& picture, double scale) {
    std::vector<uint16_t> steps;
    steps.reserve(size_t{picture.width} * picture.height);
    for (const float depth : labels::depthsOf(picture)) {
        const double step = kMillimetresPerMetre / scale * depth + 0.5;
        steps.push_back(step > 0 && step < kDeepest + 1 ? static_cast<uint16_t>(step) : 0);
    }
    return steps;
}

Json bopRotation(const Transform& rigid) {
    Json numbers = Json::array();
    for (size_t i = 0; i < 9; ++i) numbers.push_back(rigid.rows[i / 3][i % 3]);
    return numbers;
}

Json bopTranslation(const Transform& rigid) {
    Json numbers = Json::array();
    for (size_t i = 0; i < 3; ++i) numbers.push_back(kMillimetresPerMetre * rigid.rows[i][3]);
    return numbers;
}

Json bopCamera(const Camera& camera, const Image& picture, double depthScale) {
    const Intrinsics k = intrinsicsOf(camera, picture.width, picture.height);
    const Transform cameraFromWorld = cameraFromWorldOf(camera);
    Json json{{"cam_K", {k.fx, k.skew, k.cx, 0.0, k.fy, k.cy, 0.0, 0.0, 1.0}},
              {"depth_scale", depthScale},
              {"cam_R_w2c", bopRotation(cameraFromWorld)},
              {"cam_t_w2c", bopTranslation(cameraFromWorld)}};
    if (const Distortion& d = camera.distortion; d.fisheye) {
        json["cam_fisheye"] = {d.k1, d.k2, d.k3, d.k4};
    } else if (d != Distortion{}) {
        json["cam_distortion"] = {d.k1, d.k2, d.p1, d.p2, d.k3, d.k4, d.k5, d.k6};
    }
    return json;
}

// As the BOP toolkit gives it: from the centre of the first pixel to that of the last.
Json bopBox(const ObjectLabel& label, const PixelBox& box) {
    if (label.visiblePixels == 0) return {-1, -1, -1, -1};
    return {box.x, box.y, box.width - 1, box.height - 1};
}

Json bopMeasures(const ObjectLabel& label, std::span<const uint16_t> depths, uint32_t width) {
    int64_t valid = 0;
    for (const PixelRun& run : label.wholeMask)
        valid += run.length - std::ranges::count(valuesAlong(run, depths, width), 0);
    return {{"bbox_obj", bopBox(label, label.wholeBox)},
            {"bbox_visib", bopBox(label, label.visibleBox)},
            {"px_count_all", label.wholePixels},
            {"px_count_valid", valid},
            {"px_count_visib", label.visiblePixels},
            {"visib_fract", label.visibleFraction}};
}

void keepModel(const Dataset& dataset, const labels::RigidModel& model) {
    const std::filesystem::path measures = keptModelPath(dataset, model.digest, ".json");
    std::error_code absent;
    if (exists(measures, absent)) return;
    // The first pictures all want it at once, and a large one takes long.
    const FileLock turn =
        FileLock::waitFor(keptModelPath(dataset, model.digest, ".lock"), FileLock::Mode::Exclusive);
    if (exists(measures, absent)) return;
    const labels::ModelFile file = labels::fileOf(model, kMillimetresPerMetre);
    writeFileAtomically(keptModelPath(dataset, model.digest, ".ply"), file.ply);
    writeFileAtomically(measures, asciiJson({{"diameter", file.diameter},
                                             {"min_x", file.lowest[0]},
                                             {"min_y", file.lowest[1]},
                                             {"min_z", file.lowest[2]},
                                             {"size_x", file.size[0]},
                                             {"size_y", file.size[1]},
                                             {"size_z", file.size[2]}}));
}

}  // namespace

std::string bopPictureName(const Dataset& dataset, uint32_t number) {
    return fmt::format("bop/rgb/{:06}.{}", number,
                       dataset.format == PictureFormat::Jpeg ? "jpg" : "png");
}

std::filesystem::path keptModelPath(const Dataset& dataset, const std::string& digest,
                                    std::string_view extension) {
    return dataset.records / fmt::format("model-{}{}", digest, extension);
}

void removeBopMasks(const Dataset& dataset, uint32_t number) {
    std::error_code absent;
    for (const char* folder : {"mask", "mask_visib"}) {
        size_t place = 0;
        while (remove(dataset.folder / bopMaskName(folder, number, place), absent)) ++place;
    }
}

Json writeBopShot(const Dataset& dataset, const LabelledShot& shot, const Image& picture,
                  const std::vector<ObjectLabel>& labelled, ShotFiles& files) {
    const std::string pictureName = bopPictureName(dataset, shot.number);
    files.write(pictureName, encodeBopPicture(pictureName, picture, shot.display));
    const double depthScale = depthScaleFor(picture, labelled);
    const std::vector<uint16_t> depths = depthSteps(picture, depthScale);
    files.write(fmt::format("bop/depth/{:06}.png", shot.number),
                image::encodeGreyPng(depths, picture.width, picture.height));

    const auto models = labels::rigidModelsOf(shot.scene, labelled);
    const Transform cameraFromWorld = cameraFromWorldOf(shot.camera);
    Json poses = Json::array();
    Json measures = Json::array();
    const auto encodeMask = [&](const Mask& mask) {
        return image::encodeGreyPng(pixelsOf(mask, picture.width, picture.height), picture.width,
                                    picture.height);
    };
    for (const ObjectLabel& label : labelled) {
        if (label.wholeMask.empty()) continue;
        std::vector<uint8_t> png = encodeMask(label.wholeMask);
        files.write(bopMaskName("mask", shot.number, poses.size()), png);
        if (label.visiblePixels != labels::countPixels(label.wholeMask))
            png = encodeMask(label.visibleMask);
        files.write(bopMaskName("mask_visib", shot.number, poses.size()), png);
        const labels::RigidModel& model = models.at(label.id);
        keepModel(dataset, model);
        const Transform cameraFromModel = cameraFromWorld * model.worldFromModel;
        poses.push_back({{"obj_id", Json::array({label.category, model.digest})},
                         {"cam_R_m2c", bopRotation(cameraFromModel)},
                         {"cam_t_m2c", bopTranslation(cameraFromModel)},
                         {"name", label.name},
                         {"object_id", static_cast<uint32_t>(label.id)}});
        measures.push_back(bopMeasures(label, depths, picture.width));
    }
    return {{"camera", bopCamera(shot.camera, picture, depthScale)},
            {"poses", std::move(poses)},
            {"measures", std::move(measures)}};
}

}  // namespace raypool::jobs
