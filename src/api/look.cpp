#include "raypool/look.hpp"

#include "api/default_environment.hpp"

namespace raypool {

Look chooseLook(const Scene& scene, std::span<const Camera> /*cameras*/,
                const RenderSettings& settings) {
    return {settings.environment ? settings.environment : api::defaultEnvironment(scene.info()),
            settings.environmentStrength};
}

}  // namespace raypool
