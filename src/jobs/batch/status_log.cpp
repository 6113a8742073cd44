#include "jobs/batch/status_log.hpp"

#include <fmt/chrono.h>

#include <cerrno>
#include <cstring>
#include <sstream>

#include "core/files.hpp"
#include "core/inputs.hpp"
#include "jobs/batch/json.hpp"
#include "jobs/batch/layout.hpp"

namespace raypool::jobs {
namespace {

constexpr int kStatusVersion = 1;

[[noreturn]] void throwCannotLog(const std::filesystem::path& path, std::string_view reason) {
    throw Error(ErrorCode::CannotWrite,
                fmt::format("cannot write '{}': {}", path.string(), reason));
}

platform::File openLog(const std::filesystem::path& path) try {
    return platform::openFile(path, "ab");
} catch (const std::system_error& cause) {
    throwCannotLog(path, cause.code().message());
}

}  // namespace

void checkIsStatusFile(const std::filesystem::path& path) {
    if (std::error_code absent; !exists(path, absent)) return;
    const std::vector<uint8_t> bytes = readStart(path);
    const std::string_view start = asText(bytes);
    if (start.find(R"("event":)") != std::string_view::npos) return;
    // A crash may have cut the first line short, or zeroed it.
    constexpr std::string_view kOpening = R"({"version":1,"time":")";
    const std::string_view line = start.substr(0, start.find_first_of(std::string_view("\n\0", 2)));
    const bool isScrap = line.starts_with(kOpening) || kOpening.starts_with(line);
    if (isScrap && !start.starts_with('\n')) return;
    throwCannotLog(path, "it exists and is not a batch's status file");
}

uint32_t StatusLog::History::deathsGiven(uint32_t picturesNow) const {
    if (!open) return picturesNow > pictures ? 0 : deaths;
    return picturesNow > pictures ? 1 : deaths + 1;
}

StatusLog::StatusLog(std::filesystem::path path) : path_(std::move(path)), file_(openLog(path_)) {
    if (!platform::tryLock(file_.get())) {
        throwCannotLog(path_, "another process is running this shard");
    }
    const std::string text = readText(path_);
    replay(text);
    cutShort_ = !text.empty() && !text.ends_with('\n');
}

StatusLog::~StatusLog() {
    try {
        while (!open_.empty()) append(SceneEntry(open_.begin()->second), {"stopped"});
    } catch (const std::exception&) {
        // The run is ending already. At worst, the next takes these scenes for suspects.
    }
}

void StatusLog::replay(const std::string& text) {
    std::istringstream lines(text);
    lines.exceptions(std::ios::badbit);  // or running out of memory would look like the end
    for (std::string line; std::getline(lines, line);) {
        try {
            const Json entry = Json::parse(line);
            if (entry.at("version") != kStatusVersion) {
                throw Error(
                    ErrorCode::InvalidInput,
                    fmt::format("{}: it is from another version of raypool", path_.string()));
            }
            const std::string id = entry.at("id");
            const std::string event = entry.at("event");
            if (event == "started") {
                const uint32_t pictures = entry.at("pictures");
                earlier_[id] = {earlier_[id].deathsGiven(pictures), true, pictures};
            } else if (event == "stopped") {
                earlier_[id].open = false;
            } else if (event == "done" || event == "failed") {
                earlier_.erase(id);
            }
        } catch (const Json::exception&) {
            continue;  // a line that a crash cut short
        }
    }
}

bool StatusLog::isSuspect(const SceneEntry& scene) const {
    const auto found = earlier_.find(idOf(scene));
    return found != earlier_.end() && (found->second.open || found->second.deaths > 0);
}

uint32_t StatusLog::deaths(const SceneEntry& scene, uint32_t pictures) const {
    const auto found = earlier_.find(idOf(scene));
    return found == earlier_.end() ? 0 : found->second.deathsGiven(pictures);
}

void StatusLog::started(const SceneEntry& scene, uint32_t pictures) {
    append(scene, {.name = "started", .pictures = pictures});
}

void StatusLog::done(const SceneEntry& scene) {
    append(scene, {"done"});
}

void StatusLog::failed(const SceneEntry& scene, const std::string& reason) {
    append(scene, {"failed", reason});
}

void StatusLog::skipped(const SceneEntry& scene, const std::string& reason) {
    append(scene, {"skipped", reason});
}

void StatusLog::blank(const SceneEntry& scene, const std::string& picture,
                      const std::string& reason) {
    append(scene, {"blank", reason, picture});
}

void StatusLog::append(const SceneEntry& scene, const Event& event) {
    const std::string id = idOf(scene);
    Json line{{"version", kStatusVersion},
              {"time", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
              {"event", event.name},
              {"scene", scene.file.string()},
              {"folder", scene.folder.string()},
              {"id", id}};
    if (event.pictures) line["pictures"] = *event.pictures;
    if (!event.picture.empty()) line["picture"] = event.picture;
    if (!event.reason.empty()) line["reason"] = event.reason;

    const std::scoped_lock turn(mutex_);
    const std::string_view name = event.name;
    if (name == "started") open_[id] = scene;
    write(jsonText(line, -1));
    if (name != "started" && name != "blank") open_.erase(id);
}

void StatusLog::write(const std::string& line) {
    const std::string text = cutShort_ ? '\n' + line : line;
    cutShort_ = std::fputs(text.c_str(), file_.get()) < 0 || std::fflush(file_.get()) != 0;
    if (cutShort_) throwCannotLog(path_, std::strerror(errno));
}

}  // namespace raypool::jobs
