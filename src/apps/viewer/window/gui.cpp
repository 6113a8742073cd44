#include "apps/viewer/window/gui.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_vulkan.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "apps/viewer/window/font.hpp"
#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

constexpr std::string_view kDrawingPanel = "draw the panel";
constexpr float kFontPixels = 14;

// Pairs of a first and a last character.
constexpr ImWchar kLetters[] = {0x0020, 0x052F,  // Latin, accents, Greek and Cyrillic
                                0x1E00, 0x1FFF,  // Vietnamese and polytonic Greek
                                0x2010, 0x215F,  // punctuation, currencies and fractions
                                0x2C60, 0x2C7F, 0xA640, 0xA7FF,  // the rarer Latin and Cyrillic
                                0xFFFD, 0xFFFD, 0};

void destroyContext(ImGuiContext* context) {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext(context);
}

// ImGui's unit is the window's, which on some systems is several pixels.
void setFontAndStyle(float pixelScale, float unitScale) {
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    io.Fonts->Clear();
    const std::span<const unsigned char> font = panelFont();
    io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(font.data()),
                                   static_cast<int>(font.size()),
                                   std::round(kFontPixels * pixelScale), &config, kLetters);
    io.FontGlobalScale = unitScale / pixelScale;

    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    style.FramePadding = {5, 4};
    style.ScaleAllSizes(unitScale);
    // A tinted panel would mislead the eye about the picture's colours.
    const auto grey = [&](float level, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = {level, level, level, 1};
    };
    grey(0.13f, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    grey(0.09f, {ImGuiCol_MenuBarBg, ImGuiCol_ChildBg});
    grey(0.21f, {ImGuiCol_FrameBg, ImGuiCol_Tab});
    grey(0.29f, {ImGuiCol_Button, ImGuiCol_FrameBgHovered});
    grey(0.6f, {ImGuiCol_TextDisabled});
    for (const ImGuiCol part : {ImGuiCol_PlotHistogram, ImGuiCol_SliderGrab, ImGuiCol_Header})
        style.Colors[part] = style.Colors[ImGuiCol_TabActive];
}

}  // namespace

Gui::Gui(const gpu::Device& device, const Window& window, VkRenderPass renderPass)
    : device_(device),
      window_(window),
      renderPass_(renderPass),
      context_(ImGui::CreateContext(), destroyContext) {
    ImGui::GetIO().IniFilename = nullptr;
    // It passes each event on to the window's own callbacks.
    ImGui_ImplGlfw_InitForVulkan(window.handle(), true);
    const auto find = [](const char* name, void*) {
        return vkGetInstanceProcAddr(gpu::instance(), name);
    };
    if (!ImGui_ImplVulkan_LoadFunctions(find))
        throw Error(ErrorCode::Device, "Vulkan's loader lacks a function that the panel needs");
}

Gui::~Gui() {
    stopVulkan();
}

void Gui::startVulkan() {
    const VkDescriptorPoolSize fontOnly{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = 1,
                                          .pPoolSizes = &fontOnly};
    const VolkDeviceTable& vk = device_.table();
    descriptors_ =
        device_.create(vk.vkCreateDescriptorPool, vk.vkDestroyDescriptorPool, pool, kDrawingPanel);
    ImGui_ImplVulkan_InitInfo info{
        .Instance = gpu::instance(),
        .PhysicalDevice = device_.adapter().handle,
        .Device = device_.handle(),
        .QueueFamily = device_.adapter().queueFamily,
        .DescriptorPool = descriptors_.get(),
        .MinImageCount = 2,
        .ImageCount = 2,  // the fewest that it takes; each frame is awaited
        .CheckVkResultFn = [](VkResult result) { gpu::check(result, kDrawingPanel); },
    };
    vk.vkGetDeviceQueue(info.Device, info.QueueFamily, 0, &info.Queue);
    ImGui_ImplVulkan_Init(&info, renderPass_);
    gpu::Queue(device_).submit(
        [](gpu::Commands& commands) { ImGui_ImplVulkan_CreateFontsTexture(commands.handle()); });
    ImGui_ImplVulkan_DestroyFontUploadObjects();
}

void Gui::stopVulkan() {
    if (ImGui::GetIO().BackendRendererUserData != nullptr) ImGui_ImplVulkan_Shutdown();
}

void Gui::beginFrame(const glm::uvec2& size) {
    // It changes when the window moves to another screen. The back end takes only one font.
    if (const float scale = std::max(window_.contentScale(), 1.0f); scale != fontScale_) {
        stopVulkan();
        setFontAndStyle(scale, scale / window_.pixelsPerUnit());
        startVulkan();
        fontScale_ = scale;
    }
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    // While the window is being resized, GLFW's size is not the target's.
    ImGuiIO& io = ImGui::GetIO();
    const float density = window_.pixelsPerUnit();
    io.DisplayFramebufferScale = {density, density};
    io.DisplaySize = {static_cast<float>(size.x) / density, static_cast<float>(size.y) / density};
    std::erase_if(pressed_, [](int key) { return key < 0; });  // GLFW's unknown key
    for (const int key : pressed_) io.KeysDown[key] = true;
    // Tab goes from field to field, and is the viewer's while none is in use.
    io.KeyMap[ImGuiKey_Tab] = io.WantTextInput ? GLFW_KEY_TAB : -1;
    ImGui::NewFrame();
}

void Gui::endFrame() {
    ImGui::Render();
    for (const int key : pressed_) ImGui::GetIO().KeysDown[key] = window_.isHeld(key);
    pressed_.clear();
}

void Gui::draw(VkCommandBuffer commands) {
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
}

}  // namespace raypool::viewer
