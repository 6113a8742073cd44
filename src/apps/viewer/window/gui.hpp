#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <vector>

#include "api/live.hpp"
#include "apps/viewer/window/window.hpp"

struct ImGuiContext;

namespace raypool::viewer {

// Dear ImGui for one window: its context, its font, and its back ends for GLFW and Vulkan.
class Gui {
public:
    Gui(const gpu::Device& device, const Window& window, VkRenderPass renderPass);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    // ImGui looks at the keys once a frame, so it would miss one that is pressed between two.
    void holdForAFrame(int key) { pressed_.push_back(key); }

    // Widgets go between these two. The target has `size` pixels.
    void beginFrame(const glm::uvec2& size);
    void endFrame();

    // Records the ended frame, within the render pass.
    static void draw(VkCommandBuffer commands);

private:
    void startVulkan();
    void stopVulkan();

    const gpu::Device& device_;
    const Window& window_;
    VkRenderPass renderPass_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    gpu::Owned<VkDescriptorPool> descriptors_;
    std::vector<int> pressed_;
    float fontScale_ = 0;
};

}  // namespace raypool::viewer
