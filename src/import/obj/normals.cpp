#include "import/obj/normals.hpp"

#include <algorithm>
#include <cmath>

#include "import/geometry/triangulate.hpp"
#include "import/vertices.hpp"

namespace raypool::importer::obj {
namespace {

// What one face adds to the normal at one of its corners.
struct Vote {
    uint64_t vertex = 0;  // the smoothing group and the position's index
    size_t corner = 0;
    glm::vec3 normal{0.0f};
    float angle = 0;
    bool onBack = false;
};

void addVotes(const Polygons& polygons, const Face& face, std::vector<Vote>& votes) {
    const std::span<const Corner> corners = polygons.cornersOf(face);
    if (std::ranges::all_of(corners, [](const Corner& c) { return c.normal >= 0; })) return;
    const std::vector<glm::dvec3> points = polygons.positionsOf(face);
    const glm::vec3 normal = unitOrZero(polygonNormal(points));
    const size_t count = points.size();
    for (size_t i = 0; i < count; ++i) {
        if (corners[i].normal >= 0) continue;
        // The angles of a face with no normal may be NaN.
        const double angle = normal == glm::vec3(0.0f)
                                 ? 0
                                 : angleBetween(points[(i + 1) % count] - points[i],
                                                points[(i + count - 1) % count] - points[i]);
        votes.push_back({uint64_t{face.smoothingGroup} << 32 | corners[i].position,
                         face.firstCorner + i, normal, static_cast<float>(angle)});
    }
}

// A face takes its side from the earlier one that is nearest to parallel, if any is near. Returns
// whether the faces are doubled, and do not just meet at a sharp crease.
bool sortIntoSides(std::span<Vote> votes) {
    constexpr size_t kMostCompared = 32;  // so that a huge fan takes linear time
    glm::vec3 sum(0.0f);
    float angles = 0;
    bool backToBack = false;
    for (size_t i = 0; i < votes.size(); ++i) {
        float nearest = 0.5f;
        for (const Vote& earlier : votes.first(std::min(i, kMostCompared))) {
            const float cosine = glm::dot(votes[i].normal, earlier.normal);
            backToBack = backToBack || cosine < -0.9999f;
            if (std::abs(cosine) <= nearest) continue;
            nearest = std::abs(cosine);
            votes[i].onBack = earlier.onBack != (cosine < 0);
        }
        sum += votes[i].angle * votes[i].normal;
        angles += votes[i].angle;
    }
    // The two sides may be cut into other triangles, but they still cancel.
    return backToBack || glm::length(sum) < 0.02f * angles;
}

}  // namespace

void addSmoothNormals(Polygons& polygons, Report& report) {
    std::vector<Vote> votes;
    for (const Part& part : polygons.parts) {
        for (const Face& face : part.faces) {
            if (face.smoothingGroup != 0) addVotes(polygons, face, votes);
        }
    }
    std::ranges::stable_sort(votes, {}, &Vote::vertex);

    std::vector<glm::vec3>& normals = polygons.normals;
    for (auto first = votes.begin(); first != votes.end();) {
        const auto end = std::find_if(first, votes.end(),
                                      [&](const Vote& v) { return v.vertex != first->vertex; });
        const bool doubled = sortIntoSides({first, end});
        if (doubled) report.corrections.add("the smooth normals of doubled faces");
        const size_t front = normals.size();
        normals.resize(front + (doubled ? 2 : 1), glm::vec3(0.0f));
        for (; first != end; ++first) {
            const size_t side = front + (doubled && first->onBack ? 1 : 0);
            normals[side] += first->angle * first->normal;
            polygons.corners[first->corner].normal = static_cast<int32_t>(side);
        }
    }
}

}  // namespace raypool::importer::obj
