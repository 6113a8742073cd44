#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "raypool/camera.hpp"

namespace raypool {

struct LoadOptions {
    std::optional<uint32_t> sceneIndex;  // of a glTF's scenes; by default, the one that it names
    std::optional<float> clayAlbedo;     // makes all surfaces opaque, two-sided, grey Lambert
    bool flatShading = false;            // shades with geometric normals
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
    Vector3 boundsMin{};  // both are zero for an empty scene
    Vector3 boundsMax{};
    std::vector<Camera> cameras;
    std::vector<std::string> ignored;   // parts of the file that raypool does not render
    std::vector<std::string> warnings;  // faults that were survived, such as a missing texture
    std::vector<std::filesystem::path>
        sideFiles;  // the buffers, libraries and images that it names
};

// A loaded, validated scene. It never changes, and copies share its data.
class Scene {
public:
    // Reads a .gltf, .glb or .obj file.
    static Scene load(const std::filesystem::path& path, const LoadOptions& options = {});

    const SceneInfo& info() const;

    // The camera of `orbit`, for a picture whose width / height is `aspectRatio`.
    Camera frame(const Orbit& orbit, double aspectRatio) const;

    struct Data;  // opaque outside the library
    explicit Scene(std::shared_ptr<const Data> data);
    const Data& data() const { return *data_; }

private:
    std::shared_ptr<const Data> data_;
};

}  // namespace raypool
