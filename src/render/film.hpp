#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "gpu/queue.hpp"
#include "interop/features.h"
#include "interop/film.h"
#include "interop/frame.h"
#include "raypool/settings.hpp"
#include "render/denoised_film.hpp"

namespace raypool::render {

enum class FilmView : uint32_t {
    Picture = interop::kResolvePicture,      // premultiplied RGBA
    BaseColor = interop::kResolveBaseColor,  // needs AOVs, as do the next three
    Normal = interop::kResolveNormal,
    GuideAlbedo = interop::kResolveGuideAlbedo,
    GuideNormal = interop::kResolveGuideNormal,
    Labels = interop::kResolveLabels,                // depth, object and material; needs either AOV
    Transmittance = interop::kResolveTransmittance,  // needs transparency, and glass or panes
    Position = interop::kResolvePosition,            // needs that AOV or the flow
    Roughness = interop::kResolveRoughness,          // and how metallic; needs either AOV
    Flow = interop::kResolveFlow,
};

// What each pixel's samples have added up to, on the device.
class Film {
public:
    explicit Film(gpu::Queue& queue);

    // The zeroes travel with the queue's next submit, which must come before the next call.
    // `origin` is the point of the world that the views and the hits are measured from.
    void clear(const RenderSettings& settings, std::span<const interop::View> views,
               interop::Features features, const glm::vec3& origin = {});

    // The pass that finds what the pixels' centres show. It needs FilmView::Labels.
    interop::Pass labelsPass() const;
    // These two have a value for each pixel of each view, in strip order.
    std::vector<interop::PixelHit> hits() const;
    void setFlow(std::span<const glm::vec2> flow);

    // Adds a pass. `workgroups`, if it is set, must hold workgroupsFor its pixels, or none.
    void recordAccumulate(gpu::Commands& commands, const interop::Pass& pass,
                          const gpu::Indirect* workgroups);
    static uint32_t workgroupsFor(uint32_t pixels);

    // Until the next `clear`, each pass is followed by these commands, which may read the film.
    void follow(std::function<void(gpu::Commands&)> record) { follower_ = std::move(record); }
    bool hasFollower() const { return follower_ != nullptr; }

    // A vec4 for each pixel of each view, in rows from the top. It lasts until the next call.
    // The picture and its transmittance are the denoised ones, if those are current.
    const gpu::Buffer& resolve(FilmView view) const;
    const gpu::Buffer& resolve(gpu::Commands& commands, FilmView view) const;

    // With RenderSettings::denoise it has room for the pictures, which are due after any change.
    DenoisedFilm& denoised() { return denoised_; }
    // As DenoisedFilm::denoise.
    bool denoise(const std::function<bool()>& keepGoing);

    gpu::Queue& queue() const { return queue_; }
    glm::uvec2 size() const { return arrays_.size; }
    uint32_t viewCount() const { return static_cast<uint32_t>(outputsFromWorld_.size()); }
    uint32_t pixelsPerView() const { return size().x * size().y; }
    // From that view on.
    interop::Film arrays(uint32_t view = 0) const;
    interop::PathResultArray labels() const { return labels_.address(); }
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
    uint64_t centresOf(FilmView view, uint32_t picture) const;
    std::array<const gpu::Buffer*, 6> sums() const {
        return {&totals_, &pixels_, &errors_, &backgrounds_, &aovs_, &guides_};
    }

    gpu::Queue& queue_;
    gpu::Kernel accumulate_;
    gpu::Kernel resolve_;
    interop::Film arrays_{};
    glm::vec3 origin_{0};
    float brightest_ = 0;
    bool mayBeTinted_ = false;
    bool tracksNoise_ = false;
    std::vector<glm::mat3> outputsFromWorld_;  // for each view's normals
    std::function<void(gpu::Commands&)> follower_;
    gpu::Buffer totals_;
    gpu::Buffer totalsOnHost_;  // comes with each pass, to spare small pictures a submit
    gpu::Buffer pixels_;
    gpu::Buffer errors_;
    gpu::Buffer backgrounds_;
    gpu::Buffer aovs_;
    gpu::Buffer guides_;
    gpu::Buffer labels_;
    gpu::Buffer hits_;
    gpu::Buffer flow_;
    gpu::Buffer resolved_;
    DenoisedFilm denoised_{queue_};
};

}  // namespace raypool::render
