#include "import/gltf/extensions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace raypool::importer::gltf {
namespace {

constexpr std::array kReadExtensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
});

struct UnreadExtension {
    std::string_view name;
    std::string_view meaning;
};

constexpr std::array kUnreadExtensions = std::to_array<UnreadExtension>({
    {"EXT_lights_image_based", "image-based lights"},
    {"EXT_texture_avif", "AVIF textures"},
    {"KHR_meshopt_compression", "meshopt compression"},
    {"KHR_texture_basisu", "Basis Universal textures"},
    {"KHR_xmp", "metadata"},
    {"KHR_xmp_json_ld", "metadata"},
});

// The extensions in `list` that are not read, each as a user would know it.
std::vector<std::string> describeUnread(const Json& list) {
    std::vector<std::string> descriptions;
    for (const Json& entry : list.elements()) {
        const std::string_view name = entry.text();
        if (std::ranges::find(kReadExtensions, name) != kReadExtensions.end()) continue;
        const auto* known = std::ranges::find(kUnreadExtensions, name, &UnreadExtension::name);
        descriptions.push_back(known != kUnreadExtensions.end()
                                   ? fmt::format("{} ({})", known->meaning, name)
                                   : fmt::format("the unknown extension {}", inQuotes(name)));
    }
    return descriptions;
}

}  // namespace

void checkExtensions(const Json& root, Report& report) {
    const std::vector<std::string> required = describeUnread(root["extensionsRequired"]);
    if (!required.empty()) {
        refuse("the file requires {}, which raypool does not read", fmt::join(required, " and "));
    }
    for (const std::string& description : describeUnread(root["extensionsUsed"])) {
        report.ignored.add("{}", description);
    }
}

}  // namespace raypool::importer::gltf
