// Pictures reach CUDA through one buffer that both it and Vulkan see. They are copied on from there
// into CUDA's own memory, so results need nothing of Vulkan, and the buffer is mapped only once.
#include <fmt/core.h>

#include "api/cuda_driver.hpp"
#include "api/layer_packer.hpp"
#include "api/renderer_state.hpp"
#include "raypool/error.hpp"

namespace raypool::api {

class CudaOutlet {
public:
    CudaOutlet(const gpu::Device& device, int cudaDevice)
        : device_(device),
          cudaDevice_(cudaDevice),
          allocator_(std::make_shared<cuda::Allocator>(cudaDevice)),
          packer_(device) {}

    int cudaDevice() const { return cudaDevice_; }
    cuda::Allocator& allocator() const { return *allocator_; }

    // Commands that pack the film's layers, for `packed` to show.
    std::function<void(gpu::Commands&)> packing(const render::Film& film,
                                                const std::vector<const LayerKind*>& kinds,
                                                const Background& background) {
        const uint64_t bytes = LayerPacker::offsetsOf(film, kinds).back();
        if (!mapped_ || shared_.bytes() < bytes) share(bytes);
        return [this, &film, kinds, background](gpu::Commands& commands) {
            packer_.record(commands, film, kinds, background, shared_);
            handOver(commands);
        };
    }

    // As CUDA sees it.
    const std::byte* packed() const { return static_cast<const std::byte*>(mapped_.get()); }

private:
    void share(uint64_t bytes) {
        mapped_.reset();
        shared_ = {};
        shared_ = gpu::Buffer(device_, bytes, "the pictures for CUDA", gpu::Memory::Exported);
        VkMemoryRequirements allocated{};
        device_.table().vkGetBufferMemoryRequirements(device_.handle(), shared_.handle(),
                                                      &allocated);
        const VkMemoryGetFdInfoKHR info{
            .sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
            .memory = shared_.memory(),
            .handleType = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT,
        };
        int descriptor = -1;
        gpu::check(device_.table().vkGetMemoryFdKHR(device_.handle(), &info, &descriptor),
                   "share memory with CUDA");
        mapped_ = cuda::importMemory(cudaDevice_, descriptor, allocated.size);
    }

    // Vulkan need not take the buffer back, since it never reads what was there before.
    void handOver(gpu::Commands& commands) const {
        const VkBufferMemoryBarrier release{
            .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
            .srcQueueFamilyIndex = device_.adapter().queueFamily,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_EXTERNAL,
            .buffer = shared_.handle(),
            .size = VK_WHOLE_SIZE,
        };
        device_.table().vkCmdPipelineBarrier(
            commands.handle(), VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
            VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, 0, nullptr, 1, &release, 0, nullptr);
    }

    const gpu::Device& device_;
    int cudaDevice_;
    std::shared_ptr<cuda::Allocator> allocator_;
    LayerPacker packer_;
    gpu::Buffer shared_;
    std::shared_ptr<void> mapped_;  // of that buffer, so it goes first
};

int cudaDeviceOf(Renderer& renderer) {
    Renderer::State& state = renderer.state();
    if (state.cudaOutlet) return state.cudaOutlet->cudaDevice();
    const int cudaDevice = cuda::findDevice(renderer.device());
    if (!state.device->adapter().canExport()) {
        throw Error(ErrorCode::Device,
                    fmt::format("output to CUDA needs VK_KHR_external_memory_fd, which {} lacks",
                                renderer.device().name));
    }
    state.cudaOutlet = std::make_shared<CudaOutlet>(*state.device, cudaDevice);
    return cudaDevice;
}

namespace {

std::vector<const LayerKind*> kindsOf(const render::Film& film, const Aovs& aovs,
                                      const Background& background) {
    return image::layerKindsOf(aovs, background.has_value(),
                               film.has(render::FilmView::Transmittance));
}

}  // namespace

void expectStoreInCuda(Renderer& renderer, const Aovs& aovs, const Background& background) {
    // Packing so many after each pass takes far less than one more submit at the end.
    constexpr uint32_t kMostPixels = 1u << 18;
    cudaDeviceOf(renderer);
    Renderer::State& state = renderer.state();
    render::Film& film = state.tracerOfFilm().film();
    if (state.denoises || film.pixelsPerView() * film.viewCount() > kMostPixels) return;
    film.follow(state.cudaOutlet->packing(film, kindsOf(film, aovs, background), background));
}

void storeInCuda(Frames& frames, uint32_t first, Renderer& renderer, const Aovs& aovs,
                 const Background& background) {
    const int cudaDevice = cudaDeviceOf(renderer);
    const render::Film& film = renderer.state().finishedTracer().film();
    CudaOutlet& outlet = *renderer.state().cudaOutlet;
    const auto kinds = kindsOf(film, aovs, background);
    const std::vector<uint64_t> offsets = LayerPacker::offsetsOf(film, kinds);
    if (!film.hasFollower() || renderer.stats().samplesPerPixel == 0)
        film.queue().submit(outlet.packing(film, kinds, background));
    const std::byte* packed = outlet.packed();

    std::vector<cuda::Copy> copies;
    for (size_t i = 0; i < kinds.size(); ++i) {
        const LayerKind& kind = *kinds[i];
        const size_t each = bytesPerPicture(frames, kind.components);
        if (findLayer(frames, kind.name) == nullptr) {
            frames.layers.push_back(
                {std::string(kind.name), kind.components, kind.isWhole,
                 outlet.allocator().allocate(each * frames.count,
                                             kind.name == image::kTransmittanceLayer)});
        }
        auto* values = static_cast<std::byte*>(findLayer(frames, kind.name)->values.get());
        copies.push_back({values + each * first, packed + offsets[i], offsets[i + 1] - offsets[i]});
    }
    cuda::copy(cudaDevice, copies);
}

}  // namespace raypool::api
