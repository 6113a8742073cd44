#include "labels/labelling.hpp"

#include <algorithm>
#include <set>

#include "api/scene_data.hpp"
#include "image/pixels.hpp"
#include "labels/masks.hpp"
#include "labels/rasteriser.hpp"
#include "raypool/calibration.hpp"
#include "raypool/error.hpp"

namespace raypool {
namespace labels {
namespace {

std::span<const float> channelOf(const Image& picture, std::string_view name) {
    const auto found = std::ranges::find(picture.channels, name, &Channel::name);
    if (found == picture.channels.end())
        throw Error(ErrorCode::InvalidArgument, "labels need a picture with ‹aov=depth,id›");
    return found->values;
}

std::string categoryOf(const ObjectInfo& object) {
    if (!object.category.empty()) return object.category;
    return object.name.empty() ? "object" : object.name;
}

void measure(ObjectLabel& label, const Mask& whole, const Image& picture) {
    label.wholeMask = croppedTo(whole, picture.width, picture.height);
    label.visibleBox = boxOf(label.visibleMask);
    label.wholeBox = boxOf(whole);
    label.visiblePixels = countPixels(label.visibleMask);
    label.wholePixels = countPixels(whole);
    if (label.wholePixels == 0) return;
    label.visibleFraction =
        static_cast<double>(label.visiblePixels) / static_cast<double>(label.wholePixels);
}

}  // namespace

std::map<ObjectId, std::vector<uint32_t>> instancesByObject(const scene::World& world) {
    std::map<ObjectId, std::vector<uint32_t>> instances;
    for (uint32_t i = 0; i < world.instances.size(); ++i)
        instances[ObjectId{world.instances[i].object + 1}].push_back(i);
    return instances;
}

std::span<const float> idsOf(const Image& picture) {
    return channelOf(picture, "id.object");
}

std::span<const float> depthsOf(const Image& picture) {
    return channelOf(picture, "depth.Z");
}

}  // namespace labels

std::vector<ObjectLabel> labelPicture(const Scene& scene, const Camera& camera,
                                      const Image& picture,
                                      std::span<const std::string> categories) {
    image::checkPixels(picture);
    const scene::World& world = scene.data().posedWorld();
    const auto instances = labels::instancesByObject(world);
    const std::set<std::string_view> wanted(categories.begin(), categories.end());
    const Transform cameraFromWorld = cameraFromWorldOf(camera);
    std::map<uint32_t, Mask> visible = labels::masksOfIds(labels::idsOf(picture), picture.width);
    labels::Rasteriser rasteriser(world, camera, {picture.width, picture.height},
                                  labels::depthsOf(picture));
    std::vector<ObjectLabel> all;
    for (const ObjectInfo& object : scene.objects()) {
        const auto own = instances.find(object.id);
        const std::string category = labels::categoryOf(object);
        if (own == instances.end() || (!wanted.empty() && !wanted.contains(category))) continue;
        ObjectLabel label{.id = object.id,
                          .name = object.name,
                          .category = category,
                          .worldFromObject = object.worldTransform,
                          .cameraFromObject = cameraFromWorld * object.worldTransform,
                          .visibleMask = std::move(visible[static_cast<uint32_t>(object.id)])};
        labels::measure(label, rasteriser.wholePixelsOf(own->second, label.visibleMask), picture);
        all.push_back(std::move(label));
    }
    return all;
}

}  // namespace raypool
