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
    : high_quality_(high_quality), passes_(shaders, high_quality) {}

void Renderer::resize(const glm::ivec2& size) {
    if (targets_ && targets_->average.size() == size) return;
    targets_ = {RenderTarget(size, 0), RenderTarget(size, 0),
                high_quality_ ? std::optional(RenderTarget(size, 4)) : std::nullopt};
    frames_ = 0;
}

void Renderer::render_into(const RenderTarget& target, const DrawList& draw_list) {
    passes_.render(draw_list, targets_->multisampled ? *targets_->multisampled : target,
                   jitter_for(frames_, kFramesAveraged));
    if (targets_->multisampled) targets_->multisampled->copy_to(&target);
}

void Renderer::draw(const DrawList& draw_list, const glm::ivec2& size) {
    resize(size);
    if (draw_list != last_) {
        last_ = draw_list;
        frames_ = 0;
        const Stopwatch stopwatch;
        if (passes_.upload(draw_list)) upload_ms_ = stopwatch.milliseconds();
    }
    if (frames_ == 0) {
        render_into(targets_->average, draw_list);
    } else if (!settled()) {
        render_into(targets_->frame, draw_list);
        const ShaderProgram& copy = passes_.programs().simple("accumulate");
        targets_->average.draw_into();
        copy.use();
        copy.set("u_weight", 1.0F / static_cast<float>(frames_ + 1));
        bind(TextureUnit::Plain, targets_->frame.texture());
        glBindVertexArray(no_vertices_.name());
        glEnable(GL_BLEND);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDisable(GL_BLEND);
    }
    frames_ = std::min(frames_ + 1, kFramesAveraged);
    targets_->average.copy_to(nullptr);
    glActiveTexture(GL_TEXTURE0);
}

bool Renderer::warm_up(const Material& cap) {
    return targets_ &&
           passes_.warm_up(cap, targets_->multisampled ? *targets_->multisampled : targets_->frame);
}

}  // namespace kerf
