#include "import/gltf/lights.hpp"

#include <numbers>

#include "core/limits.hpp"
#include "scene/pose.hpp"

namespace raypool::importer::gltf {
namespace {

scene::LightKind readLightKind(const Json& type) {
    if (type.text() == "point") return scene::LightKind::Point;
    if (type.text() == "spot") return scene::LightKind::Spot;
    if (type.text() == "directional") return scene::LightKind::Directional;
    type.refuse("is {}, but must be point, spot or directional", inQuotes(type.text()));
}

scene::PunctualLight readLight(const Json& json) {
    scene::PunctualLight lamp{
        .kind = readLightKind(json["type"]),
        .intensity =
            json["color"].colorOr<3>(1) * json["intensity"].floatOr(1, 0, limits::kRadiance),
    };
    // Some exporters write 0 for no range.
    const float range = json["range"].floatOr(0, 0, kUnbounded);
    if (range > 0 && lamp.kind != scene::LightKind::Directional) lamp.range = range;
    if (lamp.kind == scene::LightKind::Spot) {
        constexpr double kRightAngle = std::numbers::pi / 2;
        const Json spot = json["spot"];
        lamp.outerConeRadians = spot["outerConeAngle"].floatOr(kRightAngle / 2, 0, kRightAngle);
        lamp.innerConeRadians = spot["innerConeAngle"].floatOr(0, 0, lamp.outerConeRadians);
    }
    return lamp;
}

}  // namespace

void readLights(const Json& root, std::span<const PlacedNode> nodes, Imported& imported,
                Report& report) {
    constexpr std::string_view kExtension = "KHR_lights_punctual";
    std::vector<scene::PunctualLight>& lamps = imported.world.lights;
    for (const PlacedNode& node : nodes) {
        const Json reference = root["nodes"].element(node.index).extension(kExtension)["light"];
        if (!reference) continue;
        const Json json = reference.lookUpIn(root.extension(kExtension)["lights"]);
        scene::PunctualLight lamp = readLight(json);
        if (lamp.intensity == glm::vec3(0.0f)) continue;
        if (!scene::aim(node.worldFromNode, lamp)) {
            report.warnings.add("{} is left out: /nodes/{} gives it no direction", json.place(),
                                node.index);
            continue;
        }
        imported.rig.lights.push_back({static_cast<uint32_t>(lamps.size()), node.index});
        lamps.push_back(lamp);
    }
}

}  // namespace raypool::importer::gltf
