#include "api/layer_packer.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "interop/gather.h"

namespace raypool::api {
namespace {

constexpr uint32_t kGatherCode[] = {
#include "spirv/gather.inc"
};

}  // namespace

LayerPacker::LayerPacker(const gpu::Device& device) : gather_(device, kGatherCode) {}

std::vector<uint64_t> LayerPacker::offsetsOf(const render::Film& film,
                                             std::span<const LayerKind* const> kinds) {
    const uint64_t pixels = uint64_t{film.pixelsPerView()} * film.viewCount();
    std::vector<uint64_t> offsets{0};
    for (const LayerKind* kind : kinds)
        offsets.push_back(offsets.back() + sizeof(float) * kind->components * pixels);
    return offsets;
}

void LayerPacker::record(gpu::Commands& commands, const render::Film& film,
                         std::span<const LayerKind* const> kinds, const Background& background,
                         const gpu::Buffer& packed) const {
    using namespace interop;
    const std::vector<uint64_t> offsets = offsetsOf(film, kinds);
    const uint32_t pixels = film.pixelsPerView() * film.viewCount();
    const uint32_t workgroups = std::min((pixels - 1) / kGatherWorkgroup + 1, 65535u);
    const bool isTinted = kinds.front()->name == image::kTransmittanceLayer;
    GatherArguments arguments{.transmittance = packed.address(), .pixelCount = pixels};
    for (size_t i = 0; i < kinds.size(); ++i) {
        const LayerKind& kind = *kinds[i];
        if (i == 0 || kind.filmView != kinds[i - 1]->filmView) {
            arguments.resolved = film.resolve(commands, render::FilmView{kind.filmView}).address();
            commands.barrier();
        }
        arguments.layer = packed.address() + offsets[i];
        arguments.firstComponent = kind.firstComponent;
        arguments.components = kind.components;
        arguments.treatment = kind.isWhole ? kGatherWholeNumbers : kGatherFloats;
        if (kind.name == image::kColorLayer && background) {
            arguments.treatment = isTinted ? kGatherThroughGlass : kGatherOverBackground;
            arguments.background = glm::make_vec3(background->data());
        }
        commands.dispatch(gather_, workgroups, arguments);
        commands.barrier();
    }
}

}  // namespace raypool::api
