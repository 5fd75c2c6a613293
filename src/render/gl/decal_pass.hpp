// Draws stains on the ground, and drops in the air.
#pragma once

#include <vector>
#include "render/draw_list/draw_list.hpp"
#include "render/gl/gl_objects.hpp"
#include "render/gl/shader_program.hpp"

namespace kerf {

class DecalPass {
public:
    DecalPass();

    void draw(const std::vector<Decal>& decals, bool are_stains, const glm::mat4& world_to_clip,
              ShaderCache& programs) const;

private:
    VertexArray array_;
    Buffer buffer_;
};

}  // namespace kerf
