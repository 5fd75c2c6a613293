// A link to a step of the course: what follows the '#' of the page's address, such as
// chapter=3&step=7&plane=0,1,0,0.1
#pragma once

#include "app/session/app_controller.hpp"

namespace kerf {

/// A link is only these numbers, so it can name no file and no command.
struct CourseLink {
    int chapter = 1;
    std::optional<StepNumber> step{};  ///< Without one, the chapter opens at its start.
    std::optional<Plane> plane{};
};

/// Throws Error, naming the part at fault.
[[nodiscard]] CourseLink read_link(std::string_view fragment);
/// The course must be open. The link has a plane only if the learner has moved it.
[[nodiscard]] std::string link_to_open_step(const Session& session);
/// If the link is bad, a message says why, and nothing changes.
void open_link(AppController& app, std::string_view fragment);

}  // namespace kerf
