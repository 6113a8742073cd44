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
        : cudaDevice_(cudaDevice),
          allocator_(std::make_shared<cuda::Allocator>(cudaDevice)),
          queue_(device),
          packer_(device) {}

    int cudaDevice() const { return cudaDevice_; }
    cuda::Allocator& allocator() const { return *allocator_; }

    // Returns the address at which CUDA sees the packed layers, until the next call.
    const std::byte* pack(const render::Film& film, std::span<const LayerKind* const> kinds,
                          const Background& background) {
        const uint64_t bytes = LayerPacker::offsetsOf(film, kinds).back();
        if (!mapped_ || shared_.bytes() < bytes) share(bytes);
        queue_.submit([&](gpu::Commands& commands) {
            packer_.record(commands, film, kinds, background, shared_);
            handOver(commands);
        });
        return static_cast<const std::byte*>(mapped_.get());
    }

private:
    void share(uint64_t bytes) {
        const gpu::Device& device = queue_.device();
        mapped_.reset();
        shared_ = {};
        shared_ = gpu::Buffer(device, bytes, "the pictures for CUDA", gpu::Memory::Exported);
        VkMemoryRequirements allocated{};
        device.table().vkGetBufferMemoryRequirements(device.handle(), shared_.handle(), &allocated);
        const VkMemoryGetFdInfoKHR info{
            .sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
            .memory = shared_.memory(),
            .handleType = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT,
        };
        int descriptor = -1;
        gpu::check(device.table().vkGetMemoryFdKHR(device.handle(), &info, &descriptor),
                   "share memory with CUDA");
        mapped_ = cuda::importMemory(cudaDevice_, descriptor, allocated.size);
    }

    // Vulkan need not take the buffer back, since it never reads what was there before.
    void handOver(gpu::Commands& commands) const {
        const VkBufferMemoryBarrier release{
            .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
            .srcQueueFamilyIndex = queue_.device().adapter().queueFamily,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_EXTERNAL,
            .buffer = shared_.handle(),
            .size = VK_WHOLE_SIZE,
        };
        queue_.device().table().vkCmdPipelineBarrier(
            commands.handle(), VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
            VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, 0, nullptr, 1, &release, 0, nullptr);
    }

    int cudaDevice_;
    std::shared_ptr<cuda::Allocator> allocator_;
    gpu::Queue queue_;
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

void storeInCuda(Frames& frames, uint32_t first, Renderer& renderer, const Aovs& aovs,
                 const Background& background) {
    const int cudaDevice = cudaDeviceOf(renderer);
    const render::Film& film = renderer.state().finishedTracer().film();
    CudaOutlet& outlet = *renderer.state().cudaOutlet;
    const auto kinds = image::layerKindsOf(aovs, background.has_value(),
                                           film.has(render::FilmView::Transmittance));
    const std::vector<uint64_t> offsets = LayerPacker::offsetsOf(film, kinds);
    const std::byte* packed = outlet.pack(film, kinds, background);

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
