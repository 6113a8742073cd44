#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>
#include <sstream>

#include "apps/cli/command.hpp"
#include "apps/cli/failures.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/terminal.hpp"
#include "platform/console.hpp"
#include "raypool/error.hpp"

namespace raypool::cli {
namespace {

constexpr const char* kOverview = R"(Examples:
  raypool render model.glb -o model.png
  raypool info model.glb
  raypool render --help

Exit status: 0 done; 1 a comparison, a check or a scene of a batch failed; 2 bad usage or input, or
an output that cannot be written; 3 device failure or no memory; 128 + the signal after a clean stop.)";

// How an option is written on the command line: "--spp" or "SCENE".
std::string spelling(const Option& option) {
    return option.positional ? option.valueName : "--" + option.name;
}

// CLI11 adds the dots of SCENE... itself.
std::string parserName(const Option& option) {
    const std::string name = spelling(option);
    return name.substr(0, name.find('.'));
}

// CLI11 only splits the arguments and prints the help. The options' own setters read the values.
void declareCommand(CLI::App& app, const Command& command) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    parser->group("Commands")->footer("Examples:\n" + command.examples);
    for (const OptionGroup& group : command.groups) {
        for (const Option& option : group.options) {
            std::string names = parserName(option);
            if (option.letter != 0) names += {',', '-', option.letter};
            CLI::Option* declared =
                option.valueName.empty() ? parser->add_flag(names) : parser->add_option(names);
            declared->description(option.help)->group(group.title)->take_last();
            if (option.repeats) declared->take_all();
            if (option.repeats && option.positional) declared->expected(0, -1)->allow_extra_args();
            if (!option.positional) declared->type_name(option.valueName);
        }
    }
}

void applyValue(const Option& option, const std::string& text) try {
    if (text.empty()) throw Error(ErrorCode::InvalidArgument, "the value is empty");
    option.set(text);
} catch (const Error& cause) {
    if (std::string_view(cause.what()).starts_with("‹")) throw;  // the table has named it
    throw Error(cause.code(), fmt::format("{}: {}", spelling(option), cause.what()));
}

// What was typed comes first, and so wins over a config file.
int runCommand(const CLI::App& parser, const Command& command) {
    std::vector<const Option*> untyped;
    for (const OptionGroup& group : command.groups) {
        for (const Option& option : group.options) {
            const auto& texts = parser.get_option(parserName(option))->results();
            if (texts.empty()) untyped.push_back(&option);
            const size_t first = option.repeats || texts.empty() ? 0 : texts.size() - 1;
            for (size_t i = first; i < texts.size(); ++i) applyValue(option, texts[i]);
        }
    }
    if (command.job) applyConfig(*command.job, command.kind);
    try {
        if (command.job) checkJob(*command.job);
    } catch (const Error& cause) {
        throw Error(cause.code(), withFlags(cause.what(), command.job.get()));
    }
    for (const Option* option : untyped) {
        if (!option->required || (command.job && command.job->isGiven(option->name))) continue;
        throw Error(ErrorCode::InvalidArgument,
                    fmt::format("{} is required; see 'raypool {} --help'", spelling(*option),
                                command.name));
    }
    return command.run();
}

int runProgram(int argc, char** argv) {
    std::vector commands{renderCommand(), viewerCommand(),  batchCommand(),   mergeCommand(),
                         infoCommand(),   devicesCommand(), compareCommand(), benchCommand()};
    commands.push_back(completionCommand(commands));
    CLI::App app("Path-traces glTF, OBJ, PLY, STL and OFF scenes on any Vulkan device.", "raypool");
    app.set_version_flag("--version", "raypool " RAYPOOL_VERSION, "Print the version and exit");
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.require_subcommand(0, 1)->footer(kOverview);
    for (const Command& command : commands) declareCommand(app, command);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        printResult(text.str());
        return Done;
    } catch (const CLI::ParseError& cause) {
        throw Error(ErrorCode::InvalidArgument, std::string(cause.what()) + "; see --help");
    }
    for (const Command& command : commands) {
        const CLI::App& parser = *app.get_subcommand(command.name);
        if (parser.parsed()) return runCommand(parser, command);
    }
    std::cerr << app.help();
    return BadInput;
}

}  // namespace
}  // namespace raypool::cli

int main(int argc, char** argv) try {
    raypool::platform::holdStandardStreams();
    raypool::cli::reportUncaughtFailures();
    raypool::cli::handleSignals();
    return raypool::cli::runProgram(argc, argv);
} catch (const std::exception&) {
    return raypool::cli::reportFailure();
}
