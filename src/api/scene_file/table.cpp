#include "api/scene_file/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace raypool::api {

Table::Table(const toml::table& table, const std::string& file)
    : origin_{file, table.source().begin.line} {
    for (const auto& [key, node] : table) {
        std::string name(key.str());
        std::ranges::replace(name, '_', '-');
        origin_.keys.emplace_back(std::move(name), key.source().begin.line);
        untaken_.push_back(&node);
    }
}

const toml::node* Table::take(std::string_view key) {
    known_.push_back(key);
    const toml::node* found = nullptr;
    for (size_t i = 0; i < untaken_.size(); ++i) {
        if (origin_.keys[i].first != key) continue;
        if (found != nullptr) origin_.refuse(key, "this key is set twice");
        found = std::exchange(untaken_[i], nullptr);
    }
    return found;
}

void Table::finish(std::string_view kind) const {
    for (size_t i = 0; i < untaken_.size(); ++i) {
        if (untaken_[i] == nullptr) continue;
        const std::string& key = origin_.keys[i].first;
        // TOML gives a key to the last table that began above it.
        const bool isSetting = std::ranges::count(allSettings(), key, &Setting::name) > 0;
        origin_.refuse(key, fmt::format("unknown key of {}{}", kind,
                                        isSetting ? "; settings must stand above the first [table]"
                                                  : suggestion(key, known_)));
    }
}

Table Table::tableOf(const toml::node& node, std::string_view key) const {
    if (!node.is_table()) origin_.refuse(key, "expected a table");
    return {*node.as_table(), origin_.file};
}

void Table::convert(const toml::node& node, std::string_view key, bool& value) const {
    if (!node.is_boolean()) origin_.refuse(key, "expected true or false");
    value = node.as_boolean()->get();
}

void Table::convert(const toml::node& node, std::string_view key, uint32_t& value) const {
    const int64_t given = node.is_integer() ? node.as_integer()->get() : -1;
    if (given < 0 || given > UINT32_MAX)
        origin_.refuse(key, fmt::format("expected a whole number from 0 to {}", UINT32_MAX));
    value = static_cast<uint32_t>(given);
}

void Table::convert(const toml::node& node, std::string_view key, double& value) const {
    value = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                              : node.value_or(std::numeric_limits<double>::quiet_NaN());
    if (!node.is_number() || !std::isfinite(value)) origin_.refuse(key, "expected a finite number");
}

void Table::convert(const toml::node& node, std::string_view key, float& value) const {
    double given = 0;
    convert(node, key, given);
    value = static_cast<float>(given);
    if (!std::isfinite(value)) origin_.refuse(key, "the number is too large");
}

void Table::convert(const toml::node& node, std::string_view key, std::string& value) const {
    if (!node.is_string()) origin_.refuse(key, "expected a string in quotes");
    value = bytesOfToml(node.as_string()->get());
}

void Table::convert(const toml::node& node, std::string_view key, LightSize& value) const {
    std::array<double, 2> sides{};
    node.is_array() ? convert(node, key, sides) : convert(node, key, sides[0]);
    value = node.is_array() ? LightSize(sides[0], sides[1]) : LightSize(sides[0]);
}

void Table::convert(const toml::node& node, std::string_view key, Transform& value) const {
    convert(node, key, value.rows);
}

void Table::refuseList(std::string_view key, size_t count, bool ofNumbers) const {
    origin_.refuse(key,
                   fmt::format("expected a list of {} {}", count, ofNumbers ? "numbers" : "rows"));
}

std::optional<std::string> asTyped(const toml::node& value) {
    if (const auto* text = value.as_string()) return bytesOfToml(text->get());
    if (const auto* integer = value.as_integer()) return fmt::to_string(integer->get());
    if (const auto* real = value.as_floating_point()) return fmt::to_string(real->get());
    if (const auto* truth = value.as_boolean()) return fmt::to_string(truth->get());
    if (!value.is_array()) return std::nullopt;
    std::vector<std::string> items;
    for (const toml::node& item : *value.as_array()) {
        if (!item.is_number() && !item.is_string()) return std::nullopt;
        items.push_back(*asTyped(item));
    }
    return fmt::to_string(fmt::join(items, ","));
}

}  // namespace raypool::api
