// Describes the open step or lesson as JSON, from which packaging/web/lesson.js makes HTML.
#pragma once

#include "app/session/app_controller.hpp"
#include "io/json/json.hpp"

namespace kerf {

/// The result is null if neither is open. All texts in it are plain, and colours are those of CSS.
[[nodiscard]] Json lesson_json(AppController& app);

/// Presses the button of lesson_buttons() that has this name, if there is one and it is enabled.
void press_lesson_button(AppController& app, std::string_view name);

}  // namespace kerf
