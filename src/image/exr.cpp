#include "image/exr.hpp"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <new>
#include <string>
#include <string_view>
#include <thread>

#include "image/exr_color.hpp"
#include "image/exr_headers.hpp"
#include "image/exr_layers.hpp"
#include "raypool/error.hpp"

namespace raypool::image {
namespace {

constexpr std::array kRgbaChannels{"R", "G", "B", "A"};
// OpenEXR's standard names for the opacities of red, green and blue: 1 - transmittance.
constexpr std::array kOpacityChannels{"AR", "AG", "AB"};
constexpr size_t kPixelBytes = 4 * sizeof(float);

// OpenEXR has one pool for the whole process. A program that has sized it keeps its choice.
void startExrThreads() {
    static std::once_flag started;
    std::call_once(started, [] {
        if (Imf::globalThreadCount() > 0) return;
        // If a new pool's second thread cannot start, OpenEXR frees the pool under its first.
        // One that fails to grow stays sound.
        Imf::setGlobalThreadCount(1);
        Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
    });
}

Imf::Slice sliceOf(const Image& image, size_t channel, const Imath::Box2i& window) {
    const double whenAbsent = channel == 3 ? 1 : 0;
    return Imf::Slice::Make(Imf::FLOAT, &image.rgba[channel], window, kPixelBytes,
                            kPixelBytes * image.width, 1, 1, whenAbsent);
}

// Makes room for each channel that is neither colour nor alpha, and has a value a pixel.
void addFurtherChannels(const Imf::ChannelList& channels, const std::string& grey, Image& image) {
    for (auto entry = channels.begin(); entry != channels.end(); ++entry) {
        const std::string name = entry.name();
        const bool full = entry.channel().xSampling == 1 && entry.channel().ySampling == 1;
        if (full && name != grey && std::ranges::count(kRgbaChannels, name) == 0) {
            image.channels.push_back({name});
        }
    }
    for (Channel& channel : image.channels) channel.values.resize(image.rgba.size() / 4);
}

void insertSlices(const std::vector<Channel>& channels, const Imath::Box2i& window,
                  Imf::FrameBuffer& slices) {
    for (const Channel& channel : channels) {
        slices.insert(channel.name, Imf::Slice::Make(Imf::FLOAT, channel.values.data(), window));
    }
}

std::vector<Channel> opacitiesOf(const Image& image) {
    std::vector<Channel> opacities;
    for (size_t c = 0; c < 3 && !image.transmittance.empty(); ++c) {
        std::vector<float>& values = opacities.emplace_back(Channel{kOpacityChannels[c]}).values;
        for (size_t i = c; i < image.transmittance.size(); i += 3)
            values.push_back(1 - image.transmittance[i]);
    }
    return opacities;
}

// Turns the three opacities, if all were read, into the image's transmittance.
void takeOpacities(Image& image) {
    const auto find = [&](const char* name) {
        return std::ranges::find(image.channels, name, &Channel::name);
    };
    const auto isAbsent = [&](const char* name) { return find(name) == image.channels.end(); };
    if (std::ranges::any_of(kOpacityChannels, isAbsent)) return;
    image.transmittance.resize(image.rgba.size() / 4 * 3);
    for (size_t c = 0; c < 3; ++c) {
        const auto opacity = find(kOpacityChannels[c]);
        for (size_t i = 0; i < opacity->values.size(); ++i)
            image.transmittance[3 * i + c] = 1 - opacity->values[i];
        image.channels.erase(opacity);
    }
}

void readAttributes(const Imf::Header& header, Image& image) {
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        const auto* text = dynamic_cast<const Imf::StringAttribute*>(&entry.attribute());
        // The library adds "type" itself.
        if (text && entry.name() != std::string("type"))
            image.attributes[entry.name()] = text->value();
    }
}

void readChannels(Imf::InputPart& part, const ExrLayer& layer, Image& image) {
    const Imath::Box2i& window = part.header().dataWindow();
    Imf::FrameBuffer slices;
    for (size_t c = layer.grey ? 3 : 1; c < 4; ++c) {
        slices.insert(layer.rgba[c], sliceOf(image, c, window));
    }
    slices.insert(layer.rgba[0], sliceOf(image, 0, window));
    insertSlices(image.channels, window, slices);
    part.setFrameBuffer(slices);
    part.readPixels(window.min.y, window.max.y);
    for (size_t i = 0; layer.grey && i < image.rgba.size(); i += 4) {
        image.rgba[i + 1] = image.rgba[i + 2] = image.rgba[i];
    }
}

// Only OpenEXR's half-float interface rebuilds colour from luminance and subsampled chroma.
void readLuminanceAndChroma(Imf::IStream& stream, Image& image) {
    stream.seekg(0);
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i& window = file.dataWindow();
    std::vector<Imf::Rgba> pixels(image.rgba.size() / 4);
    file.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, image.width);
    file.readPixels(window.min.y, window.max.y);
    image.rgba.clear();
    for (const Imf::Rgba& p : pixels) image.rgba.insert(image.rgba.end(), {p.r, p.g, p.b, p.a});
}

enum class Reading { AsStored, AsMeant };

// With no threads, since each gets buffers of the size that the header claims.
ExrLayer findCompleteLayer(Imf::IStream& stream, Reading reading) {
    const Imf::MultiPartInputFile file(stream, 0, /*reconstructChunkOffsetTable=*/false);
    ExrLayer layer = reading == Reading::AsStored ? plainLayerOf(file) : mainLayerOf(file);
    if (!file.partComplete(layer.part)) {
        throw Error(ErrorCode::InvalidInput, "the EXR file is cut short");
    }
    return layer;
}

Image readStream(Imf::IStream& stream, Reading reading) {
    const ExrLayer layer = findCompleteLayer(stream, reading);
    startExrThreads();
    stream.seekg(0);
    Imf::MultiPartInputFile file(stream);
    const Imf::Header& header = file.header(layer.part);
    const Imath::V2i size = header.dataWindow().size() + Imath::V2i(1);
    Image image{static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y),
                std::vector<float>(size_t{4} * size.x * size.y)};
    if (layer.part == 0 && header.channels().findChannel("RY")) {
        readLuminanceAndChroma(stream, image);
    } else {
        if (reading == Reading::AsStored)
            addFurtherChannels(header.channels(), layer.rgba[0], image);
        Imf::InputPart part(file, layer.part);
        readChannels(part, layer, image);
    }
    if (reading == Reading::AsStored) {
        takeOpacities(image);
        readAttributes(header, image);
        return image;
    }
    convertToRec709(header, image);
    return inDisplayWindow(header, std::move(image));
}

// Of an exception on one of its threads, OpenEXR keeps only the words.
bool mentions(const Iex::BaseExc& cause, std::string_view words) {
    return std::string_view(cause.what()).find(words) != std::string_view::npos;
}

[[noreturn]] void refuseDamagedExr(const Iex::BaseExc& cause) {
    if (mentions(cause, "bad_alloc")) throw std::bad_alloc();
    throw Error(ErrorCode::InvalidInput,
                fmt::format("the EXR file is damaged or cut short{} ({})",
                            mentions(cause, "zlib") ? ", or memory ran out" : "", cause.what()));
}

Image readExrFile(const std::filesystem::path& path, Reading reading) try {
    checkExrHeaders(path);
    Imf::StdIFStream stream(path.c_str());
    return readStream(stream, reading);
} catch (const Iex::BaseExc& cause) {
    refuseDamagedExr(cause);
}

}  // namespace

bool isExr(std::span<const uint8_t> bytes) {
    return bytes.size() >= 4 && Imf::isImfMagic(reinterpret_cast<const char*>(bytes.data()));
}

Image readExr(const std::filesystem::path& path) {
    return readExrFile(path, Reading::AsStored);
}

Image readExrPicture(const std::filesystem::path& path) {
    return readExrFile(path, Reading::AsMeant);
}

Image decodeExrPicture(std::span<const uint8_t> bytes) try {
    checkExrHeaders(bytes);
    Imf::StdISStream stream;
    stream.str({bytes.begin(), bytes.end()});
    return readStream(stream, Reading::AsMeant);
} catch (const Iex::BaseExc& cause) {
    refuseDamagedExr(cause);
}

std::vector<uint8_t> encodeExr(const Image& image) try {
    startExrThreads();
    Imf::Header header(static_cast<int>(image.width), static_cast<int>(image.height));
    header.compression() = Imf::ZIP_COMPRESSION;
    Imf::FrameBuffer slices;
    for (size_t c = 0; c < 4; ++c)
        slices.insert(kRgbaChannels[c], sliceOf(image, c, header.dataWindow()));
    const std::vector<Channel> opacities = opacitiesOf(image);
    insertSlices(opacities, header.dataWindow(), slices);
    insertSlices(image.channels, header.dataWindow(), slices);
    for (auto slice = slices.begin(); slice != slices.end(); ++slice)
        header.channels().insert(slice.name(), Imf::Channel(Imf::FLOAT));
    for (const auto& [name, text] : image.attributes)
        header.insert(name, Imf::StringAttribute(text));
    Imf::StdOSStream stream;
    size_t tableEnd = 0;
    {
        Imf::OutputFile file(stream, header);  // its destructor writes the table of offsets
        tableEnd = stream.tellp();
        file.setFrameBuffer(slices);
        file.writePixels(static_cast<int>(image.height));
    }
    const std::string bytes = stream.str();
    // When it cannot compress a block, OpenEXR 3.1 stops there and reports nothing.
    const std::string_view lastOffset = std::string_view(bytes).substr(tableEnd - 8, 8);
    if (lastOffset.find_first_not_of('\0') == std::string_view::npos) throw std::bad_alloc();
    return {bytes.begin(), bytes.end()};
} catch (const Iex::BaseExc& cause) {
    // Neither zlib nor a stream in memory has another way to fail.
    for (const char* words : {"bad_alloc", "zlib", "File output failed", "allocate memory"}) {
        if (mentions(cause, words)) throw std::bad_alloc();
    }
    throw Error(ErrorCode::InvalidArgument,
                fmt::format("an EXR cannot hold this image ({})", cause.what()));
}

}  // namespace raypool::image
