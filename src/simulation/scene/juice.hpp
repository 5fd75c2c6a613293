// Drops that spray from a cut, and the stains where they land.
#pragma once

#include <deque>
#include <span>

#include "simulation/scene/body.hpp"
#include "support/random.hpp"

namespace kerf {

struct Drop {
    glm::dvec3 position{0.0};
    glm::dvec3 velocity{0.0};  ///< A stain keeps the velocity that it landed with.
    double radius = 0.0;
    Color color;
};

class Juice {
public:
    Juice() = default;
    explicit Juice(std::deque<Drop> stains) : stains_(std::move(stains)) {}

    [[nodiscard]] const std::deque<Drop>& drops() const { return drops_; }
    [[nodiscard]] const std::deque<Drop>& stains() const { return stains_; }

    /// Sprays drops from the outline of the pieces' caps on `plane`. The blade drags them in the direction
    /// `along`.
    void spray(std::span<const Body> pieces, const Plane& plane, const glm::dvec3& along);
    /// Does the same from the faces that the pieces' latest cut made, whatever their shape.
    void spray(std::span<const Body> pieces, const glm::dvec3& along);
    void step(double gravity);

private:
    void spray_from(const std::vector<glm::vec3>& outline, const Body& body, const glm::dvec3& along);

    Random random_;
    std::deque<Drop> drops_;
    std::deque<Drop> stains_;
};

}  // namespace kerf
