// What a cutter hands over, and the one function that makes pieces of it. A cutter only splits the triangles
// that it meets into faces, closes the openings with more faces, and says which region each face lies in.
#pragma once

#include <cassert>
#include <functional>
#include <utility>
#include <vector>

#include "kerf/cut.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/index_map.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {

struct CutVertex {
    Vertex vertex;
    Index point = 0;  ///< All new vertices of one solid at one position share this number.
};

struct CutTriangle {
    Triangle triangle;
    Index face = 0;
};

/// A connected part of a split triangle, or a cap. All of a face goes to one piece.
struct Face {
    Index region = kNone;  ///< If this is kNone, the face lies in the same region as its source vertex.
    Index source_vertex = kNone;  ///< This is a corner of the triangle that was split. A cap has none.
    /// A piece is `above` if the votes of its caps add up to more than zero.
    float vote = 0.0F;
    /// This is a cap's area, less a band along its border that is far wider than rounding. Any unit will do.
    float wide_area = 0.0F;
};

/// New vertices are numbered after the model's, so an index alone tells whether the cut made a vertex. A
/// vertex of the model that lies on the cut is copied, because several pieces may need it.
struct CutGeometry {
    /// `expected_points` only sets how much room is reserved. Each mostly becomes a vertex of the skin and of
    /// two caps.
    CutGeometry(const ShapeData& model, std::size_t expected_points)
        : first_new_vertex(count_of(model.mesh.vertices)),
          channels(empty_like(model.channels)),
          cut_number(model.cut_count + 1),
          point_numbers_(expected_points) {
        vertices.reserve(4 * expected_points);
        points.reserve(expected_points);
        solids.reserve(expected_points);
        triangles.reserve(5 * expected_points);
        faces.reserve(2 * expected_points + 16);
        joined_faces.reserve(2 * expected_points + 16);
        faces_at_vertices.reserve(3 * expected_points);
    }
    CutGeometry() = default;

    Index first_new_vertex = 0;
    std::vector<CutVertex> vertices;
    Channels channels;              ///< They have values for each new vertex.
    std::vector<glm::vec3> points;  ///< These are the positions of the new vertices.
    std::vector<Index> solids;      ///< For each point, this is the solid that it lies on.
    std::vector<CutTriangle> triangles;
    std::vector<Face> faces;
    std::vector<Index>
        replaced;  ///< The faces take the place of these triangles of the model, which are sorted.

    /// Each pair of faces shares an edge. Positions cannot tell this, because the two caps of a cut coincide.
    std::vector<std::pair<Index, Index>> joined_faces;
    /// Each pair joins a face to a vertex of the model that it uses.
    std::vector<std::pair<Index, Index>> faces_at_vertices;
    std::size_t cut_number = 1;

    [[nodiscard]] bool is_new_vertex(Index vertex) const { return vertex >= first_new_vertex; }
    [[nodiscard]] Index next_vertex() const { return first_new_vertex + count_of(vertices); }
    [[nodiscard]] const CutVertex& operator[](Index vertex) const {
        assert(is_new_vertex(vertex));
        return vertices[vertex - first_new_vertex];
    }
    [[nodiscard]] glm::dvec3 position(const Mesh& mesh, Index vertex) const {
        return is_new_vertex(vertex) ? (*this)[vertex].vertex.position : mesh.vertices[vertex].position;
    }

    /// Adds a vertex on the surface of a solid, and returns its index. Solids that overlap can have a
    /// position in common. Each gets its own point there, or their outlines would be chained into one.
    Index add_skin_vertex(const Vertex& vertex, Index solid) {
        const auto [x, y, z] = position_key(vertex.position);
        const Index point = point_numbers_.intern({x, y, z, solid});
        if (point == points.size()) {
            points.push_back(vertex.position);
            solids.push_back(solid);
        }
        add_vertex(point) = vertex;
        return next_vertex() - 1;
    }

    // The next functions build in place. Putting a struct together from small fields and then copying it
    // whole stalls the processor.

    Vertex& add_vertex(Index point) {
        vertices.emplace_back().point = point;
        return vertices.back().vertex;
    }

    void add_triangle(const std::array<Index, 3>& corners, std::uint16_t material, unsigned flags,
                      Index face) {
        CutTriangle& added = triangles.emplace_back();
        added.triangle.corners = {corners[0], corners[1], corners[2]};
        added.triangle.material = material;
        added.triangle.flags = static_cast<std::uint16_t>(flags);
        added.face = face;
    }

    Index add_face(Index region, Index source_vertex) {
        faces.emplace_back().region = region;
        faces.back().source_vertex = source_vertex;
        return count_of(faces) - 1;
    }

    /// Frees what only the making of faces and the search for parts need, so that the pieces can reuse the
    /// memory.
    void free_working_memory() {
        faces = decltype(faces)();
        replaced = decltype(replaced)();
        joined_faces = decltype(joined_faces)();
        faces_at_vertices = decltype(faces_at_vertices)();
        point_numbers_ = IndexMap<4>();
    }

private:
    IndexMap<4> point_numbers_;
};

/// A cutter divides space into regions. A plane has two, and a stroke one for each area that it fences off.
struct Regions {
    struct Region {
        bool is_above = false;  ///< This decides for the pieces that have no cap.
        bool is_removed = false;
    };
    std::vector<Region> list;
    std::function<Index(Index vertex)> region_of;
    /// Tells whether a vertex of the model is so far from the cut that no film or needle could reach it.
    std::function<bool(Index vertex)> is_far;
    /// A cutter with two regions may know that all that a shell has in each region is connected. It can then
    /// set the shell's entry here, and must give the region of each of its vertices. That spares the search.
    std::vector<bool> falls_in_two{};
    std::function<void(IndexRange vertices, std::span<Index> regions)> list_regions{};
    /// If false, the regions are joined somewhere, and shells that touch hold together across their border.
    bool are_apart = true;
    /// True if two caps that lie only a few tolerances apart may end up in one piece.
    bool leaves_slit = false;
    /// A part is dropped as a film if rounding by this many tolerances could explain its volume.
    double film_thickness = 1.0;
    /// If true, the pieces' loose triangles are sorted into blocks. That pays where a piece is nearly all of
    /// the model, and the next cut is as small as this one.
    bool makes_blocks = false;
};

/// Does what CapOptions::part_materials asks for, once all caps are there.
void give_caps_part_materials(const ShapeData& model, const CapOptions& options, CutGeometry& geometry);

/// Throws Error, naming the option at fault.
void validate(const CapOptions& options);

}  // namespace kerf
