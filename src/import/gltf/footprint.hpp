#pragma once

#include <cstdint>

#include "import/gltf/document.hpp"

// About how many bytes the parts of a glTF take once they are read, from its JSON alone. Any part
// may be used many times, and an accessor needs no data, so the file's size does not bound them.
// They are doubles, which no product of counts overflows.
namespace raypool::importer::gltf {

// Of the accessor whose index is `reference`, read whole. 0 if there is no such accessor.
double accessorBytes(const Document& document, const Json& reference);

struct PrimitiveBytes {
    double mesh = 0;
    double targets = 0;  // read only if some weight can be other than 0
};

PrimitiveBytes primitiveBytes(const Document& document, const Json& primitive, uint64_t triangles);

double skinBytes(const Document& document, const Json& skin);

// Counts the compressed views and the animations towards the document's expansion.
void countViewsAndClips(Document& document);

}  // namespace raypool::importer::gltf
