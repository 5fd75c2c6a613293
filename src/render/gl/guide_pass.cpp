#include "render/gl/guide_pass.hpp"

#include <cstddef>

namespace kerf {

GuidePass::GuidePass() {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    set_attribute(0, 3, GL_FLOAT, sizeof(Guide), offsetof(Guide, from));
    set_attribute(1, 3, GL_FLOAT, sizeof(Guide), offsetof(Guide, to));
    set_attribute(2, 4, GL_FLOAT, sizeof(Guide), offsetof(Guide, color));
    set_attribute(3, 3, GL_FLOAT, sizeof(Guide), offsetof(Guide, width));
    for (GLuint location = 0; location < 4; ++location) glVertexAttribDivisor(location, 1);
}

void GuidePass::draw(const DrawList& draw_list, const glm::mat4& world_to_clip, const glm::ivec2& size,
                     ShaderCache& programs) const {
    if (draw_list.guides.empty()) return;
    const ShaderProgram& program = programs.simple("guide", "guide");
    program.use();
    program.set("u_world_to_clip", world_to_clip);
    program.set("u_eye", glm::vec3(draw_list.camera.eye()));
    program.set("u_pixels", glm::vec2(size));
    glDisable(GL_CULL_FACE);
    glBindVertexArray(array_.name());
    fill_buffer<Guide>(GL_ARRAY_BUFFER, buffer_, draw_list.guides, GL_STREAM_DRAW);
    for (const bool hidden : {true, false}) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        program.set("u_hidden", hidden ? 1.0F : 0.0F);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(draw_list.guides.size()));
    }
}

}  // namespace kerf
