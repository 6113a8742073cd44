#include "reference/guides.hpp"

#include <glm/common.hpp>
#include <utility>

#include "reference/normals.hpp"
#include "reference/surface.hpp"

namespace raypool::reference {

void Guides::meet(const Geometry& geometry, const Point& point, const glm::dvec3& view) {
    if (!isSeeking_) return;
    const MaterialInputs inputs = inputsAt(geometry, point);
    const double clarity =
        glm::smoothstep(0.7, 0.9, inputs.metallic + (1 - inputs.metallic) * inputs.transmission) *
        (1 - glm::smoothstep(0.08, 0.2, inputs.roughness));
    albedo_ *= inputs.baseColor;
    normal_ = (point.showsBack(view) ? -1.0 : 1.0) * mappedNormalAt(geometry, point);
    isSeeking_ = isFirst_ ? clarity > 0 : clarity >= 0.5;
    if (!std::exchange(isFirst_, false)) return;
    share_ = clarity;
    firstAlbedo_ = albedo_;
    firstNormal_ = normal_;
}

void Guides::meetEnvironmentMap(const Rgb& radiance) {
    if (isSeeking_) albedo_ *= 1.0 - 1.0 / (1.0 + radiance);
}

}  // namespace raypool::reference
