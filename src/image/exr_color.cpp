#include "image/exr_color.hpp"

#include <ImfHeader.h>
#include <ImfStandardAttributes.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <string_view>

#include "image/pixels.hpp"
#include "image/texels.hpp"

namespace raypool::image {
namespace {

// As CIE (x, y).
struct Primaries {
    glm::dvec2 red, green, blue, white;
};

constexpr glm::dvec2 kD65{0.3127, 0.3290};
constexpr glm::dvec2 kAcesWhite{0.32168, 0.33767};
constexpr Primaries kRec709{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, kD65};
constexpr Primaries kXyz{{1, 0}, {0, 1}, {0, 0}, {1 / 3.0, 1 / 3.0}};

// The Color Interop Forum's names, less their "_scene" or "_display". Blender 5 writes these, and
// chromaticities only for AP0.
constexpr std::array kNamedPrimaries = std::to_array<std::pair<std::string_view, Primaries>>({
    {"lin_rec709_", kRec709},
    {"lin_ap0_", {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, kAcesWhite}},
    {"lin_ap1_", {{0.713, 0.293}, {0.165, 0.830}, {0.128, 0.044}, kAcesWhite}},
    {"lin_rec2020_", {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, kD65}},
    {"lin_p3d65_", {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, kD65}},
    {"lin_adobergb_", {{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}, kD65}},
    {"lin_ciexyzd65_", kXyz},
});

Primaries primariesOf(const Imf::Header& header) {
    if (const auto* id = header.findTypedAttribute<Imf::StringAttribute>("colorInteropID")) {
        if (id->value() == "data") return kRec709;
        for (const auto& [name, primaries] : kNamedPrimaries) {
            if (id->value().starts_with(name)) return primaries;
        }
    }
    if (!Imf::hasChromaticities(header)) return kRec709;
    const Imf::Chromaticities& c = Imf::chromaticities(header);
    return {
        {c.red.x, c.red.y}, {c.green.x, c.green.y}, {c.blue.x, c.blue.y}, {c.white.x, c.white.y}};
}

// To the digits that files are written with.
bool isSameSpace(const Primaries& a, const Primaries& b) {
    return std::max({distance(a.red, b.red), distance(a.green, b.green), distance(a.blue, b.blue),
                     distance(a.white, b.white)}) < 1e-3;
}

glm::dvec3 xyzOf(const glm::dvec2& xy) {
    return {xy, 1 - xy.x - xy.y};
}

glm::dmat3 scaledColumns(const glm::dmat3& m, const glm::dvec3& scale) {
    return {m[0] * scale.x, m[1] * scale.y, m[2] * scale.z};
}

glm::dmat3 xyzFromRgb(const Primaries& p) {
    const glm::dmat3 axes(xyzOf(p.red), xyzOf(p.green), xyzOf(p.blue));
    return scaledColumns(axes, inverse(axes) * xyzOf(p.white) / p.white.y);
}

// The Bradford transform, by which white stays white.
glm::dmat3 adaptToD65(const glm::dvec2& white) {
    const glm::dmat3 conesFromXyz(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367,
                                  1.0296);
    const glm::dvec3 gains =
        (conesFromXyz * xyzOf(kD65) / kD65.y) / (conesFromXyz * xyzOf(white) / white.y);
    return scaledColumns(inverse(conesFromXyz), gains) * conesFromXyz;
}

}  // namespace

void convertToRec709(const Imf::Header& header, Image& image) {
    const Primaries stored = primariesOf(header);
    if (isSameSpace(stored, kRec709)) return;
    // XYZ's white is only its unit, and not that of any light.
    const glm::dmat3 xyzFromStored =
        isSameSpace(stored, kXyz) ? glm::dmat3(1.0) : adaptToD65(stored.white) * xyzFromRgb(stored);
    const glm::mat3 rec709FromStored(inverse(xyzFromRgb(kRec709)) * xyzFromStored);
    if (!std::isnormal(determinant(rec709FromStored))) return;  // some writers leave zeros there

    repairRadiance(image);  // or one infinite channel would spoil the others
    for (size_t i = 0; i < image.rgba.size(); i += 4) {
        const glm::vec3 color = rec709FromStored * glm::make_vec3(&image.rgba[i]);
        std::copy_n(&color.x, 3, &image.rgba[i]);
    }
}

Image inDisplayWindow(const Imf::Header& header, Image data) {
    const Imath::Box2i& from = header.dataWindow();
    const Imath::Box2i& to = header.displayWindow();
    if (from == to || !from.intersects(to)) return data;
    const int64_t width = int64_t{to.max.x} - to.min.x + 1;
    const int64_t height = int64_t{to.max.y} - to.min.y + 1;
    checkStoredSize(width, height);
    Image shown{static_cast<uint32_t>(width), static_cast<uint32_t>(height),
                std::vector<float>(4 * width * height)};
    const int64_t left = std::max(from.min.x, to.min.x);
    const int64_t count = std::min(from.max.x, to.max.x) - left + 1;
    for (int64_t y = std::max(from.min.y, to.min.y); y <= std::min(from.max.y, to.max.y); ++y) {
        std::copy_n(&data.rgba[4 * ((y - from.min.y) * data.width + left - from.min.x)], 4 * count,
                    &shown.rgba[4 * ((y - to.min.y) * width + left - to.min.x)]);
    }
    return shown;
}

}  // namespace raypool::image
