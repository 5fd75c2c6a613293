// Caches the draw items and contact shadows of small sleeping bodies, merged into a few large meshes. Bodies
// are batched by ranges of id, so one that wakes or falls asleep costs the rebuilding of one batch only.
#pragma once

#include <map>
#include <span>

#include "render/draw_list/draw_list.hpp"

namespace kerf {

class SleeperBatches {
public:
    /// Tells whether the body stands still, and is so small that a draw call costs more than its triangles.
    [[nodiscard]] static bool accepts(const Body& body);

    /// Adds the accepted bodies, which must be in order of ascending id. The batches of the last call are
    /// used again where their bodies are the same.
    void add(std::span<const Body* const> bodies, DrawList& draw_list);

private:
    // This is all of a body that decides how it looks. The shape is held so that its address is not reused.
    struct Member {
        Shape shape;
        ModelAssetPtr asset;
        Pose pose;
        glm::dmat4 model_to_body;

        [[nodiscard]] bool matches(const Body* body) const;
    };

    struct Batch {
        std::vector<Member> members;
        std::vector<DrawItem> items;
        std::vector<Decal> shadows;
    };

    [[nodiscard]] static Batch make_batch(std::span<const Body* const> bodies);

    std::map<Index, Batch> batches_;  // The key numbers the range of ids.
};

}  // namespace kerf
