// Cuts a shape with a plane.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <vector>

#include "kerf/shape.hpp"

namespace kerf {

/// The points x where dot(normal, x) = distance. The normal need not have unit length.
struct Plane {
    glm::dvec3 normal{0.0, 1.0, 0.0};
    double distance = 0.0;
};

/// Converts a plane of the world into the coordinates of a model that `model_to_world` places there. The
/// result is right for any translation, rotation, mirror or uneven scale.
[[nodiscard]] Plane to_model_space(const Plane& world, const glm::dmat4& model_to_world);

struct Piece {
    Shape shape;
    /// True if the piece is on the side that the plane's normal points to. A piece that reaches to both sides
    /// is above if it has an upper cap.
    bool above = false;
};

enum class Outcome {
    Cut,      ///< There are pieces on both sides.
    Missed,   ///< The plane passes the shape by, or only touches it.
    TooThin,  ///< What lies on one side is thinner than float32 can hold.
};

struct CapOptions {
    std::uint16_t material = kCapMaterial;
    /// One unit of the caps' UVs covers this length. The default is the diagonal of the uncut model's bounds.
    std::optional<double> uv_length{};
    /// The caps of part k, as Shape::part_of() numbers them, get entry k in place of `material`. Where parts
    /// overlap, all caps get the material of the one with the highest number, so they never flicker.
    std::vector<std::uint16_t> part_materials{};
};

enum class PlaneSide { Above, Below, Both };

/// A section is what the plane and the shape have in common. Each region of it is one connected area, holes
/// included. If `nearest_to` or `blade` is given, only some regions are cut and the rest stays joined. A ring
/// that is cut once is then one piece with two caps, which lie two tolerances apart.
struct CutOptions {
    CapOptions cap{};
    /// Only the pieces on this side are returned, which saves the time of building the others.
    PlaneSide keep = PlaneSide::Both;
    /// Cuts the one region that holds this point, or lies nearest to it.
    std::optional<glm::dvec3> nearest_to{};
    /// Cuts each region that this polygon touches, such as the area that a sword has swept. Its corners are
    /// projected onto the plane. Two corners make a line, and one a point.
    std::vector<glm::dvec3> blade{};
    /// Severs a limb of a skinned shape. List the joint whose bone the plane crosses, and then every joint
    /// below it, and point the plane's normal toward the limb's end. Only regions that are skinned to these
    /// joints are cut. The limb and all that it carries come off `above`, even where they touch the body.
    std::vector<std::uint32_t> limb{};
};

/// A closed line along which the plane cut the surface.
struct Outline {
    /// Seen from above the plane, the points run counter-clockwise, or clockwise round a hole.
    std::vector<glm::vec3> points;
    bool is_hole = false;
};

struct CutResult {
    Outcome outcome = Outcome::Missed;
    std::vector<Piece> pieces;  ///< This is empty unless the outcome is Cut. Otherwise the shape stays whole.
    std::vector<Outline> outlines{};  ///< Only a cut by a plane has outlines.
    /// If a plane made no cut, the whole shape counts as lying on this side. It is Both after a cut, and when
    /// the plane passes through the shape but the blade does not.
    PlaneSide side = PlaneSide::Both;
};

/// Splits a shape into capped pieces, one for each part that comes free. For every plane:
///  - each piece of a solid is closed, has a volume and can be cut again, except that a flap without
///    thickness comes off as a closed sheet;
///  - volumes add up to the parent's, within tolerance() times its surface area;
///  - caps have flat normals and unstretched UVs, and overlap only where the input passes through itself, or
///    where rounding makes the section's outlines cross;
///  - pieces keep the parent's coordinates, and the same input gives the same bytes.
/// Safe to call from several threads at once. Throws Error if the plane has no direction, a number is not
/// finite, `uv_length` is not positive, `nearest_to` and `blade` are both given, or a `limb` has no skin
/// weights.
[[nodiscard]] CutResult cut(const Shape& shape, const Plane& plane, const CutOptions& options = {});

/// Returns how far a point is from the shape's section, measured within the plane. It is infinite if the
/// plane misses the shape. Use it to find which of several shapes `nearest_to` means.
[[nodiscard]] double distance_to_section(const Shape& shape, const Plane& plane, const glm::dvec3& point);

}  // namespace kerf
