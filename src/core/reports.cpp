#include "core/reports.hpp"

#include <fmt/core.h>

#include <array>

#include "core/files.hpp"
#include "core/inputs.hpp"

namespace raypool {
namespace {

bool hasKeyOnce(std::string_view json, std::string_view key) {
    const std::string quoted = fmt::format("\"{}\":", key);
    return json.find(quoted) != std::string_view::npos && json.find(quoted) == json.rfind(quoted);
}

// By its keys, which every release keeps. A log that collects reports has them many times.
bool isReport(std::string_view start, ReportKind kind) {
    if (!start.starts_with('{')) return false;
    const bool isWhole = start.size() < kStartBytes;
    if (isWhole && start[start.find_last_not_of(" \r\n")] != '}') return false;
    if (kind == ReportKind::Device) return hasKeyOnce(start, "raypool_device_report");
    if (kind == ReportKind::Trace) {
        return hasKeyOnce(start, "events_left_out") && hasKeyOnce(start, "traceEvents");
    }
    return isWhole && hasKeyOnce(start, "device") && hasKeyOnce(start, "interrupted") &&
           (hasKeyOnce(start, "samples_per_pixel") || hasKeyOnce(start, "pictures_per_second"));
}

void checkKind(const std::filesystem::path& path, ReportKind kind) {
    constexpr std::array kNames{"a file of statistics", "a trace", "a report on a device"};
    if (!wouldReplaceData(path) || isReport(asText(readStart(path)), kind)) return;
    throw Error(ErrorCode::CannotWrite,
                fmt::format("cannot write '{0}': it exists and is not {1}; name another file, or "
                            "remove that one",
                            path.string(), kNames.at(static_cast<size_t>(kind))));
}

}  // namespace

void checkReportWritable(const std::filesystem::path& path, ReportKind kind) {
    checkWritable(path);
    checkKind(path, kind);
}

void writeReport(const std::filesystem::path& path, ReportKind kind, std::string_view json) {
    checkKind(path, kind);
    writeFileAtomically(path, json);
}

}  // namespace raypool
