#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "raypool/error.hpp"

namespace raypool::api {

// Where a table stands in its file, for messages. It is empty for one that no file gave.
struct Origin {
    std::string file;
    uint32_t line = 0;
    std::vector<std::pair<std::string, uint32_t>> keys;  // with their lines

    bool has(std::string_view key) const;

    // As in "room.toml:12: roughness: ", or the table's own line if it has no such key.
    std::string at(std::string_view key = {}) const;

    [[noreturn]] void refuse(std::string_view key, std::string_view fault) const;

    // Runs `work`, and gives its error the line of `key`, or else of the key that it speaks of.
    auto blame(const auto& work, std::string_view key = {}) const try {
        return work();
    } catch (const Error& cause) {
        throw Error(cause.code(),
                    at(key.empty() ? firstKeyIn(cause.what()) : key) + printable(cause.what()));
    }

private:
    std::string_view firstKeyIn(std::string_view message) const;
};

// A pipe or a device would never end. One that is missing is left to whatever reads it.
void requireRegularFile(const Origin& origin, std::string_view key,
                        const std::filesystem::path& path);

// As in `; did you mean "roughness"?`, or nothing if none is near.
std::string suggestion(std::string_view wrong, std::span<const std::string_view> known);

}  // namespace raypool::api
