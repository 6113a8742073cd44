#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <vector>

#include "api/live.hpp"

namespace raypool::viewer {

// The images of a surface, made again whenever they stop fitting it.
class Swapchain {
public:
    Swapchain(const gpu::Device& device, VkSurfaceKHR surface);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    // The pass in which present draws.
    VkRenderPass renderPass() const { return renderPass_.get(); }
    bool blueFirst() const;

    // Follows a window of this many pixels. Returns the size of the images, which the surface may
    // dictate, and which is 0 while the window is minimised.
    glm::uvec2 fit(const glm::uvec2& windowSize);

    // Shows `canvas`, of the size that fit returned, under whatever `draw` records. Returns false
    // if the window could not take it just now.
    bool present(const gpu::Buffer& canvas, const std::function<void(VkCommandBuffer)>& draw);

private:
    struct Target {
        VkImage image;
        gpu::Owned<VkImageView> view;
        gpu::Owned<VkFramebuffer> framebuffer;
    };

    void rebuild(const VkSurfaceCapabilitiesKHR& surface);
    Target targetFor(VkImage image) const;
    void record(VkCommandBuffer commands, const Target& target, const gpu::Buffer& canvas,
                const std::function<void(VkCommandBuffer)>& draw) const;

    const gpu::Device& device_;
    VkSurfaceKHR surface_;
    VkSurfaceFormatKHR format_;
    gpu::Queue queue_;
    gpu::Owned<VkRenderPass> renderPass_;
    gpu::Owned<VkFence> acquired_;
    gpu::Owned<VkSwapchainKHR> swapchain_;
    std::vector<Target> targets_;
    glm::uvec2 size_{0};
    bool outOfDate_ = true;
};

}  // namespace raypool::viewer
