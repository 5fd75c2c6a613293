// Builds what a body collides with: one convex hull, or several for a concave shape. Hulls are in the model's
// coordinates.
#pragma once

#include <span>
#include <vector>

#include "kerf/cut.hpp"
#include "simulation/physics/convex_hull.hpp"

namespace kerf {

using Collider = std::vector<ConvexHull>;

/// Returns one hull round the whole shape.
[[nodiscard]] ConvexHull own_hull(const Shape& shape);

/// Splits a concave shape into convex parts. This is slow, so it is done once for
/// each model.
[[nodiscard]] Collider convex_decomposition(const Shape& shape);

/// Takes the room of a convex mesh, and a little more, out of the hulls.
[[nodiscard]] Collider without_hollow(const Collider& hulls, const Mesh& hollow);

/// Returns hulls that leave room in a shape which is convex but for one hollow, as a bowl is. This takes a
/// few milliseconds.
[[nodiscard]] Collider hollowed_collider(const Shape& shape);

/// Returns one hull for each group of a mesh's vertices, such as the bones of a character, which is much
/// quicker. `shape` is that mesh after repair. With one group, or with too many, the shape is decomposed
/// instead.
[[nodiscard]] Collider collider_by_groups(const Shape& shape, const Mesh& mesh,
                                          std::span<const Index> group_of, int directions = kPartDirections);

/// Gives each piece the cells that lie in it, or else a hull of its own.
[[nodiscard]] std::vector<Collider> share_out(Collider cells, std::span<const Piece> pieces);

/// Makes a collider for each piece of a cut, by clipping the parent's parts with the same plane. Unless
/// `keep_notches` is set, a piece that is nearly convex gets one hull.
[[nodiscard]] std::vector<Collider> colliders_for_pieces(const Collider& parent, const Plane& plane,
                                                         std::span<const Piece> pieces, bool keep_notches);

}  // namespace kerf
