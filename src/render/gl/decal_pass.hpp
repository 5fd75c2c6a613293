// Draws contact shadows, pools of juice, drops and sparks.
#pragma once

#include <optional>
#include "render/draw_list/draw_list.hpp"
#include "render/gl/render_target.hpp"
#include "render/gl/scene_view.hpp"

namespace kerf {

class DecalPass {
public:
    DecalPass();

    /// Adds the pools up in a picture of their own, from which draw_on_ground() finds their common outline.
    void sum_pools(const DrawList& draw_list, const SceneView& view, const glm::ivec2& size,
                   ShaderCache& programs);
    /// These two change the blend function.
    void draw_on_ground(const DrawList& draw_list, const SceneView& view, bool is_draft,
                        ShaderCache& programs) const;
    void draw_in_air(const DrawList& draw_list, const SceneView& view, ShaderCache& programs) const;

private:
    void draw(const std::vector<Decal>& decals, const ShaderProgram& program, const SceneView& view) const;

    VertexArray array_;
    Buffer buffer_;
    std::optional<RenderTarget> pool_field_;
};

}  // namespace kerf
