#include "import/gltf/accessor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <glm/mat4x4.hpp>
#include <limits>
#include <type_traits>

namespace raypool::importer::gltf {
namespace {

// Calls `function` with a zero of the C++ type that `componentType` names.
template <typename Function>
void withComponentType(const Json& componentType, Function function) {
    switch (componentType.whole()) {
        case 5120: return function(int8_t{});
        case 5121: return function(uint8_t{});
        case 5122: return function(int16_t{});
        case 5123: return function(uint16_t{});
        case 5125: return function(uint32_t{});
        case 5126: return function(float{});
        default: componentType.refuse("is {}, which is no component type", componentType.whole());
    }
}

template <typename Function>
void withIndexType(const Json& componentType, Function function) {
    withComponentType(componentType, [&]<typename Component>(Component zero) {
        if constexpr (std::is_unsigned_v<Component>) {
            function(zero);
        } else {
            componentType.refuse("must be an unsigned integer type for indices");
        }
    });
}

// Files do not always keep glTF's rules of alignment.
template <typename Component>
Component componentAt(const uint8_t* element, int index = 0) {
    Component value;
    std::memcpy(&value, element + index * sizeof value, sizeof value);
    return value;
}

template <typename Component>
float toFloat(Component stored, bool normalized) {
    const auto value = static_cast<float>(stored);
    if (std::is_floating_point_v<Component> || !normalized) return value;
    return std::max(value / static_cast<float>(std::numeric_limits<Component>::max()), -1.0f);
}

uint32_t readCount(const Json& count) {
    if (count.whole() > std::numeric_limits<uint32_t>::max()) {
        count.refuse("is {}, which is more than 32-bit indices can reach", count.whole());
    }
    return static_cast<uint32_t>(count.whole());
}

}  // namespace

int componentsOf(std::string_view type) {
    if (type == "SCALAR") return 1;
    if (type == "VEC2" || type == "VEC3" || type == "VEC4") return type.back() - '0';
    return type == "MAT4" ? 16 : 0;
}

float fullValueOf(const Json& componentType) {
    float full = 1;
    withComponentType(componentType, [&]<typename Component>(Component) {
        if (std::is_integral_v<Component>) {
            full = static_cast<float>(std::numeric_limits<Component>::max());
        }
    });
    return full;
}

uint32_t accessorCount(const Document& document, const Json& reference) {
    return readCount(reference.lookUpIn(document.root()["accessors"])["count"]);
}

Accessor::Accessor(Document& document, const Json& reference,
                   std::initializer_list<std::string_view> types)
    : json_(reference.lookUpIn(document.root()["accessors"])), count_(readCount(json_["count"])) {
    const std::string_view type = json_["type"].text();
    if (std::ranges::find(types, type) == types.end()) {
        json_["type"].refuse("is {}, but {} needs {}", inQuotes(type), reference.place(),
                             fmt::join(types, " or "));
    }
    components_ = componentsOf(type);

    size_t elementBytes = components_;
    withComponentType(json_["componentType"], [&](auto zero) { elementBytes *= sizeof zero; });
    static constexpr std::array<uint8_t, sizeof(glm::mat4)> kZeros{};
    dense_ = json_["bufferView"] ? locate(document, json_, json_["count"], elementBytes)
                                 : Run{kZeros.data(), 0};
    if (json_["sparse"]) locateSparse(document, elementBytes);
}

Accessor::Run Accessor::locate(Document& document, const Json& owner, const Json& count,
                               size_t elementBytes) {
    const BufferView view = document.view(owner["bufferView"]);
    const uint64_t stride = view.stride != 0 ? view.stride : elementBytes;
    if (stride < elementBytes) {
        owner.refuse("has elements of {} bytes, but its view's byteStride is {}", elementBytes,
                     stride);
    }
    const uint64_t elements = readCount(count);
    const uint64_t offset = owner["byteOffset"].wholeOr(0);
    const uint64_t end = offset + (elements == 0 ? 0 : (elements - 1) * stride + elementBytes);
    if (end > view.bytes.size()) {
        count.refuse("is {}, which needs {} bytes, but /bufferViews/{} has {}", elements, end,
                     owner["bufferView"].whole(), view.bytes.size());
    }
    return {view.bytes.data() + offset, stride};
}

void Accessor::locateSparse(Document& document, size_t elementBytes) {
    const Json sparse = json_["sparse"];
    const Json indices = sparse["indices"];
    sparseValues_ = locate(document, sparse["values"], sparse["count"], elementBytes);
    withIndexType(indices["componentType"], [&]<typename Index>(Index) {
        const Run run = locate(document, indices, sparse["count"], sizeof(Index));
        sparseElements_.resize(readCount(sparse["count"]));
        for (size_t i = 0; i < sparseElements_.size(); ++i) {
            sparseElements_[i] = componentAt<Index>(run[i]);
        }
    });
    for (const uint32_t element : sparseElements_) {
        if (element < count_) continue;
        indices.refuse("names element {}, but the accessor has only {}", element, count_);
    }
}

std::vector<uint32_t> Accessor::readIndices() const {
    std::vector<uint32_t> indices(count_);
    withIndexType(json_["componentType"], [&]<typename Index>(Index) {
        for (size_t i = 0; i < indices.size(); ++i) indices[i] = componentAt<Index>(dense_[i]);
        for (size_t i = 0; i < sparseElements_.size(); ++i) {
            indices[sparseElements_[i]] = componentAt<Index>(sparseValues_[i]);
        }
    });
    return indices;
}

std::vector<float> Accessor::readNumbers() const {
    std::vector<float> numbers(size_t{count_} * components_);
    const bool normalized = json_["normalized"].flagOr(false);
    withComponentType(json_["componentType"], [&]<typename Component>(Component) {
        const auto convert = [&](size_t to, const uint8_t* from) {
            for (int i = 0; i < components_; ++i) {
                numbers[to * components_ + i] =
                    toFloat(componentAt<Component>(from, i), normalized);
            }
        };
        for (size_t i = 0; i < count_; ++i) convert(i, dense_[i]);
        for (size_t i = 0; i < sparseElements_.size(); ++i) {
            convert(sparseElements_[i], sparseValues_[i]);
        }
    });
    return numbers;
}

std::vector<float> readFiniteNumbers(Document& document, const Json& reference,
                                     std::string_view type) {
    std::vector<float> numbers = Accessor(document, reference, {type}).readNumbers();
    if (!std::ranges::all_of(numbers, [](float x) { return std::isfinite(x); })) {
        reference.refuse("has a value that is not finite");
    }
    return numbers;
}

template <glm::length_t N>
std::vector<glm::vec<N, float>> Accessor::readVectors(std::span<const uint32_t> elements) const {
    std::vector<glm::vec<N, float>> vectors(elements.size(), glm::vec<N, float>(1.0f));
    const bool normalized = json_["normalized"].flagOr(false);
    withComponentType(json_["componentType"], [&]<typename Component>(Component) {
        const auto convert = [&](size_t to, const uint8_t* from) {
            for (int axis = 0; axis < std::min(N, components_); ++axis) {
                vectors[to][axis] = toFloat(componentAt<Component>(from, axis), normalized);
            }
        };
        for (size_t i = 0; i < elements.size(); ++i) convert(i, dense_[elements[i]]);
        for (size_t i = 0; i < sparseElements_.size(); ++i) {
            const auto found = std::ranges::lower_bound(elements, sparseElements_[i]);
            if (found == elements.end() || *found != sparseElements_[i]) continue;
            convert(found - elements.begin(), sparseValues_[i]);
        }
    });
    return vectors;
}

template std::vector<glm::vec2> Accessor::readVectors<2>(std::span<const uint32_t>) const;
template std::vector<glm::vec3> Accessor::readVectors<3>(std::span<const uint32_t>) const;
template std::vector<glm::vec4> Accessor::readVectors<4>(std::span<const uint32_t>) const;

}  // namespace raypool::importer::gltf
