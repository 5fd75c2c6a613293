// Turns a board, and the user's files that go with it, into blobs and back. Whatever they share is stored
// once, and what has not changed since the last time is not even encoded again.
#pragma once

#include <memory>
#include <optional>

#include "simulation/board/blob.hpp"
#include "simulation/commands/attachments.hpp"

namespace kerf {

class BoardEncoder {
public:
    BoardEncoder();
    BoardEncoder(const BoardEncoder&) = delete;
    BoardEncoder& operator=(const BoardEncoder&) = delete;
    ~BoardEncoder();

    /// Adds the blobs that the sink lacks, and returns the root, which leads to all others. A recording has
    /// only attachments, so its board is null.
    [[nodiscard]] StoredBlob encode(const Board* board, const Attachments& attachments, BlobSink sink);

private:
    class Cache;
    std::unique_ptr<Cache> cache_;
};

struct DecodedBoard {
    std::optional<Board> board;
    Attachments attachments;
};

/// Throws Error if the blobs do not make a board that can be used.
[[nodiscard]] DecodedBoard decode_board(const std::string& root, BlobSource source);

/// Returns the same for two models only if they would be stored alike.
[[nodiscard]] std::string hash_of_model(const ModelAssetPtr& model);

}  // namespace kerf
