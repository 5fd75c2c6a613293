#include "render/gl/screen_effects.hpp"

#include <algorithm>

namespace kerf {
namespace {

const RenderTarget& resized(std::optional<RenderTarget>& target, const glm::ivec2& size, GLint format) {
    if (!target || target->size() != size) target = RenderTarget::flat(size, format);
    return *target;
}

const ShaderProgram& start_effect(const ShaderProgram& program, const RenderTarget& frame,
                                  const DrawList& draw_list) {
    const glm::dvec2 size = frame.size();
    program.use();
    program.set("u_lens", glm::vec3(Camera::kTanHalfFovY * view_top(size.x / size.y), Camera::kNearPlane,
                                    draw_list.camera.distance));
    bind(TextureUnit::SceneDepth, frame.depth_texture());
    bind(TextureUnit::Plain, frame.texture());
    return program;
}

// Finding crevices takes a tenth of a draft's time, and a few whole bodies that stand apart have none.
bool may_have_crevices(const DrawList& draw_list) {
    constexpr std::size_t kFewBodies = 16;
    return draw_list.shadows.size() > kFewBodies || std::ranges::any_of(draw_list.items, &DrawItem::is_cut);
}

}  // namespace

void ScreenEffects::draw(const RenderTarget& target) const {
    target.draw_into();
    glDisable(GL_CULL_FACE);
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ScreenEffects::finish_draft(const RenderTarget& frame, const DrawList& draw_list,
                                 const RenderTarget& output, ShaderCache& programs) {
    // The first draft compiles these shaders, so that the first cut need not wait for them.
    const bool has_crevices = !crevices_ || may_have_crevices(draw_list);
    if (has_crevices) {
        const RenderTarget& crevices = resized(crevices_, (frame.size() + 4) / 5, GL_RGBA8);
        start_effect(programs.simple("screen", "crevices"), frame, draw_list);
        draw(crevices);
        bind(TextureUnit::Ambient, crevices.texture());
    }
    start_effect(programs.simple("screen", "smooth_edges", has_crevices ? "CREVICES" : ""), frame, draw_list);
    draw(output);
}

void ScreenEffects::add_to_average(const RenderTarget& frame, const DrawList& draw_list, int frames,
                                   const RenderTarget& average, ShaderCache& programs) {
    const RenderTarget& ambient = resized(ambient_, (frame.size() + 1) / 2, GL_RGBA16F);
    const RenderTarget& occluded = resized(occluded_, frame.size(), GL_RGBA8);
    start_effect(programs.simple("screen", "ambient"), frame, draw_list)
        .set("u_frame_number", static_cast<float>(frames));
    draw(ambient);

    bind(TextureUnit::Ambient, ambient.texture());
    const bool shows_lines =
        !draw_list.guides.empty() || std::ranges::any_of(draw_list.items, &DrawItem::wire);
    const ShaderProgram& occlude = start_effect(programs.simple("screen", "occlude"), frame, draw_list);
    occlude.set("u_frame_number", static_cast<float>(frames));
    // The fraying is fixed to the picture, so it is left out of the first frame, which is all that a moving
    // body gets.
    occlude.set("u_fray", frames == 0 || shows_lines ? 0.0F : 1.0F);
    draw(occluded);

    const ShaderProgram& lens = start_effect(programs.simple("screen", "lens"), frame, draw_list);
    lens.set("u_frame_number", static_cast<float>(frames));
    lens.set("u_background_blur", shows_lines ? 0.0F : draw_list.background_blur);
    bind(TextureUnit::Plain, occluded.texture());
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    draw(average);
    glDisable(GL_BLEND);
}

}  // namespace kerf
