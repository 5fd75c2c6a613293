// The drops that a cut sprays. They land on fruit as beads, and on everything else as stains.
#pragma once

#include <deque>

#include "simulation/scene/body_set.hpp"
#include "simulation/scene/stains.hpp"
#include "support/random.hpp"

namespace kerf {

struct Drop {
    glm::dvec3 position{0.0};
    glm::dvec3 velocity{0.0};
    double radius = 0.0;
    Color color;
    int steps = 0;  ///< This counts the steps of its flight. The first counts differ, which spreads the tests
                    ///< for landing.
};

/// A drop that sits on a body, until that is cut.
struct Bead {
    Index body = 0;
    glm::dvec3 position{0.0};  ///< The position is in the body's own frame.
    double radius = 0.0;
    Color color;
};

class Juice {
public:
    Juice() = default;
    explicit Juice(std::deque<Stain> stains) : stains_(std::move(stains)) {}

    [[nodiscard]] const std::deque<Drop>& drops() const { return drops_; }
    [[nodiscard]] const std::deque<Bead>& beads() const { return beads_; }
    [[nodiscard]] const std::deque<Stain>& stains() const { return stains_; }

    /// Sprays drops from the faces that the pieces' latest cut made. The tool drags them in the direction
    /// `along`.
    void spray(std::span<const Body> pieces, const glm::dvec3& along);

    /// Lets one step's worth of water run out of a body, at a point of the world.
    void pour(const Body& body, const glm::dvec3& lip);

    /// Throws a burst of large drops from a body at the wall behind it.
    void splat(const Body& body, const glm::dvec3& along);

    /// From now on, stains shrink until they are gone. Otherwise they dry, and leave a faint mark.
    void let_stains_vanish() { stains_vanish_ = true; }

    /// `wall` is the wall's z.
    void step(const BodySet& bodies, double wall, std::uint64_t step_count);

private:
    void spray_from(const std::vector<glm::vec3>& outline, const Body& body, const glm::dvec3& along);
    [[nodiscard]] bool land_on_scenery(const Drop& drop, double wall, std::uint64_t step_count);
    void seep_from(const Body& body, std::uint64_t step_count);
    [[nodiscard]] bool land_on_body(const Drop& drop, const BodySet& bodies, int& ray_casts_left);

    Random random_;
    std::deque<Drop> drops_;
    std::deque<Bead> beads_;
    std::deque<Stain> stains_;
    bool stains_vanish_ = false;
};

}  // namespace kerf
