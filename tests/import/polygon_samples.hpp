#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>

namespace raypool::test {

// The bytes of these numbers, each of its own type.
template <typename... Number>
std::string packed(std::endian order, Number... numbers) {
    std::string all;
    const auto append = [&](auto number) {
        std::string bytes(reinterpret_cast<const char*>(&number), sizeof number);
        if (order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
        all += bytes;
    };
    (append(numbers), ...);
    return all;
}

// Each of these is the unit quad. Where it has colours, they are red, green, blue and white.

inline std::string quadPlyHeader(const std::string& format) {
    return "ply\nformat " + format +
           " 1.0\ncomment a quad\nelement vertex 4\nproperty float x\nproperty double y\n"
           "property short z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
           "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
}

inline std::string textPly() {
    return quadPlyHeader("ascii") +
           "0 0 0 255 0 0\n1 0 0 0 255 0\n1 1 0 0 0 255\n0 1 0 255 255 255\n4 0 1 2 3\n";
}

inline std::string binaryPly(std::endian order) {
    const auto vertex = [&](float x, double y, uint8_t r, uint8_t g, uint8_t b) {
        return packed(order, x, y, int16_t{0}, r, g, b);
    };
    return quadPlyHeader(order == std::endian::big ? "binary_big_endian" : "binary_little_endian") +
           vertex(0, 0, 255, 0, 0) + vertex(1, 0, 0, 255, 0) + vertex(1, 1, 0, 0, 255) +
           vertex(0, 1, 255, 255, 255) + packed(order, uint8_t{4}, 0, 1, 2, 3);
}

inline std::string textOff() {
    return "COFF\n# a quad\n4 1 0\n0 0 0 255 0 0 255\n1 0 0 0 255 0 255\n1 1 0 0 0 255 255\n0 1 0 "
           "255 255 255 255\n4 0 1 2 3\n";
}

inline std::string binaryOff() {
    const auto vertex = [](float x, float y, float r, float g, float b) {
        return packed(std::endian::big, x, y, 0.0f, r, g, b, 1.0f);
    };
    return "COFF BINARY\n" + packed(std::endian::big, 4, 1, 0) + vertex(0, 0, 1, 0, 0) +
           vertex(1, 0, 0, 1, 0) + vertex(1, 1, 0, 0, 1) + vertex(0, 1, 1, 1, 1) +
           packed(std::endian::big, 4, 0, 1, 2, 3, 0);
}

// As two solids.
inline std::string textStl() {
    return "solid lower half\n facet normal 0 0 1\n  outer loop\n   vertex 0 0 0\n   vertex "
           "1.0e+00 0 0\n   vertex 1 1 0\n"
           "  endloop\n endfacet\nendsolid lower half\nSOLID\n"
           "FACET NORMAL nan nan nan OUTER LOOP VERTEX 0 0 0 VERTEX 1 1 0 VERTEX 0 1 0 ENDLOOP "
           "ENDFACET\nENDSOLID\n";
}

inline std::string binaryStl(std::string header = "solid quad", uint16_t first = 0,
                             uint16_t second = 0) {
    header.resize(80, ' ');
    const auto point = [](float x, float y) { return packed(std::endian::little, x, y, 0.0f); };
    return header + packed(std::endian::little, 2) + point(0, 0) + point(0, 0) + point(1, 0) +
           point(1, 1) + packed(std::endian::little, first) + point(0, 0) + point(0, 0) +
           point(1, 1) + point(0, 1) + packed(std::endian::little, second);
}

// A PLY in text whose vertices have x, y and z, and then the `properties`.
inline std::string plyOf(int vertices, const std::string& properties, const std::string& rows) {
    return "ply\nformat ascii 1.0\nelement vertex " + std::to_string(vertices) +
           "\nproperty double x\nproperty double y\nproperty double z\n" + properties +
           "end_header\n" + rows;
}

inline const std::string kQuadRows = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";
inline const std::string kPlyNormals = "property float nx\nproperty float ny\nproperty float nz\n";

// With a texture for each triangle.
inline std::string meshLabPly() {
    return plyOf(
        4,
        "comment TextureFile a.png\ncomment TextureFile maps\\b 2.png\nelement face 2\n"
        "property list uchar int vertex_indices\nproperty list uchar float texcoord\nproperty int "
        "texnumber\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\n",
        kQuadRows + "3 0 1 2 6 0 0 1 0 1 1 1 255 0 0\n3 0 2 3 6 0.5 0.25 1 1 0 1 0 0 255 0\n");
}

inline std::string artecPly() {
    return plyOf(
        4,
        "comment TextureFile a.png\nelement face 1\nproperty list uchar int vertex_indices\n"
        "element multi_texture_vertex 2\nproperty uchar tx\nproperty float u\nproperty float v\n"
        "element multi_texture_face 1\nproperty uchar tx\nproperty uint tn\nproperty list uchar "
        "int texture_vertex_indices\n",
        kQuadRows + "3 0 1 2\n0 0.5 0.25\n0 1 1\n0 0 3 1 0 0\n");
}

inline std::string stripsPly() {
    return plyOf(4,
                 "element tristrips 1\nproperty list int int vertex_indices\nelement edge "
                 "1\nproperty int a\n",
                 kQuadRows + "8 1 2 0 3 -1 0 0 1\n7\n");
}

// The second is too faint to show.
inline std::string splatsPly() {
    return plyOf(2,
                 kPlyNormals +
                     "property float f_dc_0\nproperty float f_dc_1\nproperty float "
                     "f_dc_2\nproperty float opacity\n",
                 "0 0 0 0 0 0 9 0 -9 2\n5 0 0 0 0 0 0 0 0 -5\n");
}

}  // namespace raypool::test
