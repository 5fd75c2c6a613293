// The steps that can be undone and redone. Each holds the whole board, so every kind of edit is undone alike.
#pragma once

#include <deque>
#include <optional>
#include "app/session/board_snapshot.hpp"
#include "simulation/commands/edit.hpp"

namespace kerf {

struct HistoryStep {
    BoardSnapshot snapshot;  ///< Going over the step, in either direction, leads to this board.
    Edit edit = Edit::Cut;
    bool restores_camera = false;
};

class History {
public:
    /// The oldest steps are forgotten once all together hold more than this.
    static constexpr std::size_t kMaxBytes = std::size_t{250} << 20U;

    /// Adds the step that led from `before` to `after`, and forgets what could have been redone.
    void add(const Board& before, Edit edit, const Board& after);
    /// Has undo and redo of the latest step move the camera too.
    void include_camera() { past_.back().restores_camera = true; }
    /// Puts the steps of another history in front of these.
    void follow(History earlier);

    [[nodiscard]] std::optional<Edit> next_undo() const { return last_edit(past_); }
    [[nodiscard]] std::optional<Edit> next_redo() const { return last_edit(future_); }
    [[nodiscard]] bool undo_leads_to(const std::shared_ptr<Document>& document) const {
        return !past_.empty() && past_.back().snapshot.document() == document;
    }
    [[nodiscard]] bool empty() const { return past_.empty() && future_.empty(); }
    [[nodiscard]] std::size_t undo_count() const { return past_.size(); }
    [[nodiscard]] std::size_t bytes() const;

    /// Each of these takes the present board, and returns the one to go to. There must be such a step.
    [[nodiscard]] Board undo(const Board& now) { return go_over(past_, future_, now); }
    [[nodiscard]] Board redo(const Board& now) { return go_over(future_, past_, now); }

private:
    using Steps = std::deque<HistoryStep>;

    [[nodiscard]] static std::optional<Edit> last_edit(const Steps& steps) {
        return steps.empty() ? std::nullopt : std::optional(steps.back().edit);
    }
    [[nodiscard]] Board go_over(Steps& from, Steps& to, const Board& now);
    void keep_within_limit();

    Steps past_;
    Steps future_;
    LatestBodies latest_;
    std::size_t swept_size_ = 0;  // This is the size of that table when it last held only live entries.
};

}  // namespace kerf
