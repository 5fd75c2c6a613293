// Splits two surfaces along the curves where they cross. Cutting by a solid, uniting parts and weighing them
// all use this. It knows positions only; a face's number rides through, so that callers can find attributes.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

struct SurfaceTriangle {
    std::array<Index, 3> corners{};
    /// Triangles with one number lie in one plane, and may be merged and triangulated anew.
    Index face = 0;
    /// In a result, this is the triangle's index in its surface if it is whole, and otherwise kNone.
    Index source = kNone;
};

/// The space that a box passes through as it moves along the view, toward the viewer.
struct ViewColumn {
    Box base;

    [[nodiscard]] bool reaches(const Box& box) const;
};

struct Surface {
    std::vector<glm::vec3> points;
    std::vector<SurfaceTriangle> triangles;
    Box bounds;  ///< They include any triangles that are left out.
    /// A surface may leave out the triangles that miss common_box(). It must then give here all those of its
    /// triangles, left out or not, whose bounds a column reaches.
    std::function<std::vector<Corners>(const ViewColumn&)> triangles_in{};
};

/// Returns a box that holds all that splitting can change, or nothing if the two surfaces are plainly apart.
[[nodiscard]] std::optional<Box> common_box(const Box& first, const Box& second, double tolerance);

/// Says where faces belong that lie on each other: as if one surface had moved a little along its normals.
enum class Coincidence : std::uint8_t {
    ShrinkFirst,   ///< This leaves no film in a difference or an intersection.
    GrowFirst,     ///< This leaves no inner face in a union.
    ShrinkSecond,  ///< This is for a sheet, which counts as outside the surface that it lies on.
    Ignore,        ///< Films may be left, which is quicker and changes no volume.
};

/// Each surface falls into what lies outside the other and what lies inside.
enum Portion : std::uint8_t { kFirstOutside, kFirstInside, kSecondOutside, kSecondInside };

struct BooleanOptions {
    double tolerance = 0.0;
    Coincidence coincidence = Coincidence::ShrinkFirst;
    /// These portions are built. A surface may be open if no portion of the other is wanted.
    std::array<bool, 4> wanted{};
};

struct SplitSurfaces {
    std::vector<glm::vec3>
        points;  ///< The first surface's points come first, then the second's, then new ones.
    /// A point that is not on the cut belongs to one portion, and keeps all its edges there.
    std::vector<bool> is_on_cut;
    std::array<std::vector<SurfaceTriangle>, 4> portions;
};

/// For closed surfaces, one portion of each makes a closed surface, whatever the input. Where a surface
/// passes through itself, the other's triangles appear as often as it winds round them.
[[nodiscard]] SplitSurfaces split_surfaces(const Surface& first, const Surface& second,
                                           const BooleanOptions& options);

}  // namespace kerf
