// The sharing game: a fruit is cut into halves or thirds, which are weighed and scored by their true volumes.
// Nothing falls in this game. It moves the pieces itself, so that a first cut does not spoil the second.
#pragma once

#include "simulation/game/game_status.hpp"
#include "simulation/scene/scene.hpp"
#include "support/random.hpp"

namespace kerf {

inline constexpr int kFruitPerShareRound = 5;

/// Equal shares score 100. The score falls to 0 as the worst share strays by 10 percentage points.
[[nodiscard]] int points_for_shares(std::span<const double> shares);

class ShareGame {
public:
    /// One pair of scales. It reads zero until its portion has landed.
    struct Scales {
        glm::dvec3 position{0.0};
        double grams = 0.0;
        double share = 0.0;
        double needle = 0.0;  ///< This is the needle's turn from upright, clockwise and in degrees.
    };

    ShareGame(std::vector<ModelAssetPtr> fruit, const GameSetup& setup);

    [[nodiscard]] const GameStatus& status() const { return status_; }
    [[nodiscard]] const std::vector<Scales>& scales() const { return scales_; }
    [[nodiscard]] int cuts_left() const { return static_cast<int>(scales_.size() - portions_.size()); }

    /// Splits the largest portion that the blade passes over, by the whole plane.
    void cut(Scene& scene, const Blade& blade);

    void step(BodySet& bodies, std::uint64_t now, SceneEvents& events);

private:
    struct Portion {
        std::vector<Index> bodies{};
        double volume = 0.0;
        glm::dvec3 face{0.0};  // This is the outward normal of its latest cut.
    };

    // The way of one body from where it was cut to its scales.
    struct Flight {
        Index body = 0;
        Pose from;
        Pose to;
    };

    void serve(BodySet& bodies);
    void plan_flights(const BodySet& bodies);
    void weigh(std::uint64_t now, SceneEvents& events);

    std::vector<ModelAssetPtr> fruit_;  // Each is taken out when it is served.
    Random random_;
    GameStatus status_;
    std::vector<Scales> scales_;
    std::vector<Portion> portions_;
    std::vector<Flight> flights_;
    double fruit_grams_ = 0.0;  // The fruit weighs this much at its true size.
    std::uint64_t last_cut_ = 0;
};

}  // namespace kerf
