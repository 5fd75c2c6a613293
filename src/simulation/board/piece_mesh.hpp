// Most of a piece's vertices are its model's own, so a stored piece only gives their numbers. That makes it
// about a quarter of the size.
#pragma once

#include <map>

#include "library/geometry/index_map.hpp"
#include "library/shape/plain_shape.hpp"

namespace kerf {

struct PieceMesh {
    PlainShape shape;  ///< Its mesh lists only the vertices that the model lacks.
    /// For each vertex of the piece, this is the model's vertex that it equals, or else kNone.
    std::vector<Index> model_vertices;
};

/// Keeps a table of each model's vertices, for the next piece. The models must outlive it.
class PieceMeshBuilder {
public:
    [[nodiscard]] PieceMesh operator()(const Shape& piece, const Mesh& model);

private:
    using VertexTable = IndexMap<sizeof(Vertex) / sizeof(std::uint32_t)>;

    std::map<const Mesh*, VertexTable> tables_;
};

/// Throws Error if the piece does not fit the model.
[[nodiscard]] Shape restore_piece(PieceMesh piece, const Mesh& model);

/// These two do the same for a piece that is to take little room in memory.
[[nodiscard]] std::string compress_piece(const PieceMesh& piece);
[[nodiscard]] Shape decompress_piece(std::string_view bytes, const Mesh& model);

}  // namespace kerf
