#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "cli/program.hpp"

namespace raypool::test {

// Runs the real program with a fault from layer/ or preload/, each time into an empty folder `out`.
// Besides Program's scenes there is tile.obj, which has a texture.
class Faults : public Program {
protected:
    using Files = std::map<std::string, std::string>;

    Faults();

    // What the command leaves with no fault.
    Files unbroken(const std::string& command);

    // Empty if the program made too few calls to meet it.
    std::optional<Outcome> runWith(const std::string& fault, const std::string& command);

    // Strikes at calls 1, 1 + stride, ... until the last is passed. `fault` is a kind, with "+" if
    // it lasts. With FAULTS_AT_EVERY_CALL set, the stride is 1, and the tests take minutes.
    void sweep(const std::string& fault, int stride, const std::string& command,
               const std::function<void(const Outcome&)>& check);

    // The files in `out`, but for the status file, the stats and a batch's own records.
    Files results() const;

    // Each result is as in `whole`, and after status 0 none is missing.
    void expectNothingWrong(const Outcome& outcome, const Files& whole) const;

    // The same command now succeeds, leaves `whole`, and says these words.
    void expectASecondRunCompletes(const std::string& command, const Files& whole,
                                   const std::string& words = "");
};

// The environment for a fault as in trigger.hpp. A strike makes the file `struck`.
std::string injecting(const std::string& fault);

// The last line is the only error, and matches.
void expectError(const Outcome& outcome, int status, const std::string& pattern);

// Options for the Vulkan device's cheapest kernel.
inline const std::string kClay =
    " --size 8x6 --spp 3 --clay 0.5 --env 1,1,1 --sampling bsdf --tree host ";

}  // namespace raypool::test
