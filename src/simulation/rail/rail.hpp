// The rail: a mesh that is bent along a track, moved by the parameter t, and collided with.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "library/bend/bend_plan.hpp"
#include "simulation/rail/rail_collider.hpp"
#include "simulation/scene/blade.hpp"
#include "simulation/scene/body.hpp"

namespace kerf {

/// The window has a lower limit than `kerf bend`, which keeps editing fluid.
inline constexpr std::size_t kMaxLiveTriangles = 2'000'000;

struct RailSettings {
    bool visible = true;
    std::string model = "rail";
    glm::dvec2 offset{0.0};
    double scale = 1.0;
    Axis forward = Axis::PlusZ;
    Axis up = Axis::PlusY;
    Fit fit = Fit::None;
    bool playing = false;
    double speed = 0.25;   ///< This is in metres a second.
    double spacing = 0.0;  ///< This is the gap between tiles.
    bool railway = false;  ///< If set, the mesh runs on rails that are laid along the whole track.

    bool operator==(const RailSettings&) const = default;
};

/// The space in which a wagon of the train carries things.
struct Wagon {
    Pose pose;  ///< The origin is the middle of the wagon's floor.
    Box load;

    [[nodiscard]] bool holds(const glm::dvec3& point) const {
        const glm::vec3 local = glm::inverse(pose.rotation) * (point - pose.position);
        return load.contains({local, local});
    }
};

class Rail {
public:
    /// Throws Error if the mesh cannot be laid along the track.
    Rail(Track track, RailSettings settings, ModelAssetPtr asset);

    [[nodiscard]] const Track& track() const { return layout_->track; }
    [[nodiscard]] const RailSettings& settings() const { return settings_; }
    [[nodiscard]] const ModelAssetPtr& asset() const { return asset_; }
    [[nodiscard]] std::shared_ptr<const Path> path() const { return {layout_, &layout_->path}; }
    /// Returns the unbent mesh in track space. It stays the same while t changes.
    [[nodiscard]] std::shared_ptr<const Mesh> straight_mesh() const {
        return {layout_, &layout_->straight_mesh};
    }
    [[nodiscard]] const Box& straight_bounds() const { return layout_->bounds; }
    [[nodiscard]] double t() const { return t_; }
    [[nodiscard]] glm::dvec3 shift() const { return {raised_offset(settings_), t_ * layout_->path.length()}; }

    /// Returns the wagons, if the mesh is the train and it stands on its wheels.
    [[nodiscard]] std::vector<Wagon> wagons() const;

    [[nodiscard]] bool has_railway() const { return settings_.visible && settings_.railway; }
    /// Returns the stretches of the track, as pairs of arc lengths, where the mesh folds over.
    [[nodiscard]] std::vector<glm::dvec2> folds() const;
    /// Returns the options with which the straight mesh was made.
    [[nodiscard]] BendOptions options() const;
    /// The rail is present if it is visible and has not been cut to pieces.
    [[nodiscard]] bool present() const { return settings_.visible && !cut_; }
    [[nodiscard]] bool is_cut() const { return cut_; }

    /// The next two functions may throw Error, and then change nothing.
    void set_track(Track track);
    void set_settings(RailSettings settings, ModelAssetPtr asset);

    /// Frees what was worked out from the track, and returns the track. Until that has been passed to
    /// set_track(), the rail may only be copied.
    [[nodiscard]] Track release_layout() { return std::exchange(layout_, nullptr)->track; }

    void set_t(double t) { t_ = t; }
    void set_cut(bool cut);

    /// Has the collider placed anew, as it must be in another world.
    void forget_collider() { collider_shift_.reset(); }
    void follow_with_collider(PhysicsWorld& world);
    /// Advances t if the rail is playing, and moves the collider towards the mesh.
    void step(PhysicsWorld& world);

    /// Returns the mesh as the window shows it. This is slow for a large mesh.
    [[nodiscard]] Mesh bent_mesh() const;
    /// Returns a coarse tube that bounds the rail.
    [[nodiscard]] Mesh bent_tube() const;
    /// Tells whether a swipe passes over the tube that bounds the rail. Its cost does not grow with the mesh.
    [[nodiscard]] bool may_cross(const Blade& blade) const;
    /// Plans a mesh for export, which stays within `tolerance` of the true curve.
    [[nodiscard]] BendPlan plan_bake(double tolerance) const;
    /// Returns the collider in world coordinates, where the mesh is now.
    [[nodiscard]] Collider hulls() const;
    /// Returns the rail as a loose body in its present shape, so that it can be cut. Its asset is named
    /// kFrozenRail.
    [[nodiscard]] Body freeze() const;

private:
    // All that is slow to work out. It never changes, so copies of a rail share it.
    struct Layout {
        Track track;
        Path path;
        Mesh straight_mesh;
        Box bounds;
        std::vector<ConvexHull> parts;
    };

    [[nodiscard]] static glm::dvec2 raised_offset(const RailSettings& settings);
    [[nodiscard]] static std::shared_ptr<const Layout> make_layout(Track track, const RailSettings& settings,
                                                                   const ModelAsset& asset);

    RailSettings settings_;
    ModelAssetPtr asset_;
    std::shared_ptr<const Layout> layout_;
    double t_ = 0.0;
    bool cut_ = false;
    std::optional<glm::dvec3> collider_shift_;  // This is empty while the collider must be placed anew.
};

inline constexpr const char* kFrozenRail = "the cut rail";

}  // namespace kerf
