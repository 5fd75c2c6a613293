// The buttons of a step of the course or of a lesson. The window and the page each draw them in their own
// way.
#pragma once

#include "app/session/app_controller.hpp"

namespace kerf {

struct LessonButton {
    std::string name;  ///< This stays the same while the label changes.
    std::string label;
    std::function<void()> press;
    std::string help{};
    bool is_lit = false;
    bool is_enabled = true;
};

struct LessonButtons {
    std::vector<LessonButton> offers;      ///< These stand below the text.
    std::vector<LessonButton> steps;       ///< A lesson that the user has opened has one for each step.
    std::vector<LessonButton> navigation;  ///< These are always in reach.
};

/// A step of the course or a lesson must be open.
[[nodiscard]] LessonButtons lesson_buttons(AppController& app);

}  // namespace kerf
