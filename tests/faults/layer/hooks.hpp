#pragma once

#include <vulkan/vulkan.h>

#include <map>
#include <string_view>

// How the layer's files join the chain of Vulkan calls.
namespace raypool::test::layer {

using Hooks = std::map<std::string_view, PFN_vkVoidFunction>;

const Hooks& failureHooks();
const Hooks& ledgerHooks();
const Hooks& reportHooks();  // of the instance

// What lies below each: the ledger's hooks, and then the driver.
PFN_vkVoidFunction belowFailures(VkDevice device, const char* name);
PFN_vkVoidFunction belowLedger(VkDevice device, const char* name);
PFN_vkVoidFunction belowReports(const char* name);

// Turns the real driver's pipelineCacheUUID into the one that is reported.
void changeCacheUuid(uint8_t* uuid);

// Called before each device is made. False if none can be.
bool reviveDevice();

template <typename Function>
PFN_vkVoidFunction erased(Function* function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

}  // namespace raypool::test::layer
