#include "app/session/hints.hpp"

#include <array>

namespace kerf {
namespace {

struct Hint {
    const char* text;
    const char* touch_text;
    bool (*is_followed_by)(const Command&);
    bool needs_rail = false;
};

template <class... Kinds>
bool is_one_of(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

constexpr std::array<Hint, 5> kHints{
    {{"Drag across a fruit to slice it.", "Swipe across a fruit to slice it.",
      is_one_of<command::Swipe, command::Carve, command::Dice, command::Smash, command::Scoop, command::Peel,
                command::Bite>},
     {"Turn the wheel to look closer. Drag with the right button to look round.",
      "Spread two fingers to look closer, and move both to look round.", is_one_of<command::Look>},
     {"Drag the slider t at the top, and the rail runs along its track.",
      "Drag the slider t at the top, and the rail runs along its track.",
      is_one_of<command::SetT, command::SetRail>, true},
     {"Press T to play a round, with fruit thrown in the air.",
      "Tap Play for a round, with fruit thrown in the air.", is_one_of<command::Game>},
     {"Slice something and press E, to see how the cut was made.",
      "Slice something and tap Learn, to see how the cut was made.",
      is_one_of<command::Teach, command::Chapter>}}};

// The hint about the rail is passed over unless some of the rail is in the picture.
bool is_rail_in_sight(const Scene& scene) {
    if (!scene.rail.present()) return false;
    return std::ranges::any_of(scene.rail.bent_tube().vertices, [&](const Vertex& vertex) {
        const std::optional<ViewPoint> seen = scene.camera.project(vertex.position);
        return seen && max_component(glm::abs(*seen / ViewPoint(1.5, 1.0))) < 1.0;
    });
}

const Hint* due_hint(const Controls& app) {
    auto done = static_cast<std::size_t>(app.settings().hints_done);
    if (done < kHints.size() && kHints[done].needs_rail && !is_rail_in_sight(app.scene())) ++done;
    return done < kHints.size() ? &kHints[done] : nullptr;
}

}  // namespace

const char* next_hint(const Controls& app) {
    const Hint* hint = due_hint(app);
    if (hint == nullptr) return nullptr;
    if (hint == kHints.data() && app.scene().rail.settings().gate != Gate::None && app.scene().cuts == 0)
        return "Drag the slider t at the top, and the train takes its fruit through the gate.";
    return app.ui_state().uses_touch ? hint->touch_text : hint->text;
}

void dismiss_hint(Controls& app) {
    const Hint* hint = due_hint(app);
    if (hint == nullptr) return;
    Settings settings = app.settings();
    settings.hints_done = static_cast<int>(hint - kHints.data()) + 1;
    app.ui_state().cuts_under_hint = 0;
    app.change_settings(settings);
}

void follow_hints(Controls& app) {
    constexpr int kMostCutsUnderHint = 8;
    const std::vector<TimedCommand>& commands = app.session().recording().commands;
    for (std::size_t& seen = app.ui_state().commands_seen_by_hints; seen < commands.size(); ++seen) {
        const Hint* hint = due_hint(app);
        if (hint == nullptr || app.scene().cuts + app.settings().hints_done == 0) continue;
        const Command& command = commands[seen].command;
        if (std::holds_alternative<command::Swipe>(command) && !app.session().is_visiting())
            ++app.ui_state().cuts_under_hint;
        if (hint->is_followed_by(command) || app.ui_state().cuts_under_hint > kMostCutsUnderHint)
            dismiss_hint(app);
    }
}

}  // namespace kerf
