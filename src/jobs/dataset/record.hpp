#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "jobs/batch/json.hpp"
#include "jobs/dataset/dataset.hpp"

namespace raypool::jobs {

// What the index needs of one picture. In its file, the head and the body are a line each, so that
// a reader who wants only the head need not parse the masks.
struct PictureRecord {
    // `files` with their sizes; the `categories` of the scene; the `models` of BOP's poses.
    Json head;
    std::string body;  // JSON: the picture's part of the `coco` and the `bop` index
};

// On one line, and in ASCII, since pycocotools reads a file in the locale's encoding. Bytes that
// are not UTF-8 become U+FFFD.
inline std::string asciiJson(const Json& json) {
    return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

std::filesystem::path pictureRecordPath(const Dataset& dataset, uint32_t number);
void writePictureRecord(const Dataset& dataset, uint32_t number, const PictureRecord& record);

// Nothing if there is none, or if it is damaged.
std::optional<PictureRecord> readPictureRecord(const Dataset& dataset, uint32_t number);

// Whether a file has that size, and was not written after `time`.
bool isUntouched(const std::filesystem::path& file, const Json& size,
                 std::filesystem::file_time_type time);

}  // namespace raypool::jobs
