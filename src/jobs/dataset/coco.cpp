#include "jobs/dataset/coco.hpp"

#include "labels/masks.hpp"

namespace raypool::jobs {
namespace {

Json cocoBox(const PixelBox& box) {
    return {box.x, box.y, box.width, box.height};
}

Json cocoSegmentation(const Mask& mask, const Image& picture) {
    return {{"size", {picture.height, picture.width}},
            {"counts", labels::encodeCocoRle(mask, picture.width, picture.height)}};
}

}  // namespace

Json describeForCoco(const LabelledShot& shot, const Image& picture, const std::string& fileName,
                     const std::vector<ObjectLabel>& labelled) {
    Json annotations = Json::array();
    for (const ObjectLabel& label : labelled) {
        if (label.visiblePixels == 0) continue;
        annotations.push_back({
            {"id", nullptr},
            {"image_id", shot.number},
            {"category_id", label.category},
            {"name", label.name},
            {"object_id", static_cast<uint32_t>(label.id)},
            {"iscrowd", 0},
            {"area", label.visiblePixels},
            {"bbox", cocoBox(label.visibleBox)},
            {"visible_fraction", label.visibleFraction},
            {"whole_area", label.wholePixels},
            {"whole_bbox", cocoBox(label.wholeBox)},
            {"object_to_world", label.worldFromObject.rows},
            {"object_to_camera", label.cameraFromObject.rows},
            {"segmentation", cocoSegmentation(label.visibleMask, picture)},
            {"whole_segmentation", cocoSegmentation(label.wholeMask, picture)},
        });
    }
    const Json image{{"id", shot.number},
                     {"file_name", fileName},
                     {"width", picture.width},
                     {"height", picture.height}};
    return {{"image", image}, {"annotations", std::move(annotations)}};
}

CocoIndex::CocoIndex(const Dataset& dataset, const Numbering& numbering, IndexDrafts& drafts)
    : numbering_(numbering),
      draft_(drafts.emplace_back(dataset, kCocoName)),
      annotations_(draft_, R"({"info":{"description":"Rendered by raypool"},"licenses":[],)"
                           "\n\"annotations\":[") {}

void CocoIndex::add(Json described) {
    for (Json& annotation : described.at("annotations")) {
        annotation["id"] = ++lastId_;
        annotation["category_id"] = numbering_.categories.at(annotation.at("category_id"));
        annotations_.add(annotation);
    }
    images_.push_back(std::move(described.at("image")));
}

void CocoIndex::finish() {
    JsonList images(draft_, "\n],\n\"images\":[");
    for (const Json& image : images_) images.add(image);
    std::map<uint32_t, std::string> names;
    for (const auto& [name, id] : numbering_.categories) names[id] = name;
    JsonList categories(draft_, "\n],\n\"categories\":[");
    for (const auto& [id, name] : names)
        categories.add({{"id", id}, {"name", name}, {"supercategory", name}});
    draft_.append("\n]}\n");
}

}  // namespace raypool::jobs
