// A whole model or a piece of one, as a rigid body.
#pragma once

#include <span>
#include <vector>

#include "kerf/carve.hpp"
#include "simulation/physics/physics_world.hpp"
#include "simulation/scene/looks.hpp"
#include "simulation/scene/model_asset.hpp"
#include "simulation/scene/playback.hpp"

namespace kerf {

/// The seeds that a body holds, as numbers in its model's anatomy.
struct Seeds {
    /// No cut has come near these, so the body's shape has no hollows for them yet.
    std::vector<Index> hidden{};
    std::vector<Index> bared{};
    Mesh bared_mesh{};
};

/// How a thin slice is bowed while it topples. It is only shown, and the slice collides as if it were flat.
struct Bow {
    glm::dvec3 along{0.0};  ///< The slice curves along this direction of the body.
    double height = 0.0;    ///< Its middle stands this far out from its ends.
    double speed = 0.0;
};

/// A body's mesh keeps the uncut model's coordinates. Scale, centre of mass and principal axes are all in
/// `model_to_body`, so no position is ever rounded twice.
struct Body {
    ModelAssetPtr asset;
    Shape shape;
    /// Only copies of one body share this, and they also agree in the shape and the next six members.
    std::shared_ptr<const Collider> collider;
    glm::dmat4 model_to_body{1.0};
    double volume = 0.0;
    double mass = 0.0;
    glm::dvec3 moments{0.0};
    Box local_bounds{};  ///< The bounds are in the body's own frame.
    double collider_radius =
        0.0;  ///< This is the distance from the centre of mass to the collider's farthest corner.
    MotionState motion{};
    Pose previous{};  ///< This is the pose one step earlier.
    Index id = 0;
    std::uint64_t born = 0;  ///< This is the step at which the piece was cut off, or zero for a whole model.
    /// A carved body can interlock with others, and slides free along this direction of the model. It is zero
    /// for other bodies.
    glm::dvec3 separation_direction{0.0};
    /// These strokes, in the model's coordinates, have freed nothing yet. The collider is split along them
    /// only when the body parts, so that a slit does not change how it rests.
    std::vector<Stroke> slits{};
    /// While a clip plays, the body is shown and cut in that pose. It still collides as it does at rest.
    std::optional<Playback> playback{};
    bool is_frozen_pose =
        false;  ///< If set, the shape has a channel with the velocities that its clip gave it.
    std::shared_ptr<const Seeds> seeds{};  ///< This is null if there are none.
    double water = 0.0;                    ///< Water fills this fraction of the cavity's height.
    bool is_peel = false;                  ///< A peeler has taken it off, or it is a piece of such a body.
    Looks looks{};
    ClipMoment pose{};  ///< The shape is in this pose of its model's rig.

    /// The last five members belong to the moment, and are not stored. A held body is out of the physics.
    bool is_held = false;
    int wait_steps = 0;        ///< A new body stands still for this many steps, and then takes up its motion.
    bool starts_calm = false;  ///< After that wait its spin is damped, so that it rolls over only once.
    Bow bow{};
    Index car = kNone;  ///< This car of the rail has been frozen into the body, so that it can be cut.

    /// Returns the surface that is seen, in the model's coordinates.
    [[nodiscard]] const Mesh& surface() const { return playback ? playback->pose()->mesh : shape.mesh(); }
    [[nodiscard]] glm::dvec3 velocity_at(const glm::dvec3& point) const {
        return motion.velocity + glm::cross(motion.angular_velocity, point - motion.pose.position);
    }

    [[nodiscard]] bool is_carved() const { return separation_direction != glm::dvec3(0.0); }

    [[nodiscard]] glm::dmat4 model_to_world() const { return motion.pose.matrix() * model_to_body; }
    /// Interpolates the pose, a fraction `alpha` of the way from the previous step to this one.
    [[nodiscard]] Pose pose_at(double alpha) const;
    /// Returns the radius of a bounding sphere round the centre of mass.
    [[nodiscard]] double bounding_radius() const;
    /// Returns the mesh's bounds along the columns of `axes`, which are unit vectors of the world.
    [[nodiscard]] BoxOf<glm::dvec3> world_bounds(const glm::dmat3& axes = glm::dmat3(1.0)) const;
    /// Returns the collider, split along the slits and then along `stroke` if that is given.
    [[nodiscard]] Collider cells(const std::optional<Stroke>& stroke = {}) const;
    /// Returns the collider, with a hull for each large seed that is bared.
    [[nodiscard]] Collider hulls_in(const glm::dmat4& from_model) const;
};

/// Sets a new body's `local_bounds` and `collider_radius`.
void measure_collider(Body& body);

/// Tells a stone from a pip or an aril. Only a stone counts in colliders.
[[nodiscard]] bool is_stone(const Seed& seed);

/// Returns null if there are no seeds.
[[nodiscard]] std::shared_ptr<const Seeds> make_seeds(const Anatomy& anatomy, std::vector<Index> hidden,
                                                      std::vector<Index> bared);

/// Gives seeds to a new body that has none, and adds their mass to it.
void add_seeds(Body& body, std::vector<Index> hidden, std::vector<Index> bared);

/// Makes a body at rest, where `model_to_world` puts it. That matrix may scale unevenly, but must not mirror.
[[nodiscard]] Body make_body(const ModelAssetPtr& asset, const Shape& shape, Collider collider,
                             const glm::dmat4& model_to_world);

}  // namespace kerf
