#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "raypool/export.hpp"

namespace raypool {

// One value a pixel, rows from the top.
struct Channel {
    std::string name;  // as in an EXR file, such as "normal.X"
    std::vector<float> values;
};

// Linear Rec. 709 light with premultiplied alpha.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<float> rgba;                        // four values a pixel, rows from the top
    std::vector<Channel> channels;                  // the AOVs
    std::map<std::string, std::string> attributes;  // the text attributes of an EXR
    // Behind coloured glass, the shares of a background's red, green and blue that show. Three
    // values a pixel, whose mean is 1 - alpha; empty if that is each of them throughout.
    std::vector<float> transmittance;
};

enum class ToneCurve { Neutral, Agx, Aces, None };

// How light becomes the 8-bit values of a PNG, a JPEG or a WebP. An EXR takes only the background.
struct DisplaySettings {
    float exposureStops = 0;
    ToneCurve toneCurve = ToneCurve::Neutral;
    // A linear colour in [0, 1] behind the picture, untouched by the exposure and the tone curve.
    std::optional<std::array<float, 3>> background;
    uint32_t quality = 95;  // of a JPEG or a WebP, from 1 to 100. A WebP of 100 is lossless.
};

// Depth and ids as 16-bit grey PNGs, which is how many data sets keep them.
struct AovPngs {
    bool wanted = false;
    // The metres that one step of depth stands for. By default a millimetre, if that suits.
    std::optional<double> depthScale;
};

// Reads an EXR, Radiance HDR, PNG, JPEG, WebP or TIFF file. Integers are decoded from sRGB.
RAYPOOL_API Image readImage(const std::filesystem::path& path);

// Throws now what writeImage would throw later for a bad extension or place. Changes no file.
RAYPOOL_API void checkImageWritable(const std::filesystem::path& path);

// Writes a PNG, a JPEG, a WebP or an EXR, by the extension. Only an EXR keeps channels and
// attributes. A JPEG has no alpha, so it shows the display's background, or else white.
// A failure leaves an earlier file at `path` whole.
RAYPOOL_API void writeImage(const std::filesystem::path& path, const Image& image,
                            const DisplaySettings& display = {});

// Throws now what denoising would throw later if the denoiser is not installed, or is damaged.
RAYPOOL_API void checkDenoiser();

// Removes noise with Open Image Denoise's network, on a GPU if there is one. The AOV `guides`, or
// else `basecolor` and `normal` together, keep textures sharp. Calls from several threads take
// turns. For a picture that is still in a Renderer, RenderSettings::denoise is faster.
RAYPOOL_API Image denoise(Image image);

// Taken over the R, G and B of all pixels, where a is the image and b is the truth.
struct ImageDifference {
    double rmse = 0;
    double relativeMse = 0;  // the mean of (a - b)^2 / (b^2 + 0.01)
    double bias = 0;         // (mean a - mean b) / mean b
};

RAYPOOL_API ImageDifference compareImages(const Image& image, const Image& truth);

// A heat map of where two images differ.
RAYPOOL_API Image drawDifference(const Image& image, const Image& truth);

}  // namespace raypool
