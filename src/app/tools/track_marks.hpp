// What is drawn on and round the track: its curve, its folds and, for the Track tool, the aids to editing.
#pragma once

#include "app/session/ui_state.hpp"
#include "app/tools/track_editor.hpp"
#include "lesson/page.hpp"

namespace kerf {

void add_track_marks(const Scene& scene, const UiState& ui_state, const TrackEditor& editor, Page& page);

}  // namespace kerf
