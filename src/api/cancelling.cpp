#include "api/cancelling.hpp"

#include "api/denoising.hpp"
#include "api/renderer_state.hpp"

namespace raypool::api {

bool addSamplesUnless(Renderer& renderer, uint32_t count,
                      const std::function<bool()>& isCancelled) {
    return renderer.state().addSamples(count, [&] { return !isCancelled || !isCancelled(); });
}

bool denoiseUnless(Renderer& renderer, const std::function<bool()>& isCancelled) {
    render::PathTracer* tracer = renderer.state().onDevice.get();
    return tracer == nullptr ||
           finishDenoising(tracer->film(), [&] { return !isCancelled || !isCancelled(); });
}

}  // namespace raypool::api
