#include "import/gltf/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/json_text.hpp"

namespace raypool::importer::gltf {

Json Json::parse(std::string_view text) {
    return {std::make_shared<const nlohmann::json>(parseJson<nlohmann::json>(text)), ""};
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

std::vector<Json> Json::members() const {
    std::vector<Json> all;
    if (!value_) return all;
    require(value_->is_object(), "an object");
    for (const auto& [key, member] : value_->items()) all.push_back(child(&member, key));
    return all;
}

bool Json::isNumber() const {
    return value_ && value_->is_number();
}

bool Json::isText() const {
    return value_ && value_->is_string();
}

bool Json::isIndexInto(const Json& array) const {
    const double value = value_ && value_->is_number() ? value_->get<double>() : -1;
    return value >= 0 && value < array.size() && value == std::floor(value);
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
        const nlohmann::json& value = (*value_)[index];
        numbers[index] = value.is_number() ? value.get<double>() : element(index).number();
    }
}

}  // namespace raypool::importer::gltf
