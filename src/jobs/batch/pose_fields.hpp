#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "raypool/error.hpp"

namespace raypool::jobs {

inline void requirePose(bool holds, const std::string& fault) {
    if (!holds) throw Error(ErrorCode::InvalidInput, fault);
}

// A frame of a transforms.json, with the keys at the top of the file behind its own.
// A null counts as absent, since Python writes None so.
struct PoseFields {
    const nlohmann::json& frame;
    const nlohmann::json& top;

    PoseFields ofFrame() const { return {frame, frame}; }
    PoseFields ofFile() const { return {top, top}; }

    const nlohmann::json* find(const char* key) const {
        for (const nlohmann::json* level : {&frame, &top}) {
            const auto found = level->find(key);
            if (found != level->end() && !found->is_null()) return &*found;
        }
        return nullptr;
    }

    std::optional<double> number(const char* key) const {
        const nlohmann::json* value = find(key);
        if (value == nullptr) return std::nullopt;
        requirePose(value->is_number(), fmt::format("{} is not a number", key));
        return value->get<double>();
    }

    std::optional<std::string> text(const char* key) const {
        const nlohmann::json* value = find(key);
        if (value == nullptr) return std::nullopt;
        requirePose(value->is_string(), fmt::format("{} is not text", key));
        return value->get<std::string>();
    }

    // Whether it is there, and is neither false, 0 nor a list of zeros.
    bool isSet(const char* key) const {
        const nlohmann::json* value = find(key);
        if (value == nullptr) return false;
        for (const nlohmann::json& item : *value) {  // a single value is a range of one
            if (item != 0 && item != false) return true;
        }
        return false;
    }
};

}  // namespace raypool::jobs
