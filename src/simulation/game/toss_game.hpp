// The toss game: fruit is thrown up, and scores when it is cut in the air.
#pragma once

#include "simulation/game/game_status.hpp"
#include "simulation/scene/scene.hpp"
#include "support/random.hpp"

namespace kerf {

/// Gravity is a quarter of the earth's, which leaves time to aim.
inline constexpr double kTossGravity = 2.4;

inline constexpr int kLives = 3;
inline constexpr double kTimedSeconds = 60.0;
inline constexpr double kBombPenaltySeconds = 5.0;

class TossGame {
public:
    /// Starts a practice round, which has no end, no slow motion and a steady pace.
    explicit TossGame(std::vector<ModelAssetPtr> fruit) : fruit_(std::move(fruit)) {}
    TossGame(std::vector<ModelAssetPtr> fruit, ModelAssetPtr bomb, const GameSetup& setup);

    [[nodiscard]] const GameStatus& status() const { return status_; }

    /// A long combo slows time for a moment.
    [[nodiscard]] bool is_slow(std::uint64_t now) const { return now < slow_until_; }

    /// The blade cuts as it moves, so fresh pieces are spared for a moment, or one pass would mince them.
    [[nodiscard]] bool may_cut(const Body& body, std::uint64_t now) const;
    [[nodiscard]] bool is_bomb(const Body& body) const { return body.asset == bomb_; }

    /// Slices and scores what the blade passes over. A bomb bursts.
    void cut(Scene& scene, const Blade& blade);

    /// Throws new fruit, clears away what has come down, and ends the round when its time or lives are spent.
    void step(BodySet& bodies, std::uint64_t now, SceneEvents& events);

private:
    void count_hit(const Body& parent, std::uint64_t now, SceneEvents& events);
    void clear_fallen(BodySet& bodies, std::uint64_t now, SceneEvents& events);
    void plan_wave();
    [[nodiscard]] double seconds_between_waves() const;
    void throw_next(BodySet& bodies);
    void end_round(std::uint64_t now, SceneEvents& events);

    std::vector<ModelAssetPtr> fruit_;
    ModelAssetPtr bomb_;  // This is null in a mode without bombs.
    bool is_practice_ = true;
    Random random_;
    GameStatus status_;
    std::uint64_t next_throw_ = 0;
    std::uint64_t last_hit_ = 0;
    std::uint64_t slow_until_ = 0;
    std::size_t left_in_wave_ = 0;
    std::size_t bomb_place_ = 0;  // The bomb is thrown when this many are left in the wave. Zero means none.
    std::size_t waves_ = 0;
    std::size_t lane_ = 0;
};

}  // namespace kerf
