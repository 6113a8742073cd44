#pragma once

#include <glm/vec2.hpp>
#include <memory>

#include "api/live.hpp"
#include "apps/viewer/window/window.hpp"

struct ImGuiContext;

namespace raypool::viewer {

// Dear ImGui for one window: its context, its input, and a pipeline that draws its triangles. Its
// own Vulkan back end calls the loader's exported functions, which volk replaces with variables.
class Gui {
public:
    Gui(const gpu::Device& device, const Window& window, VkRenderPass renderPass);

    // Widgets go between these two.
    void beginFrame();
    void endFrame();

    // Records the ended frame, within the render pass, for a target of `size` pixels.
    void draw(VkCommandBuffer commands, const glm::uvec2& size) const;

private:
    void loadFont(float pixelScale, float unitScale);

    const gpu::Device& device_;
    const Window& window_;
    gpu::Owned<VkPipelineLayout> layout_;
    gpu::Owned<VkPipeline> pipeline_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    gpu::Buffer atlas_;
    glm::uvec2 atlasSize_{0};
    gpu::Buffer vertices_;
    float fontScale_ = 0;
};

}  // namespace raypool::viewer
