#include "render/gl/screen_effects.hpp"

#include <algorithm>

namespace kerf {
namespace {

const RenderTarget& resized(std::optional<RenderTarget>& target, const glm::ivec2& size, GLint format) {
    if (!target || target->size() != size) target = RenderTarget::flat(size, format);
    return *target;
}

const ShaderProgram& start_effect(const char* name, const RenderTarget& frame, ShaderCache& programs,
                                  double distance = 1.0) {
    const ShaderProgram& program = programs.simple("screen", name);
    const glm::dvec2 size = frame.size();
    program.use();
    program.set("u_lens",
                glm::vec3(Camera::kTanHalfFovY * view_top(size.x / size.y), Camera::kNearPlane, distance));
    bind(TextureUnit::SceneDepth, frame.depth_texture());
    bind(TextureUnit::Plain, frame.texture());
    return program;
}

}  // namespace

void ScreenEffects::draw(const RenderTarget& target) const {
    target.draw_into();
    glDisable(GL_CULL_FACE);
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ScreenEffects::finish_draft(const RenderTarget& frame, const RenderTarget& output,
                                 ShaderCache& programs) {
    const RenderTarget& crevices = resized(crevices_, (frame.size() + 3) / 4, GL_RGBA8);
    start_effect("crevices", frame, programs);
    draw(crevices);
    bind(TextureUnit::Ambient, crevices.texture());
    start_effect("smooth_edges", frame, programs);
    draw(output);
}

void ScreenEffects::add_to_average(const RenderTarget& frame, const DrawList& draw_list, int frames,
                                   const RenderTarget& average, ShaderCache& programs) {
    const RenderTarget& ambient = resized(ambient_, (frame.size() + 1) / 2, GL_RGBA16F);
    const RenderTarget& occluded = resized(occluded_, frame.size(), GL_RGBA8);
    start_effect("ambient", frame, programs).set("u_frame_number", static_cast<float>(frames));
    draw(ambient);

    bind(TextureUnit::Ambient, ambient.texture());
    start_effect("occlude", frame, programs, draw_list.camera.distance)
        .set("u_frame_number", static_cast<float>(frames));
    draw(occluded);

    const bool shows_lines =
        !draw_list.guides.empty() || std::ranges::any_of(draw_list.items, &DrawItem::wire);
    const ShaderProgram& lens = start_effect("lens", frame, programs);
    lens.set("u_frame_number", static_cast<float>(frames));
    lens.set("u_background_blur", shows_lines ? 0.0F : draw_list.background_blur);
    bind(TextureUnit::Plain, occluded.texture());
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    draw(average);
    glDisable(GL_BLEND);
}

}  // namespace kerf
