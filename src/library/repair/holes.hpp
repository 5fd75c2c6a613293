// What fill_holes() works with. A boundary is a loop of edges that have a face on one side only. A patch
// closes it, and has one of three shapes: a lid spans the boundary, a tunnel leads to another boundary, and a
// pocket is a lid that is recessed into the shell.
#pragma once

#include "library/repair/repair.hpp"

namespace kerf {

/// A corner of a new face. It copies its UV and material from the mesh's corner `uv_source`, and its colour
/// and channels from `source`.
struct PatchCorner {
    glm::vec3 position{0.0F};
    HalfEdge source = 0;
    HalfEdge uv_source = 0;
};

using PatchTriangle = std::array<PatchCorner, 3>;
using Patch = std::vector<PatchTriangle>;

struct BoundaryLoop {
    /// The corners are in the winding order of a patch, whose edge from corner k is the twin of `edges[k]`.
    std::vector<PatchCorner> corners;
    std::vector<HalfEdge> edges;
    glm::dvec3 facing{0.0};  ///< This is the area vector that every lid on the boundary has.
    Box bounds;
};

/// A shell that is not yet known to be a sheet. If it has no boundaries, it is closed.
struct RepairShell {
    std::vector<Index> triangles;
    std::vector<BoundaryLoop> boundaries;
    VolumeAccumulator totals;  ///< For an open shell, only the area has a meaning.

    /// Returns the totals as if each boundary had a cone for its lid. The volume is negative if the shell
    /// faces inward.
    [[nodiscard]] VolumeAccumulator totals_with_cones() const;
};

/// Returns every shell but the sheets.
[[nodiscard]] std::vector<RepairShell> find_repair_shells(RepairMesh& repair);

[[nodiscard]] std::vector<Corners> corners_of(const Patch& patch);
[[nodiscard]] double area_of(const Patch& patch);

/// Gives the whole patch the UV of its first corner. The UVs of different boundaries are unrelated, so
/// blending them would smear the texture.
inline void share_one_uv(std::span<PatchTriangle> patch) {
    for (PatchTriangle& triangle : patch) {
        for (PatchCorner& corner : triangle) corner.uv_source = patch[0][0].uv_source;
    }
}

/// Adds the faces, leaving out those with two corners in one place. Their normals are supplied later.
void add_patch(const Patch& patch, RepairMesh& repair);

/// Returns two triangles for each pair of edges that run side by side on different boundaries, such as those
/// of loose plates. No vertex is moved, so small holes remain between the strips.
[[nodiscard]] Patch strips_between_near_boundaries(const Mesh& mesh, std::span<const RepairShell> shells);

/// Returns the largest generalised winding number just behind an outward shell's faces. It is 0.5 for a flat
/// surface, and nears 1 as the openings shrink. See Jacobson, Kavan and Sorkine-Hornung, "Robust
/// Inside-Outside Segmentation using Generalized Winding Numbers", 2013.
[[nodiscard]] double greatest_enclosure(const Mesh& mesh, const RepairShell& shell);

/// Tells whether most of a surface is parallel or square to its largest face. A room or a door's frame is,
/// and its openings are meant. A scan is not, and its openings are flaws.
[[nodiscard]] bool is_boxy(const Mesh& mesh, std::span<const Index> triangles);

enum class Margins { Flat, Any };

/// Marks as sheets the margins of open shells. A margin is a part along a boundary that encloses nothing,
/// such as the ground round a kerb. A lid would lie right on it, and make a solid without any thickness.
void mark_margins_as_sheets(RepairMesh& repair, Margins which);

/// One hole of a shell. It has several boundaries if they lie one inside the other, as at the end of a thick
/// pipe.
struct Opening {
    const BoundaryLoop* sole_boundary = nullptr;  ///< This is null if there are several.
    Patch patch;
};

/// Returns a lid for each opening, with as little area as can be found. Points within `flatness` of a plane
/// count as lying in it.
[[nodiscard]] std::vector<Opening> make_lids(std::span<const BoundaryLoop> boundaries, double flatness);

/// The opening must have a sole boundary.
[[nodiscard]] bool is_nearly_flat(const Opening& opening);

/// Returns the normals of a patch's largest faces that are not parallel, three at most.
[[nodiscard]] std::vector<glm::dvec3> main_directions(const Patch& patch);

/// Returns a lid of nearly least area that avoids facing along a unit direction or against it. Given the
/// normal of a thick wall, it lines a doorway that the smallest lid would block.
[[nodiscard]] Patch make_lid_avoiding(const BoundaryLoop& boundary, const glm::dvec3& direction);

/// Returns a tube from one boundary to the other, like the reveal of a window between the two faces of a
/// wall.
[[nodiscard]] Patch make_tunnel(const BoundaryLoop& a, const BoundaryLoop& b);

/// Returns the lid moved by `offset`, with walls that lead to it from the boundary.
[[nodiscard]] Patch make_pocket(const BoundaryLoop& boundary, const Patch& lid, const glm::dvec3& offset);

/// Returns how deep a pocket can be without breaking through the far side of its shell, or becoming a needle.
[[nodiscard]] double room_behind(const Mesh& mesh, const RepairShell& shell, const BoundaryLoop& boundary,
                                 const glm::dvec3& inward);

}  // namespace kerf
