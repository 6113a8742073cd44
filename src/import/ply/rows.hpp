#pragma once

#include <optional>
#include <span>
#include <vector>

#include "import/bytes.hpp"
#include "import/ply/header.hpp"

namespace raypool::importer::ply {

// Reads the rows of a PLY's elements in turn, from text or from binary.
class Rows {
public:
    Rows(const Header& header, Lines& lines);

    // Reads row `index` of the element, which must come next in the file.
    void read(const Element& element, uint64_t index);

    // Of the row in hand, by their properties' places.
    double scalar(size_t property) const { return values_[starts_[property]]; }
    std::span<const double> list(size_t property) const {
        return std::span(values_).subspan(starts_[property],
                                          starts_[property + 1] - starts_[property]);
    }

    // Whether the file has nothing more.
    bool atEnd();

private:
    double take(Type type);

    Lines& lines_;
    std::optional<Bytes> bytes_;
    std::vector<double> values_;
    std::vector<size_t> starts_;
};

}  // namespace raypool::importer::ply
