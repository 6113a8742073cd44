#include "scene/pose.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/workers.hpp"
#include "scene/vectors.hpp"

namespace raypool::scene {
namespace {

glm::dquat unitQuaternion(const glm::dvec4& xyzw) {
    return glm::normalize(glm::dquat(xyzw.w, glm::dvec3(xyzw)));
}

// glTF 2.0, appendix C.
std::vector<double> sampleTrack(const Track& track, double seconds) {
    const std::vector<float>& times = track.seconds;
    const size_t passed = std::upper_bound(times.begin(), times.end(), seconds) - times.begin();
    const size_t before = std::max<size_t>(passed, 1) - 1;
    const size_t after = std::min(passed, times.size() - 1);
    const double gap = double{times[after]} - times[before];
    const double t =
        gap > 0 && track.interpolation != Interpolation::Step ? (seconds - times[before]) / gap : 0;

    const bool spline = track.interpolation == Interpolation::CubicSpline;
    const size_t stride = track.values.size() / times.size();
    const size_t width = spline ? stride / 3 : stride;
    const float* from = track.values.data() + before * stride + (spline ? width : 0);
    const float* to = track.values.data() + after * stride + (spline ? width : 0);
    if (track.property == Property::Rotation && !spline) {
        const glm::dquat q =
            glm::slerp(unitQuaternion(glm::make_vec4(from)), unitQuaternion(glm::make_vec4(to)), t);
        return {q.x, q.y, q.z, q.w};
    }
    std::vector<double> value(width);
    for (size_t i = 0; i < width; ++i) {
        value[i] = glm::mix<double>(from[i], to[i], spline ? t * t * (3 - 2 * t) : t);
        if (!spline) continue;
        const double leaving = (from + width)[i];
        const double arriving = (to - width)[i];
        value[i] += gap * t * (t - 1) * ((t - 1) * leaving + t * arriving);
    }
    return value;
}

void setProperty(Node& node, const Track& track, const std::vector<double>& value) {
    switch (track.property) {
        case Property::Translation: node.translation = glm::make_vec3(value.data()); break;
        case Property::Rotation: node.rotation = glm::make_vec4(value.data()); break;
        case Property::Scale: node.scale = glm::make_vec3(value.data()); break;
        case Property::Visible: node.visible = value[0] != 0; break;
        case Property::Weights:
            node.weights.resize(std::max(node.weights.size(), track.firstWeight + value.size()));
            std::ranges::copy(value, node.weights.begin() + track.firstWeight);
            break;
    }
}

void removeHidden(World& world, const Rig& rig, std::span<const Node> nodes) {
    std::vector<bool> shown(nodes.size());
    for (const uint32_t index : rig.parentsFirst) {
        const Node& node = nodes[index];
        shown[index] = node.visible && (!node.parent || shown[*node.parent]);
    }
    const auto keepShown = [&](auto& things, std::span<const Mount> mounts) {
        size_t kept = 0;
        for (const Mount& mount : mounts) {
            if (shown[mount.node]) things[kept++] = things[mount.index];
        }
        things.resize(kept);
    };
    keepShown(world.instances, rig.instances);
    keepShown(world.lights, rig.lights);
}

Deformation deformationOf(const Rig& rig, const Deformer& deformer, std::span<const Node> nodes,
                          std::span<const glm::dmat4> worldFromNode) {
    Deformation deformation{deformer.mesh, deformer.deformable, nodes[deformer.node].weights};
    deformation.weights.resize(deformer.deformable->targets.size());
    if (deformer.skin) {
        for (const Joint& joint : rig.skins[*deformer.skin]) {
            deformation.joints.push_back(worldFromNode[joint.node] * joint.jointFromMesh);
            deformation.joints.back()[3] -= glm::dvec4(rig.skinOrigin, 0.0);
        }
    }
    return deformation;
}

// Where a node is within the body that carries it. No time changes that.
struct Seat {
    uint32_t body = kNoBody;
    glm::dmat4 bodyFromNode{1.0};
};

std::vector<Seat> addBodies(World& world, const Rig& rig, const Clip& clip,
                            std::span<const glm::dmat4> worldFromNode) {
    std::vector<Seat> seats(rig.nodes.size());
    for (const Track& track : clip.tracks) {
        if (seats[track.node].body != kNoBody) continue;
        seats[track.node].body = static_cast<uint32_t>(world.bodies.size());
        world.bodies.push_back(worldFromNode[track.node]);
    }
    for (const uint32_t index : rig.parentsFirst) {
        const Node& node = rig.nodes[index];
        if (seats[index].body != kNoBody || !node.parent) continue;
        const Seat& above = seats[*node.parent];
        if (above.body == kNoBody) continue;
        seats[index] = {above.body, above.bodyFromNode * parentFromNode(node)};
    }
    return seats;
}

// The skinned meshes that move have a body of their own, so that the still ones' stays as it is.
void seatInstances(World& world, const Rig& rig, std::span<const Seat> seats) {
    std::vector<bool> bends(world.meshes.size());
    for (const Deformation& deformation : world.deformations) bends[deformation.mesh] = true;
    const auto skinBody = static_cast<uint32_t>(world.bodies.size());
    world.bodies.emplace_back(1.0);
    for (const Mount& mount : rig.instances) {
        Instance& instance = world.instances[mount.index];
        const Seat& seat = seats[mount.node];
        if (mount.skinned && bends[instance.mesh]) {
            instance.body = skinBody;
            instance.bodyFromObject = instance.worldFromObject;
        } else if (!mount.skinned && seat.body != kNoBody) {
            instance.body = seat.body;
            instance.bodyFromObject = seat.bodyFromNode * mount.nodeFromObject;
            instance.worldFromObject = world.bodies[seat.body] * instance.bodyFromObject;
        }
    }
}

}  // namespace

glm::dmat4 parentFromNode(const Node& node) {
    if (node.matrix) return *node.matrix;
    glm::dmat4 matrix = glm::mat4_cast(unitQuaternion(node.rotation));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= node.scale[axis];
    matrix[3] = glm::dvec4(node.translation, 1.0);
    return matrix;
}

std::vector<glm::dmat4> placeNodes(std::span<const Node> nodes,
                                   std::span<const uint32_t> parentsFirst) {
    std::vector<glm::dmat4> worldFromNode(nodes.size());
    for (const uint32_t index : parentsFirst) {
        const Node& node = nodes[index];
        const glm::dmat4 own = parentFromNode(node);
        worldFromNode[index] = node.parent ? worldFromNode[*node.parent] * own : own;
    }
    return worldFromNode;
}

bool aim(const glm::dmat4& worldFromNode, Camera& camera) {
    const glm::dvec3 eye(worldFromNode[3]);
    const glm::dvec3 forward = glm::normalize(-glm::dvec3(worldFromNode[2]));
    const glm::dvec3 up = glm::normalize(glm::dvec3(worldFromNode[1]));
    constexpr double kLeastSine = 1e-6;
    const bool turns = glm::length(glm::cross(forward, up)) > kLeastSine;  // false for NaN too
    const glm::dvec3 view = turns ? forward : fromVector3(camera.target) - fromVector3(camera.eye);
    camera.eye = toVector3(eye);
    camera.target = toVector3(eye + view);
    if (turns) camera.up = toVector3(up);
    return turns;
}

bool aim(const glm::dmat4& worldFromNode, PunctualLight& lamp) {
    lamp.position = worldFromNode[3];
    const glm::vec3 direction = unitOrZero(-worldFromNode[2]);
    if (direction == glm::vec3(0.0f)) return lamp.kind == LightKind::Point;
    lamp.direction = direction;
    return true;
}

bool hidesNodes(const Rig& rig) {
    const auto switches = [](const Clip& clip) {
        return std::ranges::count(clip.tracks, Property::Visible, &Track::property) > 0;
    };
    return !std::ranges::all_of(rig.nodes, &Node::visible) ||
           std::ranges::any_of(rig.clips, switches);
}

void putToRest(World& world, const Rig& rig) {
    const std::vector<glm::dmat4> worldFromNode = placeNodes(rig.nodes, rig.parentsFirst);
    // One at a time on each thread, since many meshes may each list a skin of many joints.
    forEachInParallel(rig.deformers.size(), [&](size_t i) {
        const Deformer& deformer = rig.deformers[i];
        world.meshes[deformer.mesh] =
            deformed(*deformer.base, deformationOf(rig, deformer, rig.nodes, worldFromNode));
    });
    if (rig.whenAllVisible) removeHidden(world, rig, rig.nodes);
}

void pose(World& world, const Rig& rig, const Clip& clip, double seconds) {
    std::vector<Node> nodes = rig.nodes;
    for (const Track& track : clip.tracks) {
        setProperty(nodes[track.node], track, sampleTrack(track, seconds));
    }
    const std::vector<glm::dmat4> worldFromNode = placeNodes(nodes, rig.parentsFirst);
    const std::vector<Seat> seats = addBodies(world, rig, clip, worldFromNode);

    const auto moves = [&](const auto& part) { return seats[part.node].body != kNoBody; };
    std::vector<bool> skinMoves;
    skinMoves.reserve(rig.skins.size());
    for (const Skin& skin : rig.skins) skinMoves.push_back(std::ranges::any_of(skin, moves));
    std::vector<bool> morphs(nodes.size());
    for (const Track& track : clip.tracks) {
        if (track.property == Property::Weights) morphs[track.node] = true;
    }
    for (const Deformer& deformer : rig.deformers) {
        const bool isMorphed = !deformer.deformable->targets.empty() && morphs[deformer.node];
        if (!isMorphed && !(deformer.skin && skinMoves[*deformer.skin])) continue;
        world.meshes[deformer.mesh] = deformer.base;
        world.deformations.push_back(deformationOf(rig, deformer, nodes, worldFromNode));
    }

    if (rig.whenAllVisible) {
        world.instances = rig.whenAllVisible->instances;
        world.lights = rig.whenAllVisible->lights;
    }
    seatInstances(world, rig, seats);
    const auto place = [&](const Mount& mount) {
        return worldFromNode[mount.node] * mount.nodeFromObject;
    };
    for (const Mount& mount : rig.cameras) aim(place(mount), world.cameras[mount.index]);
    for (const Mount& mount : rig.lights) aim(place(mount), world.lights[mount.index]);
    if (rig.whenAllVisible) removeHidden(world, rig, nodes);
}

}  // namespace raypool::scene
