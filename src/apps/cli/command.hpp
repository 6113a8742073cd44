#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/options.hpp"

// Commands describe themselves as plain data, so that only one source file compiles the parser's
// headers, and completion scripts come from the same description.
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
    std::string name;       // without dashes
    std::string valueName;  // empty for a flag, whose text is "true" or "false"
    std::string help;
    Setter set;
    char letter = 0;
    bool positional = false;
    bool required = false;
    bool repeats = false;  // the setter gets each value that was given, not just the last

    // For a shell to offer.
    bool namesFile = false;
    std::span<const std::string_view> words;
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

    // If its options are the table's: what they fill, and what a config file may then add to.
    std::shared_ptr<Job> job;
    JobKind kind = JobKind::Render;
};

// A row of the table of settings, as an option that fills `job`.
Option optionOf(const Setting& setting, Job& job);

// A command whose options are that kind's rows.
Command jobCommand(JobKind kind, std::string name, std::string summary, std::string examples,
                   std::function<int(const Job&)> run);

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
