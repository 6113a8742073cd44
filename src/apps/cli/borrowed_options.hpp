#pragma once

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "apps/cli/command.hpp"

// For commands that take some of render's options.
namespace raypool::cli {

// `name` must be one of them.
inline Option& optionNamed(std::vector<OptionGroup>& groups, std::string_view name) {
    for (OptionGroup& group : groups) {
        const auto found = std::ranges::find(group.options, name, &Option::name);
        if (found != group.options.end()) return *found;
    }
    throw std::out_of_range("no option is called " + std::string(name));
}

}  // namespace raypool::cli
