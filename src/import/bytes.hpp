#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "import/messages.hpp"

namespace raypool::importer {

// Steps through the numbers of a binary PLY, STL or OFF.
class Bytes {
public:
    Bytes(std::string_view data, std::endian order) : unread_(data), order_(order) {}

    std::string_view unread() const { return unread_; }

    template <typename Number>
    Number take() {
        std::array<char, sizeof(Number)> bytes{};
        if (unread_.size() < bytes.size()) refuse("the file is cut short");
        unread_.remove_prefix(unread_.copy(bytes.data(), bytes.size()));
        if (order_ != std::endian::native) std::reverse(bytes.begin(), bytes.end());
        return std::bit_cast<Number>(bytes);
    }

private:
    std::string_view unread_;
    std::endian order_;
};

}  // namespace raypool::importer
