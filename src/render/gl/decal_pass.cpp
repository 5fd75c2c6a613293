#include "render/gl/decal_pass.hpp"

#include <cstddef>
#include "content/props/board.hpp"

namespace kerf {

DecalPass::DecalPass() {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    set_attribute(0, 3, GL_FLOAT, sizeof(Decal), offsetof(Decal, centre));
    set_attribute(1, 3, GL_FLOAT, sizeof(Decal), offsetof(Decal, across));
    set_attribute(2, 3, GL_FLOAT, sizeof(Decal), offsetof(Decal, along));
    set_attribute(3, 4, GL_FLOAT, sizeof(Decal), offsetof(Decal, color));
    set_attribute(4, 1, GL_FLOAT, sizeof(Decal), offsetof(Decal, softness));
    for (GLuint location = 0; location < 5; ++location) glVertexAttribDivisor(location, 1);
}

void DecalPass::draw(const std::vector<Decal>& decals, bool are_stains, const glm::mat4& world_to_clip,
                     ShaderCache& programs) const {
    // Stains lie this many metres above the ground, which is less than the ground is sunk.
    constexpr float kStainLift = 0.0002F;
    const ShaderProgram& program = programs.simple("decal", are_stains ? "STAIN" : "");
    program.use();
    program.set("u_world_to_clip", world_to_clip);
    program.set("u_lift", are_stains ? kStainLift : 0.0F);
    program.set("u_board", glm::vec2(kBoard.high.x, kBoard.high.z) - 0.002F);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(array_.name());
    fill_buffer<Decal>(GL_ARRAY_BUFFER, buffer_, decals, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(decals.size()));
}

}  // namespace kerf
