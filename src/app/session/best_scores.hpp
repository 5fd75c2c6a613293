// Follows the rounds that the user plays, and keeps the best score of each mode in a file.
#pragma once

#include <array>
#include <future>
#include <optional>
#include "simulation/game/game.hpp"
#include "support/files.hpp"

namespace kerf {

using ScoresByMode = std::array<int, names_of(GameMode{}).size()>;

class BestScores {
public:
    /// Reads from the user's config folder. A damaged file throws FileError, and is then never replaced.
    void load(const fs::path& folder);
    [[nodiscard]] int of(GameMode mode) const { return best_[static_cast<std::size_t>(mode)]; }
    /// Tells whether the present round has beaten the score that was best when it began.
    [[nodiscard]] bool is_beaten() const { return round_ && round_->points > round_->best_before; }

    /// Only a round that is announced here counts, so a replay sets no record.
    void start_round(const GameSetup& setup);
    /// Call this once a frame, with null outside a round. A record is stored as soon as it is set, since an
    /// endless round never ends. Throws FileError.
    void follow(const Game* game);
    /// Waits until all records are stored. Throws FileError.
    void finish();

private:
    struct Round {
        GameSetup setup;
        int best_before = 0;
        int points = 0;
    };

    void start_storing();
    void wait_for_storing();

    fs::path folder_;  // This is empty if scores cannot be stored.
    ScoresByMode best_{};
    ScoresByMode stored_{};
    std::future<ScoresByMode> storing_;
    std::optional<Round> round_;
};

}  // namespace kerf
