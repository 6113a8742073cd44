#include "jobs/batch/ledger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <sstream>

#include "core/digest.hpp"
#include "core/files.hpp"
#include "image/integrity.hpp"
#include "jobs/batch/json.hpp"
#include "jobs/batch/layout.hpp"
#include "platform/files.hpp"

namespace raypool::jobs {
namespace {

std::string stampOf(const std::filesystem::path& file) {
    std::error_code unknown;  // then both give values that no file has
    return fmt::format("{}@{}", file_size(file, unknown),
                       last_write_time(file, unknown).time_since_epoch().count());
}

std::string digestOfOne(const std::filesystem::path& file) {
    return digestOfFiles({&file, 1});
}

// Text that ends too soon is damaged. Any other is left to its author, even if it is not JSON.
image::Integrity integrityOfTransforms(const std::filesystem::path& file) {
    constexpr std::string_view kOpening = "{\n  \"raypool_version\"";
    std::string text = readText(file);
    text.erase(text.find_last_not_of('\0') + 1);
    if (kOpening.starts_with(text)) return image::Integrity::Damaged;
    if (!text.starts_with(kOpening)) return image::Integrity::Whole;
    try {
        std::ignore = Json::parse(text);
        return image::Integrity::Whole;
    } catch (const Json::parse_error& fault) {
        return fault.byte > text.size() ? image::Integrity::Damaged : image::Integrity::Whole;
    } catch (const Json::out_of_range&) {  // a number that is too large
        return image::Integrity::Whole;
    }
}

}  // namespace

FileState judgeContent(const std::filesystem::path& file) {
    std::error_code absent;
    const std::filesystem::file_status entry = symlink_status(file, absent);
    if (!exists(entry)) return FileState::Missing;
    if (!is_regular_file(file, absent)) return FileState::Foreign;
    const image::Integrity integrity = file.filename() == kTransformsName
                                           ? integrityOfTransforms(file)
                                           : image::checkIntegrity(file);
    if (integrity == image::Integrity::Whole) return FileState::Unlisted;
    const bool damaged = integrity == image::Integrity::Damaged && !is_symlink(entry);
    return damaged ? FileState::Damaged : FileState::Foreign;
}

void throwInTheWay(const std::filesystem::path& file) {
    throw Error(ErrorCode::InvalidInput,
                fmt::format("{} holds a {} that this batch did not make, or that was edited; move "
                            "it away, or use another folder",
                            file.parent_path().string(), file.filename().string()));
}

Ledger::Ledger(const Batch& job, const SceneEntry& scene) : folder_(job.output / scene.folder) {
    const std::filesystem::path path = ledgerPath(job, scene);
    if (std::error_code absent; !exists(path, absent)) return;
    std::istringstream lines(readText(path));
    lines.exceptions(std::ios::badbit);  // or running out of memory would look like the end
    for (std::string text; std::getline(lines, text);) {
        // A crash may have cut it short.
        const Json line = Json::parse(text, nullptr, /*allow_exceptions=*/false);
        if (line.is_array() && line.size() == 3 && std::ranges::all_of(line, &Json::is_string))
            lines_[line[0]] = {line[1], line[2]};
    }
}

FileState Ledger::stateOf(const std::string& name) const {
    const std::filesystem::path file = folder_ / name;
    const auto line = lines_.find(name);
    if (line == lines_.end()) return judgeContent(file);
    if (line->second.stamp == stampOf(file) || line->second.digest == digestOfOne(file))
        return FileState::Own;
    const FileState state = judgeContent(file);
    return state == FileState::Unlisted ? FileState::Edited : state;
}

void Ledger::moveIn(const Batch& job, const SceneEntry& scene, const std::filesystem::path& draft,
                    const std::string& name) {
    const std::string line = jsonText({name, stampOf(draft), digestOfOne(draft)}, -1);
    std::filesystem::path target = ledgerPath(job, scene);
    try {
        // The line comes first, so that a file is never taken for a stranger's after a crash.
        const platform::File ledger = platform::openFile(target, "ab");
        if (std::fputs(line.c_str(), ledger.get()) < 0 || std::fflush(ledger.get()) != 0)
            throw std::system_error(errno, std::generic_category());
        target = job.output / scene.folder / name;
        rename(draft, target);
    } catch (const std::system_error& cause) {
        throwCannotWrite(target, cause);
    }
}

}  // namespace raypool::jobs
