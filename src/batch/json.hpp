#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace raypool::batch {

using Json = nlohmann::ordered_json;

// Of the manifest, the scenes' records, the status lines and transforms.json.
constexpr int kFormatVersion = 1;

// With a final line break. Bytes that are not UTF-8 become U+FFFD.
inline std::string jsonText(const Json& json, int indent = 2) {
    return json.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n';
}

}  // namespace raypool::batch
