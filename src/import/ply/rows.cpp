#include "import/ply/rows.hpp"

#include <cmath>

namespace raypool::importer::ply {

Rows::Rows(const Header& header, Lines& lines) : lines_(lines) {
    if (header.byteOrder) bytes_.emplace(header.body, *header.byteOrder);
}

double Rows::take(Type type) {
    if (!bytes_) {
        if (lines_.rest().empty() && !lines_.advance()) refuse("the file is cut short");
        return lines_.number("the row");
    }
    switch (type) {
        case Type::Int8: return bytes_->take<int8_t>();
        case Type::Uint8: return bytes_->take<uint8_t>();
        case Type::Int16: return bytes_->take<int16_t>();
        case Type::Uint16: return bytes_->take<uint16_t>();
        case Type::Int32: return bytes_->take<int32_t>();
        case Type::Uint32: return bytes_->take<uint32_t>();
        case Type::Int64: return static_cast<double>(bytes_->take<int64_t>());
        case Type::Uint64: return static_cast<double>(bytes_->take<uint64_t>());
        case Type::Float32: return bytes_->take<float>();
        case Type::Float64: break;
    }
    return bytes_->take<double>();
}

void Rows::read(const Element& element, uint64_t index) try {
    values_.clear();
    starts_.assign(1, 0);
    for (const Property& property : element.properties) {
        const double count = property.countType ? take(*property.countType) : 1;
        if (!(count >= 0 && count <= UINT32_MAX && count == std::floor(count)))
            refuse("a list has the length {}", count);
        for (auto left = static_cast<uint32_t>(count); left > 0; --left)
            values_.push_back(take(property.type));
        starts_.push_back(values_.size());
    }
    if (!bytes_ && !lines_.rest().empty())
        lines_.refuse("the numbers do not match the properties of the header");
} catch (const Error& fault) {
    refuse("{}, at {} {} of {}", fault.what(), inQuotes(element.name), index + 1, element.count);
}

bool Rows::atEnd() {
    if (!bytes_) return !lines_.advance();
    return bytes_->unread().find_first_not_of(std::string_view("\r\n\0", 3)) ==
           std::string_view::npos;
}

}  // namespace raypool::importer::ply
