// Sets what the learner has done in the open step of the course.
#pragma once

#include "simulation/commands/session_control.hpp"

namespace kerf::command {

struct Figure {
    static constexpr std::string_view kName = "figure";

    StepState state;

    void apply(SessionControl& session) const { session.set_step_state(state); }
};

void fields(auto& each, Figure& command) {
    each.optional("points", command.state.points);
    each.optional("clicks", command.state.clicks);
    each.optional("slider", command.state.slider);
    each.optional("view", command.state.view);
    each.optional("answer", command.state.answer);
}

}  // namespace kerf::command
