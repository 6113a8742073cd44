#include "denoise/weights.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>
#include <string>

#include "raypool/error.hpp"

namespace raypool::denoiser {
namespace {

using interop::kGroupChannels;

static_assert(std::endian::native == std::endian::little);

void requireOfWeights(bool holds) {
    if (holds) return;
    throw Error(ErrorCode::InvalidInput,
                "the denoiser's weights are not those of Open Image Denoise 2; delete "
                "oidn-weights.bin and run tools/install-denoiser");
}

// Reads through an archive, and never past its end.
class Cursor {
public:
    Cursor(std::span<const uint8_t> archive, uint64_t offset) : rest_(archive) { take(offset); }

    std::span<const uint8_t> take(uint64_t count) {
        requireOfWeights(count <= rest_.size());
        const auto taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    std::string text(uint64_t count) {
        const auto bytes = take(count);
        return {bytes.begin(), bytes.end()};
    }

    template <typename Number>
    Number number() {
        Number value = 0;
        std::memcpy(&value, take(sizeof(value)).data(), sizeof(value));
        return value;
    }

private:
    std::span<const uint8_t> rest_;
};

// Shifted into a float, a half is short only of the difference in the exponents' biases.
float floatFromHalf(uint32_t half) {
    return std::bit_cast<float>((half & 0x8000) << 16 | (half & 0x7fff) << 13) * 0x1p112f;
}

// A TZA file has a magic number, its version and the offset of a table. That lists each tensor's
// name, its shape, a letter for each axis, a letter for its type, and its offset.
class Archive {
public:
    explicit Archive(std::span<const uint8_t> bytes) : bytes_(bytes) {
        Cursor header(bytes, 0);
        requireOfWeights(header.text(4).starts_with("\xd7\x41\x02"));
        Cursor table(bytes, header.number<uint64_t>());
        for (auto count = table.number<uint32_t>(); count > 0; --count) {
            Entry& entry = entries_[table.text(table.number<uint16_t>())];
            entry.shape.resize(table.number<uint8_t>());
            for (uint32_t& length : entry.shape) length = table.number<uint32_t>();
            const std::string letters = table.text(entry.shape.size() + 1);
            requireOfWeights(letters == "oihwh" || letters == "xh");
            entry.offset = table.number<uint64_t>();
        }
    }

    std::vector<float> read(const std::string& name, const std::vector<uint32_t>& shape) const {
        const auto found = entries_.find(name);
        requireOfWeights(found != entries_.end() && found->second.shape == shape);
        size_t count = 1;
        for (const uint32_t length : shape) count *= length;
        std::vector<float> values(count);
        Cursor halves(bytes_, found->second.offset);
        for (float& value : values) value = floatFromHalf(halves.number<uint16_t>());
        return values;
    }

private:
    struct Entry {
        std::vector<uint32_t> shape;
        uint64_t offset = 0;
    };

    std::span<const uint8_t> bytes_;
    std::map<std::string, Entry> entries_;
};

// Of the two coarse pixels along an axis that a result with this parity meets, the one under `tap`.
uint32_t coarseTapOf(uint32_t parity, uint32_t tap) {
    return (parity + tap + 1) / 2 - parity;
}

// `kernels` has 3 × 3 weights for each result and each input, of which the coarse ones come first.
Weights::OfLayer appendLayer(std::vector<float>& values, std::span<const float> kernels,
                             std::span<const float> biases, uint32_t coarse, uint32_t fine) {
    const size_t groups = divideUp(biases.size(), kGroupChannels);
    const auto append = [&](size_t count) {
        values.resize(values.size() + groups * count * kGroupChannels);
        return values.size() - groups * count * kGroupChannels;
    };
    const size_t paddedFine = size_t{2} * divideUp(fine, 2);
    const size_t fineAt = append(paddedFine * 9);
    const size_t coarseAt = append(size_t{coarse} * 16);
    const size_t biasesAt = append(1);
    std::ranges::copy(biases, &values[biasesAt]);

    const float* weight = kernels.data();
    for (size_t result = 0; result < biases.size(); ++result) {
        const size_t group = result / kGroupChannels;
        const auto at = [&](size_t first, size_t index) -> float& {
            return values[first + index * kGroupChannels + result % kGroupChannels];
        };
        for (size_t input = 0; input < coarse; ++input, weight += 9) {
            for (uint32_t place = 0; place < 4; ++place) {
                for (uint32_t tap = 0; tap < 9; ++tap) {
                    const uint32_t folded =
                        2 * coarseTapOf(place / 2, tap / 3) + coarseTapOf(place % 2, tap % 3);
                    at(coarseAt, ((group * coarse + input) * 4 + place) * 4 + folded) +=
                        weight[tap];
                }
            }
        }
        for (size_t i = 0; i < size_t{9} * fine; ++i)
            at(fineAt, group * paddedFine * 9 + i) = *weight++;
    }
    return {divideUp(fine, 2), coarse / 2, sizeof(float) * fineAt, sizeof(float) * coarseAt,
            sizeof(float) * biasesAt};
}

}  // namespace

Weights readWeights(std::span<const uint8_t> archive, uint32_t inputs) {
    const Archive tensors(archive);
    Weights weights{};
    weights.values.reserve(archive.size());
    std::map<Store, uint32_t> channelsIn{{Store::Input, inputs}};
    for (size_t i = 0; i < kLayers.size(); ++i) {
        const Layer& layer = kLayers[i];
        const uint32_t coarse = layer.upsamples ? kLayers[i - 1].channels : 0;
        const uint32_t fine = channelsIn[layer.fine];
        const std::string name(layer.name);
        weights.layers[i] = appendLayer(
            weights.values, tensors.read(name + ".weight", {layer.channels, coarse + fine, 3, 3}),
            tensors.read(name + ".bias", {layer.channels}), coarse, fine);
        channelsIn[layer.result] = layer.channels;
    }
    return weights;
}

}  // namespace raypool::denoiser
