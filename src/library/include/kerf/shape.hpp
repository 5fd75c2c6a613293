// Repairs a mesh into a Shape, which is what the cutter works on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "kerf/channels.hpp"
#include "kerf/mesh.hpp"

namespace kerf {

struct ShapeData;

/// A repaired mesh and what the cutter knows about it. Make one with prepare(); a cut gives more.
/// A shape never changes, so copies are cheap and any number of threads may use one at once.
/// Using a shape that has been moved from throws Error.
class Shape {
public:
    /// The mesh is closed, faces outward and has unit normals. Only sheets, which have no inside, are left
    /// open.
    [[nodiscard]] const Mesh& mesh() const;

    /// Returns the same mesh, and keeps it alive. Copies of a shape give equal pointers, so this can be the
    /// key of a cache of vertex buffers.
    [[nodiscard]] std::shared_ptr<const Mesh> shared_mesh() const;

    /// Returns the diagonal of the uncut model's bounds, which all its pieces share.
    [[nodiscard]] double model_size() const;

    /// A vertex this near to a plane counts as on it: two float32 steps at the model's largest coordinate.
    [[nodiscard]] double tolerance() const;

    /// The channels have values for each vertex of mesh().
    [[nodiscard]] const Channels& channels() const;

    /// Counts the cuts that lie between prepare() and this shape. Its newest caps have this number.
    [[nodiscard]] std::size_t cut_count() const;

    /// Returns the number of the cut that made a triangle of mesh(): 1 for the first cut after prepare(), and
    /// so on, or 0 for the model's own surface. After 511, the numbers start at 1 again.
    [[nodiscard]] std::size_t cut_number(std::size_t triangle) const;

    /// Counts the parts of the uncut model. A part is a solid with its cavities, or a sheet.
    [[nodiscard]] std::size_t part_count() const;

    /// Returns the part that a triangle of mesh() belongs to. prepare() numbers the parts from the largest
    /// volume to the smallest, and pieces keep those numbers.
    [[nodiscard]] std::size_t part_of(std::size_t triangle) const;

    /// Returns the same shape with its vertices moved, as by a morph or a cloth, without repairing it again.
    /// There is one position for each vertex of mesh(), and one normal unless the old ones are to stay. The
    /// vertices of a seam all follow one of them, so the surface stays closed. Parts that held together still
    /// do, and so do those that touch now. Throws Error for a wrong count or a number that is not finite.
    [[nodiscard]] Shape with_positions(std::span<const glm::vec3> positions,
                                       std::span<const glm::vec3> normals = {}) const;

    /// Returns the same shape with other channels, which have values for each vertex of mesh(). Throws Error
    /// for a channel that prepare() would refuse.
    [[nodiscard]] Shape with_channels(Channels channels) const;

private:
    friend struct ShapeData;
    explicit Shape(std::shared_ptr<const ShapeData> data);
    std::shared_ptr<const ShapeData> data_;
};

/// What prepare() had to change. Joining corners at exactly equal positions is no change.
struct Repairs {
    /// Vertices that were moved onto a neighbour to close a hairline crack.
    std::size_t welded_vertices = 0;
    std::size_t stitched_edges = 0;    ///< Edges that were split because a neighbour's vertex lay on them.
    std::size_t empty_faces = 0;       ///< Faces that were dropped because they had no area.
    std::size_t doubled_faces = 0;     ///< Faces that were dropped because they lay on another face.
    std::size_t stray_faces = 0;       ///< Faces that were dropped as tiny fins on an edge of a solid.
    std::size_t flipped_faces = 0;     ///< Faces that were turned to face outward.
    std::size_t filled_holes = 0;      ///< Holes that were closed with new faces.
    std::size_t sheets = 0;            ///< Surfaces with no inside, which are cut without caps.
    std::size_t supplied_normals = 0;  ///< Faces that had no normals.
    std::size_t supplied_uvs = 0;      ///< Faces that had no UVs.
    /// If set, the mesh faced outward and had exactly two faces at every edge, so the shape has them too.
    bool was_clean = false;
};

/// What prepare() may change. Cracks are always closed, and faces that add nothing are always dropped.
struct PrepareOptions {
    bool fill_holes = true;  ///< If false, a surface with holes stays open, and is cut without caps.
    bool turn_faces = true;  ///< If false, every face keeps its winding.
    bool make_uvs = true;    ///< If false, missing UVs stay zero.
    /// Of two faces that lie on each other, one is dropped. If their materials differ and either is in this
    /// list, the second is kept as a sheet, since both are seen.
    std::vector<std::uint16_t> translucent_materials{};
    /// If true, a cut may join the triangles of a flat face, which gives pieces with fewer of them. If false,
    /// each triangle of a piece's surface lies within one of the mesh's.
    bool merge_flat_faces = true;
};

/// Repairs any triangle mesh so that it can be cut, and carries your channels along. The order of vertices
/// and triangles is not kept. Throws Error for an index out of range, a number that is not finite, a
/// coordinate beyond 1e18, more than kMaxTriangles, no triangle with an area, a channel of the wrong size, a
/// joint that is not a whole number, or a negative weight.
[[nodiscard]] Shape prepare(Mesh mesh, Channels channels = {}, const PrepareOptions& options = {},
                            Repairs* repairs = nullptr);

/// Returns one phrase for each kind of repair that was made, such as "filled 5 holes".
[[nodiscard]] std::vector<std::string> describe(const Repairs& repairs);

}  // namespace kerf
