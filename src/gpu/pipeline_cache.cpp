#include "gpu/pipeline_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <string_view>
#include <vector>

#include "core/digest.hpp"
#include "core/files.hpp"
#include "platform/folders.hpp"
#include "raypool/error.hpp"

namespace raypool::gpu {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostFiles = 256;

template <typename Element>
uint64_t hashOfAll(std::span<const Element> elements) {
    return hashOf({reinterpret_cast<const char*>(elements.data()), elements.size_bytes()});
}

// A file is the driver's data and then its hash, since some drivers crash on damaged data.
std::vector<uint8_t> readIntact(const fs::path& file) try {
    std::vector<uint8_t> bytes = readFile(file);
    uint64_t hash = 0;
    if (bytes.size() < sizeof(hash)) return {};
    std::memcpy(&hash, &bytes[bytes.size() - sizeof(hash)], sizeof(hash));
    bytes.resize(bytes.size() - sizeof(hash));
    return hash == hashOfAll<uint8_t>(bytes) ? bytes : std::vector<uint8_t>();
} catch (const Error&) {
    return {};
}

// A driver ignores another's data without a word, and two builds of it may have the same name.
bool isOfThisDriver(const Device& device, std::span<const uint8_t> data) {
    VkPipelineCacheHeaderVersionOne header{};
    if (data.size() < sizeof(header)) return false;
    std::memcpy(&header, data.data(), sizeof(header));
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(device.adapter().handle, &properties);
    return header.vendorID == properties.vendorID && header.deviceID == properties.deviceID &&
           std::ranges::equal(header.pipelineCacheUUID, properties.pipelineCacheUUID);
}

void removeOldest(const fs::path& cache) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(cache)) {
        if (entry.path().extension() == ".pipeline")
            files.emplace_back(entry.last_write_time(), entry.path());
    }
    std::ranges::sort(files, std::greater{});
    for (size_t i = kMostFiles; i < files.size(); ++i) fs::remove(files[i].second);
}

Owned<VkPipelineCache> openCache(const Device& device, std::span<const uint8_t> data) {
    const VkPipelineCacheCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
        .initialDataSize = data.size(),
        .pInitialData = data.data(),
    };
    const VolkDeviceTable& vk = device.table();
    return device.create(vk.vkCreatePipelineCache, vk.vkDestroyPipelineCache, info,
                         "open the pipeline cache");
}

}  // namespace

PipelineCache::PipelineCache(const Device& device, std::span<const uint32_t> code,
                             std::span<const uint32_t> constants)
    : device_(device) {
    std::vector<uint8_t> data;
    if (const fs::path caches = platform::cacheFolder(); !caches.empty()) {
        const std::string driver = device.info().name + device.info().driver;
        file_ = caches / "raypool" /
                fmt::format("{:016x}{:016x}{:016x}.pipeline", hashOf(driver), hashOfAll(code),
                            hashOfAll(constants));
        data = readIntact(file_);
        if (!isOfThisDriver(device, data)) data.clear();
    }
    try {
        cache_ = openCache(device, data);
        wasStored_ = !data.empty();
    } catch (const Error&) {
        cache_ = openCache(device, {});  // the driver refuses what it once gave
    }
}

void PipelineCache::store() const try {
    if (wasStored_ || file_.empty()) return;
    const auto read = [&](size_t& size, void* into) {
        check(device_.table().vkGetPipelineCacheData(device_.handle(), handle(), &size, into),
              "read the pipeline cache");
    };
    size_t size = 0;
    read(size, nullptr);
    std::vector<uint8_t> bytes(size + sizeof(uint64_t));
    read(size, bytes.data());
    const uint64_t hash = hashOfAll<uint8_t>(std::span(bytes).first(size));
    std::memcpy(&bytes[size], &hash, sizeof(hash));
    fs::create_directories(file_.parent_path());
    writeFileAtomically(file_, std::span(bytes).first(size + sizeof(hash)));
    removeOldest(file_.parent_path());
} catch (const std::runtime_error&) {
    // The driver gives no data, the folder is read-only or full, or another process is tidying it.
}

}  // namespace raypool::gpu
