// Both BVHs are descended together. Boxes and triangles are tested alike, by separating axes
// (Ericson 2005, Real-Time Collision Detection, 5.2.1 and 5.5.2): each axis allows an interval of
// falls, and two convex shapes meet at those that all of their axes allow.
#include "api/placing/sweep.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "scene/placed.hpp"

namespace raypool::api {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

struct Span {
    double lo = -kNever;
    double hi = kNever;
};

// A node of a BVH in the scene: a turned box, or a leaf's triangle.
struct Cell {
    uint32_t node = 0;
    bool isTriangle = false;
    scene::Corners vectors{};  // its corners, or else half of each of its sides
    glm::dvec3 centre{0.0};
    glm::dvec3 lo{0.0};
    glm::dvec3 hi{0.0};

    Span along(const glm::dvec3& axis) const {
        const double a = dot(axis, vectors[0]);
        const double b = dot(axis, vectors[1]);
        const double c = dot(axis, vectors[2]);
        if (isTriangle) return {std::min({a, b, c}), std::max({a, b, c})};
        const double middle = dot(axis, centre);
        const double reach = std::abs(a) + std::abs(b) + std::abs(c);
        return {middle - reach, middle + reach};
    }

    glm::dvec3 edge(int i) const { return vectors[(i + 1) % 3] - vectors[i]; }
    double girth() const { return dot(hi - lo, glm::dvec3(1.0)); }
};

class PlacedBvh {
public:
    PlacedBvh(const Piece& piece, const glm::dvec3& shift)
        : mesh_(*piece.mesh),
          bvh_(bvhOf(piece.mesh)),
          linear_(piece.sceneFromMesh),
          offset_(glm::dvec3(piece.sceneFromMesh[3]) + shift) {}

    bool empty() const { return bvh_->nodes.empty(); }

    Cell cell(uint32_t index) const {
        const bvh::BinaryNode& node = bvh_->nodes[index];
        Cell made{index, node.count == 1};
        scene::Corners& v = made.vectors;
        if (made.isTriangle) {
            const glm::uvec3& triangle = mesh_.triangles[bvh_->items[node.first].index];
            for (int c = 0; c < 3; ++c)
                v[c] = linear_ * glm::dvec3(mesh_.positions[triangle[c]]) + offset_;
            made.lo = min(v[0], min(v[1], v[2]));
            made.hi = max(v[0], max(v[1], v[2]));
            return made;
        }
        const glm::dvec3 half = 0.5 * (glm::dvec3(node.bounds.hi) - glm::dvec3(node.bounds.lo));
        for (int axis = 0; axis < 3; ++axis) v[axis] = linear_[axis] * half[axis];
        made.centre = linear_ * (glm::dvec3(node.bounds.lo) + half) + offset_;
        const glm::dvec3 reach = abs(v[0]) + abs(v[1]) + abs(v[2]);
        made.lo = made.centre - reach;
        made.hi = made.centre + reach;
        return made;
    }

    std::array<Cell, 2> children(const Cell& parent) const {
        return {cell(bvh::BinaryBvh::left(parent.node)), cell(bvh_->right(parent.node))};
    }

private:
    const scene::Mesh& mesh_;
    std::shared_ptr<const bvh::BinaryBvh> bvh_;
    glm::dmat3 linear_;
    glm::dvec3 offset_;
};

// Of the faces of two triangles that meet after `fall`, the one that the other cuts into less.
glm::dvec3 normalBetween(const Cell& a, const Cell& b, double fall) {
    const auto depth = [&](const glm::dvec3& axis) {
        const Span first = a.along(axis);
        const Span second = b.along(axis);
        return std::min(first.hi - fall * axis.y - second.lo, second.hi - first.lo + fall * axis.y);
    };
    const glm::dvec3 ofFirst = cross(a.edge(0), a.edge(1));
    const glm::dvec3 ofSecond = cross(b.edge(0), b.edge(1));
    return depth(ofFirst) * length(ofSecond) < depth(ofSecond) * length(ofFirst) ? ofFirst
                                                                                 : ofSecond;
}

class ContactSearch {
public:
    // Both are moved near the origin, where doubles are finest.
    ContactSearch(const Piece& falling, const Piece& still, const Sweep& sweep, bool takesAny)
        : falling_(falling, sweep.shift - falling.box.lo),
          still_(still, -falling.box.lo),
          sweep_(sweep),
          takesAny_(takesAny) {}

    std::optional<double> run() {
        if (falling_.empty() || still_.empty()) return std::nullopt;
        const Cell a = falling_.cell(0);
        const Cell b = still_.cell(0);
        visit(a, b, earliestMeeting(a, b));
        return found_;
    }

private:
    // Says whether any fall that counts is left.
    bool narrow(Span& falls, const Cell& a, const Cell& b, const glm::dvec3& axis) const {
        const double size = length(axis);
        if (size == 0) return true;
        const Span first = a.along(axis);
        const Span second = b.along(axis);
        const Span gap{first.lo - second.hi, first.hi - second.lo};
        constexpr double kLevel = 1e-9;  // below this slope, dividing would only magnify rounding
        if (std::abs(axis.y) <= kLevel * size)
            return std::min(-gap.lo, gap.hi) >= sweep_.graze * size;
        // What may miss sideways and still meet may also miss along any other axis.
        const double margin = std::max(-sweep_.graze, 0.0) * size;
        const double one = (gap.lo - margin) / axis.y;
        const double other = (gap.hi + margin) / axis.y;
        falls = {std::max(falls.lo, std::min(one, other)),
                 std::min(falls.hi, std::max(one, other))};
        return falls.lo <= std::min(falls.hi + std::abs(sweep_.graze), sweep_.to) &&
               falls.hi >= sweep_.from;
    }

    // Exact for two triangles, and otherwise a bound from below.
    double earliestMeeting(const Cell& a, const Cell& b) const {
        const glm::dvec3 overlap = min(a.hi - b.lo, b.hi - a.lo);
        Span falls{a.lo.y - b.hi.y, a.hi.y - b.lo.y};
        if (std::min(overlap.x, overlap.z) < sweep_.graze || falls.lo > sweep_.to ||
            falls.hi < sweep_.from)
            return kNever;
        for (const Cell* cell : {&b, &a}) {
            if (cell->isTriangle && !narrow(falls, a, b, cross(cell->edge(0), cell->edge(1))))
                return kNever;
        }
        if (!narrow(falls, a, b, contactNormal_)) return kNever;
        if (!a.isTriangle || !b.isTriangle) return falls.lo;
        for (int i = 0; i < 3; ++i) {
            for (const glm::dvec3& edge : {a.edge(i), b.edge(i)}) {
                if (!narrow(falls, a, b, {-edge.z, 0, edge.x})) return kNever;
            }
        }
        for (int i = 0; i < 9; ++i) {
            if (!narrow(falls, a, b, cross(a.edge(i / 3), b.edge(i % 3)))) return kNever;
        }
        return takesAny_ || falls.lo >= sweep_.from ? falls.lo : kNever;
    }

    void visit(const Cell& a, const Cell& b, double earliest) {
        if (earliest == kNever || earliest > sweep_.to ||
            (found_ && (takesAny_ || sweep_.to < sweep_.from)))
            return;
        if (a.isTriangle && b.isTriangle) {
            found_ = earliest;
            contactNormal_ = normalBetween(a, b, earliest);
            // Flat on flat, every pair ties but for rounding, and none of those need be seen.
            sweep_.to = earliest - 1e-3 * std::abs(sweep_.graze);
            return;
        }
        const bool splitsFirst = !a.isTriangle && (b.isTriangle || a.girth() > b.girth());
        const std::array<Cell, 2> halves = splitsFirst ? falling_.children(a) : still_.children(b);
        std::array<double, 2> bounds{};
        for (size_t i = 0; i < 2; ++i)
            bounds[i] = splitsFirst ? earliestMeeting(halves[i], b) : earliestMeeting(a, halves[i]);
        const size_t sooner = bounds[1] < bounds[0] ? 1 : 0;
        for (const size_t i : {sooner, 1 - sooner})
            splitsFirst ? visit(halves[i], b, bounds[i]) : visit(a, halves[i], bounds[i]);
    }

    PlacedBvh falling_;
    PlacedBvh still_;
    Sweep sweep_;
    bool takesAny_;
    std::optional<double> found_;
    glm::dvec3 contactNormal_{
        0.0};  // of the best so far; on a slope it prunes far more than Y does
};

void raiseReach(const PlacedBvh& placed, const Cell& cell, const glm::dvec3& direction,
                double& reach) {
    if (cell.along(direction).hi <= reach) return;
    if (cell.isTriangle) {
        reach = cell.along(direction).hi;
        return;
    }
    const std::array<Cell, 2> halves = placed.children(cell);
    const size_t further = halves[1].along(direction).hi > halves[0].along(direction).hi ? 1 : 0;
    for (const size_t i : {further, 1 - further}) raiseReach(placed, halves[i], direction, reach);
}

}  // namespace

std::optional<double> firstContact(const Piece& falling, const Piece& still, const Sweep& sweep) {
    return ContactSearch(falling, still, sweep, /*takesAny=*/false).run();
}

bool anyContact(const Piece& falling, const Piece& still, const Sweep& sweep) {
    return ContactSearch(falling, still, sweep, /*takesAny=*/true).run().has_value();
}

double reachAlong(const Piece& piece, const glm::dvec3& direction, double least) {
    const PlacedBvh placed(piece, glm::dvec3(0.0));
    if (!placed.empty()) raiseReach(placed, placed.cell(0), direction, least);
    return least;
}

}  // namespace raypool::api
