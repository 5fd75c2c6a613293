#include "simulation/board/piece_mesh.hpp"

#include <cstring>

#include "simulation/board/stored_fields.hpp"
#include "support/compression.hpp"

namespace kerf {

PieceMesh PieceMeshBuilder::operator()(const Shape& piece, const Mesh& model) {
    const auto key_of = [](const Vertex& vertex) {
        VertexTable::Key key{};
        std::memcpy(key.data(), &vertex, sizeof vertex);
        return key;
    };
    const auto [table, is_new] = tables_.try_emplace(&model, model.vertices.size());
    for (Index v = 0; is_new && v < model.vertices.size(); ++v)
        table->second.insert(key_of(model.vertices[v]), v);
    PieceMesh stored{to_plain(piece), {}};
    stored.shape.mesh.vertices.clear();
    for (const Vertex& vertex : piece.mesh().vertices) {
        if (stored.model_vertices.emplace_back(table->second.find(key_of(vertex))) == kNone)
            stored.shape.mesh.vertices.push_back(vertex);
    }
    return stored;
}

Shape restore_piece(PieceMesh piece, const Mesh& model) {
    const std::vector<Vertex> own = std::exchange(piece.shape.mesh.vertices, {});
    piece.shape.mesh.vertices.reserve(piece.model_vertices.size());
    auto next_own = own.begin();
    for (const Index v : piece.model_vertices) {
        require_in_board(v == kNone ? next_own != own.end() : v < model.vertices.size(),
                         "a piece lacks a vertex");
        piece.shape.mesh.vertices.push_back(v == kNone ? *next_own++ : model.vertices[v]);
    }
    return from_plain(std::move(piece.shape));
}

std::string compress_piece(const PieceMesh& piece) {
    BlobEncoder encoder;
    const Json json = encoder.encode(piece);
    std::string bytes = compress(encoder.arrays.finish(json));
    bytes.shrink_to_fit();
    return bytes;
}

Shape decompress_piece(std::string_view bytes, const Mesh& model) {
    return restore_piece(BlobReader({}).decode<PieceMesh>(decompress_next(bytes, kMaxFileBytes)), model);
}

}  // namespace kerf
