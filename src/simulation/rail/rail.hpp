// The rail: a mesh that is laid along a track, moved by the parameter t, collided with and cut.
#pragma once

#include <memory>
#include <utility>

#include "simulation/rail/path_patch.hpp"
#include "simulation/rail/rail_layout.hpp"
#include "simulation/scene/blade.hpp"
#include "simulation/scene/body.hpp"

namespace kerf {

/// The space in which a wagon of the train carries things.
struct Wagon {
    Pose pose;  ///< The origin is the middle of the wagon's floor.
    Box load;
    double z = 0.0;  ///< That origin lies here in track space.

    [[nodiscard]] bool holds(const glm::dvec3& point) const {
        const glm::vec3 local = glm::inverse(pose.rotation) * (point - pose.position);
        return load.contains({local, local});
    }
};

/// What cuts have done to the rail and the railway.
struct RailDamage {
    bool is_gone = false;  ///< The whole mesh has left the track.
    CutCars cars{};
    std::vector<glm::dvec2> gaps{};  ///< Each gap in the railway lies between two fractions of its length.
};

/// The pieces into which a car has been cut.
struct CarCut {
    Index car = 0;
    std::vector<Body>* pieces = nullptr;
};

class Rail {
public:
    /// Throws Error if the mesh cannot be laid along the track.
    Rail(Track track, RailSettings settings, RailModels models, RailDamage damage = {});

    [[nodiscard]] const Track& track() const { return *track_; }
    [[nodiscard]] const RailSettings& settings() const { return settings_; }
    [[nodiscard]] const RailModels& models() const { return models_; }
    [[nodiscard]] const RailDamage& damage() const { return *damage_; }
    [[nodiscard]] std::shared_ptr<const Materials> materials() const {
        return {layout_, &layout_->materials};
    }
    /// While a knot of a long track is held, this is the path from before, and patched_path() is the true
    /// one.
    [[nodiscard]] std::shared_ptr<const Path> path() const { return {layout_, &layout_->path}; }
    [[nodiscard]] PatchedPath patched_path() const { return {path(), patch_}; }
    /// Returns the uncut and unbent mesh in track space. It stays the same while t changes.
    [[nodiscard]] std::shared_ptr<const Mesh> straight_mesh() const {
        return {layout_->whole, &layout_->whole->mesh};
    }
    [[nodiscard]] const Box& straight_bounds() const { return layout_->bounds; }
    [[nodiscard]] const std::vector<Car>& cars() const { return layout_->cars; }
    [[nodiscard]] bool is_bent() const { return layout_->options.copies == Copies::Bent; }
    /// Returns the matrix that puts a rigid car's shape into the world.
    [[nodiscard]] glm::dmat4 placement(const Car& car) const { return placement(car, shift()); }
    [[nodiscard]] double t() const { return t_; }
    [[nodiscard]] glm::dvec3 shift() const { return {raised_offset(settings_), t_ * layout_->path.length()}; }

    /// Returns the wagons that are on the track, if the mesh is a train.
    [[nodiscard]] std::vector<Wagon> wagons() const;

    [[nodiscard]] bool has_railway() const { return settings_.visible && settings_.railway; }
    /// Returns the stretches of the track, as pairs of arc lengths, where the mesh folds over.
    [[nodiscard]] std::vector<glm::dvec2> folds() const;
    /// The rail is present if it is visible and some of it is on the track.
    [[nodiscard]] bool present() const { return settings_.visible && !damage_->is_gone; }
    [[nodiscard]] bool is_cut() const {
        return damage_->is_gone || !damage_->cars.empty() || !damage_->gaps.empty();
    }

    /// The next four functions may throw Error, and then change nothing.
    void set_track(Track track);
    /// Replaces consecutive knots. If they are `held` and the track is long, only the path near them is made
    /// anew, until this is called without.
    void set_knots(std::size_t first, std::span<const Knot> knots, bool held);
    /// A change of the mesh's shape makes it whole again.
    void set_settings(RailSettings settings, RailModels models);
    void set_damage(RailDamage damage);

    /// Frees what was worked out from the track, and returns the track. Until that has been passed to
    /// set_track(), the rail may only be copied.
    [[nodiscard]] Track release_layout() {
        layout_ = nullptr;
        return *std::exchange(track_, nullptr);
    }

    void set_t(double t) { t_ = t; }

    /// Has the collider placed anew, as it must be in another world.
    void forget_collider() { collider_shift_.reset(); }
    void follow_with_collider(PhysicsWorld& world);
    /// Advances t if the rail is playing, and moves the collider towards the mesh.
    void step(PhysicsWorld& world);

    /// Returns a car's mesh as the window shows it. This is slow for a large mesh.
    [[nodiscard]] Mesh placed_mesh(const Car& car) const;
    /// Returns a coarse tube that bounds the rail.
    [[nodiscard]] Mesh bent_tube() const;
    /// Tells whether a swipe passes over the tube that bounds the rail. Its cost does not grow with the mesh.
    [[nodiscard]] bool may_cross(const Blade& blade) const;
    /// Plans the uncut mesh for export, which stays within `tolerance` of the true curve.
    [[nodiscard]] BendPlan plan_bake(double tolerance) const;
    /// Returns a car's collider in world coordinates, where its mesh is now.
    [[nodiscard]] Collider hulls(const Car& car) const;

    // rail_cut.cpp holds the rest.

    /// Returns the cars that are on the track and are wanted, as loose bodies in their present shape. They
    /// have no id, and their asset is named kFrozenRail.
    [[nodiscard]] std::vector<Body> freeze(const std::function<bool(const Car&)>& is_wanted) const;
    /// Takes the piece of each car that stays on the track out of its list. That is the front of a vehicle,
    /// or the largest part of a rigid copy. The cuts must be in the order of the cars. Returns the cars
    /// behind, which have come loose.
    [[nodiscard]] std::vector<Body> keep_front(std::span<const CarCut> cuts);

private:
    void lay_out(Track track, const RailSettings& settings, const RailModels& models, RailDamage damage);
    [[nodiscard]] glm::dmat4 placement(const Car& car, const glm::dvec3& shift) const;
    void place(const Car& car, std::span<Vertex> vertices, const glm::dvec3& shift) const;
    [[nodiscard]] KinematicCollider collider_of(const Car& car, const ConvexHull& part,
                                                const glm::dvec3& shift) const;
    [[nodiscard]] std::vector<KinematicCollider> colliders(const glm::dvec3& shift) const;
    void follow_patch(PhysicsWorld& world);
    [[nodiscard]] Mesh straightened(const Car& car, Mesh mesh) const;

    std::shared_ptr<const Track> track_;
    RailSettings settings_;
    RailModels models_;
    std::shared_ptr<const RailDamage> damage_;
    std::shared_ptr<const RailLayout> layout_;
    std::shared_ptr<const PathPatch> patch_;
    KnotRange patched_knots_;
    double t_ = 0.0;
    std::optional<glm::dvec3> collider_shift_;  // This is empty while the collider must be placed anew.
    std::shared_ptr<const PathPatch> collider_patch_;
};

inline constexpr const char* kFrozenRail = "the cut rail";

/// Returns a loose body that lies where the mesh does, with an asset named kFrozenRail.
[[nodiscard]] Body frozen_body(Mesh mesh, Materials materials, Collider hulls, double density);

}  // namespace kerf
