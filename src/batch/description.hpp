#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace raypool::batch {

// All that decides a picture, as text by name, such as "--bounces" and "12". Stored work carries
// one, so that unlike work is never mixed. Neither part holds a line break, nor a name "=".
using Description = std::map<std::string, std::string>;

// A line "name=value" for each entry.
std::string toText(const Description& description);
Description parseDescription(std::string_view text);

// The first difference, as "--bounces is 12, but was 4".
std::optional<std::string> findChange(const Description& earlier, const Description& now);

}  // namespace raypool::batch
