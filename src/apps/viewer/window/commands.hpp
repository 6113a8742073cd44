#pragma once

#include <span>
#include <string_view>

#include "apps/viewer/window/workspace.hpp"

namespace raypool::viewer {

// Something that a key or a menu does. The menus and the help are made from the list of them.
struct Command {
    std::string_view menu;  // empty if it has only a key
    const char* label;
    const char* chord;  // as a KeyPress's; may be empty
    bool (*isEnabled)(const Workspace&);
    void (*run)(Workspace&);
};

std::span<const Command> allCommands();

bool isCommand(std::string_view chord);

// Runs that key's command, if there is one and it is enabled.
void pressKey(Workspace& workspace, std::string_view chord);

void toggleOrthographic(Session& session);

}  // namespace raypool::viewer
