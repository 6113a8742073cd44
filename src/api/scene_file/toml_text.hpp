#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string>
#include <string_view>

// TOML's text is UTF-8, but a name from a model may be any bytes. So a byte B that is not part of a
// character is stored as the private character U+10FF00 + B.
namespace raypool::api {

// Throws with the path and the line.
toml::table parseToml(const std::string& text, const std::filesystem::path& path);

// A string or a key of the file, as its bytes.
std::string bytesOfToml(std::string_view text);

// The other way. A key has quotes only if it needs them.
std::string tomlString(std::string_view bytes);
std::string tomlKey(std::string_view bytes);

}  // namespace raypool::api
