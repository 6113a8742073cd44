// Whether objects overlap, and where one comes to rest.
#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include "api/checks.hpp"
#include "api/placing/crossings.hpp"
#include "api/placing/sweep.hpp"
#include "api/scene/parts.hpp"
#include "api/scene_data.hpp"
#include "core/limits.hpp"
#include "raypool/placing.hpp"
#include "scene/vectors.hpp"

namespace raypool {
namespace api {
namespace {

using Pieces = std::span<const Piece>;

constexpr double kFar = std::numeric_limits<double>::infinity();

scene::Box boxAround(Pieces pieces) {
    scene::Box box;
    for (const Piece& piece : pieces) {
        box.grow(piece.box.lo);
        box.grow(piece.box.hi);
    }
    return box;
}

scene::Box movedBox(const scene::Box& box, const glm::dvec3& shift, double margin) {
    return {box.lo + shift - margin, box.hi + shift + margin};
}

// What is pressed in by less than this only touches. It is well above the rounding of a vertex.
double playOf(const scene::Box& box) {
    return 1e-5 * length(box.extent()) + 1e-13 * length(box.lo);
}

// Calls `visit` with each run of pieces that have the same `key`, until it returns true.
bool anyRun(Pieces pieces, uint32_t Piece::*key, const auto& visit) {
    for (size_t first = 0, end = 0; first < pieces.size(); first = end) {
        while (end < pieces.size() && pieces[end].*key == pieces[first].*key) ++end;
        if (visit(pieces.subspan(first, end - first))) return true;
    }
    return false;
}

bool surfacesMeet(Pieces moved, Pieces still, const glm::dvec3& shift, double play) {
    const double slack = 1e-2 * play;
    const scene::Box all = movedBox(boxAround(moved), shift, slack);
    return std::ranges::any_of(still, [&](const Piece& b) {
        return boxesMeet(all, b.box) && std::ranges::any_of(moved, [&](const Piece& a) {
                   return boxesMeet(movedBox(a.box, shift, slack), b.box) &&
                          anyContact(a, b, {shift, -slack, slack, -slack});
               });
    });
}

// For surfaces that do not meet, so one corner tells of a whole piece.
bool hasPieceInside(Pieces inner, Pieces outer, const glm::dvec3& shift) {
    return anyRun(outer, &Piece::node, [&](Pieces node) {
        const scene::Box box = boxAround(node);
        return std::ranges::any_of(inner, [&](const Piece& piece) {
            const glm::vec3& corner = piece.mesh->positions[piece.mesh->triangles.front().x];
            const glm::dvec3 point =
                glm::dvec3(piece.sceneFromMesh * glm::dvec4(corner, 1.0)) + shift;
            return boxesMeet(box, {point, point}) && encloses(node, point);
        });
    });
}

// Surfaces that meet may only touch, and then a nudge parts them. No test of single triangles can
// tell: two cubes in one place have no pair that does more than touch.
bool overlaps(Pieces moved, Pieces still, const glm::dvec3& shift = glm::dvec3(0.0)) {
    const double play = std::min(playOf(boxAround(moved)), playOf(boxAround(still)));
    for (int way = 0; way < 27; ++way) {
        // None first, and then straight up, which parts what has come to rest.
        const auto step = [](int digit) { return digit % 3 == 2 ? -1.0 : digit % 3; };
        const glm::dvec3 nudged =
            shift + play * glm::dvec3(step(way / 3), step(way), step(way / 9));
        if (surfacesMeet(moved, still, nudged, play)) continue;
        return hasPieceInside(moved, still, nudged) || hasPieceInside(still, moved, -nudged);
    }
    return true;
}

// An object, and all else that the scene shows.
class Subject {
public:
    Subject(const Contents& contents, ObjectId id)
        : contents_(contents), solid_(solidOf(contents, contents.find(id))), self_(contents, id) {}

    Pieces pieces() const { return solid_.pieces; }

    // Calls `visit` with the pieces of each other object that meets `box`.
    void forEachNear(const scene::Box& box, const auto& visit) const {
        for (const auto& solid : solidsNear(contents_, box)) {
            anyRun(solid->pieces, &Piece::object, [&](Pieces other) {
                if (!self_.has(other.front()) && boxesMeet(boxAround(other), box)) visit(other);
                return false;
            });
        }
    }

    // From `lift` up, to a height at which it is in no other object.
    double liftClear(double lift) const {
        const glm::dvec3 extent = solid_.box.extent();
        double step = std::max(extent.y, length(extent) / 16) / 4;
        for (int tries = 1;; ++tries) {
            bool isStuck = false;
            forEachNear(movedBox(solid_.box, {0, lift, 0}, 0), [&](Pieces other) {
                isStuck = isStuck || overlaps(pieces(), other, {0, lift, 0});
            });
            if (!isStuck) return lift;
            lift += step;
            if (tries >= 16) step *= 1.25;  // so that it soon passes anything
        }
    }

    // From `lift` above where it is, by at most `most`.
    std::optional<Landing> fall(double lift, double most) const {
        const double play = playOf(solid_.box);
        Sweep sweep{{0, lift, 0}, -2 * play, most, 1e-2 * play};
        scene::Box column = movedBox(solid_.box, sweep.shift, 0);
        column.lo.y -= most;
        struct Pair {
            double gap;
            const Piece* falling;
            const Piece* still;
        };
        std::vector<Pair> pairs;
        forEachNear(column, [&](Pieces other) {
            for (const Piece& b : other) {
                for (size_t i = 0; boxesMeet(column, b.box) && i < pieces().size(); ++i)
                    pairs.push_back({pieces()[i].box.lo.y + lift - b.box.hi.y, &pieces()[i], &b});
            }
        });
        std::ranges::stable_sort(pairs, {}, &Pair::gap);
        std::optional<Landing> landing;
        for (const Pair& pair : pairs) {
            if (pair.gap > sweep.to) break;
            if (const std::optional<double> contact =
                    firstContact(*pair.falling, *pair.still, sweep)) {
                landing = {*contact - lift, ObjectId{pair.still->object}};
                sweep.to = *contact;
            }
        }
        return landing;
    }

private:
    const Contents& contents_;  // it keeps the others' pieces, since each group keeps its own
    Solid solid_;
    ObjectFilter self_;
};

double reachOfAll(Pieces pieces, const glm::dvec3& direction) {
    double reach = -kFar;
    for (const Piece& piece : pieces) reach = reachAlong(piece, direction, reach);
    return reach;
}

std::optional<Landing> findLanding(const Contents& contents, ObjectId object,
                                   std::optional<double> floor) {
    const Subject subject(contents, object);
    const double lowest = -reachOfAll(subject.pieces(), {0, -1, 0});
    if (std::isinf(lowest)) return std::nullopt;
    const scene::Fit fit = contents.fit.value_or(scene::Fit{});
    const double toFloor = floor ? lowest - (*floor / fit.scale + fit.centre.y) : kFar;
    const double lift = subject.liftClear(std::max(-toFloor, 0.0));
    std::optional<Landing> landing = subject.fall(lift, toFloor + lift);
    if (!landing && floor) landing = Landing{toFloor};
    if (landing) landing->fall *= fit.scale;
    return landing;
}

}  // namespace
}  // namespace api

bool overlap(const Scene& scene, ObjectId first, ObjectId second) {
    const api::Contents& contents = *scene.data().contents;
    const api::Solid a = api::solidOf(contents, contents.find(first));
    const api::Solid b = api::solidOf(contents, contents.find(second));
    return api::boxesMeet(a.box, b.box) && api::overlaps(a.pieces, b.pieces);
}

std::vector<ObjectId> findOverlaps(const Scene& scene, ObjectId object) {
    const api::Subject subject(*scene.data().contents, object);
    std::vector<ObjectId> found;
    subject.forEachNear(api::boxAround(subject.pieces()), [&](api::Pieces other) {
        if (api::overlaps(subject.pieces(), other)) found.push_back(ObjectId{other.front().object});
    });
    return found;
}

std::optional<Landing> rest(Scene& scene, ObjectId object, std::optional<double> floor) {
    if (floor) api::checkRange("the floor", *floor, -limits::kCoordinate, limits::kCoordinate);
    const std::optional<Landing> landing = api::findLanding(*scene.data().contents, object, floor);
    if (!landing || landing->fall == 0) return landing;
    Transform lower = scene.object(object).worldTransform;
    lower.rows[1][3] -= landing->fall;
    scene.setWorldTransform(object, lower);
    return landing;
}

std::optional<WorldBounds> boundsOf(const Scene& scene, ObjectId object,
                                    std::optional<uint32_t> node) {
    const api::Contents& contents = *scene.data().contents;
    const api::Solid solid =
        api::solidOf(contents, node ? contents.find(object, *node) : contents.find(object));
    scene::Box box;
    for (int axis = 0; axis < 3; ++axis) {
        box.lo[axis] = 0.0 - api::reachOfAll(solid.pieces, -glm::dmat3(1.0)[axis]);
        box.hi[axis] = api::reachOfAll(solid.pieces, glm::dmat3(1.0)[axis]);
    }
    if (box.empty()) return std::nullopt;
    const auto inWorld = [&](const glm::dvec3& point) {
        return scene::toVector3(contents.worldFromScene() * glm::dvec4(point, 1.0));
    };
    return WorldBounds{inWorld(box.lo), inWorld(box.hi)};
}

}  // namespace raypool
