#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gpu/queue.hpp"
#include "interop/features.h"
#include "interop/film.h"
#include "interop/frame.h"
#include "raypool/settings.hpp"

namespace raypool::render {

enum class FilmView : uint32_t {
    Picture = interop::kResolvePicture,              // premultiplied RGBA
    BaseColor = interop::kResolveBaseColor,          // needs that AOV, or the next
    Normal = interop::kResolveNormal,                // likewise
    Labels = interop::kResolveLabels,                // depth, object and material; needs either AOV
    Transmittance = interop::kResolveTransmittance,  // needs transparency, and glass or panes
};

// What each pixel's samples have added up to, on the device.
class Film {
public:
    explicit Film(gpu::Queue& queue);

    void clear(const RenderSettings& settings, std::span<const interop::View> views,
               interop::Features features);

    // Returns the submit's milliseconds.
    double accumulate(const interop::Pass& pass);

    // A vec4 for each pixel of each view, in rows from the top. It lasts until the next call.
    const gpu::Buffer& resolve(FilmView view) const;
    const gpu::Buffer& resolve(gpu::Commands& commands, FilmView view) const;

    glm::uvec2 size() const { return arrays_.size; }
    uint32_t viewCount() const { return static_cast<uint32_t>(outputsFromWorld_.size()); }
    uint32_t pixelsPerView() const { return size().x * size().y; }
    // From that view on.
    interop::Film arrays(uint32_t view = 0) const;
    bool has(FilmView view) const;

    struct Totals {
        uint64_t paths;
        uint64_t rays;
        uint64_t nonfiniteSamples;
    };
    Totals totals() const;

    // All that samples have added, bit for bit. `load` needs a film cleared for the same settings,
    // and throws InvalidInput if the size is wrong.
    std::vector<std::byte> save() const;
    void load(std::span<const std::byte> bytes);

    // A pass of this many fits the smallest dispatch that Vulkan promises.
    static constexpr uint32_t kMaxPassPixels = 1u << 22;

private:
    std::array<const gpu::Buffer*, 5> sums() const {
        return {&totals_, &pixels_, &errors_, &backgrounds_, &aovs_};
    }

    gpu::Queue& queue_;
    gpu::Kernel accumulate_;
    gpu::Kernel resolve_;
    interop::Film arrays_{};
    float brightest_ = 0;
    bool mayBeTinted_ = false;
    bool tracksNoise_ = false;
    std::vector<glm::mat3> outputsFromWorld_;  // for each view's normals
    gpu::Buffer totals_;
    gpu::Buffer pixels_;
    gpu::Buffer errors_;
    gpu::Buffer backgrounds_;
    gpu::Buffer aovs_;
    gpu::Buffer labels_;
    gpu::Buffer resolved_;
};

}  // namespace raypool::render
