#pragma once

#include <optional>
#include <vector>

#include "import/geometry/polygon_mesh.hpp"

namespace raypool::importer {

void checkPointCount(uint64_t points);

struct PointMeshes {
    glm::dvec3 origin{0.0};
    std::vector<scene::Mesh> meshes;  // they may be empty
};

// A disc for each point that has a normal, and a sphere for each other. The more there are, the
// fewer triangles each has. The cloud's colours must be linear. With no `width`, they are as large
// as closes most gaps between neighbours.
PointMeshes meshesOfPoints(const PolygonMesh& cloud, std::optional<double> width, Report& report);

}  // namespace raypool::importer
