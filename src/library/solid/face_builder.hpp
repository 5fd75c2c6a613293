// Gives the triangles of split surfaces their vertices back, and hands them over as the faces of a cut.
#pragma once

#include "library/boolean/patch.hpp"
#include "library/pieces/cut_geometry.hpp"

namespace kerf {

/// The regions of a cut by a solid.
inline constexpr Index kOutside = 0;
inline constexpr Index kInside = 1;

/// One of these builds the faces of one solid or sheet. Every triangle becomes a face of its own.
class FaceBuilder {
public:
    /// `solid` is the shell that the faces belong to, and `points` are those that the triangles refer to.
    FaceBuilder(const ShapeData& model, Index solid, FlatFaces& faces, std::span<const glm::vec3> points,
                CutGeometry& geometry);

    /// Lets a face go on using a vertex of the model at a point that is not on the cut.
    void keep_vertex(Index face, Index point, Index vertex) { skin_vertices_.insert({face, point}, vertex); }

    /// Adds a triangle that is left of the model's own surface.
    void add_skin(const SurfaceTriangle& triangle, Index region);

    /// Adds the triangles that are left of a tool's surface, for each wanted region. The skin must come
    /// first.
    void add_caps(std::span<const SurfaceTriangle> triangles, const Mesh& tool, FlatFaces& tool_faces,
                  const CapOptions& options, const std::array<bool, 2>& is_wanted);

    /// Joins the faces that share an edge, and marks the edges that lie inside a flat face.
    void join_faces();

private:
    Index add_vertex(Vertex vertex, Index point);
    Index skin_vertex(Index face, Index point);
    void add_face(const std::array<Index, 3>& vertices, const std::array<Index, 3>& points, Triangle blank,
                  const Face& face, Index flat_face);
    void join_round_edge(std::span<const Index> half_edges);

    const ShapeData* model_;
    Index solid_;
    FlatFaces* faces_;
    std::span<const glm::vec3> points_;
    CutGeometry* geometry_;
    Index first_triangle_;
    IndexMap<2> skin_vertices_;           // The key is a face and a point.
    IndexMap<4> blends_;                  // The key is a point and the vertices that are blended there.
    std::vector<Index> vertex_at_point_;  // This is some new vertex of the skin, or kNone.
    // These two have an entry for each added triangle. Corners at one position have one number here.
    std::vector<std::array<Index, 3>> corner_numbers_;
    std::vector<Index> flat_faces_;
};

}  // namespace kerf
