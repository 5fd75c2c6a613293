// What is done to a frame once its meshes are drawn: shading its crevices, and passing it through the lens.
#pragma once

#include <optional>

#include "render/draw_list/draw_list.hpp"
#include "render/gl/render_target.hpp"
#include "render/gl/shader_program.hpp"

namespace kerf {

/// The alpha of a frame holds the share of each pixel's light that comes from the room, since only that share
/// is occluded.
class ScreenEffects {
public:
    /// Darkens a draft's crevices and softens its edges. The output must have the frame's size.
    void finish_draft(const RenderTarget& frame, const DrawList& draw_list, const RenderTarget& output,
                      ShaderCache& programs);
    /// Adds ambient occlusion, bounced light and depth of field. The result is blended into `average`, which
    /// holds `frames` earlier ones.
    void add_to_average(const RenderTarget& frame, const DrawList& draw_list, int frames,
                        const RenderTarget& average, ShaderCache& programs);

private:
    void draw(const RenderTarget& target) const;

    VertexArray no_vertices_;
    std::optional<RenderTarget> crevices_;
    std::optional<RenderTarget> ambient_;
    std::optional<RenderTarget> occluded_;
};

}  // namespace kerf
