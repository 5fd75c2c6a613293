// Caches the picture of a large heap of sleeping pieces from one draft to the next, with its depth and the
// shadow map of all that stands still. A software renderer would otherwise spend most of each frame on
// shading the same heap again. The price is that what moves casts no shadow on the heap in a draft.
#pragma once

#include <vector>

#include "render/draw_list/draw_list.hpp"
#include "render/gl/render_target.hpp"

namespace kerf {

class SleeperLayer {
public:
    /// Tells whether the list's merged items take longer to draw than the layer takes to copy.
    [[nodiscard]] static bool is_worthwhile(const DrawList& draw_list);

    SleeperLayer(const glm::ivec2& size, int shadow_side) : picture_(size, 0), shadow_(shadow_side) {}

    /// Takes the list of the next draft. Returns whether the picture and the shadow map must be drawn anew.
    [[nodiscard]] bool update(const DrawList& draw_list);

    /// The merged items stand still, and so do all that the list before had too.
    [[nodiscard]] const std::vector<DrawItem>& still_items() const { return still_; }
    [[nodiscard]] const std::vector<DrawItem>& moving_items() const { return moving_; }
    [[nodiscard]] const RenderTarget& picture() const { return picture_; }
    [[nodiscard]] const ShadowMap& shadow() const { return shadow_; }

private:
    RenderTarget picture_;
    ShadowMap shadow_;
    Camera camera_;
    glm::vec3 backdrop_{0.0F};
    std::vector<DrawItem> still_;
    std::vector<DrawItem> moving_;
};

}  // namespace kerf
