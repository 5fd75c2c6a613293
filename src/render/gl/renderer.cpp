#include "render/gl/renderer.hpp"

#include "support/stopwatch.hpp"

namespace kerf {
namespace {

// Steps of irrational size spread the shifts evenly, however few are taken. The first frame is not shifted.
Jitter jitter_for(int frame, int frames) {
    constexpr double kLightRadius = 0.13;
    const glm::dvec2 pixel =
        glm::fract(glm::dvec2(0.7548777, 0.5698403) * static_cast<double>(frame) + 0.5) - 0.5;
    const double angle = 2.39996323 * frame;
    return {pixel, kLightRadius * std::sqrt(static_cast<double>(frame) / frames) *
                       glm::dvec2(std::cos(angle), std::sin(angle))};
}

}  // namespace

Renderer::Renderer(const fs::path& shaders, bool high_quality)
    : high_quality_(high_quality), passes_(shaders, high_quality), draft_scale_(!high_quality) {}

void Renderer::resize(const glm::ivec2& size) {
    if (targets_ && targets_->average.size() == size) return;
    targets_ = {RenderTarget::flat(size, GL_RGBA8), RenderTarget(size, 0),
                high_quality_ ? std::optional(RenderTarget(size, kSamples)) : std::nullopt};
    frames_ = drafts_ = 0;
}

void Renderer::draw_screen(const ShaderProgram& program, const RenderTarget& source) const {
    program.use();
    bind(TextureUnit::SceneDepth, source.depth_texture());
    bind(TextureUnit::Plain, source.texture());
    glDisable(GL_CULL_FACE);
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// Refining is slow, so it waits until a pause has lasted. The last draft is the first frame of the average.
void Renderer::show_draft(const RenderTarget* output) {
    constexpr int kDraftsBeforeRefining = 10;
    const glm::ivec2 full = targets_->average.size();
    if (drafts_++ == 0) {
        const glm::ivec2 size = glm::ceil(draft_scale() * glm::vec2(full));
        if (!draft_ || draft_->frame.size() != size)
            draft_ = {RenderTarget(size, 0), RenderTarget::flat(size, GL_RGBA8)};
        passes_.render(last_, draft_->frame, {}, true);
        draft_->smoothed.draw_into();
        draw_screen(passes_.programs().simple("screen", "smooth_edges"), draft_->frame);
    }
    if (drafts_ == kDraftsBeforeRefining) frames_ = 1;
    draft_->smoothed.copy_to(frames_ == 0 ? output : &targets_->average, full);
}

void Renderer::refine() {
    const RenderTarget& target = targets_->multisampled ? *targets_->multisampled : targets_->frame;
    passes_.render(last_, target, jitter_for(frames_, kFramesAveraged), false);
    if (targets_->multisampled) target.resolve_into(targets_->frame);

    const ShaderProgram& finish = passes_.programs().simple("screen", "finish");
    const bool shows_lines = !last_.guides.empty() || std::ranges::any_of(last_.items, &DrawItem::wire);
    targets_->average.draw_into();
    finish.use();
    finish.set("u_frame_number", static_cast<float>(frames_++));
    const glm::dvec2 size = targets_->frame.size();
    finish.set("u_lens", glm::vec3(Camera::kTanHalfFovY * view_top(size.x / size.y), Camera::kNearPlane,
                                   shows_lines ? 0.0F : last_.background_blur));
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    draw_screen(finish, targets_->frame);
    glDisable(GL_BLEND);
}

void Renderer::draw(const DrawList& draw_list, const glm::ivec2& size, Destination destination) {
    resize(size);
    const bool to_picture = destination == Destination::Picture;
    if (to_picture && (!picture_ || picture_->size() != size)) picture_ = RenderTarget::flat(size, GL_RGBA8);
    const RenderTarget* output = to_picture ? &*picture_ : nullptr;
    if (draw_list != last_) {
        last_ = draw_list;
        frames_ = drafts_ = 0;
        const Stopwatch stopwatch;
        if (passes_.upload(draw_list)) upload_ms_ = stopwatch.milliseconds();
    }
    if (frames_ == 0 && draft_scale_.uses_drafts()) {
        show_draft(output);
    } else if (!settled()) {
        refine();
    }
    if (frames_ > 0) targets_->average.copy_to(output, size);
    glActiveTexture(GL_TEXTURE0);
}

// The frame is copied at four times the final size and then averaged, since one copy would skip most pixels.
Image Renderer::thumbnail() const {
    constexpr glm::ivec2 kSize(4 * 192, 4 * 108);
    const RenderTarget& frame = frames_ == 0 ? draft_->smoothed : targets_->average;
    const RenderTarget copy = RenderTarget::flat(kSize, GL_RGBA8);
    frame.copy_middle_to(copy);
    return halved(halved(copy.read()));
}

bool Renderer::warm_up(const Material& cap) {
    return passes_.warm_up(cap, high_quality_ ? kSamples : 0);
}

}  // namespace kerf
