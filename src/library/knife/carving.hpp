// Steps 4 to 8 of carving, in order, and what each hands to the next.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "library/knife/stroke_graph.hpp"
#include "library/pieces/cut_geometry.hpp"

namespace kerf {

/// A stroke laid over a model.
struct StrokeOverlay {
    const ShapeData* model = nullptr;
    const SweepView* view = nullptr;
    SweptSurface surface;
    StrokeGraph graph;
    std::vector<GridPoint> images;  ///< There is one for each of the model's vertices.

    [[nodiscard]] const Mesh& mesh() const { return model->mesh; }
    [[nodiscard]] const Facet& facet_of(Index edge) const {
        return surface.facets[graph.edges()[edge].facet];
    }
    [[nodiscard]] std::array<GridPoint, 3> images_of(const Triangle& triangle) const {
        return {images[triangle.corners[0]], images[triangle.corners[1]], images[triangle.corners[2]]};
    }
};

// Step 4, in broad_phase.cpp, finds the few triangles that lie near the stroke, and the edges that each lies
// near.

struct NearTriangle {
    Index triangle = 0;
    IndexRange edges;  ///< This is a part of NearTriangles::edges.
};

struct NearTriangles {
    std::vector<NearTriangle> triangles;
    std::vector<Index> edges;
};

/// Lists at least every pair of a triangle and an edge that come within the view's margin of each other.
[[nodiscard]] NearTriangles find_near_triangles(const StrokeOverlay& overlay);

// Step 5, in ties.cpp, chooses a side for each vertex and face that lies in the swept surface.

/// A triangle that lies in the wall of an edge of the stroke, and the side on which it belongs.
struct FaceInWall {
    Index triangle = 0;
    Index edge = 0;
    Index side = 0;
};

/// The vertices of a seam must all get the same side, so they count as one welded vertex here.
struct Ties {
    /// Numbers the welded vertices that lie in line with the stroke. It is kNone for any other vertex, and is
    /// empty if there are no ties.
    std::vector<Index> welded_vertices;
    std::vector<bool> lies_on_stroke;  ///< There is one for each welded vertex.
    /// This holds each pair of a welded vertex and an edge of the stroke that it lies on.
    IndexMap<2> vertices_on_edges;
    /// Maps two welded vertices and an edge of the stroke to the side on which a face in that wall belongs.
    IndexMap<3> sides_of_faces;
    std::vector<FaceInWall> faces_in_walls;  ///< They are sorted by triangle.

    [[nodiscard]] Index welded(Index vertex) const {
        return welded_vertices.empty() ? kNone : welded_vertices[vertex];
    }
    [[nodiscard]] bool is_on_stroke(Index vertex) const {
        return welded(vertex) != kNone && lies_on_stroke[welded(vertex)];
    }
    [[nodiscard]] bool is_on_edge(Index vertex, Index edge) const {
        return welded(vertex) != kNone && vertices_on_edges.find({welded(vertex), edge}) != kNone;
    }

    /// If the mesh's edge between two vertices borders a face in a wall, returns 0 if that face belongs on
    /// the wall's left and 1 for its right. Otherwise returns kNone.
    [[nodiscard]] Index side_of_face(Index a, Index b, Index edge) const {
        return sides_of_faces.find({std::min(welded(a), welded(b)), std::max(welded(a), welded(b)), edge});
    }
};

/// A vertex is on the stroke if it lies within the model's tolerance of it, and within `limit` steps.
[[nodiscard]] Ties break_ties(StrokeOverlay& overlay, const NearTriangles& near, double limit);

// Step 6, in split_skin.cpp, splits each triangle that the stroke runs over into faces, and fills them.

/// The part of an edge of the stroke that runs over one triangle. Its left face's border runs from `start` to
/// `end`, which are new vertices, and its right face's border runs back.
struct Arc {
    Index edge = 0;
    Index start = 0;
    Index end = 0;
    std::array<Index, 2> faces{kNone, kNone};
    Index solid = 0;
    bool is_sheet = false;
    /// True if it borders a face that lies in the wall and has been moved across it.
    bool is_in_wall = false;
};

/// A point where the ray through a node of the stroke meets a solid's triangle.
struct NodeHit {
    Index node = 0;
    Index solid = 0;
    bool enters = false;
    double depth = 0.0;
    Index vertex = 0;
};

struct Carving : CutGeometry {
    using CutGeometry::CutGeometry;

    std::vector<Arc> arcs;
    std::vector<NodeHit> hits;
    std::vector<std::array<Index, 2>> back_to_back;  ///< Each pair of faces is the two sides of one wall.

    /// Tells whether two vertices are known to be at one position.
    [[nodiscard]] bool coincide(Index a, Index b) const {
        return a == b || (is_new_vertex(std::min(a, b)) && (*this)[a].point == (*this)[b].point);
    }
};

[[nodiscard]] Carving split_skin(const StrokeOverlay& overlay, const NearTriangles& near, const Ties& ties);

// Steps 7 and 8, in walls.cpp, close both sides of each edge of the stroke with a wall.

void add_walls(const StrokeOverlay& overlay, const CapOptions& options, Carving& carving);

}  // namespace kerf
