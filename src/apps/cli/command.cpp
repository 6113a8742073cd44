#include "apps/cli/command.hpp"

#include "apps/cli/terminal.hpp"

namespace raypool::cli {

Option optionOf(const Setting& setting, Job& job) {
    std::string help = setting.help;
    if (!setting.defaultText.empty()) help += " (default: " + setting.defaultText + ")";
    if (setting.repeats && !setting.isArgument) help += "; may repeat";
    return {.name = setting.name,
            .valueName = setting.valueName,
            .help = withFlags(help),
            .set = [&setting, &job](const std::string& text) { applySetting(job, setting, text); },
            .letter = setting.letter,
            .positional = setting.isArgument,
            .repeats = setting.repeats,
            .namesFile = static_cast<bool>(setting.namesFile),
            .words = setting.words};
}

Command jobCommand(JobKind kind, std::string name, std::string summary, std::string examples,
                   std::function<int(const Job&)> run) {
    const auto job = std::make_shared<Job>();
    std::vector<OptionGroup> groups;
    for (const Setting* setting : settingsFor(kind)) {
        if (setting->isHidden) continue;
        if (groups.empty() || groups.back().title != setting->group)
            groups.push_back({setting->group});
        Option& option = groups.back().options.emplace_back(optionOf(*setting, *job));
        option.required = setting->isRequired && kind != JobKind::View;
    }
    return {std::move(name),
            std::move(summary),
            std::move(examples),
            std::move(groups),
            [job, run = std::move(run)] { return run(*job); },
            job,
            kind};
}

}  // namespace raypool::cli
