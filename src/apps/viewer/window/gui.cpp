#include "apps/viewer/window/gui.hpp"

#include <backends/imgui_impl_glfw.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <span>

#include "interop/panel.h"

namespace raypool::viewer {
namespace {

constexpr uint32_t kVertexCode[] = {
#include "spirv/panel_vertex.inc"
};
constexpr uint32_t kFragmentCode[] = {
#include "spirv/panel_fragment.inc"
};

constexpr std::string_view kPreparingPanel = "prepare the panel";
constexpr VkShaderStageFlags kBothStages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
constexpr float kFontPixels = 13;  // the built-in font is sharp only at multiples of this

static_assert(sizeof(ImDrawVert) == sizeof(interop::PanelVertex));

gpu::Owned<VkPipelineLayout> createLayout(const gpu::Device& device) {
    const VkPushConstantRange range{.stageFlags = kBothStages,
                                    .size = sizeof(interop::PanelArguments)};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &range};
    const VolkDeviceTable& vk = device.table();
    return device.create(vk.vkCreatePipelineLayout, vk.vkDestroyPipelineLayout, info,
                         kPreparingPanel);
}

struct ShaderStage {
    ShaderStage(const gpu::Device& device, gpu::Spirv code, VkShaderStageFlagBits stage)
        : shader(device.create(
              device.table().vkCreateShaderModule, device.table().vkDestroyShaderModule,
              VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = code.size_bytes(),
                                       .pCode = code.data()},
              kPreparingPanel)),
          info{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
               .stage = stage,
               .module = shader.get(),
               .pName = "main"} {}

    gpu::Owned<VkShaderModule> shader;
    VkPipelineShaderStageCreateInfo info;
};

// Colours are blended by their alpha, and the window stays opaque.
constexpr VkPipelineColorBlendAttachmentState kOver{
    .blendEnable = VK_TRUE,
    .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
    .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    .colorWriteMask =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT,
};

gpu::Owned<VkPipeline> createPipeline(const gpu::Device& device, VkPipelineLayout layout,
                                      VkRenderPass renderPass) {
    const ShaderStage vertex(device, kVertexCode, VK_SHADER_STAGE_VERTEX_BIT);
    const ShaderStage fragment(device, kFragmentCode, VK_SHADER_STAGE_FRAGMENT_BIT);
    const std::array stages{vertex.info, fragment.info};
    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &kOver};
    const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = changing.size(),
        .pDynamicStates = changing.data()};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = stages.size(),
        .pStages = stages.data(),
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &multisample,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout,
        .renderPass = renderPass,
    };
    const VolkDeviceTable& vk = device.table();
    VkPipeline pipeline = VK_NULL_HANDLE;
    gpu::check(
        vk.vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        kPreparingPanel);
    return {device.handle(), pipeline, vk.vkDestroyPipeline};
}

void destroyContext(ImGuiContext* context) {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext(context);
}

// Calls `visit` with each draw command of the ended frame, and its list.
template <typename Visit>
void forEachDrawCommand(Visit visit) {
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
        for (const ImDrawCmd& command : list->CmdBuffer) visit(*list, command);
    }
}

}  // namespace

Gui::Gui(const gpu::Device& device, const Window& window, VkRenderPass renderPass)
    : device_(device),
      window_(window),
      layout_(createLayout(device)),
      pipeline_(createPipeline(device, layout_.get(), renderPass)),
      context_(ImGui::CreateContext(), destroyContext) {
    ImGui::GetIO().IniFilename = nullptr;
    // It passes each event on to the window's own callbacks.
    ImGui_ImplGlfw_InitForVulkan(window.handle(), true);
}

// ImGui's unit is the window's, which on some systems is several pixels.
void Gui::loadFont(float pixelScale, float unitScale) {
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig font;
    font.SizePixels = kFontPixels * pixelScale;
    font.OversampleH = 1;
    font.PixelSnapH = true;
    io.Fonts->Clear();
    io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines;  // those need a filter
    io.Fonts->AddFontDefault(&font);
    io.FontGlobalScale = unitScale / pixelScale;
    ImGui::GetStyle() = ImGuiStyle();
    ImGui::GetStyle().ScaleAllSizes(unitScale);

    unsigned char* texels = nullptr;
    glm::ivec2 size;
    io.Fonts->GetTexDataAsRGBA32(&texels, &size.x, &size.y);
    atlasSize_ = size;
    atlas_ = gpu::Buffer(device_, sizeof(uint32_t) * atlasSize_.x * atlasSize_.y, "the font",
                         gpu::Memory::Host);
    std::memcpy(atlas_.mapped(), texels, atlas_.bytes());
    fontScale_ = pixelScale;
}

void Gui::beginFrame() {
    // It changes when the window moves to another screen.
    const float scale = std::max(std::round(window_.contentScale()), 1.0f);
    if (scale != fontScale_) loadFont(scale, scale / window_.pixelsPerUnit());
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

// Spelling out the few thousand indices saves an index buffer.
void Gui::endFrame() {
    ImGui::Render();
    const uint64_t bytes = sizeof(ImDrawVert) * ImGui::GetDrawData()->TotalIdxCount;
    if (vertices_.bytes() < bytes) {
        vertices_ = gpu::Buffer(device_, 2 * bytes, "the panel", gpu::Memory::Host);
    }
    auto* next = reinterpret_cast<ImDrawVert*>(vertices_.mapped());
    forEachDrawCommand([&](const ImDrawList& list, const ImDrawCmd& command) {
        for (const ImDrawIdx index :
             std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
            *next++ = list.VtxBuffer[index];
        }
    });
}

void Gui::draw(VkCommandBuffer commands, const glm::uvec2& size) const {
    const VolkDeviceTable& vk = device_.table();
    const glm::vec2 pixels(size);
    const glm::vec2 windowSize = pixels / window_.pixelsPerUnit();
    const interop::PanelArguments arguments{vertices_.address(), atlas_.address(), atlasSize_,
                                            windowSize};
    const VkViewport viewport{.width = pixels.x, .height = pixels.y, .maxDepth = 1};
    vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.get());
    vk.vkCmdPushConstants(commands, layout_.get(), kBothStages, 0, sizeof(arguments), &arguments);
    vk.vkCmdSetViewport(commands, 0, 1, &viewport);

    const auto toPixel = [&](float x, float y) {
        return glm::ivec2(glm::clamp(glm::vec2(x, y) / windowSize, 0.0f, 1.0f) * pixels + 0.5f);
    };
    uint32_t first = 0;
    forEachDrawCommand([&](const ImDrawList&, const ImDrawCmd& command) {
        const glm::ivec2 lo = toPixel(command.ClipRect.x, command.ClipRect.y);
        const glm::uvec2 span = glm::max(toPixel(command.ClipRect.z, command.ClipRect.w) - lo, 0);
        const VkRect2D scissor{{lo.x, lo.y}, {span.x, span.y}};
        vk.vkCmdSetScissor(commands, 0, 1, &scissor);
        vk.vkCmdDraw(commands, command.ElemCount, 1, first, 0);
        first += command.ElemCount;
    });
}

}  // namespace raypool::viewer
