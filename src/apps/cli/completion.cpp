// Writes a shell's completion script from the same data that the arguments are parsed by.
#include <fmt/format.h>

#include <array>
#include <memory>

#include "apps/cli/command.hpp"
#include "apps/cli/terminal.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kCompletionExamples = R"(  source <(raypool completion bash)
  raypool completion zsh > ~/.zfunc/_raypool
  raypool completion fish > ~/.config/fish/completions/raypool.fish)";

// What may follow an option, or stand as a command's argument.
struct Completion {
    std::string name;  // empty for an argument
    char letter = 0;
    std::string help;
    bool takesValue = false;
    bool takesFile = false;
    std::string words;  // with spaces between
};

Completion completionOf(const Option& option) {
    return {.name = option.positional ? "" : option.name,
            .letter = option.letter,
            .help = option.help,
            .takesValue = !option.valueName.empty(),
            .takesFile = option.namesFile,
            .words = fmt::to_string(fmt::join(option.words, " "))};
}

struct CommandCompletions {
    Completion argument;
    std::vector<Completion> options{{.name = "help", .letter = 'h', .help = "Print the help"}};
};

CommandCompletions completionsOf(const Command& command) {
    CommandCompletions all;
    for (const OptionGroup& group : command.groups) {
        for (const Option& option : group.options) {
            (option.positional ? all.argument : all.options.emplace_back()) = completionOf(option);
        }
    }
    return all;
}

// In single quotes, as all three shells read them.
std::string shellQuoted(std::string_view text) {
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
    return quoted + "'";
}

// Bash breaks words at "=", so the option of `--name=value` is two words back.
constexpr const char* kBashScript = R"(# Completion for raypool, from `raypool completion bash`.
_raypool() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}}
    local command=${{COMP_WORDS[1]}} options='' words='' files=false
    [[ $word != = ]] || word=
    [[ $before != = ]] || before=${{COMP_WORDS[COMP_CWORD - 2]}}
    ((COMP_CWORD > 1)) || command=
    case $command in
{}        '') options='--help --version' words='{}' ;;
    esac
    [[ $word != -* ]] || words=$options
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if $files; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$word")
    fi
}}
complete -F _raypool raypool
)";

std::string bashScript(const std::vector<Command>& commands) {
    const auto offer = [](const Completion& what) {
        return fmt::format("words='{}' files={}", what.words, what.takesFile);
    };
    std::string cases;
    std::vector<std::string> names;
    for (const Command& command : commands) {
        const auto [argument, options] = completionsOf(command);
        std::vector<std::string> spellings;
        cases += fmt::format("        {})\n            case $before in\n", command.name);
        for (const Completion& option : options) {
            spellings.push_back("--" + option.name);
            if (!option.takesValue) continue;
            const std::string letter = option.letter ? fmt::format(" | -{}", option.letter) : "";
            cases +=
                fmt::format("                --{}{}) {} ;;\n", option.name, letter, offer(option));
        }
        cases += fmt::format("                *) {} options='{}' ;;\n            esac ;;\n",
                             offer(argument), fmt::join(spellings, " "));
        names.push_back(command.name);
    }
    return fmt::format(kBashScript, cases, fmt::join(names, " "));
}

constexpr const char* kZshScript = R"(#compdef raypool
# Completion for raypool, from `raypool completion zsh`.
if ((CURRENT == 2)); then
    local -a subcommands=(
{}    )
    _describe command subcommands || compadd -- --help --version
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)";

// The part of a specification of _arguments that follows an option's help.
std::string zshValue(const Completion& what) {
    if (!what.takesValue) return "";
    if (what.words.empty()) return what.takesFile ? ":file:_files" : ":value: ";
    if (!what.takesFile) return fmt::format(":value:({})", what.words);
    return fmt::format(":value:{{compadd {}; _files}}", what.words);
}

std::string zshScript(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        const auto [argument, options] = completionsOf(command);
        names += fmt::format("        {}\n", shellQuoted(command.name + ":" + command.summary));
        cases += fmt::format("    {}) _arguments", command.name);
        const auto add = [&](const std::string& spec) {
            cases += " \\\n        " + shellQuoted(spec);
        };
        for (Completion option : options) {
            std::erase(option.help, ']');
            const std::string rest = fmt::format("[{}]{}", option.help, zshValue(option));
            add(fmt::format("*--{}{}{}", option.name, option.takesValue ? "=" : "", rest));
            if (option.letter) add(fmt::format("*-{}{}", option.letter, rest));
        }
        if (argument.takesValue) add("*" + zshValue(argument));
        cases += " ;;\n";
    }
    return fmt::format(kZshScript, names, cases);
}

std::string fishLine(const std::string& command, const Completion& what) {
    std::string line =
        fmt::format("complete -c raypool -n '__fish_seen_subcommand_from {}'", command);
    if (!what.name.empty()) line += fmt::format(" -l {} -d {}", what.name, shellQuoted(what.help));
    if (what.letter) line += fmt::format(" -s {}", what.letter);
    if (what.takesValue && !what.name.empty()) line += " -r";
    if (what.takesValue) line += what.takesFile ? " -F" : " -f";
    if (!what.words.empty()) line += fmt::format(" -a '{}'", what.words);
    return line + '\n';
}

std::string fishScript(const std::vector<Command>& commands) {
    const std::string first = "complete -c raypool -n __fish_use_subcommand";
    std::string script = "# Completion for raypool, from `raypool completion fish`.\n";
    script += fmt::format("complete -c raypool -f\n{0} -l help\n{0} -l version\n", first);
    for (const Command& command : commands) {
        const auto [argument, options] = completionsOf(command);
        script +=
            fmt::format("{} -a {} -d {}\n", first, command.name, shellQuoted(command.summary));
        if (argument.takesValue) script += fishLine(command.name, argument);
        for (const Completion& option : options) script += fishLine(command.name, option);
    }
    return script;
}

constexpr std::array<std::string_view, 3> kShellNames{"bash", "zsh", "fish"};
constexpr std::array kShellScripts{bashScript, zshScript, fishScript};

}  // namespace

Command completionCommand(const std::vector<Command>& commands) {
    const auto shell = std::make_shared<size_t>();
    return {.name = "completion",
            .summary = "Print a script that completes commands and options in a shell",
            .examples = kCompletionExamples,
            .groups = {{"Options",
                        {{.name = "shell",
                          .valueName = "SHELL",
                          .help = "bash, zsh or fish",
                          .set =
                              [shell](const std::string& text) {
                                  *shell = parseChoice(text, kShellNames);
                              },
                          .positional = true,
                          .required = true,
                          .words = kShellNames}}}},
            .run = [shell, &commands] {
                printResult(kShellScripts.at(*shell)(commands));
                return Done;
            }};
}

}  // namespace raypool::cli
