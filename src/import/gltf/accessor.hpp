#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "import/gltf/document.hpp"

namespace raypool::importer::gltf {

// How many numbers an element of that type has; 0 if it is none that is read.
int componentsOf(std::string_view type);

// The stored value that stands for 1 in a normalized accessor.
float fullValueOf(const Json& componentType);

// The number of elements in the accessor whose index is `reference`. Reads no buffer.
uint32_t accessorCount(const Document& document, const Json& reference);

// An array of scalars or vectors, in any of glTF's forms: strided, quantized, sparse, or with no
// view. Once it is made, all that it reads is known to lie within its buffers.
class Accessor {
public:
    // Refuses it unless it is of one of `types`: "SCALAR", "VEC2", "VEC3", "VEC4" or "MAT4".
    Accessor(Document& document, const Json& reference,
             std::initializer_list<std::string_view> types);

    uint32_t count() const { return count_; }

    std::vector<uint32_t> readIndices() const;
    std::vector<float> readNumbers() const;  // each element's components in turn

    // Reads only `elements`, which rise and are below count(). A component that the type lacks
    // reads 1, as a colour's alpha does. Defined for N of 2, 3 and 4.
    template <glm::length_t N>
    std::vector<glm::vec<N, float>> readVectors(std::span<const uint32_t> elements) const;

private:
    // Elements within a buffer view.
    struct Run {
        const uint8_t* first = nullptr;
        size_t stride = 0;
        const uint8_t* operator[](size_t element) const { return first + element * stride; }
    };
    static Run locate(Document& document, const Json& owner, const Json& count,
                      size_t elementBytes);

    void locateSparse(Document& document, size_t elementBytes);

    Json json_;
    uint32_t count_ = 0;
    int components_ = 1;
    Run dense_;  // with no view, every element is the same zeros
    std::vector<uint32_t> sparseElements_;
    Run sparseValues_;
};

// All the numbers of an accessor of that type.
std::vector<float> readFiniteNumbers(Document& document, const Json& reference,
                                     std::string_view type);

}  // namespace raypool::importer::gltf
