// A flat elastic rod, such as a ribbon of peel. A chain of Bullet's bodies would stretch under its own
// weight, so the rod is simulated by position-based dynamics, and only asks Bullet what lies near it. See
// Kugelstadt and Schömer, "Position and Orientation Based Cosserat Rods", 2016.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "simulation/physics/physics_world.hpp"

namespace kerf {

/// A link joins two nodes. In its frame, x runs across the rod, y through its thickness, and z along it.
class Rod {
public:
    /// Returns the planes of the surfaces within a distance of a point.
    using SurfaceQuery = std::function<std::vector<Plane>(const glm::dvec3& point, double reach)>;

    /// `half_size` holds half of the width and half of the thickness.
    Rod(const glm::dvec3& start, const glm::dvec2& half_size);

    /// Adds a link and a node. At rest, the link's frame is the one before it, turned by `bend`.
    void extend(const glm::dvec3& position, const glm::dquat& frame, double length, const glm::dquat& bend);
    /// While there is a `grip`, the last node stays at it, and the last link turns towards it.
    void step(const std::optional<Pose>& grip, double gravity, const SurfaceQuery& surfaces_near);

    [[nodiscard]] std::size_t link_count() const { return links_.size(); }
    [[nodiscard]] const glm::dvec3& position(std::size_t node) const { return nodes_[node].position; }
    [[nodiscard]] const glm::dquat& frame(std::size_t link) const { return links_[link].frame; }
    [[nodiscard]] double top_speed() const;

private:
    struct Node {
        glm::dvec3 position{0.0};
        glm::dvec3 previous{0.0};
        glm::dvec3 velocity{0.0};
        std::vector<Plane> surfaces{};
    };

    struct Link {
        glm::dquat frame;
        glm::dquat bend;
        double length = 0.0;
    };

    void solve_link(std::size_t k, bool is_gripped);
    void solve_joint(std::size_t k);
    void solve_contacts(std::size_t k);
    void separate_coils();

    std::vector<Node> nodes_;
    std::vector<Link> links_;
    glm::dvec2 half_size_;
    std::size_t steps_ = 0;
};

}  // namespace kerf
