#include "fuzz/targets/targets.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <stdexcept>

#include "api/checks.hpp"
#include "api/scene_data.hpp"
#include "core/digest.hpp"
#include "core/scratch.hpp"
#include "import/import.hpp"
#include "import/tangents.hpp"
#include "jobs/batch/poses.hpp"
#include "jobs/batch/transforms.hpp"
#include "jobs/checkpoint.hpp"
#include "pack/appearance.hpp"
#include "pack/instances.hpp"
#include "pack/lights.hpp"
#include "scene/overrides.hpp"
#include "scene/pose.hpp"
#include "scene/validate.hpp"
#include "scene/vectors.hpp"

namespace raypool::fuzz {
namespace {

namespace fs = std::filesystem;

void promise(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error("broken promise: " + what);
}

fs::path stored(const std::string& name, const std::string& bytes) {
    static const test::Scratch folder;
    return folder.write(name, bytes);
}

// What `read` makes of the file, or nothing if it refuses it properly.
template <typename Read>
auto readOrRefuse(const fs::path& path, Read read) -> std::optional<decltype(read(path))> try {
    return read(path);
} catch (const Error& error) {
    const std::string message = error.what();
    promise(error.code() == ErrorCode::InvalidInput, "the input is blamed: " + message);
    promise(message.starts_with(path.string() + ": "), "the file is named: " + message);
    promise(message.find('\n') == std::string::npos && message.size() < 4096,
            "the message is one line: " + message);
    return std::nullopt;
}

// All that the host does to a scene before a device sees it.
void packScene(scene::World world) {
    const Scene scene = api::sceneFromWorld(std::move(world));
    api::checkCamera(scene.frame({}, 1));
    const scene::World staged = scene::baked(scene.data().posedWorld());
    const pack::Layout layout = pack::layOut(staged);
    std::vector<pack::BlasExtent> extents;
    for (const pack::BlasSource& blas : layout.blases) {
        const glm::dvec3 centre = pack::centreOf(blas.pieces);
        pack::Soup soup = pack::packSoup(blas.pieces, centre);
        extents.push_back({centre, pack::dropTrianglesWithoutArea(soup)});
        pack::buildBvh(soup, {});
    }
    const pack::Instances placed = pack::placeInstances(layout, extents);
    const pack::Parts parts = pack::packParts(staged, layout);
    pack::packLights(staged, pack::listLights(staged, layout, placed, parts.emitters));
    pack::packAppearance(staged, std::vector<uint64_t>(staged.bitmaps.size()));
}

// A pose may leave the range of coordinates, which is a fault of the file's.
bool isValid(const scene::World& world) try {
    scene::validate(world);
    return true;
} catch (const Error&) {
    return false;
}

bool feedScene(const fs::path& file) {
    // With no allowance, the work for an input is bounded by its size.
    auto imported = readOrRefuse(file, [](const fs::path& path) {
        return importer::importScene(path, {.confine = true, .expansionAllowance = 0});
    });
    if (!imported) return false;
    scene::World& world = imported->world;
    promise(isValid(world), "a loaded scene is valid");
    const scene::World atRest = world;
    for (const scene::Variant& variant : imported->variants) scene::applyVariant(world, variant);
    promise(isValid(world), "a scene's variants are valid");
    for (const scene::Clip& clip : imported->rig.clips) {
        world = atRest;
        scene::pose(world, imported->rig, clip, 0.6 * clip.seconds);
        world = scene::baked(std::move(world));
        if (!isValid(world)) return true;
        for (const scene::Instance& part : world.instances) {
            scene::Shared<scene::Mesh>& mesh = world.meshes[part.mesh];
            mesh = importer::withTangentsFor(mesh, world.materials[part.material]);
        }
    }
    packScene(std::move(world));
    return true;
}

jobs::Poses posesIn(const fs::path& path) {
    return jobs::readPoses(path, {}, {64, 48});
}

void compareShots(const Shot& first, const Shot& second) {
    const auto view = [](const Camera& camera) {
        return normalize(scene::fromVector3(camera.target) - scene::fromVector3(camera.eye));
    };
    const auto lens = [](const Camera& camera) {
        return camera.intrinsics ? camera.intrinsics->fy
                                 : camera.orthographicHeight.value_or(camera.fovDegrees);
    };
    const Camera& a = first.camera;
    const Camera& b = second.camera;
    promise(first.size == second.size && a.eye == b.eye, "a pose keeps its size and its eye");
    promise(distance(view(a), view(b)) < 1e-12, "a pose keeps its direction");
    promise(a.orthographicHeight.has_value() == b.orthographicHeight.has_value() &&
                a.distortion == b.distortion && std::abs(lens(a) - lens(b)) <= 1e-12 * lens(a),
            "a pose keeps its lens");
}

}  // namespace

bool feedGltf(const std::string& bytes) {
    return feedScene(stored("scene.gltf", bytes));
}

bool feedObj(const std::string& bytes) {
    stored("scene.mtl", bytes);
    return feedScene(stored("scene.obj", bytes));
}

bool feedPly(const std::string& bytes) {
    return feedScene(stored("scene.ply", bytes));
}

bool feedStl(const std::string& bytes) {
    return feedScene(stored("scene.stl", bytes));
}

bool feedOff(const std::string& bytes) {
    return feedScene(stored("scene.off", bytes));
}

bool feedPoses(const std::string& bytes) {
    const auto poses = readOrRefuse(stored("poses.json", bytes), posesIn);
    if (!poses) return false;
    const std::string written = jobs::describeTransforms({}, {}, poses->shots, {});
    const jobs::Poses again = posesIn(stored("poses.json", written));
    promise(again.shots.size() == poses->shots.size(), "written poses are all read");
    for (size_t i = 0; i < again.shots.size(); ++i) compareShots(poses->shots[i], again.shots[i]);
    return true;
}

bool feedCheckpoint(const std::string& bytes) {
    const auto filmIn = [](const std::string& content) {
        return readOrRefuse(stored("checkpoint", content), [](const fs::path& path) {
            return jobs::CheckpointFile(path).read().value();
        });
    };
    filmIn(bytes);
    const auto found = filmIn(bytes + digestOf(bytes));
    if (!found) return false;
    const fs::path path = stored("copy", "");
    fs::remove(path);
    jobs::CheckpointFile copy(path);
    copy.write(found->label, found->film);
    promise(copy.read().value().film == found->film, "a written film is read back");
    return true;
}

}  // namespace raypool::fuzz
