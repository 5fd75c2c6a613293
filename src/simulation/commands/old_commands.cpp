#include "simulation/commands/old_commands.hpp"

#include <list>
#include <utility>

namespace kerf {
namespace {

template <class... Kinds>
bool is_any_of(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

std::optional<Edit> edit_of(const Command& command) {
    const auto edit = []<class Chosen>(const Chosen& /*chosen*/) -> std::optional<Edit> {
        if constexpr (requires { Chosen::kEdit; }) return Chosen::kEdit;
        return std::nullopt;
    };
    return std::visit(edit, command);
}

// The last swipe opened its cut unless it said otherwise, or a later command reached for a body.
void state_last_swipe(std::vector<TimedCommand>& commands, const Json& stored) {
    for (std::size_t k = commands.size(); k-- > 0;) {
        auto* swipe = std::get_if<command::Swipe>(&commands[k].command);
        if (swipe != nullptr && stored[k].value("open", Json()).is_null()) swipe->open = true;
        const std::optional<Edit> edit = edit_of(commands[k].command);
        if (edit == Edit::Cut || edit == Edit::Move) return;
    }
}

// An `undo` without `step` took the bodies back to before the last cut, and left the camera, the track, the
// rail, the pegs, the bowls and the interiors alone. It becomes an `undo` for each step since that cut,
// followed by the commands for what was left alone.
//
// A file does not say whether a cut or a grab hit anything, so the steps are made countable with groups:
//  - The edits after a cut that is undone form one step, which exists even if they all missed.
//  - The edits after an earlier cut join its step, which is then undone in place of a cut that missed.
//  - Spare steps lie before a scene's first cut, so that no undo reaches the scene before it.
class UndoRewriter {
public:
    void add(TimedCommand timed) {
        const auto at = out_.insert(out_.end(), std::move(timed));
        const Command& added = at->command;
        // A lesson puts the camera and the rail back when it closes.
        if (is_in_lesson_ && is_any_of<command::Look, command::SetT>(added)) return;
        if (const auto* look = std::get_if<command::Look>(&added)) look_ = *look;
        if (const auto* teach = std::get_if<command::Teach>(&added))
            is_in_lesson_ = teach->view.topic != Topic::None;
        if (edit_of(added) || is_any_of<command::Aim, command::Draw>(added)) is_in_lesson_ = false;
        if (edit_of(added) == Edit::Cut) {
            cuts_.push_back({at});
        } else if (edit_of(added) && !cuts_.empty()) {
            note_edit(at);
        } else if (is_any_of<command::Chapter, command::Game, command::Leave, command::OpenBoard,
                             command::OpenScene, command::Reset, command::Show>(added)) {
            note_opening(at);
        }
    }

    void undo_last_cut(std::uint32_t tick) {
        if (cuts_.empty()) return;
        for (auto cut = cuts_.rbegin(); cut != cuts_.rend() && !cut->is_grouped; ++cut) {
            cut->start = out_.insert(cut->start, {cut->start->tick, command::Group{true}});
            cut->is_grouped = true;
        }
        begin_step_at(cuts_.front().start);
        const Cut undone = std::move(cuts_.back());
        cuts_.pop_back();
        for (const Position run : undone.runs) begin_step_at(run);
        out_.insert(out_.end(), 1 + undone.runs.size(), {tick, command::Undo{}});
        out_.push_back({tick, command::Group{false}});
        is_in_lesson_ = false;
        if (!cuts_.empty()) cuts_.back().is_run_open = false;
        if (look_) add({tick, *look_});
        for (const Command& lasting : undone.lasting) add({tick, lasting});
    }

    [[nodiscard]] std::list<TimedCommand>& commands() { return out_; }

private:
    using Position = std::list<TimedCommand>::iterator;

    struct Cut {
        Position start;
        std::vector<Position> runs{};  // Each is the first edit after this cut, or after an undo back to it.
        std::vector<Command> lasting{};  // These edits stay when this cut is undone.
        bool is_run_open = false;
        bool is_grouped = false;
    };

    void note_edit(Position edit) {
        Cut& cut = cuts_.back();
        if (!std::exchange(cut.is_run_open, true)) cut.runs.push_back(edit);
        const Command& added = edit->command;
        const bool replaces =
            is_any_of<command::OpenTrack, command::SetRail, command::SetT, command::SetTrack>(added);
        // A drag is a long row of one command, of which only the last counts.
        if (replaces && !cut.lasting.empty() && cut.lasting.back().index() == added.index())
            cut.lasting.pop_back();
        if (replaces || is_any_of<command::Bowl, command::Fill, command::Peg>(added))
            cut.lasting.push_back(added);
    }

    void note_opening(Position opening) {
        cuts_.clear();
        if (!is_any_of<command::Reset>(opening->command)) look_.reset();
        // A chapter makes a cut of its own, and opens a lesson on it.
        const auto* chapter = std::get_if<command::Chapter>(&opening->command);
        is_in_lesson_ = chapter != nullptr && chapter->number > 0;
        if (is_in_lesson_) cuts_.push_back({.start = opening, .is_grouped = true});
    }

    // The rail has no clips, so putting it in its rest pose is an edit that changes nothing.
    void begin_step_at(Position at) {
        out_.insert(at, {{at->tick, command::Group{true}}, {at->tick, command::Play{"rail", ""}}});
    }

    std::list<TimedCommand> out_;
    std::vector<Cut> cuts_;  // These have been made since the scene was opened, and are not undone.
    std::optional<command::Look> look_;
    bool is_in_lesson_ = false;
};

void rewrite_undos(std::vector<TimedCommand>& commands, const Json& stored) {
    // Each undo repeats some edits, so a small file could otherwise fill the memory.
    constexpr std::size_t kMostAdded = 1'000'000;
    UndoRewriter rewriter;
    for (std::size_t k = 0; k < commands.size(); ++k) {
        if (is_any_of<command::Undo>(commands[k].command) && stored[k].value("step", Json()) != true) {
            rewriter.undo_last_cut(commands[k].tick);
        } else {
            rewriter.add(std::move(commands[k]));
        }
        if (rewriter.commands().size() > k + kMostAdded)
            throw Error("commands: there are too many undos to convert");
    }
    commands.assign(std::move_iterator(rewriter.commands().begin()),
                    std::move_iterator(rewriter.commands().end()));
}

}  // namespace

void convert_old_commands(std::vector<TimedCommand>& commands, const Json& stored, const Json& version) {
    if (version >= 3) return;
    for (TimedCommand& timed : commands) {
        if (auto* swipe = std::get_if<command::Swipe>(&timed.command)) swipe->spares_railway = true;
    }
    state_last_swipe(commands, stored);
    rewrite_undos(commands, stored);
}

}  // namespace kerf
