#include "import/geometry/polygon_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/ext/matrix_transform.hpp>
#include <map>

#include "import/bitmaps.hpp"
#include "import/geometry/origin.hpp"
#include "import/geometry/point_cloud.hpp"
#include "import/geometry/triangulate.hpp"
#include "import/vertices.hpp"
#include "scene/overrides.hpp"

namespace raypool::importer {
namespace {

// MeshLab saves both kinds of colour, and leaves the one that is not in use all the same.
void chooseColors(PolygonMesh& polygons) {
    const auto varies = [](const std::vector<glm::vec4>& colors) {
        return std::adjacent_find(colors.begin(), colors.end(), std::not_equal_to()) !=
               colors.end();
    };
    if (!varies(polygons.colors) && varies(polygons.faceColors)) polygons.colors.clear();
    if (!polygons.colors.empty()) polygons.faceColors.clear();
    makeLinear(polygons.colors, kDefaultAlbedo);
    makeLinear(polygons.faceColors, kDefaultAlbedo);
}

// Gives each part a mesh. A vertex is repeated where its faces differ in colour or UV.
class PartBuilder {
public:
    PartBuilder(const PolygonMesh& polygons, const glm::dvec3& origin)
        : meshes(polygons.parts.size()),
          polygons_(polygons),
          origin_(origin),
          latest_(polygons.positions.size()) {}

    void addFace(size_t face) {
        const uint32_t part = polygons_.faceParts.empty() ? 0 : polygons_.faceParts[face];
        scene::Mesh& mesh = meshes[part];
        vertices_.clear();
        for (uint32_t corner = polygons_.faceStarts[face]; corner < polygons_.faceStarts[face + 1];
             ++corner)
            vertices_.push_back(vertexAt(part, face, corner));
        if (vertices_.size() == 3) {
            mesh.triangles.emplace_back(vertices_[0], vertices_[1], vertices_[2]);
            return;
        }
        std::vector<glm::dvec3> points;
        points.reserve(vertices_.size());
        for (const uint32_t vertex : vertices_) points.emplace_back(mesh.positions[vertex]);
        for (const glm::uvec3& t : triangulate(points))
            mesh.triangles.emplace_back(vertices_[t.x], vertices_[t.y], vertices_[t.z]);
    }

    std::vector<scene::Mesh> meshes;

private:
    struct Copy {
        uint32_t part = ~0u;
        uint32_t vertex = 0;
    };

    uint32_t vertexAt(uint32_t part, size_t face, uint32_t corner) {
        const PolygonMesh& from = polygons_;
        const uint32_t index = from.corners[corner];
        std::optional<glm::vec2> uv;
        if (!from.uvs.empty()) uv = from.uvs[index];
        if (!from.cornerUvs.empty()) uv = from.cornerUvs[corner];
        if (uv) uv->y = 1 - uv->y;
        std::optional<glm::vec4> color;
        if (!from.colors.empty()) color = from.colors[index];
        if (!from.faceColors.empty()) color = from.faceColors[face];

        scene::Mesh& mesh = meshes[part];
        Copy& copy = latest_[index];
        if (copy.part == part && (!uv || *uv == mesh.uvs[0][copy.vertex]) &&
            (!color || *color == mesh.colors[copy.vertex])) {
            return copy.vertex;
        }
        copy = {part, static_cast<uint32_t>(mesh.positions.size())};
        mesh.positions.emplace_back(from.positions[index] - origin_);
        if (!from.normals.empty()) mesh.normals.push_back(from.normals[index]);
        if (uv) mesh.uvs[0].push_back(*uv);
        if (color) mesh.colors.push_back(*color);
        return copy.vertex;
    }

    const PolygonMesh& polygons_;
    glm::dvec3 origin_;
    std::vector<Copy> latest_;  // of each of the file's vertices
    std::vector<uint32_t> vertices_;
};

// Puts meshes into a world, with a matte material for each texture and one for none.
class Assembler {
public:
    Assembler(const PolygonMesh& polygons, const std::filesystem::path& path,
              const Options& options, Report& report)
        : polygons_(polygons),
          stem_(path.stem().string()),
          report_(report),
          images_(findTextures(path, options), /*embeddingBytes=*/0, report) {}

    void add(scene::Mesh mesh, const PolygonMesh::Part& part, const glm::dvec3& origin) {
        const std::string& name = polygons_.objectNames[part.object];
        mesh.name = name.empty() ? stem_ : name;
        repairVertices(mesh, report_);
        if (mesh.triangles.empty()) return;
        std::optional<uint32_t> image;
        if (part.texture && images_.find(imageOfTexture_[*part.texture]) != nullptr)
            image = imageOfTexture_[*part.texture];
        if (image && mesh.uvs[0].empty()) {
            report_.warnings.add("the file names a texture, but has no UVs to place it");
            image.reset();
        }
        // The colours of a textured scan are its grey, or the texture again.
        if (image) mesh.colors.clear();

        scene::World& world = imported_.world;
        const auto [object, isNew] = objects_.try_emplace(part.object, objects_.size());
        if (isNew) imported_.objects.push_back({mesh.name, object->second, 1});
        world.instances.push_back({.mesh = static_cast<uint32_t>(world.meshes.size()),
                                   .worldFromObject = glm::translate(glm::dmat4(1.0), origin),
                                   .object = object->second,
                                   .material = materialOf(image, !mesh.colors.empty())});
        world.meshes.emplace_back(std::move(mesh));
    }

    Imported finish() {
        images_.moveInto(imported_.world, scene::materialUses(imported_.world));
        return std::move(imported_);
    }

private:
    // A file with several names is decoded once.
    std::vector<ImageSource> findTextures(const std::filesystem::path& path,
                                          const Options& options) {
        std::vector<ImageSource> sources;
        if (polygons_.textureFiles.empty()) return sources;
        SideFiles files(path, options);
        std::map<std::string, uint32_t> numbers;
        for (const std::string& name : polygons_.textureFiles) {
            SideFile file = files.find(files.sceneFolder(), name);
            if (file.absent()) {
                if (SideFile moved = files.findMovedImage(files.sceneFolder(), name); moved.found())
                    file = moved;
            }
            const auto [number, isNew] = numbers.try_emplace(
                file.found() ? file.realPath.string() : "?" + name, sources.size());
            imageOfTexture_.push_back(number->second);
            if (!isNew) continue;
            if (file.found()) imported_.sideFiles.push_back(file.path);
            imageNames_.push_back(name);
            sources.push_back(options.textures ? imageInFile(name, std::move(file))
                                               : ImageSource{});
        }
        return sources;
    }

    uint32_t materialOf(std::optional<uint32_t> image, bool hasColors) {
        std::vector<scene::Material>& materials = imported_.world.materials;
        const auto [number, isNew] = materials_.try_emplace(image, materials.size());
        if (!isNew) return number->second;
        scene::Material& material = materials.emplace_back(
            scene::Material{.name = image ? imageNames_[*image] : "default",
                            .baseColor = {glm::vec3(image || hasColors ? 1 : kDefaultAlbedo), 1},
                            .specular = 0});
        if (image) material.baseColorTexture = scene::Texture{.bitmap = *image};
        if (image && images_.passes(isCutOut, *image)) material.alphaMode = scene::AlphaMode::Blend;
        return number->second;
    }

    const PolygonMesh& polygons_;
    std::string stem_;
    Report& report_;
    Imported imported_;
    std::vector<uint32_t> imageOfTexture_;
    std::vector<std::string> imageNames_;
    Images images_;
    std::map<uint32_t, uint32_t> objects_;
    std::map<std::optional<uint32_t>, uint32_t> materials_;
};

}  // namespace

bool PolygonMesh::addFace(std::span<const double> indices, uint64_t vertexCount, Report& report) {
    if (indices.size() < 3) {
        report.warnings.add("faces with fewer than three corners are left out");
        return false;
    }
    checkTriangleCount(corners.size() + indices.size() - 2 * (faceCount() + 1));
    for (const double index : indices) {
        if (!(index >= 0 && index < static_cast<double>(vertexCount) &&
              index == std::floor(index))) {
            refuse("face {} uses vertex {}, but the file has {}; both count from 0", faceCount(),
                   index, vertexCount);
        }
        corners.push_back(static_cast<uint32_t>(index));
    }
    faceStarts.push_back(static_cast<uint32_t>(corners.size()));
    return true;
}

void checkCounts(uint64_t vertices, uint64_t faces) {
    checkTriangleCount(faces);
    if (faces == 0) checkPointCount(vertices);
    if (vertices > 3 * limits::kTriangles)
        refuse("the file has {} vertices; the limit is {}", vertices, 3 * limits::kTriangles);
}

Imported lower(PolygonMesh polygons, const std::filesystem::path& path, const Options& options,
               Report& report) {
    checkSceneChoice(options.sceneIndex.value_or(0), 1);
    chooseColors(polygons);
    // Programs that have no normals write zeros.
    if (std::ranges::all_of(polygons.normals,
                            [](const glm::vec3& n) { return n == glm::vec3(0.0f); }))
        polygons.normals.clear();

    Assembler assembler(polygons, path, options, report);
    if (polygons.faceCount() == 0) {
        PointMeshes cloud = meshesOfPoints(polygons, options.pointSize, report);
        for (scene::Mesh& mesh : cloud.meshes) assembler.add(std::move(mesh), {}, cloud.origin);
        return assembler.finish();
    }
    const glm::dvec3 origin = chooseOrigin(
        polygons.corners.size(), [&](size_t i) { return polygons.positions[polygons.corners[i]]; });
    PartBuilder builder(polygons, origin);
    for (size_t face = 0; face < polygons.faceCount(); ++face) builder.addFace(face);
    for (size_t i = 0; i < polygons.parts.size(); ++i)
        assembler.add(std::move(builder.meshes[i]), polygons.parts[i], origin);
    return assembler.finish();
}

}  // namespace raypool::importer
