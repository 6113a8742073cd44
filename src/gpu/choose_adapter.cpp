#include "gpu/choose_adapter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <tuple>

#include "core/letters.hpp"
#include "gpu/cuda_library.hpp"
#include "gpu/ray_support.hpp"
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

// What one maker's variable says of its cards.
struct Grant {
    const char* variable = nullptr;  // null if none is set
    std::string first;               // of its entries
    std::vector<const Adapter*> cards;

    // Any other value, such as "" or "-1", hides the cards, as it does from CUDA.
    bool namesCard() const {
        return isIndex(first) || first.starts_with("GPU-") || first.starts_with("MIG-");
    }
    bool governsCards() const { return variable != nullptr && !cards.empty(); }
};

// The makers' own libraries number cards in bus order, and Vulkan numbers them as it pleases.
std::vector<const Adapter*> cardsOf(Adapters adapters, uint32_t vendorId) {
    std::vector<const Adapter*> cards;
    for (const Adapter& adapter : adapters) {
        // Two drivers may offer one card, and AMD's two give it different UUIDs.
        const auto seen = std::ranges::find_if(cards, [&](const Adapter* card) {
            return card->info.uuid == adapter.info.uuid ||
                   (card->busAddress != 0 && card->busAddress == adapter.busAddress);
        });
        if (adapter.vendorId != vendorId || adapter.isSoftware()) continue;
        if (seen == cards.end()) {
            cards.push_back(&adapter);
        } else if (!(*seen)->info.problem.empty()) {
            *seen = &adapter;
        }
    }
    std::ranges::stable_sort(cards, {}, [](const Adapter* card) {
        return std::pair(card->info.type == "integrated", card->busAddress);
    });
    return cards;
}

std::array<Grant, 3> readGrants(Adapters adapters, const Variables& variables,
                                const CudaCards& cudaCards) {
    const auto read = [&](uint32_t vendorId, std::initializer_list<const char*> names) {
        Grant grant{.cards = cardsOf(adapters, vendorId)};
        for (const char* name : names) {
            if (grant.variable || !variables(name)) continue;
            const std::string value = variables(name);
            grant.variable = name;
            grant.first = value.substr(0, value.find_first_of(",."));  // Intel's "1.0" is a tile
        }
        return grant;
    };
    std::array grants{read(kNvidia, {"CUDA_VISIBLE_DEVICES"}),
                      read(kAmd, {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"}),
                      read(kIntel, {"ZE_AFFINITY_MASK"})};
    Grant& cuda = grants[0];
    if (!isIndex(cuda.first)) return grants;
    if (!cuda.cards.empty()) {
        // Of unequal cards CUDA counts the fastest first, and only it knows which that is.
        if (const auto seen = cudaCards(); !seen.empty()) cuda.first = "GPU-" + seen[0];
        return grants;
    }
    // Slurm sets CUDA's variable for cards of any make.
    for (Grant& grant : grants) {
        if (!grant.variable) grant = {cuda.variable, cuda.first, grant.cards};
    }
    return grants;
}

const Adapter* findGranted(const Grant& grant) {
    const auto& [variable, first, cards] = grant;
    if (isIndex(first))
        return std::stoul(first) < cards.size() ? cards[std::stoul(first)] : nullptr;
    // Vulkan does not know AMD's kind of id, which leaves no doubt only if there is one card.
    if (cards.size() == 1 && cards[0]->vendorId == kAmd) return cards[0];
    const auto card =
        std::ranges::find_if(cards, [&](auto* c) { return matchesUuid(*c, grant.first); });
    return card == cards.end() ? nullptr : *card;
}

void keepBetter(const Adapter*& best, const Adapter* other) {
    const auto merit = [](const Adapter* adapter) {
        return std::tuple(adapter->info.problem.empty(), !adapter->isSoftware(),
                          adapter->info.type == "discrete", adapter->info.memoryBytes);
    };
    if (other && (!best || merit(other) > merit(best))) best = other;
}

Error unseenCard(Adapters adapters, const Grant& grant) {
    return noDevice(adapters, fmt::format("{} names GPU {}, which Vulkan cannot see; it needs the "
                                          "driver's graphics libraries and a card without MIG",
                                          grant.variable, grant.first));
}

const Adapter& chooseAutomatically(Adapters adapters, bool allowSoftware,
                                   const std::array<Grant, 3>& grants) {
    const Adapter* best = nullptr;
    for (const Grant& grant : grants) {
        if (grant.namesCard()) keepBetter(best, findGranted(grant));
    }
    if (best) return *best;

    for (const Adapter& adapter : adapters) {
        const bool isHidden = std::ranges::any_of(grants, [&](const Grant& grant) {
            return grant.governsCards() && grant.cards[0]->vendorId == adapter.vendorId;
        });
        if (!isHidden && adapter.info.problem.empty()) keepBetter(best, &adapter);
    }
    // A job never takes another's card, or the CPU, in place of its own. But a variable for a make
    // that the machine lacks need not keep it from the GPU that it has.
    const bool hasGpu = best && !best->isSoftware();
    for (const Grant& grant : grants) {
        if (grant.namesCard() && (!grant.cards.empty() || !hasGpu || &grant == grants.data()))
            throw unseenCard(adapters, grant);
    }
    if (hasGpu || (best && allowSoftware)) return *best;
    for (const Grant& grant : grants) {
        if (!grant.governsCards()) continue;
        throw noDevice(adapters, fmt::format("there is no usable GPU, since {} hides {}",
                                             grant.variable, grant.cards[0]->info.name));
    }
    throw noDevice(adapters, allowSoftware ? "there is no usable Vulkan device; install your GPU's "
                                             "driver or mesa-vulkan-drivers"
                                           : "there is no usable GPU");
}

std::vector<std::string> askCuda() {
    try {
        return cuda::listDevices();
    } catch (const Error&) {
        return {};  // it is missing, sees no card, or was started before a fork
    }
}

}  // namespace

Adapter chooseAdapter(Adapters adapters, const std::string& selector, const Variables& variables,
                      const CudaCards& cudaCards) {
    const bool automatic = selector == "auto" || selector == "gpu";
    const Adapter* chosen = automatic
                                ? &chooseAutomatically(adapters, selector == "auto",
                                                       readGrants(adapters, variables, cudaCards))
                                : findNamed(adapters, selector);
    if (!chosen) throw noDevice(adapters, fmt::format("there is no device '{}'", selector));
    if (!chosen->info.problem.empty()) {
        throw Error(ErrorCode::Device,
                    fmt::format("cannot use {}: {}", chosen->info.name, chosen->info.problem));
    }
    Adapter adapter = *chosen;
    // With a card that CUDA cannot see, NVIDIA's driver 580 crashes within vkCreateDevice.
    if (adapter.tracesRays() && adapter.tracesThroughCuda &&
        std::ranges::count(cudaCards(), adapter.info.uuid) == 0) {
        forgoRayTracing(adapter);
    }
    return adapter;
}

Adapter chooseAdapter(const std::string& selector) {
    return chooseAdapter(
        listAdapters(), selector, [](const char* name) { return std::getenv(name); }, askCuda);
}

}  // namespace raypool::gpu
