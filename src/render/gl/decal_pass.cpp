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

    for (GLuint location = 0; location < 4; ++location) glVertexAttribDivisor(location, 1);
}

void DecalPass::draw(const std::vector<Decal>& decals, const ShaderProgram& program,
                     const SceneView& view) const {
    program.use();
    program.set("u_world_to_clip", view.world_to_clip);
    program.set("u_ground_to_clip", view.ground_to_clip);
    program.set("u_board", glm::vec2(kBoard.high.x, kBoard.high.z) - 0.002F);
    view.light(program);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(array_.name());
    fill_buffer<Decal>(GL_ARRAY_BUFFER, buffer_, decals, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(decals.size()));
}

void DecalPass::sum_pools(const DrawList& draw_list, const SceneView& view, const glm::ivec2& size,
                          ShaderCache& programs) {
    if (draw_list.pools.empty()) return;
    if (!pool_field_ || pool_field_->size() != size) pool_field_ = RenderTarget::flat(size, GL_RGBA16F);
    pool_field_->draw_into();
    glClearColor(0.0F, 0.0F, 0.0F, 0.0F);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw(draw_list.pools, programs.simple("decal", "pool", "POOL_FIELD"), view);
    glDisable(GL_BLEND);
}

void DecalPass::draw_on_ground(const DrawList& draw_list, const SceneView& view, bool is_draft,
                               ShaderCache& programs) const {
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE);
    if (!draw_list.shadows.empty())
        draw(draw_list.shadows, programs.simple("decal", "decal", "SHADOW"), view);
    if (!pool_field_ || draw_list.pools.empty()) return;
    // Juice is clear, so it multiplies the ground. This blend doubles the product, so that it can also
    // brighten.
    bind(TextureUnit::Plain, pool_field_->texture());
    glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    draw(draw_list.pools, programs.simple("decal", "pool", "POOL"), view);
    if (is_draft) return;
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE);
    draw(draw_list.pools, programs.simple("decal", "pool", "POOL_SHINE"), view);
}

void DecalPass::draw_in_air(const DrawList& draw_list, const SceneView& view, ShaderCache& programs) const {
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    if (!draw_list.drops.empty()) draw(draw_list.drops, programs.simple("decal", "decal", "DROP"), view);
    if (!draw_list.sparks.empty()) draw(draw_list.sparks, programs.simple("decal", "decal", "SPARK"), view);
}

}  // namespace kerf
