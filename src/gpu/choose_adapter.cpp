#include "gpu/choose_adapter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <tuple>

#include "core/letters.hpp"
#include "raypool/error.hpp"

namespace raypool::gpu {
namespace {

using Adapters = std::span<const Adapter>;

bool isIndex(const std::string& text) {
    return !text.empty() && text.size() < 5 &&
           std::ranges::all_of(text, [](unsigned char c) { return std::isdigit(c); });
}

// NVIDIA's tools write "GPU-" before a UUID, and accept any prefix of it.
bool matchesUuid(const Adapter& adapter, const std::string& text) {
    const std::string lower = lowerCase(text);
    if (lower.starts_with("gpu-")) return adapter.info.uuid.starts_with(lower.substr(4));
    return adapter.info.uuid == lower;
}

Error noDevice(Adapters adapters, const std::string& cause) {
    std::string found;
    for (const Adapter& adapter : adapters) {
        const DeviceInfo& info = adapter.info;
        found += fmt::format("{}{}: {}", found.empty() ? "" : "; ", info.index, info.name);
        if (!info.problem.empty()) found += fmt::format(", unusable because {}", info.problem);
    }
    return {ErrorCode::Device,
            fmt::format("{} (Vulkan sees {})", cause, found.empty() ? "no device" : found)};
}

// Prefers a usable one, since two drivers may offer the same card.
const Adapter* findNamed(Adapters adapters, const std::string& selector) {
    if (isIndex(selector) && std::stoul(selector) < adapters.size()) {
        return &adapters[std::stoul(selector)];
    }
    // "4090" is part of a name, but "1" is a mistaken index rather than part of "H100".
    if (selector.empty() || (isIndex(selector) && selector.size() < 3)) return nullptr;
    const Adapter* found = nullptr;
    for (const Adapter& adapter : adapters) {
        const bool named =
            matchesUuid(adapter, selector) ||
            lowerCase(adapter.info.name).find(lowerCase(selector)) != std::string::npos;
        if (named && (!found || !found->info.problem.empty())) found = &adapter;
    }
    return found;
}

// CUDA numbers like cards in bus order, and Vulkan numbers them as it pleases.
const Adapter* findCudaDevice(Adapters adapters, const std::string& entry) {
    std::vector<const Adapter*> cards;
    for (const Adapter& adapter : adapters) {
        const bool seen = std::ranges::any_of(
            cards, [&](const Adapter* card) { return card->info.uuid == adapter.info.uuid; });
        if (adapter.isNvidia && !seen) cards.push_back(&adapter);
    }
    std::ranges::stable_sort(cards, {}, &Adapter::busAddress);
    if (isIndex(entry))
        return std::stoul(entry) < cards.size() ? cards[std::stoul(entry)] : nullptr;
    const auto card = std::ranges::find_if(cards, [&](auto* c) { return matchesUuid(*c, entry); });
    return card == cards.end() ? nullptr : *card;
}

const Adapter* findBest(Adapters adapters, bool allowSoftware, bool allowNvidia) {
    const auto merit = [](const Adapter& adapter) {
        return std::tuple(!adapter.isSoftware(), adapter.info.type == "discrete",
                          adapter.info.memoryBytes);
    };
    const Adapter* best = nullptr;
    for (const Adapter& adapter : adapters) {
        const bool allowed = adapter.info.problem.empty() &&
                             (allowSoftware || !adapter.isSoftware()) &&
                             (allowNvidia || !adapter.isNvidia);
        if (allowed && (!best || merit(adapter) > merit(*best))) best = &adapter;
    }
    return best;
}

const Adapter& chooseAutomatically(Adapters adapters, bool allowSoftware,
                                   const std::optional<std::string>& cudaVisibleDevices) {
    const std::string granted = cudaVisibleDevices.value_or("");
    const std::string first = granted.substr(0, granted.find(','));
    if (isIndex(first) || first.starts_with("GPU-") || first.starts_with("MIG-")) {
        if (const Adapter* card = findCudaDevice(adapters, first)) return *card;
        throw noDevice(adapters, fmt::format("CUDA_VISIBLE_DEVICES names GPU {}, which Vulkan "
                                             "cannot see; it needs the driver's graphics "
                                             "libraries and a card without MIG",
                                             first));
    }
    // Any other value, such as "" or "-1", hides NVIDIA's cards, as it does from CUDA.
    if (const Adapter* best = findBest(adapters, allowSoftware, !cudaVisibleDevices)) return *best;
    throw noDevice(adapters, allowSoftware ? "there is no usable Vulkan device; install your GPU's "
                                             "driver or mesa-vulkan-drivers"
                                           : "there is no usable GPU");
}

}  // namespace

Adapter chooseAdapter(Adapters adapters, const std::string& selector,
                      const std::optional<std::string>& cudaVisibleDevices) {
    const bool automatic = selector == "auto" || selector == "gpu";
    const Adapter* chosen =
        automatic ? &chooseAutomatically(adapters, selector == "auto", cudaVisibleDevices)
                  : findNamed(adapters, selector);
    if (!chosen) throw noDevice(adapters, fmt::format("there is no device '{}'", selector));
    if (!chosen->info.problem.empty()) {
        throw Error(ErrorCode::Device,
                    fmt::format("cannot use {}: {}", chosen->info.name, chosen->info.problem));
    }
    return *chosen;
}

Adapter chooseAdapter(const std::string& selector) {
    const char* granted = std::getenv("CUDA_VISIBLE_DEVICES");
    return chooseAdapter(listAdapters(), selector,
                         granted ? std::optional<std::string>(granted) : std::nullopt);
}

}  // namespace raypool::gpu
