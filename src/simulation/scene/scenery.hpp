// The wall, the bowls and the railway: things that stand still, but whose places depend on the scene.
#pragma once

#include "simulation/rail/rail.hpp"
#include "simulation/scene/body_set.hpp"

namespace kerf {

class Scenery {
public:
    /// Returns the wall's z. The wall backs away from a track or a new body that would reach through it.
    [[nodiscard]] double wall() const { return wall_; }
    [[nodiscard]] const std::vector<glm::dvec2>& bowls() const { return bowls_; }
    [[nodiscard]] const std::vector<Wagon>& wagons() const { return wagons_; }

    /// Returns the mesh of the railway's supports, or null.
    [[nodiscard]] const std::shared_ptr<const Mesh>& supports() const { return supports_; }

    /// Places the colliders anew if anything has changed.
    void follow(const Rail& rail, const std::vector<glm::dvec2>& bowls, BodySet& bodies);

    /// If the wagons have moved farther than `slack` since the last call, their loads and the rail's collider
    /// jump with them. Shorter moves are left to the physics.
    void carry_loads(Rail& rail, BodySet& bodies, double slack);

private:
    void make_room_for(double z) { wall_ = std::min(wall_, z); }
    void make_room_for_new_bodies(const BodySet& bodies);
    void add_railway(const Rail& rail, const BodySet& bodies, std::vector<ConvexHull>& hulls);
    void follow_patch(PhysicsWorld& world) const;

    double wall_ = -0.56;
    Index newest_body_ = 0;
    std::vector<glm::dvec2> bowls_;
    std::vector<Wagon> wagons_;
    PatchedPath path_;                 // This is null while the rail is hidden.
    std::vector<glm::dvec2> lengths_;  // The first hulls are those of these lengths of the railway.
    std::shared_ptr<const Mesh> supports_;
    bool has_railway_ = false;
    bool is_placed_ = false;
};

}  // namespace kerf
