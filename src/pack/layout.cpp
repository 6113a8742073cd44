#include "pack/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <map>
#include <numeric>
#include <string_view>
#include <unordered_map>

#include "core/limits.hpp"
#include "raypool/error.hpp"

namespace raypool::pack {
namespace {

// An instance takes the memory of a few triangles itself.
constexpr size_t kFewestTrianglesToShare = 4;

// Rays lose too much on their way into a space that is squashed, or of a wholly other scale.
bool isWellConditioned(const glm::dmat4& transform) {
    const glm::dmat3 m(transform);
    const double longest = std::max({glm::length(m[0]), glm::length(m[1]), glm::length(m[2])});
    return longest > 1e-6 && longest < 1e6 && std::abs(glm::determinant(m / longest)) > 1e-5;
}

std::vector<const scene::Deformation*> deformationsByMesh(const scene::World& world) {
    std::vector<const scene::Deformation*> ofMesh(world.meshes.size());
    for (const scene::Deformation& deformation : world.deformations)
        ofMesh[deformation.mesh] = &deformation;
    return ofMesh;
}

class LayoutBuilder {
public:
    LayoutBuilder(const scene::World& world, const Options& options)
        : world_(world), options_(options) {}

    Layout build() && {
        const std::vector<uint32_t> rigid = addDeformedMeshes();
        if (options_.flatten && meshesToShare(rigid, &scene::Instance::worldFromObject).empty()) {
            addBody(rigid, scene::kNoBody);
        } else {
            std::vector<std::vector<uint32_t>> ofBody(world_.bodies.size() + 1);
            for (const uint32_t i : rigid)
                ofBody[std::min<size_t>(world_.instances[i].body, world_.bodies.size())].push_back(
                    i);
            addBody(ofBody.back(), scene::kNoBody);
            for (uint32_t body = 0; body < world_.bodies.size(); ++body)
                addBody(ofBody[body],
                        isWellConditioned(world_.bodies[body]) ? body : scene::kNoBody);
        }
        if (layout_.instances.empty()) place({}, glm::dmat4(1.0));
        layout_.blases.resize(indexOfSource_.size());
        while (!indexOfSource_.empty()) {
            auto entry = indexOfSource_.extract(indexOfSource_.begin());
            layout_.blases[entry.mapped()] = std::move(entry.key());
        }
        return std::move(layout_);
    }

private:
    using Placing = glm::dmat4 scene::Instance::*;
    using Uses = std::unordered_map<const scene::Mesh*, uint32_t>;

    const scene::Shared<scene::Mesh>& meshOf(uint32_t instance) const {
        return world_.meshes[world_.instances[instance].mesh];
    }

    uint32_t trianglesOf(uint32_t instance) const {
        return static_cast<uint32_t>(meshOf(instance)->triangles.size());
    }

    bool mayShare(uint32_t instance, Placing placing) const {
        return trianglesOf(instance) >= kFewestTrianglesToShare &&
               isWellConditioned(world_.instances[instance].*placing);
    }

    // Returns the other instances that have triangles.
    std::vector<uint32_t> addDeformedMeshes() {
        const std::vector<const scene::Deformation*> deformations = deformationsByMesh(world_);
        std::map<const scene::Deformation*, uint32_t> copyOfPose;
        Uses copiesOfMesh;
        std::vector<uint32_t> rigid;
        for (uint32_t i = 0; i < world_.instances.size(); ++i) {
            if (trianglesOf(i) == 0) continue;
            const scene::Deformation* pose = deformations[world_.instances[i].mesh];
            if (!pose) {
                rigid.push_back(i);
                continue;
            }
            const auto [copy, isNew] = copyOfPose.try_emplace(pose);
            if (isNew) copy->second = copiesOfMesh[meshOf(i).get()]++;
            layout_.parts.push_back(i);
            place(
                {{{meshOf(i), glm::dmat4(1.0), 0, trianglesOf(i)}}, pose->deformable, copy->second},
                world_.instances[i].worldFromObject, pose);
        }
        return rigid;
    }

    // Those that are used more than once, unless copying them all is cheap.
    Uses meshesToShare(std::span<const uint32_t> instances, Placing placing) const {
        if (instances.size() < 2) return {};
        Uses uses;
        uint64_t copied = 0;
        for (const uint32_t i : instances) {
            if (mayShare(i, placing) && ++uses[meshOf(i).get()] > 1) copied += trianglesOf(i);
        }
        if (copied <= options_.mostCopiedTriangles) return {};
        std::erase_if(uses, [](const auto& use) { return use.second == 1; });
        return uses;
    }

    // With kNoBody, it is flattened in world space.
    void addBody(std::span<const uint32_t> instances, uint32_t body) {
        const bool isInWorld = body == scene::kNoBody;
        const Placing placing =
            isInWorld ? &scene::Instance::worldFromObject : &scene::Instance::bodyFromObject;
        const Uses shared = meshesToShare(instances, placing);
        std::vector<uint32_t> copied;
        for (const uint32_t& i : instances) {
            if (shared.contains(meshOf(i).get()) &&
                mayShare(i, &scene::Instance::worldFromObject)) {
                flatten({&i, 1}, nullptr, world_.instances[i].worldFromObject);
            } else {
                copied.push_back(i);
            }
        }
        const size_t first = layout_.instances.size();
        flatten(copied, placing, isInWorld ? glm::dmat4(1.0) : world_.bodies[body]);
        for (size_t i = first; i < layout_.instances.size() && shared.empty(); ++i)
            layout_.instances[i].body = body;
    }

    // Into as few BLASes as hold them. With no `blasFromMesh`, that is the identity.
    void flatten(std::span<const uint32_t> instances, Placing blasFromMesh,
                 const glm::dmat4& worldFromBlas) {
        std::vector<Piece> pieces;
        uint32_t room = options_.mostTrianglesPerBlas;
        for (const uint32_t i : instances) {
            for (uint32_t first = 0; first < trianglesOf(i);) {
                const uint32_t count = std::min(trianglesOf(i) - first, room);
                pieces.push_back(
                    {meshOf(i), blasFromMesh ? world_.instances[i].*blasFromMesh : glm::dmat4(1.0),
                     first, count});
                layout_.parts.push_back(i);
                first += count;
                room -= count;
                if (room > 0) continue;
                place({std::exchange(pieces, {})}, worldFromBlas);
                room = options_.mostTrianglesPerBlas;
            }
        }
        if (!pieces.empty()) place({std::move(pieces)}, worldFromBlas);
    }

    // Its parts must be the last ones.
    void place(BlasSource source, const glm::dmat4& worldFromBlas,
               const scene::Deformation* pose = nullptr) {
        const auto firstPart = static_cast<uint32_t>(layout_.parts.size() - source.pieces.size());
        const auto [entry, isNew] = indexOfSource_.try_emplace(
            std::move(source), static_cast<uint32_t>(indexOfSource_.size()));
        layout_.instances.push_back({entry->second, firstPart, worldFromBlas});
        if (!isNew) return;
        layout_.poseOfBlas.push_back(pose);
        for (const Piece& piece : entry->first.pieces) stored_ += piece.triangleCount;
        if (stored_ > limits::kTriangles) {
            throw Error(ErrorCode::InvalidInput,
                        fmt::format("the scene needs more than {} triangles, which is the limit; "
                                    "each instance of a flattened mesh counts in full",
                                    limits::kTriangles));
        }
    }

    const scene::World& world_;
    const Options& options_;
    Layout layout_;
    std::unordered_map<BlasSource, uint32_t, BlasSource::Hash> indexOfSource_;
    uint64_t stored_ = 0;
};

}  // namespace

bool BlasSource::operator==(const BlasSource& other) const {
    const auto identity = [](const auto& shared) { return shared ? shared->get() : nullptr; };
    return pieces == other.pieces && identity(deformable) == identity(other.deformable) &&
           copy == other.copy;
}

size_t BlasSource::Hash::operator()(const BlasSource& source) const {
    size_t hash = source.copy;
    for (const Piece& piece : source.pieces) {
        const std::string_view matrix(reinterpret_cast<const char*>(&piece.spaceFromMesh),
                                      sizeof(piece.spaceFromMesh));
        hash = 31 * hash + std::hash<std::string_view>()(matrix) +
               std::hash<const void*>()(piece.mesh.get()) + piece.firstTriangle;
    }
    return hash;
}

bool Layout::isFlat() const {
    return instances.size() == 1 && instances[0].worldFromBlas == glm::dmat4(1.0) && !poseOfBlas[0];
}

bool canPoseOnDevice(const scene::World& world, const Options& options) {
    if (world.deformations.empty()) return true;
    const std::vector<const scene::Deformation*> deformations = deformationsByMesh(world);
    return !options.flatten && std::ranges::all_of(world.instances, [&](const auto& instance) {
        return !deformations[instance.mesh] ||
               (isWellConditioned(instance.worldFromObject) &&
                world.meshes[instance.mesh]->triangles.size() <= options.mostTrianglesPerBlas);
    });
}

bool moveBodies(Layout& layout, const scene::World& earlier, const scene::World& world) {
    const auto isTheSame = [&](const scene::Instance& a, const scene::Instance& b) {
        return a.body == b.body && earlier.meshes[a.mesh].get() == world.meshes[b.mesh].get() &&
               (a.body == scene::kNoBody ? haveSameBits(a.worldFromObject, b.worldFromObject)
                                         : haveSameBits(a.bodyFromObject, b.bodyFromObject));
    };
    if (!earlier.deformations.empty() || !world.deformations.empty() ||
        earlier.bodies.size() != world.bodies.size() ||
        !std::ranges::equal(earlier.instances, world.instances, isTheSame))
        return false;

    std::vector<bool> isFollowed(world.bodies.size());
    for (Layout::Instance& instance : layout.instances) {
        if (instance.body == scene::kNoBody) continue;
        instance.worldFromBlas = world.bodies[instance.body];
        isFollowed[instance.body] = true;
    }
    for (size_t body = 0; body < world.bodies.size(); ++body) {
        if (haveSameBits(earlier.bodies[body], world.bodies[body])) continue;
        if (!isFollowed[body] || !isWellConditioned(world.bodies[body])) return false;
    }
    return true;
}

Layout layOut(const scene::World& world, const Options& options) {
    return LayoutBuilder(world, options).build();
}

}  // namespace raypool::pack
