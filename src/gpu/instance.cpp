#include "gpu/instance.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/error.hpp"

namespace raypool::gpu {
namespace {

ValidationListener validationListener = nullptr;
std::vector<std::string> surfaceExtensions;

VKAPI_ATTR VkBool32 VKAPI_CALL forwardMessage(VkDebugUtilsMessageSeverityFlagBitsEXT,
                                              VkDebugUtilsMessageTypeFlagsEXT,
                                              const VkDebugUtilsMessengerCallbackDataEXT* data,
                                              void*) {
    validationListener(data->pMessage);
    return VK_FALSE;
}

void listenToValidation(VkInstance handle) {
    const VkDebugUtilsMessengerCreateInfoEXT info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = forwardMessage,
    };
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    check(vkCreateDebugUtilsMessengerEXT(handle, &info, nullptr, &messenger),
          "listen to the validation layers");
}

bool loaderOffers(std::string_view extension) {
    uint32_t count = 0;
    check(vkEnumerateInstanceExtensionProperties(nullptr, &count, nullptr), "list extensions");
    std::vector<VkExtensionProperties> offered(count);
    check(vkEnumerateInstanceExtensionProperties(nullptr, &count, offered.data()),
          "list extensions");
    return std::ranges::any_of(offered,
                               [&](const auto& e) { return e.extensionName == extension; });
}

VkInstance createInstance() {
    if (volkInitialize() != VK_SUCCESS) {
        throw Error(ErrorCode::Device,
                    "cannot start Vulkan: its loader (libvulkan1) is not installed; install it, "
                    "or use ‹device=reference›");
    }
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "raypool",
        .apiVersion = VK_API_VERSION_1_2,
    };
    VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
    };
    std::vector<const char*> extensions(surfaceExtensions.size());
    std::ranges::transform(surfaceExtensions, extensions.begin(), &std::string::c_str);
    // MoltenVK's devices stay hidden without this.
    if (loaderOffers(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }

    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation{
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronization,
    };
    if (validationListener) {
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
        info.pNext = &validation;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
    }
    info.enabledExtensionCount = static_cast<uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();

    VkInstance handle = VK_NULL_HANDLE;
    check(vkCreateInstance(&info, nullptr, &handle),
          validationListener ? "start Vulkan with its validation layers" : "start Vulkan");
    volkLoadInstanceOnly(handle);
    if (validationListener) listenToValidation(handle);
    return handle;
}

}  // namespace

VkInstance instance() {
    static VkInstance handle = createInstance();
    return handle;
}

void enableSurfaces(std::span<const char* const> extensions) {
    surfaceExtensions.assign(extensions.begin(), extensions.end());
}

void enableValidation(ValidationListener listener) {
    validationListener = listener;
}

}  // namespace raypool::gpu
