#include "apps/viewer/recent_files.hpp"

#include <sstream>
#include <string>
#include <utility>

#include "api/live.hpp"
#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

constexpr char kEndOfPath = '\0';  // the one byte that no path has

}  // namespace

RecentFiles::RecentFiles(std::filesystem::path list) : list_(std::move(list)) {
    read();
}

void RecentFiles::read() try {
    std::istringstream text(readText(list_));
    files_.clear();
    for (std::string file; files_.size() < kMostFiles && std::getline(text, file, kEndOfPath);)
        files_.emplace_back(file);
} catch (const Error&) {
}

void RecentFiles::add(const std::filesystem::path& file) try {
    std::error_code noFolder;
    const std::filesystem::path whole = std::filesystem::absolute(file, noFolder);
    if (list_.empty() || noFolder) return;
    read();
    std::erase(files_, whole);
    files_.insert(files_.begin(), whole);
    if (files_.size() > kMostFiles) files_.pop_back();
    std::string text;
    for (const std::filesystem::path& each : files_) text += each.string() + kEndOfPath;
    makeFolder(list_.parent_path());
    writeFileAtomically(list_, text);
} catch (const Error&) {
}

}  // namespace raypool::viewer
