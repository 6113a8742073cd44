#include "apps/viewer/window/file_dialog.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "apps/viewer/file_kinds.hpp"
#include "apps/viewer/futures.hpp"
#include "apps/viewer/window/widgets.hpp"

namespace raypool::viewer {

namespace fs = std::filesystem;

FileDialog::FileDialog(Request request) : request_(std::move(request)) {
    enter(request_.suggestion.parent_path());
    name_ = request_.suggestion.filename();
}

std::vector<FileDialog::Entry> FileDialog::list(const fs::path& folder,
                                                const std::vector<std::string>& extensions) {
    std::vector<Entry> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        std::error_code broken;
        const bool isFile = !entry.is_directory(broken);
        const bool suits = !isFile || std::ranges::count(extensions, extensionOf(name)) > 0;
        if (suits && !name.starts_with('.')) entries.push_back({isFile, inLowerCase(name), name});
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code unreadable;  // the listing will say why
    folder_ = fs::weakly_canonical(fs::absolute(folder / ".", unreadable), unreadable);
    if (unreadable) folder_ = folder;
    remark_.clear();
    entries_.clear();
    listing_ = std::async(std::launch::async, list, folder_, request_.extensions);
    wantsFocus_ = true;
}

void FileDialog::accept() {
    wantsFocus_ = true;
    if (name_.empty()) return;
    fs::path path = folder_ / name_;
    std::error_code missing;
    if (fs::is_directory(path, missing)) {
        name_ = request_.suggestion.filename();
        return enter(path);
    }
    if (request_.saves && extensionOf(path) != request_.extensions.front())
        path += request_.extensions.front();
    const bool exists = fs::exists(path, missing);
    if (!request_.saves && !exists) {
        remark_ = "There is no such file.";
    } else if (request_.saves && exists && std::exchange(toReplace_, path) != path) {
        remark_ = "That file exists. " + request_.verb + " again to replace it.";
    } else {
        isDone_ = true;
        request_.use(path);
    }
}

void FileDialog::layOutEntries() {
    try {
        if (isReady(listing_)) entries_ = listing_.get();
    } catch (const fs::filesystem_error& error) {
        remark_ = "Cannot list this folder: " + error.code().message();
    }
    const auto labelOf = [&](size_t i) {
        return entries_[i].name + (entries_[i].isFile ? "" : "/");
    };
    const auto isNamed = [&](size_t i) { return entries_[i].name == name_; };
    const float below = 2 * ImGui::GetFrameHeightWithSpacing();
    const auto clicked = pickFromList("files", entries_.size(), labelOf, isNamed, -below);
    if (!clicked) return;
    const Entry entry = entries_[*clicked];
    if (!entry.isFile) return enter(folder_ / entry.name);
    if (std::exchange(name_, entry.name) == entry.name) accept();  // a second click
}

void FileDialog::layOut() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowSize({std::min(44 * em, screen.x), std::min(32 * em, screen.y)});
    if (beginPinned("file", {0.5f, 0.5f}, ImGuiWindowFlags_NoResize)) {
        showText(request_.title);
        if (ImGui::Button("Up")) enter(folder_ / "..");
        ImGui::SameLine();
        showText(folder_.string());
        layOutEntries();
        if (std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-1);
        if (ImGui::InputTextWithHint(
                "##name", "A name or a path", &name_,
                ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
            accept();
        }
        if (ImGui::Button(request_.verb.c_str())) accept();
        ImGui::SameLine();
        isDone_ |= ImGui::Button("Cancel");
        ImGui::SameLine();
        showText(remark_);
    }
    ImGui::End();
}

}  // namespace raypool::viewer
