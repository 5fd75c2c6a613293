#include "app/session/hints.hpp"

#include <array>

namespace kerf {
namespace {

struct Hint {
    const char* text;
    const char* touch_text;
    bool (*is_followed_by)(const Command&);
};

template <class... Kinds>
bool is_one_of(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

constexpr std::array<Hint, 5> kHints{
    {{"Drag across a fruit to slice it.", "Swipe across a fruit to slice it.",
      is_one_of<command::Swipe, command::Carve, command::Dice, command::Smash, command::Scoop>},
     {"Turn the wheel to look closer. Drag with the right button to look round.",
      "Spread two fingers to look closer, and move both to look round.", is_one_of<command::Look>},
     {"Drag the slider t at the top, and the rail runs along its track.",
      "Drag the slider t at the top, and the rail runs along its track.",
      is_one_of<command::SetT, command::SetRail>},
     {"Press T to play a round, with fruit thrown in the air.",
      "Tap Play for a round, with fruit thrown in the air.", is_one_of<command::Game>},
     {"Slice something and press E, to see how the cut was made.",
      "Slice something and tap Learn, to see how the cut was made.",
      is_one_of<command::Teach, command::Chapter>}}};

const Hint* due_hint(const AppController& app) {
    const auto done = static_cast<std::size_t>(app.settings().hints_done);
    return done < kHints.size() ? &kHints[done] : nullptr;
}

}  // namespace

const char* next_hint(const AppController& app) {
    const Hint* hint = due_hint(app);
    if (hint == nullptr) return nullptr;
    return app.ui_state().uses_touch ? hint->touch_text : hint->text;
}

void dismiss_hint(AppController& app) {
    Settings settings = app.settings();
    ++settings.hints_done;
    app.change_settings(settings);
}

void follow_hints(AppController& app) {
    const std::vector<TimedCommand>& commands = app.session().recording().commands;
    for (std::size_t& seen = app.ui_state().commands_seen_by_hints; seen < commands.size(); ++seen) {
        const Hint* hint = due_hint(app);
        if (hint != nullptr && app.scene().cuts + app.settings().hints_done > 0 &&
            hint->is_followed_by(commands[seen].command))
            dismiss_hint(app);
    }
}

}  // namespace kerf
