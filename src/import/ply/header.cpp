#include "import/ply/header.hpp"

#include <algorithm>
#include <array>

#include "core/letters.hpp"
#include "import/geometry/polygon_mesh.hpp"

namespace raypool::importer::ply {
namespace {

Type typeOf(std::string_view word, const Lines& lines) {
    // In the order of Type.
    constexpr std::array<std::array<std::string_view, 2>, 10> kNames{{{"char", "int8"},
                                                                      {"uchar", "uint8"},
                                                                      {"short", "int16"},
                                                                      {"ushort", "uint16"},
                                                                      {"int", "int32"},
                                                                      {"uint", "uint32"},
                                                                      {"int64", "int64"},
                                                                      {"uint64", "uint64"},
                                                                      {"float", "float32"},
                                                                      {"double", "float64"}}};
    const std::string name = lowerCase(word);
    for (size_t i = 0; i < kNames.size(); ++i) {
        if (name == kNames[i][0] || name == kNames[i][1]) return static_cast<Type>(i);
    }
    lines.refuse("{} is not a type of PLY's", inQuotes(word));
}

Property readProperty(Lines& lines) {
    Property property;
    std::string_view type = lines.word();
    if (lowerCase(type) == "list") {
        property.countType = typeOf(lines.word(), lines);
        type = lines.word();
    }
    property.type = typeOf(type, lines);
    property.name = lowerCase(lines.rest());
    return property;
}

std::optional<std::endian> readByteOrder(Lines& lines) {
    const std::string format = lowerCase(lines.word());
    if (format == "binary_little_endian") return std::endian::little;
    if (format == "binary_big_endian") return std::endian::big;
    if (format != "ascii") lines.refuse("{} is not a format of PLY's", inQuotes(format));
    return std::nullopt;
}

void readComment(Lines& lines, Header& header) {
    if (lowerCase(lines.word()) != "texturefile" || lines.rest().empty()) return;
    std::string_view name = lines.rest();
    if (name.size() > limits::kNameBytes)
        lines.refuse("the name is past the limit of {} bytes", limits::kNameBytes);
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
        name = name.substr(1, name.size() - 2);
    header.textureFiles.emplace_back(name);
}

std::optional<size_t> findProperty(const Element& element,
                                   std::initializer_list<std::string_view> names, bool isList) {
    for (const std::string_view name : names) {
        for (size_t i = 0; i < element.properties.size(); ++i) {
            const Property& property = element.properties[i];
            if (property.name == name && property.countType.has_value() == isList) return i;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<size_t> Element::findScalar(std::initializer_list<std::string_view> names) const {
    return findProperty(*this, names, /*isList=*/false);
}

std::optional<size_t> Element::findList(std::initializer_list<std::string_view> names) const {
    return findProperty(*this, names, /*isList=*/true);
}

uint64_t Header::countOf(std::string_view element) const {
    const auto found = std::ranges::find(elements, element, &Element::name);
    return found == elements.end() ? 0 : found->count;
}

Header readHeader(Lines& lines) {
    if (!lines.advance() || lowerCase(lines.rest()) != "ply")
        refuse("this is not a PLY file: it does not begin with \"ply\"");
    // Where lines end in CR alone, an LF after the last is a byte of the first number.
    const bool endsInCr = lines.unread().data()[-1] == '\r';
    Header header;
    bool hasFormat = false;
    while (true) {
        if (!lines.advance()) refuse("the file is cut short in its header");
        const std::string keyword = lowerCase(lines.word());
        if (keyword == "end_header") break;
        if (keyword == "format") {
            header.byteOrder = readByteOrder(lines);
            hasFormat = true;
        } else if (keyword == "element") {
            header.elements.push_back({lowerCase(lines.word()), lines.count("the element")});
        } else if (keyword == "property") {
            if (header.elements.empty()) lines.refuse("the property comes before any element");
            header.elements.back().properties.push_back(readProperty(lines));
        } else if (keyword == "comment") {
            readComment(lines, header);
        } else if (numberIn(keyword)) {
            lines.refuse("the numbers begin with no end_header before them");
        }
    }
    if (!hasFormat) refuse("the header has no line that gives the format");
    header.body = lines.unread();
    if (endsInCr && header.body.data()[-1] == '\n')
        header.body = {header.body.data() - 1, header.body.size() + 1};
    checkCounts(header.countOf("vertex"), header.countOf("face") + header.countOf("tristrips"));
    return header;
}

}  // namespace raypool::importer::ply
