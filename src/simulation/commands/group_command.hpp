// Opens or closes a group of edits that are undone together, such as those of one drag.
#pragma once

#include <string_view>
#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct Group {
    static constexpr std::string_view kName = "group";
    bool open = false;

    void apply(SessionControl& session) const { session.set_grouping(open); }
};

void fields(auto& each, Group& command) {
    each.optional("open", command.open);
}

}  // namespace kerf::command
