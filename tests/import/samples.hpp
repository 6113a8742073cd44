#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/scratch.hpp"
#include "import/import.hpp"

namespace raypool::test {

using Numbers = std::vector<float>;
using Texels = std::vector<uint8_t>;

inline const Numbers kQuadPositions{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
inline const Numbers kQuadTriangles{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0};

template <typename Value>
std::string bytesOf(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

// The components of glm vectors, in a form that matchers can print.
template <typename Vector>
Numbers numbersOf(const std::vector<Vector>& vectors) {
    Numbers numbers;
    for (const Vector& vector : vectors) {
        for (int i = 0; i < Vector::length(); ++i) numbers.push_back(vector[i]);
    }
    return numbers;
}

// Matches numbers of about 1 that differ by a few roundings of a float.
testing::Matcher<const Numbers&> areNear(const Numbers& expected);

// Matches a list of one line, which has these words.
testing::Matcher<const std::vector<std::string>&> isOneLineWith(const std::string& words);

// Expects InvalidInput, with one line that begins with the path and has these words.
void expectRefusal(const std::filesystem::path& path, const std::string& words);

// Nine coordinates a triangle, in world space.
Numbers placedTriangles(const importer::Imported& imported);

// A PNG of one row.
std::string pngOf(const Texels& rgba);

std::string dataUriOf(const std::string& bytes);

std::string glbOf(std::string json, const std::string& binary);

// JSON pointers, each with the JSON text to put there. A null counts as absent.
using Edits = std::vector<std::pair<std::string, std::string>>;

inline const std::string kPrimitive = "/meshes/0/primitives/0";

// Writes a glTF. It starts as one node with the unit quad: accessor and view 0 hold its positions,
// and 1 its 16-bit indices.
class GltfSample {
public:
    explicit GltfSample(const Edits& edits = {});

    void edit(const Edits& edits) { edits_.insert(edits_.end(), edits.begin(), edits.end()); }

    // These return the new index.
    std::string addView(const std::string& bytes);
    std::string addAccessor(const std::string& bytes, const std::string& members);

    // A vertex attribute of four float vectors.
    void addAttribute(const std::string& name, const Numbers& values);

    const std::string& buffer() const { return buffer_; }
    std::string text() const;  // with the buffer as a data URI
    std::string glb() const;

    std::filesystem::path write() const { return folder.write("scene.gltf", text()); }
    importer::Imported load(const importer::Options& options = {}) const {
        return importer::importScene(write(), options);
    }

    Scratch folder;

private:
    std::string json(bool withUri) const;

    Edits edits_;
    std::string buffer_;
    int viewCount_ = 0;
    int accessorCount_ = 0;
};

}  // namespace raypool::test
