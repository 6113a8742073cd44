#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Commands describe themselves as plain data. So a value takes one route whether it was typed or
// read from a config file, and only one source file compiles the parser's headers.
namespace raypool::cli {

enum ExitStatus : int {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,  // or bad usage, or an output that cannot be written
    DeviceFailed = 3,
    StoppedBySignal = 128,  // plus its number
};

// Reads an option's text into its variable. Throws Error with what it expected instead.
using Setter = std::function<void(const std::string& text)>;

struct Option {
    std::string name;       // without dashes; also its key in a config file
    std::string valueName;  // empty for a flag, whose text is "true" or "false"
    std::string help;
    Setter set;
    char letter = 0;
    bool positional = false;
    bool required = false;
    // Whether a text names a file, which a config file then gives relative to itself.
    std::function<bool(const std::string& text)> namesFile;
    // Options of different non-empty ways exclude each other, as an eye does an orbit.
    std::string way;
    bool repeats = false;  // the setter gets each value that was given, not just the last
    // For a shell to offer. An option whose setter is a Choice needs none.
    std::span<const std::string_view> words;
    bool typedOnly = false;   // a config file may have come with a download, and cannot set this
    bool configOnly = false;  // a key of such files, which the help does not list
    bool* isFromConfig = nullptr;  // if not null, told whether the value came from one
};

struct OptionGroup {
    std::string title;
    std::vector<Option> options;
};

struct Command {
    std::string name;
    std::string summary;
    std::string examples;
    std::vector<OptionGroup> groups;
    std::function<int()> run;  // owns the variables that the setters fill; gives the exit status
};

// An option of this name makes its command read the others from a file too.
constexpr const char* kConfigOption = "config";

// The key that gives a saved view's format. Release 0.1 wrote format 1, with no such key.
constexpr const char* kViewVersionOption = "view-version";
constexpr int kViewVersion = 2;
constexpr std::string_view kViewHeading =
    "# For 'raypool render --config' or 'raypool view --config'.";

Command renderCommand();
Command viewerCommand();
Command batchCommand();
Command mergeCommand();
Command infoCommand();
Command devicesCommand();
Command compareCommand();
Command benchCommand();
// It keeps the reference, so that the list may come to hold this command too.
Command completionCommand(const std::vector<Command>& commands);

}  // namespace raypool::cli
