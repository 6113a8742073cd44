#pragma once

#include <filesystem>
#include <string_view>

// A report may have any name, so a slip such as `--stats *.gltf` names a file that matters. It
// therefore replaces only an empty file or a report of its own kind. A stream is added to.
namespace raypool {

enum class ReportKind { Stats, Trace, Device };

// Throws CannotWrite now if writeReport would later. Changes no file.
void checkReportWritable(const std::filesystem::path& path, ReportKind kind);

void writeReport(const std::filesystem::path& path, ReportKind kind, std::string_view json);

}  // namespace raypool
