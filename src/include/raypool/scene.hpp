#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "raypool/camera.hpp"
#include "raypool/export.hpp"

namespace raypool {

// Angles are as an Orbit's, and say where the light comes from.
struct Sun {
    double azimuthDegrees = 0;
    double elevationDegrees = 45;
    float lux = 3;
};

// A square that faces the scene's centre and emits from that side.
struct AreaLight {
    Vector3 centre{};
    double size = 1;  // of a side
    std::array<float, 3> radiance{1, 1, 1};
};

// Centres the scene on the origin, and scales it to fit a cube of side 1 or a sphere of radius 1.
enum class Normalize { None, Cube, Sphere };

// Moves each point p of the file to scale * (p + offset).
struct Normalization {
    double scale = 1;
    Vector3 offset{};
};

struct LoadOptions {
    std::optional<uint32_t> sceneIndex;    // of a glTF's scenes; by default, the one that it names
    std::optional<float> clayAlbedo;       // makes all surfaces opaque, two-sided, grey Lambert
    bool flatShading = false;              // shades with geometric normals
    std::optional<std::string> variant;    // a name from KHR_materials_variants
    std::optional<std::string> animation;  // a name or an index; the first, if only a time is set
    std::optional<double> atSeconds;       // with neither, the scene is at rest
    std::optional<float> lightScale;       // of the file's punctual lights; by default, chosen
    bool sceneLights = true;               // false drops those lights and turns emitters off
    Normalize normalize = Normalize::None;
    double spinDegrees = 0;  // turns the model about the vertical through its centre
    std::vector<Sun> suns;   // these two are placed after normalizing, and do not spin
    std::vector<AreaLight> areaLights;
    // A scene reads files in its own folder and below, and in a sibling folder of textures.
    // `confine` takes that sibling away, and `allowedFolders` adds others.
    bool confine = false;
    std::vector<std::filesystem::path> allowedFolders;
    std::optional<Normalization> normalization;  // a given one; `normalize` wins over it
};

struct AnimationInfo {
    std::string name;
    double seconds = 0;  // the time of its last key
};

// What was loaded and what was not.
struct SceneInfo {
    std::string format;  // "glTF" or "OBJ"
    uint32_t sceneCount = 1;
    uint32_t sceneIndex = 0;
    uint64_t triangles = 0;  // as placed: a mesh used twice counts twice
    uint64_t emissiveTriangles = 0;
    uint32_t meshes = 0;
    uint32_t instances = 0;
    uint32_t materials = 0;
    uint32_t textures = 0;
    Vector3 boundsMin{};  // of what can be seen; both are zero for an empty scene
    Vector3 boundsMax{};
    std::vector<Camera> cameras;
    std::vector<std::string> ignored;   // parts of the file that raypool does not render
    std::vector<std::string> warnings;  // faults that were survived, such as a missing texture
    // The buffers, libraries and images that it names.
    std::vector<std::filesystem::path> sideFiles;
    uint32_t lamps = 0;  // point, spot and directional lights
    std::vector<std::string> variants;
    std::vector<AnimationInfo> animations;
    // Normalizing moved each point p of the file to normalizeScale * (p + normalizeOffset).
    double normalizeScale = 1;
    Vector3 normalizeOffset{};
    float lightScale = 1;  // as given or as chosen
};

// A loaded, validated scene. It never changes, and copies share its data.
class RAYPOOL_API Scene {
public:
    // Reads a .gltf, .glb or .obj file.
    static Scene load(const std::filesystem::path& path, const LoadOptions& options = {});

    // The same file under other options, with nothing read again. sceneIndex and clayAlbedo must
    // stay as they were, and confine cannot be turned on.
    Scene with(const LoadOptions& options) const;

    const SceneInfo& info() const;

    // The camera of `orbit`, for a picture whose width / height is `aspectRatio`.
    Camera frame(const Orbit& orbit, double aspectRatio) const;

    // For the library's own use. These three are not part of the API.
    struct Data;
    explicit Scene(std::shared_ptr<const Data> data);
    const Data& data() const { return *data_; }

private:
    std::shared_ptr<const Data> data_;
};

}  // namespace raypool
