#include "jobs/dataset/record.hpp"

#include <algorithm>
#include <charconv>

#include "core/digest.hpp"
#include "image/integrity.hpp"

namespace raypool::jobs {
namespace {

constexpr const char* kRecordExtension = ".labels";

// The first line of a record's file, which has its format's version.
std::string headingOf(std::string_view rest) {
    return fmt::format("raypool labels 1 {}", digestOf(rest));
}

}  // namespace

std::filesystem::path pictureRecordPath(const Dataset& dataset, uint32_t number) {
    return dataset.records / fmt::format("{:06}{}", number, kRecordExtension);
}

void writePictureRecord(const Dataset& dataset, uint32_t number, const PictureRecord& record) {
    const std::string rest = fmt::format("{}\n{}\n", asciiJson(record.head), record.body);
    writeFileAtomically(pictureRecordPath(dataset, number), headingOf(rest) + '\n' + rest);
}

std::optional<PictureRecord> readPictureRecord(const Dataset& dataset, uint32_t number) {
    const std::filesystem::path path = pictureRecordPath(dataset, number);
    if (std::error_code absent; !is_regular_file(path, absent)) return std::nullopt;
    const std::string text = readText(path);
    const std::string_view rest = std::string_view(text).substr(text.find('\n') + 1);
    if (!text.starts_with(headingOf(rest))) return std::nullopt;
    const size_t headEnd = rest.find('\n');
    return PictureRecord{Json::parse(rest.substr(0, headEnd)),
                         std::string(rest.substr(headEnd + 1))};
}

bool isUntouched(const std::filesystem::path& file, const Json& size,
                 std::filesystem::file_time_type time) {
    std::error_code absent;
    return size == file_size(file, absent) && !absent && last_write_time(file, absent) <= time;
}

bool hasLabelledShot(const Dataset& dataset, uint32_t number) {
    const std::optional<PictureRecord> record = readPictureRecord(dataset, number);
    if (!record) return false;
    std::error_code unknown;
    const auto time = last_write_time(pictureRecordPath(dataset, number), unknown);
    return std::ranges::all_of(record->head.at("files"), [&](const Json& entry) {
        const std::filesystem::path file = dataset.folder / entry.at(0).get<std::string>();
        return isUntouched(file, entry.at(1), time) ||
               (is_regular_file(file, unknown) &&
                image::checkIntegrity(file) != image::Integrity::Damaged);
    });
}

std::vector<uint32_t> listRecords(const Dataset& dataset) {
    std::vector<uint32_t> numbers;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(dataset.records, absent)) {
        const std::string name = entry.path().filename();
        uint32_t number = 0;
        std::from_chars(name.data(), name.data() + name.size(), number);
        if (entry.path() == pictureRecordPath(dataset, number)) numbers.push_back(number);
    }
    std::ranges::sort(numbers);
    return numbers;
}

}  // namespace raypool::jobs
