#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace raypool::viewer {

// The NAME|INDEX of an option that picks `things[index]`. Such options try names first, so the
// index serves only if the name is empty or an earlier thing has it too.
template <typename Thing>
std::string selectorOf(const std::vector<Thing>& things, size_t index) {
    const std::string& name = things[index].name;
    const bool isOwn = &*std::ranges::find(things, name, &Thing::name) == &things[index];
    return isOwn && !name.empty() ? name : std::to_string(index);
}

}  // namespace raypool::viewer
