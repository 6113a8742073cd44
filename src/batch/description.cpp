#include "batch/description.hpp"

#include <fmt/core.h>

#include <sstream>

#include "core/printable.hpp"

namespace raypool::batch {

std::string toText(const Description& description) {
    std::string text;
    for (const auto& [name, value] : description) text += fmt::format("{}={}\n", name, value);
    return text;
}

Description parseDescription(std::string_view text) {
    Description description;
    std::istringstream lines{std::string(text)};
    for (std::string name, value; std::getline(lines, name, '=') && std::getline(lines, value);) {
        description[name] = value;
    }
    return description;
}

std::optional<std::string> findChange(const Description& earlier, const Description& now) {
    const auto valueIn = [](const Description& description, const std::string& name) {
        return description.contains(name) ? description.at(name) : "not set";
    };
    Description all = earlier;
    all.insert(now.begin(), now.end());
    for (const auto& entry : all) {
        const std::string was = valueIn(earlier, entry.first);
        const std::string is = valueIn(now, entry.first);
        if (was == is) continue;
        return fmt::format("{} is {}, but was {}", excerpt(entry.first), excerpt(is), excerpt(was));
    }
    return std::nullopt;
}

}  // namespace raypool::batch
