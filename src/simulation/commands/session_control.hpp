// What a command can change besides the scene. The app's Session implements it.
#pragma once

#include <string>

#include "simulation/commands/lesson_view.hpp"
#include "simulation/game/game_status.hpp"

namespace kerf {

/// Each function throws Error if it cannot be done, and then changes nothing.
class SessionControl {
public:
    virtual ~SessionControl() = default;

    virtual void open_scene(const std::string& name) = 0;
    virtual void show_model(const std::string& model) = 0;
    virtual void open_chapter(int number, StepNumber step) = 0;
    virtual void set_step_state(const StepState& state) = 0;
    virtual void open_board(const std::string& name) = 0;
    virtual void open_game(const GameSetup& setup) = 0;
    virtual void start_practice() = 0;
    virtual void leave_visit() = 0;
    virtual void undo() = 0;
    virtual void redo() = 0;
    virtual void set_grouping(bool open) = 0;
    virtual void reset() = 0;
    virtual void set_lesson(const LessonView& view) = 0;
    virtual void set_time(bool paused, bool slow) = 0;
    virtual void set_wireframe(bool on) = 0;
};

}  // namespace kerf
