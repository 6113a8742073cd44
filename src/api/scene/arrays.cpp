// Meshes and textures from a caller's arrays.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <limits>

#include "api/scene/parts.hpp"
#include "core/files.hpp"
#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "image/decode.hpp"
#include "import/geometry/origin.hpp"
#include "scene/vectors.hpp"

namespace raypool {
namespace {

template <typename... Args>
void requireOfArray(bool holds, fmt::format_string<const Args&...> fault, const Args&... args) {
    if (!holds) throw Error(ErrorCode::InvalidArgument, fmt::format(fault, args...));
}

// `given` numbers for each vertex, or none at all. Any further component is 1.
template <glm::length_t N>
std::vector<glm::vec<N, float>> vectorsOfArray(std::string_view name,
                                               std::span<const float> numbers, size_t vertices,
                                               size_t given = N) {
    if (numbers.empty()) return {};
    requireOfArray(numbers.size() == given * vertices, "{} has {} numbers, but {} vertices need {}",
                   name, numbers.size(), vertices, given * vertices);
    const auto bad = std::ranges::find_if_not(numbers, [](float x) { return std::isfinite(x); });
    requireOfArray(bad == numbers.end(), "{} has a number that is not finite, at vertex {}", name,
                   (bad - numbers.begin()) / given);
    std::vector<glm::vec<N, float>> vectors(vertices, glm::vec<N, float>(1.0f));
    for (size_t i = 0; i < vertices; ++i) std::copy_n(&numbers[given * i], given, &vectors[i].x);
    return vectors;
}

std::vector<glm::uvec3> trianglesOfArray(std::span<const uint32_t> corners, size_t vertices) {
    requireOfArray(!corners.empty() && corners.size() % 3 == 0,
                   "triangles has {} numbers, but needs three for each of one or more triangles",
                   corners.size());
    requireOfArray(corners.size() / 3 <= limits::kTriangles, "triangles is past the limit of {}",
                   limits::kTriangles);
    const auto bad = std::ranges::find_if(corners, [&](uint32_t i) { return i >= vertices; });
    requireOfArray(bad == corners.end(),
                   "triangles uses vertex {} in triangle {}, but there are only {}",
                   bad == corners.end() ? 0 : *bad, (bad - corners.begin()) / 3, vertices);
    std::vector<glm::uvec3> triangles(corners.size() / 3);
    std::memcpy(&triangles[0].x, corners.data(), corners.size_bytes());
    return triangles;
}

// One that is of unit length but for rounding stays as it is, so a saved mesh loads as it was.
glm::vec3 unitOnce(const glm::vec3& vector) {
    const double error = std::abs(glm::length(glm::dvec3(vector)) - 1);
    return error <= std::numeric_limits<float>::epsilon() ? vector : scene::unitOrZero(vector);
}

scene::Mesh meshOfArrays(const MeshArrays& arrays) {
    const size_t count = arrays.positions.size() / 3;
    requireOfArray(arrays.positions.size() % 3 == 0,
                   "positions has {} numbers, but needs three for each vertex",
                   arrays.positions.size());
    requireOfArray(arrays.tangents.empty() || !arrays.normals.empty(), "tangents needs normals");
    scene::Mesh mesh{
        .name = arrays.name,
        .triangles = trianglesOfArray(arrays.triangles, count),
        .positions = vectorsOfArray<3>("positions", arrays.positions, count),
        .normals = vectorsOfArray<3>("normals", arrays.normals, count),
        .tangents = vectorsOfArray<4>("tangents", arrays.tangents, count),
        .uvs = std::array{vectorsOfArray<2>("uvs", arrays.uvs, count),
                          vectorsOfArray<2>("secondUvs", arrays.secondUvs, count)},
        .colors = vectorsOfArray<4>("colors", arrays.colors, count,
                                    arrays.colors.size() == 4 * count ? 4 : 3),
    };
    requireOfArray(std::ranges::all_of(arrays.colors, [](float x) { return x >= 0 && x <= 1; }),
                   "colors has a number outside [0, 1]");
    for (glm::vec3& normal : mesh.normals) normal = unitOnce(normal);
    for (glm::vec4& tangent : mesh.tangents)
        tangent = {unitOnce(glm::vec3(tangent)), tangent.w < 0 ? -1.0f : 1.0f};
    return mesh;
}

// Returns the point from which they are then measured.
glm::dvec3 roundPositions(std::span<const double> precise, std::vector<float>& rounded) {
    const glm::dvec3 origin = importer::chooseOrigin(
        precise.size() / 3, [&](size_t i) { return glm::make_vec3(&precise[3 * i]); });
    rounded.resize(precise.size());
    for (size_t i = 0; i < precise.size(); ++i)
        rounded[i] = static_cast<float>(precise[i] - origin[static_cast<int>(i % 3)]);
    return origin;
}

template <typename Channel>
std::shared_ptr<const Texture::Data> textureOfArray(uint32_t width, uint32_t height,
                                                    uint32_t channels,
                                                    std::span<const Channel> texels) {
    const uint64_t count = uint64_t{width} * height;
    requireOfArray(
        count > 0 && std::max(width, height) <= limits::kTextureSide &&
            count <= limits::kImagePixels,
        "width and height are {}x{}; a texture has from 1 to {} texels, and at most {} a side",
        width, height, limits::kImagePixels, limits::kTextureSide);
    requireOfArray(channels >= 1 && channels <= 4, "channels is {}, but must be from 1 to 4",
                   channels);
    requireOfArray(texels.size() == count * channels, "texels has {} numbers, but {}x{}x{} is {}",
                   texels.size(), width, height, channels, count * channels);
    using Texel = std::array<Channel, 4>;
    scene::Bitmap bitmap{"", width, height, sizeof(Channel),
                         std::vector<uint8_t>(count * sizeof(Texel))};
    const size_t step = channels < 3 ? 0 : 1;
    for (size_t i = 0; i < count; ++i) {
        const Channel* from = &texels[i * channels];
        const Texel texel{
            from[0], from[step], from[2 * step],
            channels % 2 == 0 ? from[channels - 1] : std::numeric_limits<Channel>::max()};
        std::memcpy(&bitmap.rgba[i * sizeof texel], texel.data(), sizeof texel);
    }
    return std::make_shared<const Texture::Data>(Texture::Data{std::move(bitmap)});
}

}  // namespace

Mesh::Mesh(const MeshArrays& given) {
    MeshArrays arrays = given;
    std::vector<float> rounded;
    glm::dvec3 origin = scene::fromVector3(given.origin);
    requireOfArray(glm::length(origin) <= 2 * limits::kCoordinate, "origin is too far away");
    if (!given.precisePositions.empty()) {
        requireOfArray(given.positions.empty(), "positions cannot be used with precisePositions");
        origin += roundPositions(given.precisePositions, rounded);
        arrays.positions = rounded;
    }
    importer::Imported one;
    one.world.meshes.emplace_back(meshOfArrays(arrays));
    one.world.instances.push_back({.worldFromObject = glm::translate(glm::dmat4(1.0), origin)});
    const auto source = std::make_shared<const api::Source>(api::sourceOf(std::move(one)));
    data_ = std::make_shared<const Data>(Data{api::stageModel(source, {})});
}

Texture::Texture(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Texture::Texture(uint32_t width, uint32_t height, uint32_t channels,
                 std::span<const uint8_t> texels)
    : data_(textureOfArray(width, height, channels, texels)) {}

Texture::Texture(uint32_t width, uint32_t height, uint32_t channels,
                 std::span<const uint16_t> texels)
    : data_(textureOfArray(width, height, channels, texels)) {}

Texture Texture::load(const std::filesystem::path& path) {
    const std::vector<uint8_t> start = readStart(path);
    try {
        refusePlaceholder(asText(start));
        checkFileSize(path, limits::kImageFileBytes, "an image file");
        image::Decoded decoded = image::decodeTexture(readFile(path));
        if (decoded.isLinear) {
            throw Error(ErrorCode::InvalidInput,
                        "it holds floats, but a Texture needs whole numbers");
        }
        return Texture(std::make_shared<const Data>(
            Data{scene::Bitmap{path.filename().string(), decoded.width, decoded.height,
                               decoded.bytesPerChannel, std::move(decoded.rgba)},
                 absolute(path)}));
    } catch (const Error& error) {
        throw Error(error.code(), fmt::format("{}: {}", path.string(), error.what()));
    }
}

uint32_t Texture::width() const {
    return data_->bitmap->width;
}

uint32_t Texture::height() const {
    return data_->bitmap->height;
}

}  // namespace raypool
