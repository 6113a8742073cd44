#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/camera.hpp"
#include "raypool/export.hpp"
#include "raypool/material.hpp"
#include "raypool/mesh.hpp"
#include "raypool/objects.hpp"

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

// How a file's coordinates are meant. A scene has +Y up and is in metres.
enum class UpAxis { Y, Z };
enum class Units { Metres, Centimetres, Millimetres, Inches };

// Of the models that raypool reads, in lower case.
inline constexpr std::array<std::string_view, 6> kModelExtensions{".gltf", ".glb", ".obj",
                                                                  ".ply",  ".stl", ".off"};

// The same in words, as in ".gltf, .glb or .obj".
RAYPOOL_API std::string modelExtensionsText();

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
    double lightRadius = 0;      // of the file's point and spot lights, after normalizing
    double sunAngleDegrees = 0;  // the full width of the file's suns, and of `suns`
    std::vector<Light> lights;   // of any type; they are placed as `areaLights` are
    // These two come before normalizing. With Z, the file's (x, y, z) becomes (x, z, -y).
    UpAxis modelUp = UpAxis::Y;
    Units units = Units::Metres;
    // The width of a point cloud's points, in the file's units. By default, from their spacing.
    std::optional<double> pointSize;
    // A scene file's own options fill in those of the above that are at their defaults.
    bool takesFileOptions = true;
    std::filesystem::path additions;  // a scene file whose contents are added to what is loaded
    // Reads a model's UVs even where it has no texture, for those that edits may bring.
    bool spareUvs = false;
};

struct AnimationInfo {
    std::string name;
    double seconds = 0;  // the time of its last key
};

// What was loaded and what was not.
struct SceneInfo {
    std::string format;  // "glTF", "OBJ", "PLY", "STL", "OFF" or "scene file"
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
    // The models, buffers, libraries and images that it names.
    std::vector<std::filesystem::path> sideFiles;
    uint32_t lamps = 0;  // point, spot and directional lights
    std::vector<std::string> variants;
    std::vector<AnimationInfo> animations;
    // Normalizing moved each point p, upright and in metres, to
    // normalizeScale * (p + normalizeOffset).
    double normalizeScale = 1;
    Vector3 normalizeOffset{};
    float lightScale = 1;  // as given or as chosen
};

// A file that is read once, to be added to scenes any number of times. It never changes, and copies
// share its data.
class RAYPOOL_API Asset {
public:
    // Reads what Scene::load does, and the options mean the same. It refuses suns, area lights and
    // a spin, which belong to a scene.
    static Asset load(const std::filesystem::path& path, const LoadOptions& options = {});

    const SceneInfo& info() const;

    // For the library's own use. These two are not part of the API.
    struct Data;
    const Data& data() const { return *data_; }

private:
    explicit Asset(std::shared_ptr<const Data> data);

    std::shared_ptr<const Data> data_;
};

// Objects, materials and lights. It is a value: a copy is cheap, and an edit changes only that
// copy. An edit that throws changes nothing. Any number of threads may use a scene that none is
// editing.
class RAYPOOL_API Scene {
public:
    Scene();  // empty

    // Reads a model, each of whose nodes that has triangles is an object, or a scene file.
    static Scene load(const std::filesystem::path& path, const LoadOptions& options = {});

    // The same scene under other options, with nothing read again and its edits kept. They shape
    // all of its models, as docs/scene-files.md tells. Those that decide what is read must stay as
    // they were: sceneIndex, pointSize, confine, and a clayAlbedo that it was loaded with.
    Scene with(const LoadOptions& options) const;
    const LoadOptions& options() const;

    // Writes a scene file, with the settings of the one that it came from. See saveScene.
    void save(const std::filesystem::path& path) const;

    // Whether it is anything but one model as it was loaded. `render` flattens only one that is
    // not.
    bool isEdited() const;

    // Measured at the first call. The reference lasts until this scene is edited or destroyed.
    const SceneInfo& info() const;

    // As in info(), with nothing measured.
    const std::vector<Camera>& cameras() const;

    // The camera of `orbit`, for a picture whose width / height is `aspectRatio`.
    Camera frame(const Orbit& orbit, double aspectRatio) const;

    // The objects of one asset share its materials. Its lights come with it, but not its cameras.
    ObjectId add(const Asset& asset, const ObjectOptions& options = {});
    ObjectId add(const Mesh& mesh, const Material& material = {},
                 const ObjectOptions& options = {});
    ObjectId add(const Mesh& mesh, MaterialId material, const ObjectOptions& options = {});

    // A node of a file that is moved stays there in every pose, and takes no other node with it.
    void setTransform(ObjectId object, const Transform& transform);
    void setWorldTransform(ObjectId object, const Transform& transform);
    void setVisible(ObjectId object, bool visible);
    // Of an object that was added. A node has the name that its file gives it.
    void rename(ObjectId object, const std::string& name, const std::string& category);
    // Poses the whole of the asset or the file that the object is of.
    void setPose(ObjectId object, const Pose& pose);
    // Changes the nodes of this name in the object's asset or file, whether or not they have ids.
    void changeNodes(ObjectId object, std::string_view name, const NodeChange& change);
    // Covers all of the object with a new material, or with one that the scene has.
    MaterialId setMaterial(ObjectId object, const Material& material);
    void setMaterial(ObjectId object, MaterialId material);
    // A material leaves the scene with the last object that has it, or whose asset has it.
    void remove(ObjectId object);

    ObjectInfo object(ObjectId object) const;
    std::vector<ObjectInfo> objects() const;
    std::vector<ObjectId> findObjects(std::string_view name) const;

    // The nodes of the object's asset or file, by their index there, whether or not they have ids.
    std::vector<NodeInfo> nodes(ObjectId object) const;
    NodeInfo node(ObjectId object, uint32_t index) const;
    void changeNode(ObjectId object, uint32_t index, const NodeChange& change);
    MaterialId setMaterial(ObjectId object, uint32_t node, const Material& material);
    void setMaterial(ObjectId object, uint32_t node, MaterialId material);

    // For every object that has it.
    void changeMaterial(MaterialId id, const Material& material);
    Material material(MaterialId id) const;
    std::vector<MaterialInfo> materials() const;
    std::vector<MaterialId> findMaterials(std::string_view name) const;

    // These are the added lights. Those of files and of LoadOptions follow the options.
    LightId add(const Light& light);
    void changeLight(LightId id, const Light& light);
    void remove(LightId id);
    Light light(LightId id) const;
    std::vector<LightInfo> lights() const;
    std::vector<LightId> findLights(std::string_view name) const;

    // For the library's own use. These three are not part of the API.
    struct Data;
    explicit Scene(std::shared_ptr<Data> data);
    const Data& data() const { return *data_; }

private:
    std::shared_ptr<Data> data_;
};

}  // namespace raypool
