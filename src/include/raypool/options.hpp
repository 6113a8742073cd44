#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/export.hpp"
#include "raypool/job.hpp"

// The table of settings. A program's flags, keywords and help all come from its rows.
namespace raypool {

enum class JobKind { Render, View, Batch, Merge, Info };

// Numbers have commas between them, and an Interval a colon. Mixed is numbers, a word or a file.
enum class SettingType { Flag, Whole, Number, Numbers, Size, Interval, Choice, Text, Path, Mixed };

// What a setting changes. Stored work describes those that shaped it, and is never mixed with work
// of other values. A checkpoint or a part keeps the first kind and its camera; a batch keeps all.
enum class Shapes { Samples, Camera, Files, Nothing };

struct Setting {
    std::string name;       // as in "first-sample"
    std::string valueName;  // as in "N"; empty for a flag, whose text is "true" or "false"
    std::string help;
    std::string group;        // its heading in the help
    std::string defaultText;  // a value, or in words how one is chosen; empty if there is none
    SettingType type = SettingType::Text;
    std::vector<Interval> ranges;         // one for each of its numbers
    std::vector<std::string_view> words;  // its choices, or the words that it knows
    Shapes shapes = Shapes::Nothing;
    std::vector<JobKind> kinds;  // the commands that take it
    std::string way;             // settings of different ways exclude each other
    char letter = 0;             // its short name on a command line
    bool repeats = false;        // each value is added to the earlier ones
    bool isArgument = false;     // a command line gives it with no name
    bool isRequired = false;     // by a command line, unless it opens a window
    bool isHidden = false;       // only config files have it
    bool isTypedOnly = false;    // a config file may have come with a download, and cannot set it
    bool isSaved = true;         // in a saved view

    // The row's own code, which the functions of Job and those below call.
    std::function<void(Job&, const std::string&)> read;
    std::function<std::vector<std::string>(const Job&)> write;
    std::function<void(const Job&)> check;              // may be empty
    std::function<bool(const std::string&)> namesFile;  // may be empty
    std::function<std::string(const Job&)> stored;      // its text in stored work, if any
    std::string storedName;
    bool isAlwaysStored = false;  // else it is left out at its default, so that older work matches
};

// In the order of the help. A name has several rows if commands read it differently.
RAYPOOL_API std::span<const Setting> allSettings();
RAYPOOL_API std::vector<const Setting*> settingsFor(JobKind kind);

// That command's row, or else any of that name. `_` may stand for `-`. Throws InvalidArgument.
RAYPOOL_API const Setting& findSetting(std::string_view name, JobKind kind = JobKind::Render);

// Job::set for one row. `place` is where a file gives it; errors then begin with that.
RAYPOOL_API void applySetting(Job& job, const Setting& setting, const std::string& text,
                              const std::string& place = "");

// Reads the TOML file `job.config`, if there is one. What the job was given already wins.
RAYPOOL_API void applyConfig(Job& job, JobKind kind = JobKind::Render);

// Writes a config file that renders the job's picture to a PNG of the same name. Its light and
// exposure are no longer open to choice. Throws CannotWrite rather than replace a file.
RAYPOOL_API void writeSavedView(const std::filesystem::path& path, const Job& job);

// A message with each ‹name› or ‹name=value› of a setting replaced by what `spell` makes of it.
using Spelling = std::function<std::string(std::string_view name, std::string_view value)>;
RAYPOOL_API std::string spellSettings(std::string_view message, const Spelling& spell);

// For a program's options of its own. Each throws InvalidArgument with what it expected.
struct NumberField {
    std::string_view name;
    Interval range;
};
RAYPOOL_API double parseNumber(const std::string& text, Interval range);
RAYPOOL_API uint32_t parseWhole(const std::string& text, Interval range);
RAYPOOL_API std::vector<double> parseFields(const std::string& text,
                                            const std::vector<NumberField>& fields);
RAYPOOL_API size_t parseChoice(const std::string& text, std::span<const std::string_view> names);
RAYPOOL_API bool parseFlag(const std::string& text);

}  // namespace raypool
