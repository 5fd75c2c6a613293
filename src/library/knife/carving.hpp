// The geometry that carving creates, and the record of what holds together.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "library/cut/cut_geometry.hpp"

namespace kerf {

/// A connected part of a split triangle, or of one side of a wall. All of a face goes to one piece.
struct Face {
    Index region = kNone;  ///< This is kNone for a triangle that only touches the stroke.
    /// This is a corner of the model's triangle that the face comes from or borders. A wall may have kNone.
    Index source_vertex = 0;
    double left_wall_area = 0.0;  ///< It is negative for a wall on the stroke's right, and zero for the skin.
    bool is_wide_wall = false;    ///< True if one of its triangles is far wider than rounding.
};

/// The part of an edge of the stroke that runs over one triangle. Its left face's border runs from `start` to
/// `end`, which are new vertices, and its right face's border runs back.
struct Arc {
    Index edge = 0;
    Index start = 0;
    Index end = 0;
    std::array<Index, 2> faces{kNone, kNone};
    Index solid = 0;
    bool is_sheet = false;
    bool is_in_wall =
        false;  ///< True if it borders a face that lies in the wall and has been moved across it.
};

/// A point where the ray through a node of the stroke meets a solid's triangle.
struct NodeHit {
    Index node = 0;
    Index solid = 0;
    bool enters = false;
    double depth = 0.0;
    Index vertex = 0;
};

/// An edge of a wall, or of a sheet where a wall would be. It is kept only for models that have contacts.
struct WallBorder {
    Arc arc;
    bool starts_loop = false;
};

struct Carving {
    CutGeometry geometry;
    std::vector<Index> face_of_triangle;  ///< There is one for each triangle of `geometry`.
    std::vector<Index>
        replaced;  ///< These triangles of the model have been split or copied. They are sorted.
    std::vector<Face> faces;
    std::vector<Arc> arcs;
    std::vector<NodeHit> hits;

    /// Each pair of faces shares an edge that has a length. Positions cannot tell this, because the two walls
    /// of a stroke without width coincide.
    std::vector<std::pair<Index, Index>> joined_faces;
    std::vector<std::pair<Index, Index>> faces_at_vertices;  ///< Each pair is a face and an old vertex of it.
    std::vector<std::array<Index, 2>> back_to_back;          ///< Each pair is the two sides of one wall.
    std::vector<WallBorder> wall_borders;                    ///< They are sorted by the stroke's edges.

    /// Tells whether two vertices are known to be at one position.
    [[nodiscard]] bool coincide(Index a, Index b) const {
        return a == b || (geometry.is_new_vertex(std::min(a, b)) && geometry[a].point == geometry[b].point);
    }

    void add_triangle(const std::array<Index, 3>& corners, const Triangle& blank, Index face) {
        Triangle& triangle = geometry.add_triangle(Side::Above);
        triangle.corners = corners;
        triangle.material = blank.material;
        triangle.flags = blank.flags;
        face_of_triangle.push_back(face);
    }
};

}  // namespace kerf
