#include <set>

#include "core/inputs.hpp"
#include "core/printable.hpp"
#include "image/image_files.hpp"
#include "image/integrity.hpp"
#include "jobs/batch/layout.hpp"
#include "jobs/dataset/bop.hpp"
#include "jobs/dataset/coco.hpp"
#include "jobs/dataset/draft.hpp"
#include "jobs/messages.hpp"

namespace raypool::jobs {
namespace {

// Where COCO finds it.
std::string placePicture(const Dataset& dataset, const LabelledShot& shot, const Image& picture,
                         ShotFiles& files) {
    if (dataset.isOfBatch) return shot.pictureName;
    const std::string_view extension = extensionOf(dataset.format);
    std::string name = bopPictureName(dataset, shot.number);
    if (dataset.options.bop && name.ends_with(extension)) return name;
    name = fmt::format("images/{:06}.{}", shot.number, extension);
    files.write(name, image::encodeImage(image::outputFormatOf(name), picture, shot.display));
    return name;
}

// The record goes first, so that a kill never leaves it beside another picture's files.
void removeShot(const Dataset& dataset, uint32_t number) {
    std::error_code absent;
    remove(pictureRecordPath(dataset, number), absent);
    if (dataset.options.bop) removeBopMasks(dataset, number);
}

}  // namespace

void ShotFiles::write(const std::string& name, std::span<const uint8_t> bytes) {
    list_.push_back({name, bytes.size()});
    const std::filesystem::path target = dataset_.folder / name;
    if (std::error_code absent; dataset_.isOfBatch && exists(target, absent) &&
                                image::checkIntegrity(target) != image::Integrity::Damaged) {
        return;
    }
    Draft draft(dataset_, name);
    draft.append(asText(bytes));
    draft.moveIn();
}

void checkLabelOptions(const LabelOptions& options) {
    refuseIf(!options.any() && !options.categories.empty(), "‹category› needs ‹labels›");
    std::set<std::string> seen;
    for (const std::string& name : options.categories) {
        refuseIf(!seen.insert(asciiJson(name)).second,
                 fmt::format("the category '{}' is given twice", excerpt(name)));
    }
}

void checkLabelledCamera(const LabelOptions& options, const Camera& camera) {
    refuseIf(options.bop && camera.orthographicHeight,
             "BOP has no orthographic cameras; use ‹labels=coco› alone");
}

void writeLabelledShot(const Dataset& dataset, const LabelledShot& shot, const Image& picture) {
    const std::vector<ObjectLabel> labelled =
        labelPicture(shot.scene, shot.camera, picture, dataset.options.categories);
    std::set<std::string> categories;
    for (const ObjectLabel& label : labelled) categories.insert(label.category);
    if (!dataset.isOfBatch) removeShot(dataset, shot.number);

    ShotFiles files(dataset);
    const std::string pictureName = placePicture(dataset, shot, picture, files);
    Json head{{"categories", categories}, {"models", Json::array()}};
    Json body = Json::object();
    if (dataset.options.coco) body["coco"] = describeForCoco(shot, picture, pictureName, labelled);
    if (dataset.options.bop) {
        body["bop"] = writeBopShot(dataset, shot, picture, labelled, files);
        for (const Json& pose : body["bop"].at("poses"))
            head["models"].push_back(pose.at("obj_id"));
    }
    head["files"] = files.list();
    writePictureRecord(dataset, shot.number, {std::move(head), asciiJson(body)});
}

}  // namespace raypool::jobs
