#include "apps/viewer/window/swapchain.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

constexpr std::string_view kPreparing = "prepare the window";
constexpr std::string_view kPresenting = "draw in the window";

// A hidden window may never be given an image, and must still answer events.
constexpr uint64_t kAcquireNanoseconds = 100'000'000;

// Vulkan's idiom of one call for the count and one for the elements.
template <typename Element, typename Query, typename... Handles>
std::vector<Element> enumerate(Query query, Handles... handles) {
    uint32_t count = 0;
    gpu::check(query(handles..., &count, nullptr), kPreparing);
    std::vector<Element> elements(count);
    gpu::check(query(handles..., &count, elements.data()), kPreparing);
    return elements;
}

// The canvas is copied byte for byte, so any 8-bit format serves. Dear ImGui's colours are meant to
// be blended as they are encoded.
VkSurfaceFormatKHR chooseFormat(const gpu::Device& device, VkSurfaceKHR surface) {
    const auto offered = enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR,
                                                       device.adapter().handle, surface);
    for (const VkFormat wanted : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                                  VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R8G8B8A8_SRGB}) {
        for (const VkSurfaceFormatKHR& format : offered) {
            if (format.format == wanted && format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
                return format;
        }
    }
    throw Error(ErrorCode::Device, "the display offers no 8-bit colours; use 'raypool render'");
}

// With FIFO some drivers wait for the screen while they hold the queue, which stalls the tracing.
VkPresentModeKHR choosePresentMode(const gpu::Device& device, VkSurfaceKHR surface) {
    const auto offered = enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR,
                                                     device.adapter().handle, surface);
    const bool hasMailbox = std::ranges::count(offered, VK_PRESENT_MODE_MAILBOX_KHR) > 0;
    return hasMailbox ? VK_PRESENT_MODE_MAILBOX_KHR : VK_PRESENT_MODE_FIFO_KHR;
}

// Draws over what a copy has just put in the image.
gpu::Owned<VkRenderPass> createRenderPass(const gpu::Device& device, VkFormat format) {
    const VkAttachmentDescription attachment{
        .format = format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .initialLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
    };
    const VkAttachmentReference color{.layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    const VkSubpassDependency afterCopy{
        .srcSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
    };
    const VkRenderPassCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = 1,
        .pDependencies = &afterCopy,
    };
    const VolkDeviceTable& vk = device.table();
    return device.create(vk.vkCreateRenderPass, vk.vkDestroyRenderPass, info, kPreparing);
}

constexpr VkImageSubresourceRange kWholeImage{
    .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1};

}  // namespace

Swapchain::Swapchain(const gpu::Device& device, VkSurfaceKHR surface)
    : device_(device),
      surface_(surface),
      format_(chooseFormat(device, surface)),
      queue_(device),
      renderPass_(createRenderPass(device, format_.format)) {
    const VkFenceCreateInfo info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    acquired_ = device.create(device.table().vkCreateFence, device.table().vkDestroyFence, info,
                              kPreparing);
}

Swapchain::~Swapchain() {
    queue_.finishPresenting();
}

bool Swapchain::blueFirst() const {
    return format_.format == VK_FORMAT_B8G8R8A8_UNORM || format_.format == VK_FORMAT_B8G8R8A8_SRGB;
}

glm::uvec2 Swapchain::fit(const glm::uvec2& windowSize) {
    VkSurfaceCapabilitiesKHR surface{};
    gpu::check(
        vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.adapter().handle, surface_, &surface),
        kPreparing);
    const auto sizeOf = [](const VkExtent2D& e) { return glm::uvec2(e.width, e.height); };
    const glm::uvec2 size = surface.currentExtent.width != UINT32_MAX
                                ? sizeOf(surface.currentExtent)
                                : glm::clamp(windowSize, sizeOf(surface.minImageExtent),
                                             sizeOf(surface.maxImageExtent));
    if (size.x == 0 || size.y == 0) return glm::uvec2(0);
    if (outOfDate_ || size != size_) {
        size_ = size;
        rebuild(surface);
    }
    return size_;
}

void Swapchain::rebuild(const VkSurfaceCapabilitiesKHR& surface) {
    if ((surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0) {
        throw Error(ErrorCode::Device, "the display takes no copied images; use 'raypool render'");
    }
    const VkCompositeAlphaFlagsKHR blends = surface.supportedCompositeAlpha;
    const uint32_t most = surface.maxImageCount == 0 ? UINT32_MAX : surface.maxImageCount;
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = std::min(surface.minImageCount + 1, most),
        .imageFormat = format_.format,
        .imageColorSpace = format_.colorSpace,
        .imageExtent = {size_.x, size_.y},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = surface.currentTransform,
        // The lowest bit, which is "opaque" wherever that is offered.
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(blends & (~blends + 1)),
        .presentMode = choosePresentMode(device_, surface_),
        .clipped = VK_TRUE,
        .oldSwapchain = swapchain_.get(),
    };
    const VolkDeviceTable& vk = device_.table();
    queue_.finishPresenting();
    targets_.clear();
    swapchain_ =
        device_.create(vk.vkCreateSwapchainKHR, vk.vkDestroySwapchainKHR, info, kPreparing);
    for (VkImage image :
         enumerate<VkImage>(vk.vkGetSwapchainImagesKHR, device_.handle(), swapchain_.get())) {
        targets_.push_back(targetFor(image));
    }
    outOfDate_ = false;
}

Swapchain::Target Swapchain::targetFor(VkImage image) const {
    const VolkDeviceTable& vk = device_.table();
    const VkImageViewCreateInfo viewInfo{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format_.format,
        .subresourceRange = kWholeImage,
    };
    auto view = device_.create(vk.vkCreateImageView, vk.vkDestroyImageView, viewInfo, kPreparing);
    const VkFramebufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = renderPass(),
        .attachmentCount = 1,
        .pAttachments = &view.get(),
        .width = size_.x,
        .height = size_.y,
        .layers = 1,
    };
    auto framebuffer =
        device_.create(vk.vkCreateFramebuffer, vk.vkDestroyFramebuffer, info, kPreparing);
    return {image, std::move(view), std::move(framebuffer)};
}

void Swapchain::record(VkCommandBuffer commands, const Target& target, const gpu::Buffer& canvas,
                       const std::function<void(VkCommandBuffer)>& draw) const {
    const VolkDeviceTable& vk = device_.table();
    const VkImageMemoryBarrier toCopy{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = target.image,
        .subresourceRange = kWholeImage,
    };
    vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                            VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1, &toCopy);
    const VkBufferImageCopy whole{
        .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {size_.x, size_.y, 1},
    };
    vk.vkCmdCopyBufferToImage(commands, canvas.handle(), target.image, toCopy.newLayout, 1, &whole);

    const VkRenderPassBeginInfo begin{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = renderPass(),
        .framebuffer = target.framebuffer.get(),
        .renderArea = {.extent = {size_.x, size_.y}},
    };
    vk.vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    draw(commands);
    vk.vkCmdEndRenderPass(commands);
}

// The host waits for the image and then for the drawing, so neither needs a semaphore. The device
// is not idle meanwhile: another thread keeps it tracing.
bool Swapchain::present(const gpu::Buffer& canvas,
                        const std::function<void(VkCommandBuffer)>& draw) {
    const VolkDeviceTable& vk = device_.table();
    uint32_t index = 0;
    const VkResult acquiring =
        vk.vkAcquireNextImageKHR(device_.handle(), swapchain_.get(), kAcquireNanoseconds,
                                 VK_NULL_HANDLE, acquired_.get(), &index);
    outOfDate_ = acquiring == VK_ERROR_OUT_OF_DATE_KHR;
    if (outOfDate_ || acquiring == VK_TIMEOUT || acquiring == VK_NOT_READY) return false;
    gpu::check(acquiring, kPresenting);
    gpu::check(vk.vkWaitForFences(device_.handle(), 1, &acquired_.get(), VK_TRUE, UINT64_MAX),
               kPresenting);
    gpu::check(vk.vkResetFences(device_.handle(), 1, &acquired_.get()), kPresenting);

    queue_.submit(
        [&](gpu::Commands& commands) { record(commands.handle(), targets_[index], canvas, draw); });
    const VkResult presenting = queue_.present(swapchain_.get(), index);
    outOfDate_ = presenting == VK_ERROR_OUT_OF_DATE_KHR || presenting == VK_SUBOPTIMAL_KHR;
    if (!outOfDate_) gpu::check(presenting, kPresenting);
    return presenting != VK_ERROR_OUT_OF_DATE_KHR;
}

}  // namespace raypool::viewer
