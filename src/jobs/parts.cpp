#include "jobs/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "core/limits.hpp"
#include "image/channels.hpp"
#include "raypool/error.hpp"

namespace raypool::jobs {
namespace {

constexpr const char* kVersionAttribute = "raypoolVersion";
constexpr const char* kSettingsAttribute = "raypoolSettings";
constexpr const char* kSamplesAttribute = "raypoolSamples";  // as in "0:64 128:192"
constexpr const char* kReleaseAttribute = "raypoolRelease";
constexpr const char* kCorrectionsAttribute = "raypoolCorrections";
constexpr const char* kLookAttribute = "raypoolLook";
constexpr const char* kPartVersion = "2";
constexpr const char* kFirstPartVersion = "1";  // it has none of the three above

struct Part {
    std::string name;
    Image picture;
    Label label;
    SampleRanges samples;

    void require(bool holds, std::string_view fault) const {
        if (!holds) throw Error(ErrorCode::InvalidInput, fmt::format("{}: {}", name, fault));
    }
};

Part readPart(const std::filesystem::path& path) {
    Part part{path.string(), readImage(path)};
    auto& attributes = part.picture.attributes;
    part.require(attributes.contains(kVersionAttribute),
                 "it does not say which samples it holds; merge takes EXR files as 'raypool "
                 "render' wrote them, with neither ‹noise› nor ‹denoise›");
    const bool isFirstVersion = attributes[kVersionAttribute] == kFirstPartVersion;
    part.require(isFirstVersion || attributes[kVersionAttribute] == kPartVersion,
                 "it is from another version of raypool, probably a newer one");
    part.label = {parseDescription(attributes[kSettingsAttribute]),
                  parseDescription(attributes[kLookAttribute]),
                  isFirstVersion ? std::string(kFirstRelease) : attributes[kReleaseAttribute],
                  attributes[kCorrectionsAttribute]};

    std::istringstream text(attributes[kSamplesAttribute]);
    do {
        uint32_t first = 0;
        uint32_t end = 0;
        char colon = 0;
        part.require(text >> first >> colon >> end && colon == ':' && first < end &&
                         end <= limits::kSamples && part.samples.emplace(first, end).second,
                     "its list of samples is damaged");
    } while (!text.eof());
    return part;
}

void checkAlike(const Part& part, const Part& first) {
    const std::string wayOut = part.label.release == first.label.release
                                   ? ""
                                   : "; each release's parts still merge among themselves";
    const auto cause = findChangedPicture(first.label, part.label);
    part.require(!cause,
                 fmt::format("it cannot be merged with the other release's parts, since {}{}",
                             cause.value_or(""), wayOut));
    const auto change = findChangedSetting(first.label, part.label);
    part.require(!change, fmt::format("its settings are unlike: {} in {}{}", change.value_or(""),
                                      first.name, wayOut));
    const Image& a = part.picture;
    const Image& b = first.picture;
    part.require(a.width == b.width && a.height == b.height &&
                     std::ranges::equal(a.channels, b.channels, {}, &Channel::name, &Channel::name),
                 fmt::format("its size or its channels are not those of {}", first.name));
}

// The samples that parts have brought so far.
class Claims {
public:
    // Returns how many the part adds.
    uint32_t add(const Part& part) {
        uint32_t count = 0;
        for (const auto& [first, end] : part.samples) {
            if (auto other = ranges_.lower_bound(end); other != ranges_.begin()) {
                --other;  // the last that starts before this one ends
                part.require(other->second <= first,
                             fmt::format("its samples overlap those of {}, at {} to {}; give each "
                                         "part its own ‹first-sample›",
                                         owners_[other->first], std::max(first, other->first),
                                         std::min(end, other->second) - 1));
            }
            ranges_[first] = end;
            owners_[first] = part.name;
            count += end - first;
        }
        return count;
    }

    const SampleRanges& ranges() const { return ranges_; }

private:
    SampleRanges ranges_;
    std::map<uint32_t, std::string> owners_;
};

// Calls `visit` on each value that is a mean over samples. What is taken at the pixel's centre is
// the same in every part.
template <typename Visit>
void forEachMean(Image& picture, Visit visit) {
    size_t index = 0;
    for (float& value : picture.rgba) visit(index++, value);
    for (Channel& channel : picture.channels) {
        const std::string_view aov = image::aovOf(channel);
        if (aov == "depth" || aov == "id" || aov == "position" || aov == "flow") continue;
        for (float& value : channel.values) visit(index++, value);
    }
}

// The mean of the parts' transmittance. One that has none lets 1 - alpha through in each colour.
class Transmittance {
public:
    explicit Transmittance(const Image& first) : sums_(first.rgba.size() / 4 * 3) {}

    void add(const Image& part, uint32_t samples) {
        const bool isOwn = part.transmittance.size() == sums_.size();
        isColoured_ |= isOwn;
        for (size_t i = 0; i < sums_.size(); ++i)
            sums_[i] += (isOwn ? part.transmittance[i] : 1.0 - part.rgba[i / 3 * 4 + 3]) * samples;
    }

    std::vector<float> mean(uint32_t samples) const {
        std::vector<float> values(isColoured_ ? sums_.size() : 0);
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = static_cast<float>(sums_[i] / samples);
        return values;
    }

private:
    std::vector<double> sums_;
    bool isColoured_ = false;
};

}  // namespace

void labelPart(Image& picture, const Label& label, const SampleRanges& samples) {
    std::string ranges;
    for (const auto& [first, end] : samples) {
        ranges += fmt::format("{}{}:{}", ranges.empty() ? "" : " ", first, end);
    }
    picture.attributes[kVersionAttribute] = kPartVersion;
    picture.attributes[kSettingsAttribute] = toText(label.settings);
    picture.attributes[kReleaseAttribute] = label.release;
    picture.attributes[kCorrectionsAttribute] = label.corrections;
    picture.attributes[kLookAttribute] = toText(label.look);
    picture.attributes[kSamplesAttribute] = ranges;
}

Merged mergeParts(std::span<const std::filesystem::path> files) {
    Part first = readPart(files.front());
    std::vector<double> sums(first.picture.rgba.size() / 4 * (4 + first.picture.channels.size()));
    Transmittance transmittance(first.picture);
    Claims claims;
    uint32_t total = 0;
    std::map<uint32_t, Description> looks;  // by first sample, so the files' order does not matter
    const auto add = [&](Part& part) {
        if (!part.label.look.empty()) looks[part.samples.begin()->first] = part.label.look;
        const uint32_t count = claims.add(part);
        forEachMean(part.picture, [&](size_t i, double value) { sums[i] += value * count; });
        transmittance.add(part.picture, count);
        total += count;
    };
    add(first);
    for (const std::filesystem::path& file : files.subspan(1)) {
        Part part = readPart(file);
        checkAlike(part, first);
        add(part);
        if (first.label.release == kFirstRelease) first.label = part.label;
    }
    if (!looks.empty()) first.label.look = looks.begin()->second;
    forEachMean(first.picture,
                [&](size_t i, float& value) { value = static_cast<float>(sums[i] / total); });
    first.picture.transmittance = transmittance.mean(total);
    labelPart(first.picture, first.label, claims.ranges());
    return {std::move(first.picture), first.label, claims.ranges(), total};
}

bool isAnotherPart(const std::filesystem::path& path, const Merged& merged) try {
    const Part part = readPart(path);
    Claims claims;
    claims.add({.samples = merged.ranges});
    claims.add(part);
    return !findChangedSetting(merged.label, part.label);
} catch (const Error&) {
    return false;
}

}  // namespace raypool::jobs
