#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <set>

#include "apps/cli/command.hpp"
#include "apps/cli/json_reports.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"

namespace raypool::cli {
namespace {

// As --eye and --target take it.
std::string pointText(const Vector3& point) {
    return fmt::format("{:g}", fmt::join(point, ","));
}

std::string cameraText(const Camera& camera) {
    const std::string lens =
        camera.orthographicHeight
            ? fmt::format("orthographic, {:g} high", *camera.orthographicHeight)
            : fmt::format("{:.4g} degrees", camera.fovDegrees);
    return fmt::format("'{}' at {}, {}", camera.name, pointText(camera.eye), lens);
}

std::string lightText(const Scene& scene, const Job& job) {
    const SceneInfo& info = scene.info();
    std::vector<std::string> parts;
    if (info.emissiveTriangles > 0 || info.lamps > 0) {
        parts.push_back(
            fmt::format("{} emissive triangles, {} lamps", info.emissiveTriangles, info.lamps));
    }
    const auto isArea = [](const Light& light) { return light.type == LightType::Area; };
    const auto areas = std::ranges::count_if(scene.lights(), isArea, &LightInfo::light) +
                       std::ranges::count_if(job.load.lights, isArea);
    if (areas > 0) parts.push_back(fmt::format("{} area lights", areas));
    for (const std::string& name : findSetting("env").write(job))
        parts.push_back("the environment " + name);
    return parts.empty() ? "none, so the studio environment lights it"
                         : fmt::to_string(fmt::join(parts, ", "));
}

std::string sceneText(const Scene& scene, const Job& job) {
    const SceneInfo& info = scene.info();
    const ViewOptions& view = job.view;
    std::string text;
    const auto row = [&](std::string_view label, const auto& value) {
        text += fmt::format("{:<10} {}\n", label, printable(fmt::to_string(value)));
    };
    row("format", info.format);
    row("scene", fmt::format("{} (the file has {})", info.sceneIndex, info.sceneCount));
    row("triangles", info.triangles);
    row("meshes", info.meshes);
    row("instances", info.instances);
    row("materials", info.materials);
    row("textures", info.textures);
    row("bounds", pointText(info.boundsMin) + " to " + pointText(info.boundsMax));
    if (info.normalizeScale != 1 || info.normalizeOffset != Vector3{}) {
        row("normalized", fmt::format("moved by {}, then scaled by {:g}",
                                      pointText(info.normalizeOffset), info.normalizeScale));
    }
    row("light", lightText(scene, job));
    if (view.eye) row("camera", "of its settings, at " + pointText(*view.eye));
    if (info.cameras.empty() && !view.eye) row("camera", "none, so an orbit frames it");
    for (size_t i = 0; i < info.cameras.size(); ++i) {
        row(fmt::format("camera {}", i), cameraText(info.cameras[i]));
    }
    for (const std::string& variant : info.variants) row("variant", "'" + variant + "'");
    for (size_t i = 0; i < info.animations.size(); ++i) {
        const AnimationInfo& clip = info.animations[i];
        row("animation", fmt::format("{} '{}', {:g} s", i, clip.name, clip.seconds));
    }
    if (info.ignored.empty()) row("ignored", "nothing");
    for (const std::string& part : info.ignored) row("ignored", part);
    for (const std::string& warning : info.warnings) row("warning", warning);
    return text;
}

// What a scene file can change by name. Each model's nodes are listed once.
std::string namesText(const Scene& scene) {
    std::string text;
    const auto row = [&](std::string_view label, const std::string& name, const std::string& more) {
        text += printable(fmt::format("{:<10} '{}'{}", label, name, more)) + '\n';
    };
    std::set<uint64_t> models;
    for (const ObjectInfo& object : scene.objects()) {
        if (!object.node)
            row("object", object.name, fmt::format(", id {}", static_cast<uint32_t>(object.id)));
        if (object.file.empty() || !models.insert(object.model).second) continue;
        for (const NodeInfo& node : scene.nodes(object.id))
            row("node", node.name, " of " + object.file.string());
    }
    for (const MaterialInfo& material : scene.materials()) row("material", material.name, "");
    return text;
}

}  // namespace

Command infoCommand() {
    const auto json = std::make_shared<bool>();
    const auto names = std::make_shared<bool>();
    Command command = jobCommand(
        JobKind::Info, "info", "Say what is loaded from a scene and what is ignored",
        "  raypool info model.glb\n  raypool info levels.gltf --scene 2 --json",
        [json, names](const Job& job) {
            if (*json && *names)
                throw Error(ErrorCode::InvalidArgument, "--names cannot be used with --json");
            const Scene scene = Scene::load(job.input, job.load);
            printResult(*json ? toJson(scene.info()) : sceneText(scene, job));
            if (*names) printResult(namesText(scene));
            return Done;
        });
    command.groups.front().options.push_back(flagOption("json", "Print JSON", *json));
    command.groups.front().options.push_back(
        flagOption("names", "Also list the objects, nodes and materials", *names));
    return command;
}

}  // namespace raypool::cli
