// Step 8 of a cut, which every cutter shares. It finds the parts, which are the connected surfaces that are
// left, copies them, and gathers those that hold together into pieces.
#pragma once

#include <optional>
#include <vector>

#include "library/pieces/cut_geometry.hpp"

namespace kerf {

struct Part {
    Index shell =
        kNone;  ///< The part was cut from this shell of the model, and perhaps from its cavities too.
    Index region = kNone;
    std::optional<ShellKind> kind{};  ///< This is empty if the part has to be measured.
    float vote = 0.0F;
    Index triangle_count = 0;
    Index vertex_count = 0;
    IndexRange new_vertices;  ///< This is a part of Parts::new_vertices.
};

/// Each of the buckets has one entry for each part.
struct Parts {
    std::vector<Part> list;
    std::vector<Index> of_face;
    Buckets blocks;     ///< These blocks of the model are copied whole.
    Buckets vertices;   ///< These vertices of the model lie outside those blocks.
    Buckets triangles;  ///< So do these triangles.
    Buckets new_triangles;
    /// These count from the first new vertex. One can belong to several parts, and each of them gets a copy.
    std::vector<Index> new_vertices{};
};

[[nodiscard]] Parts find_parts(const ShapeData& model, const CutGeometry& geometry, const Regions& regions);

struct Pieces {
    std::vector<Piece> list;  ///< Those that are `above` come first.
    bool has_dropped_films = false;
};

[[nodiscard]] Pieces make_pieces(const ShapeData& model, const CutGeometry& geometry, const Regions& regions,
                                 const Parts& parts);

/// Copies parts out of the model and the cut's geometry.
class PartCopier {
public:
    PartCopier(const ShapeData& model, const CutGeometry& geometry, const Parts& parts,
               double film_thickness);

    /// Returns a shape that has room for these parts, so that each of its arrays is allocated once.
    [[nodiscard]] ShapeData allocate(std::span<const Index> parts) const;

    /// Appends a part to a shape, as one more shell. A part without a volume is dropped, and gives false.
    [[nodiscard]] bool append(Index part, ShapeData& shape);

private:
    void copy_old_vertices(Index part, ShapeData& shape);
    void copy_old_triangles(Index part, ShapeData& shape) const;
    void copy_new_geometry(Index part, ShapeData& shape);

    const ShapeData* model_;
    const CutGeometry* geometry_;
    const Parts* parts_;
    double film_thickness_;
    std::vector<Index> new_index_;  // For each vertex, old or new, this is its index in the latest copy.
    std::vector<Index> weld_of_point_;
};

/// Keeps a two-sided sheet closed. Its sides may have different triangles, and a cut then puts different
/// points along each. If that leaves only cracks without width, they are filled with triangles without area.
/// The cut's own triangles and vertices are the mesh's last, from the given indices on.
void seal_sheet(Mesh& mesh, std::size_t first_new_triangle, std::size_t first_new_vertex, double tolerance);

}  // namespace kerf
