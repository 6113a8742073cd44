#include "import/gltf/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace raypool::importer::gltf {
namespace {

// The library's message, less its code and its echo of the input, which may be megabytes long.
std::string_view parserReason(const nlohmann::json::exception& error) {
    constexpr size_t kLongest = 200;
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find("] ") + 2);
    return reason.substr(0, std::min(reason.find("; last read"), kLongest));
}

}  // namespace

Json Json::parse(std::string_view text) {
    // The library parses and destroys without recursion, but copies and prints with it. So a
    // value is only ever pointed at.
    try {
        return {std::make_shared<const nlohmann::json>(nlohmann::json::parse(text)), ""};
    } catch (const nlohmann::json::exception& error) {
        const auto* syntax = dynamic_cast<const nlohmann::json::parse_error*>(&error);
        if (syntax != nullptr && syntax->byte > text.size()) {
            importer::refuse("the JSON is cut short after {} bytes", text.size());
        }
        importer::refuse("the JSON is not valid: {}", parserReason(error));
    }
}

Json Json::child(const nlohmann::json* value, std::string_view step) const {
    if (value != nullptr && value->is_null()) value = nullptr;
    return {{value_, value}, fmt::format("{}/{}", place_, step)};
}

void Json::require(bool holds, std::string_view kind) const {
    if (!value_) refuse("is missing");
    if (!holds) refuse("must be {}", kind);
}

Json Json::operator[](std::string_view key) const {
    if (!value_) return child(nullptr, key);
    require(value_->is_object(), "an object");
    const auto member = value_->find(key);
    return child(member == value_->end() ? nullptr : &*member, key);
}

uint32_t Json::size() const {
    if (!value_) return 0;
    require(value_->is_array(), "an array");
    return static_cast<uint32_t>(value_->size());
}

Json Json::element(uint32_t index) const {
    return child(index < size() ? &(*value_)[index] : nullptr, std::to_string(index));
}

std::vector<Json> Json::elements() const {
    std::vector<Json> all;
    all.reserve(size());
    for (uint32_t index = 0; index < size(); ++index) all.push_back(element(index));
    return all;
}

uint32_t Json::indexInto(const Json& array) const {
    const uint64_t index = whole();
    if (index >= array.size())
        refuse("is {}, but {}/{} does not exist", index, array.place_, index);
    return static_cast<uint32_t>(index);
}

uint64_t Json::whole() const {
    // glTF allows an integer to be written as 3.0 or 3e0.
    const double value = value_ && value_->is_number() ? value_->get<double>() : -1;
    require(value >= 0 && value <= 0x1p53 && value == std::floor(value),
            "a whole number from 0 to 2^53");
    return static_cast<uint64_t>(value);
}

double Json::number() const {
    require(value_ && value_->is_number(), "a number");
    return value_->get<double>();
}

std::string_view Json::text() const {
    require(value_ && value_->is_string(), "a string");
    return value_->get_ref<const std::string&>();
}

bool Json::flagOr(bool fallback) const {
    if (!value_) return fallback;
    require(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

void Json::readNumbers(std::span<double> numbers) const {
    if (!value_) return;
    if (size() != numbers.size()) refuse("must hold {} numbers, not {}", numbers.size(), size());
    for (uint32_t index = 0; index < numbers.size(); ++index) {
        numbers[index] = element(index).number();
    }
}

}  // namespace raypool::importer::gltf
