#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "core/files.hpp"
#include "raypool/error.hpp"

namespace raypool::jobs {

using Json = nlohmann::ordered_json;

// Of the manifest and the scenes' records. Release 0.1 wrote version 1.
constexpr int kBatchVersion = 2;

// With a final line break. Bytes that are not UTF-8 become U+FFFD.
inline std::string jsonText(const Json& json, int indent = 2) {
    return json.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n';
}

// Gives `read` the JSON of a manifest or a record, if there is a file. Throws InvalidInput.
template <typename Read>
auto readStored(const std::filesystem::path& path, Read read)
    -> std::optional<decltype(read(Json()))> try {
    if (std::error_code unknown; !exists(path, unknown) && !unknown) return std::nullopt;
    const Json json = Json::parse(readText(path));
    if (json.at("version") != 1 && json.at("version") != kBatchVersion) {
        throw Error(ErrorCode::InvalidInput,
                    fmt::format("{}: it is from another version of raypool", path.string()));
    }
    return read(json);
} catch (const Json::exception& cause) {
    throw Error(ErrorCode::InvalidInput, fmt::format("{}: it is damaged, or not raypool's ({})",
                                                     path.string(), cause.what()));
}

}  // namespace raypool::jobs
