#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <string>
#include <vector>

namespace raypool::viewer {

// Asks for a file, within the window.
class FileDialog {
public:
    struct Request {
        std::string title;
        std::string verb;                     // on its button
        std::vector<std::string> extensions;  // of the files that it lists, in lower case
        std::filesystem::path suggestion;     // a folder with its last slash, or a file
        bool saves = false;  // the name then gets the first extension, and need not exist
        std::function<void(const std::filesystem::path&)> use;
    };

    explicit FileDialog(Request request);

    // Declares one frame's widgets.
    void layOut();

    bool isDone() const { return isDone_; }
    bool isListing() const { return listing_.valid(); }

private:
    struct Entry {
        bool isFile;  // first, so that folders sort before files
        std::string sortKey;
        std::string name;
        auto operator<=>(const Entry&) const = default;
    };
    static std::vector<Entry> list(const std::filesystem::path& folder,
                                   const std::vector<std::string>& extensions);

    // Goes into the named folder, or uses the named file.
    void accept();
    void enter(const std::filesystem::path& folder);
    void layOutEntries();

    Request request_;
    std::filesystem::path folder_;
    std::string name_;
    std::string remark_;
    std::filesystem::path toReplace_;  // of which the user has been warned
    std::vector<Entry> entries_;
    std::future<std::vector<Entry>> listing_;  // a network drive may take its time
    bool wantsFocus_ = true;
    bool isDone_ = false;
};

}  // namespace raypool::viewer
