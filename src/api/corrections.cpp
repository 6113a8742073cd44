#include "api/corrections.hpp"

#include "api/scene_data.hpp"

namespace raypool::api {

std::vector<std::string> correctionsSinceFirstRelease(const Scene& scene, const Camera& /*camera*/,
                                                      const RenderSettings& /*settings*/) {
    return scene.data().corrections;
}

}  // namespace raypool::api
