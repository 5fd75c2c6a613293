// The rims of open shells, which are the loops of edges that have a face on one side only, and patches for
// them.
#pragma once

#include "library/geometry/mass.hpp"
#include "library/repair/repair_mesh.hpp"

namespace kerf {

/// A corner of a new face. It takes its UV and material from one of the mesh's corners, and the rest from
/// another.
struct PatchCorner {
    glm::vec3 position{0.0F};
    HalfEdge source = 0;
    HalfEdge uv_source = 0;
};

using PatchTriangle = std::array<PatchCorner, 3>;
using Patch = std::vector<PatchTriangle>;

struct Rim {
    Index shell = 0;
    /// The corners run the way that a patch must. The patch's edge from corner k lies against `edges[k]`.
    std::vector<PatchCorner> corners;
    std::vector<HalfEdge> edges;
    glm::dvec3 facing{0.0};  ///< This is the area vector that every lid on the rim has.
    Box bounds;
};

/// A shell that is not yet known to be a sheet. If it has no rims, it is closed.
struct RepairShell {
    std::vector<Index> triangles;
    std::vector<Rim> rims;
    VolumeAccumulator
        totals;  ///< These cover the triangles alone, so for an open shell only the area has a meaning.

    /// Returns the totals as if each rim had a cone for its lid. The volume is negative if the shell faces
    /// inward.
    [[nodiscard]] VolumeAccumulator totals_with_cones() const;
};

/// Returns every shell but the sheets. Rim::shell is an index into the result.
[[nodiscard]] std::vector<RepairShell> find_repair_shells(RepairMesh& repair);

[[nodiscard]] inline Corners corners_of(const PatchTriangle& triangle) {
    return {triangle[0].position, triangle[1].position, triangle[2].position};
}

[[nodiscard]] std::vector<Corners> corners_of(const Patch& patch);
[[nodiscard]] double area_of(const Patch& patch);

/// Gives the whole patch the UV of its first corner, for a patch between rims that have nothing in common.
inline void share_one_uv(std::span<PatchTriangle> patch) {
    for (PatchTriangle& triangle : patch) {
        for (PatchCorner& corner : triangle) corner.uv_source = patch[0][0].uv_source;
    }
}

/// Adds the faces, leaving out those with two corners in one place. Their normals are supplied later.
void add_patch(const Patch& patch, RepairMesh& repair);

}  // namespace kerf
