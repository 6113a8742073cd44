#include "import/channels.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace raypool::importer {
namespace {

constexpr uint32_t kFull = 65535;
constexpr uint32_t kWordsPerByte = kFull / 255;

size_t texelCount(const scene::Bitmap& bitmap) {
    return size_t{bitmap.width} * bitmap.height;
}

// From 0 to kFull, whatever the depth.
uint32_t valueAt(const scene::Bitmap& bitmap, size_t texel, Channel channel) {
    if (channel == Channel::Grey) {
        return (valueAt(bitmap, texel, Channel::Red) + valueAt(bitmap, texel, Channel::Green) +
                valueAt(bitmap, texel, Channel::Blue)) /
               3;
    }
    const size_t index = 4 * texel + static_cast<size_t>(channel);
    if (bitmap.bytesPerChannel == 1) return bitmap.rgba[index] * kWordsPerByte;
    uint16_t word = 0;
    std::memcpy(&word, &bitmap.rgba[2 * index], sizeof word);
    return word;
}

void storeValue(scene::Bitmap& bitmap, size_t index, uint32_t value) {
    if (bitmap.bytesPerChannel == 1) {
        bitmap.rgba[index] = static_cast<uint8_t>((value + kWordsPerByte / 2) / kWordsPerByte);
    } else {
        const auto word = static_cast<uint16_t>(value);
        std::memcpy(&bitmap.rgba[2 * index], &word, sizeof word);
    }
}

uint32_t valueOf(float fraction) {
    return static_cast<uint32_t>(std::lround(fraction * kFull));
}

void copyPlane(const Plane& plane, scene::Bitmap& to, size_t toChannel) {
    const scene::Bitmap& from = *plane.bitmap;
    const auto nearest = [&](size_t i, int axis) {
        const double fromSize = axis == 0 ? from.width : from.height;
        const double centre = (static_cast<double>(i) + 0.5) / (axis == 0 ? to.width : to.height);
        const double place = plane.offset[axis] + plane.scale[axis] * centre;
        const double within = plane.repeats ? place - std::floor(place) : place;
        // A centre that lies on an edge takes the texel after it. A NaN takes the first.
        return static_cast<size_t>(within > 0 ? std::min(within * fromSize + 1e-9, fromSize - 1)
                                              : 0);
    };
    std::vector<size_t> columns(to.width);
    for (size_t x = 0; x < to.width; ++x) columns[x] = nearest(x, 0);
    for (size_t y = 0; y < to.height; ++y) {
        const size_t row = nearest(y, 1) * from.width;
        for (size_t x = 0; x < to.width; ++x) {
            uint32_t value = valueAt(from, row + columns[x], plane.channel);
            if (plane.curve) value = valueOf(plane.curve(static_cast<float>(value) / kFull));
            storeValue(to, 4 * (y * to.width + x) + toChannel, value);
        }
    }
}

const scene::Bitmap& largestOf(const std::array<Plane, 4>& planes) {
    const auto size = [](const Plane& plane) {
        return plane.bitmap != nullptr ? texelCount(*plane.bitmap) : 0;
    };
    return *std::ranges::max(planes, {}, size).bitmap;
}

glm::uvec2 packedSize(const std::array<Plane, 4>& planes) {
    constexpr double kLongestResampledSide = 4096;
    const glm::dvec2 largest(largestOf(planes).width, largestOf(planes).height);
    glm::dvec2 wanted(1.0);
    bool isScaled = false;
    for (const Plane& plane : planes) {
        if (plane.bitmap == nullptr) continue;
        isScaled |= plane.scale != glm::dvec2(1.0);
        const glm::dvec2 own(plane.bitmap->width, plane.bitmap->height);
        wanted = glm::max(wanted, glm::ceil(own * glm::abs(plane.scale)));
    }
    return isScaled ? glm::min(wanted, glm::max(largest, kLongestResampledSide)) : largest;
}

}  // namespace

uint64_t packedBytes(const std::array<Plane, 4>& planes) {
    const glm::uvec2 size = packedSize(planes);
    return uint64_t{4} * size.x * size.y * largestOf(planes).bytesPerChannel;
}

scene::Bitmap packChannels(const std::array<Plane, 4>& planes) {
    const scene::Bitmap& largest = largestOf(planes);
    const glm::uvec2 size = packedSize(planes);
    scene::Bitmap packed{largest.name, size.x, size.y, largest.bytesPerChannel,
                         std::vector<uint8_t>(packedBytes(planes), 0xFF)};
    for (size_t i = 0; i < planes.size(); ++i) {
        if (planes[i].bitmap != nullptr) copyPlane(planes[i], packed, i);
    }
    return packed;
}

scene::Bitmap roughnessFromGlossiness(const scene::Bitmap& bitmap, float factor) {
    scene::Bitmap rough = bitmap;
    for (size_t texel = 0; texel < texelCount(bitmap); ++texel) {
        const float gloss = factor * static_cast<float>(valueAt(bitmap, texel, Channel::Alpha));
        const uint32_t value = kFull - static_cast<uint32_t>(gloss);
        for (size_t i = 0; i < 4; ++i) storeValue(rough, 4 * texel + i, value);
    }
    return rough;
}

scene::Bitmap normalsFromHeights(const scene::Bitmap& bitmap, Channel channel, bool repeats) {
    const int64_t width = bitmap.width;
    const int64_t height = bitmap.height;
    const float depthTexels = std::max(static_cast<float>(std::max(width, height)) / 80, 4.0f);
    const auto heightAt = [&](int64_t x, int64_t y) {
        x = repeats ? (x + width) % width : std::clamp<int64_t>(x, 0, width - 1);
        y = repeats ? (y + height) % height : std::clamp<int64_t>(y, 0, height - 1);
        return depthTexels * static_cast<float>(valueAt(bitmap, y * width + x, channel)) / kFull;
    };
    scene::Bitmap normals = bitmap;
    for (int64_t y = 0; y < height; ++y) {
        for (int64_t x = 0; x < width; ++x) {
            // Central differences. Rows run down the image, but a normal map's green points up.
            const glm::vec3 normal =
                glm::normalize(glm::vec3(heightAt(x - 1, y) - heightAt(x + 1, y),
                                         heightAt(x, y + 1) - heightAt(x, y - 1), 2));
            const glm::vec4 texel(0.5f * normal + 0.5f, 1);
            for (int i = 0; i < 4; ++i)
                storeValue(normals, 4 * (y * width + x) + i, valueOf(texel[i]));
        }
    }
    return normals;
}

bool isGrey(const scene::Bitmap& bitmap) {
    constexpr uint32_t kTint = 4 * kWordsPerByte;  // what JPEG may add
    for (size_t texel = 0; texel < texelCount(bitmap); ++texel) {
        const auto [least, most] = std::minmax({valueAt(bitmap, texel, Channel::Red),
                                                valueAt(bitmap, texel, Channel::Green),
                                                valueAt(bitmap, texel, Channel::Blue)});
        if (most - least > kTint) return false;
    }
    return true;
}

bool isCutOut(const scene::Bitmap& bitmap) {
    bool ground = false;
    bool shape = false;
    for (size_t texel = 0; texel < texelCount(bitmap) && !(ground && shape); ++texel) {
        const uint32_t alpha = valueAt(bitmap, texel, Channel::Alpha);
        ground = ground || alpha <= kFull / 100;
        shape = shape || alpha >= kFull / 4;
    }
    return ground && shape;
}

bool isOpaque(const scene::Bitmap& bitmap) {
    for (size_t texel = 0; texel < texelCount(bitmap); ++texel) {
        if (valueAt(bitmap, texel, Channel::Alpha) != kFull) return false;
    }
    return true;
}

bool isNormalMap(const scene::Bitmap& bitmap) {
    const auto mean = [&](Channel channel) {
        double sum = 0;
        for (size_t texel = 0; texel < texelCount(bitmap); ++texel) {
            sum += valueAt(bitmap, texel, channel);
        }
        return sum / kFull / static_cast<double>(texelCount(bitmap));
    };
    // As ratios, so that the black between a baked atlas's islands does not count.
    const double blue = mean(Channel::Blue);
    const auto aboutHalf = [&](Channel c) { return std::abs(mean(c) - 0.55 * blue) < 0.2 * blue; };
    return aboutHalf(Channel::Red) && aboutHalf(Channel::Green);
}

}  // namespace raypool::importer
