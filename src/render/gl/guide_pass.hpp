// Draws the lines of the tools, against the depth of the scene.
#pragma once

#include "render/draw_list/draw_list.hpp"
#include "render/gl/gl_objects.hpp"
#include "render/gl/shader_program.hpp"

namespace kerf {

class GuidePass {
public:
    GuidePass();

    /// Blending must be on, and depth writes off.
    void draw(const DrawList& draw_list, const glm::mat4& world_to_clip, const glm::ivec2& size,
              ShaderCache& programs) const;

private:
    VertexArray array_;
    Buffer buffer_;
};

}  // namespace kerf
