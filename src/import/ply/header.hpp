#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/lines.hpp"

namespace raypool::importer::ply {

enum class Type : uint8_t {
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Float32,
    Float64
};

struct Property {
    std::string name;  // in lower case, as an element's is
    Type type = Type::Float32;
    std::optional<Type> countType;  // if it is a list
};

// A table, such as that of the vertices.
struct Element {
    std::string name;
    uint64_t count = 0;
    std::vector<Property> properties;

    // The place of the first of these names that it has.
    std::optional<size_t> findScalar(std::initializer_list<std::string_view> names) const;
    std::optional<size_t> findList(std::initializer_list<std::string_view> names) const;
};

struct Header {
    std::optional<std::endian> byteOrder;  // none for text
    std::vector<Element> elements;
    std::vector<std::string> textureFiles;
    std::string_view body;

    uint64_t countOf(std::string_view element) const;
};

// Leaves `lines` at the header's last. Refuses counts that are past a limit.
Header readHeader(Lines& lines);

}  // namespace raypool::importer::ply
