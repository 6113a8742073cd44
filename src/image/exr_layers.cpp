#include "image/exr_layers.hpp"

#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfMultiPartInputFile.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "core/letters.hpp"
#include "core/printable.hpp"
#include "raypool/error.hpp"

namespace raypool::image {
namespace {

using ChannelNames = std::array<std::string, 4>;

// The layer whose red channel has this name, if it has green and blue too.
std::optional<ChannelNames> layerWithRed(const Imf::ChannelList& channels, const std::string& red) {
    const std::string prefix = red.substr(0, red.rfind('.') + 1);
    for (ChannelNames names : {ChannelNames{"R", "G", "B", "A"},
                               {"r", "g", "b", "a"},
                               {"red", "green", "blue", "alpha"}}) {
        for (std::string& name : names) name.insert(0, prefix);
        if (names[0] == red && channels.findChannel(names[1]) && channels.findChannel(names[2])) {
            return names;
        }
    }
    return std::nullopt;
}

// The higher, the likelier it is the finished picture.
int rankOfLayer(const std::string& red) {
    constexpr std::array kUsual = std::to_array<std::string_view>(
        {"combined", "beauty", "rgba", "rgb", "image", "composite", "main", "c"});
    const size_t dot = red.rfind('.');
    if (dot == std::string::npos) return 3;
    const std::string layer = lowerCase(red.substr(0, dot));
    return std::ranges::count(kUsual, layer.substr(layer.rfind('.') + 1)) > 0 ? 2 : 1;
}

bool hasPlainColor(const Imf::ChannelList& channels) {
    return channels.findChannel("R") || channels.findChannel("G") || channels.findChannel("B");
}

}  // namespace

ExrLayer plainLayerOf(const Imf::MultiPartInputFile& file) {
    const Imf::ChannelList& channels = file.header(0).channels();
    std::vector<std::string> names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        names.emplace_back(channel.name());
    }
    if (names.size() > 1 && hasPlainColor(channels)) return {};
    if (names.size() == 1 || channels.findChannel("Y")) {
        return {.rgba = {names.size() == 1 ? names[0] : "Y", "", "", "A"}, .grey = true};
    }
    throw Error(ErrorCode::InvalidInput,
                fmt::format("it has no R, G, B or Y channel, only {}",
                            excerpt(fmt::format("{}", fmt::join(names, ", ")))));
}

ExrLayer mainLayerOf(const Imf::MultiPartInputFile& file) {
    const Imf::ChannelList& first = file.header(0).channels();
    if (hasPlainColor(first) || first.findChannel("RY")) return plainLayerOf(file);
    ExrLayer best;
    int bestRank = 0;
    for (int part = 0; part < file.parts(); ++part) {
        const Imf::ChannelList& channels = file.header(part).channels();
        for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
            const std::optional<ChannelNames> names = layerWithRed(channels, channel.name());
            if (!names || rankOfLayer(channel.name()) <= bestRank) continue;
            best = {part, *names};
            bestRank = rankOfLayer(channel.name());
        }
    }
    return bestRank > 0 ? best : plainLayerOf(file);
}

}  // namespace raypool::image
