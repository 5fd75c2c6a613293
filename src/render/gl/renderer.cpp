#include "render/gl/renderer.hpp"

#include <fmt/format.h>

#include "support/process.hpp"
#include "support/stopwatch.hpp"

namespace kerf {
namespace {

constexpr int kFewestSmoothFrames = 4;

// Steps of irrational size spread the shifts evenly, however few are taken. The first frame is not shifted.
Jitter jitter_for(int frame, int frames) {
    constexpr double kLightRadius = 0.13;
    const glm::dvec2 pixel =
        glm::fract(glm::dvec2(0.7548777, 0.5698403) * static_cast<double>(frame) + 0.5) - 0.5;
    const double angle = 2.39996323 * frame;
    return {pixel,
            kLightRadius * std::sqrt(static_cast<double>(frame) / frames) *
                glm::dvec2(std::cos(angle), std::sin(angle)),
            frame};
}

}  // namespace

void require_memory_for(const glm::ivec2& size, double kept_pixels) {
    // These are the sums over all render targets, which a software renderer keeps in main memory, and over an
    // image with the copies that its encoder makes.
    constexpr double kBytesPerDrawnPixel = 100.0;
    constexpr double kBytesPerKeptPixel = 12.0;
    const double needed = kBytesPerDrawnPixel * size.x * size.y + kBytesPerKeptPixel * kept_pixels;
    const double allowed = 0.5 * memory_limit();
    if (needed > allowed)
        throw Error(
            fmt::format("a size of {}x{} needs {:.1f} GB of memory, and Kerf takes at most {:.1f} GB here, "
                        "which is half of all there is",
                        size.x, size.y, needed / 1e9, allowed / 1e9));
}

Renderer::Renderer(const fs::path& shaders, bool high_quality)
    : high_quality_(high_quality), passes_(shaders, high_quality), draft_scale_(!high_quality) {}

void Renderer::resize(const glm::ivec2& size) {
    if (targets_ && targets_->average.size() == size) return;
    targets_ = {RenderTarget::flat(size, GL_RGBA8), RenderTarget(size, 0),
                high_quality_ ? std::optional(RenderTarget(size, kSamples)) : std::nullopt};
    frames_ = drafts_ = 0;
}

// Refining is slow, so it waits until a pause has lasted.
void Renderer::show_draft(const RenderTarget* output) {
    const glm::ivec2 full = targets_->average.size();
    if (drafts_++ == 0) {
        const glm::ivec2 size = glm::ceil(draft_scale() * glm::vec2(full));
        if (!draft_ || draft_->frame.size() != size)
            draft_ = {RenderTarget(size, 0), RenderTarget::flat(size, GL_RGBA8)};
        passes_.render(last_, draft_->frame, {}, true);
        effects_.finish_draft(draft_->frame, last_, draft_->smoothed, passes_.programs());
    }
    draft_->smoothed.copy_to(output, full);
}

void Renderer::refine() {
    const RenderTarget& target = targets_->multisampled ? *targets_->multisampled : targets_->frame;
    passes_.render(last_, target, jitter_for(frames_, kFramesAveraged), false);
    if (targets_->multisampled) target.resolve_into(targets_->frame);
    effects_.add_to_average(targets_->frame, last_, frames_++, targets_->average, passes_.programs());
}

// Juice dries and flesh browns so slowly that the picture need not start again. New frames are averaged into
// it now and then, and more rarely the longer it has stood still.
void Renderer::follow_clock(float clock) {
    const float least_wait = draft_scale_.uses_drafts() ? 10.0F : 1.0F;
    if (!settled() ||
        std::abs(clock - last_.clock) < std::max(least_wait, 0.5F * (last_.clock - still_since_)))
        return;
    last_.clock = clock;
    frames_ = kFewestSmoothFrames;
}

void Renderer::take(const DrawList& draw_list) {
    const float shown_clock = std::exchange(last_.clock, draw_list.clock);
    if (draw_list == last_ && passes_.was_complete()) {
        last_.clock = shown_clock;
        return follow_clock(draw_list.clock);
    }
    last_ = draw_list;
    still_since_ = draw_list.clock;
    frames_ = drafts_ = 0;
    const Stopwatch stopwatch;
    if (passes_.upload(draw_list)) upload_ms_ = stopwatch.milliseconds();
}

const RenderTarget& Renderer::picture_target(const glm::ivec2& size) {
    if (!picture_ || picture_->size() != size) picture_ = RenderTarget::flat(size, GL_RGBA8);
    return *picture_;
}

void Renderer::draw(const DrawList& draw_list, const glm::ivec2& size, Destination destination) {
    constexpr int kDraftsBeforeRefining = 10;
    resize(size);
    const RenderTarget* output = destination == Destination::Picture ? &picture_target(size) : nullptr;
    passes_.wait_for_shaders(output != nullptr);
    take(draw_list);
    if (frames_ == 0 && drafts_ < kDraftsBeforeRefining && draft_scale_.uses_drafts()) {
        show_draft(output);
    } else {
        if (!settled()) refine();
        // The first frames of an average are noisier than the draft that they follow.
        const bool is_noisy = drafts_ > 0 && frames_ < kFewestSmoothFrames;
        (is_noisy ? draft_->smoothed : targets_->average).copy_to(output, size);
    }
    glActiveTexture(GL_TEXTURE0);
}

void Renderer::refine_picture(const DrawList& draw_list, const glm::ivec2& size) {
    resize(size);
    passes_.wait_for_shaders(true);
    take(draw_list);
    if (!settled()) refine();
    targets_->average.copy_to(&picture_target(size), size);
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
    const bool is_draft = draft_scale_.uses_drafts();
    return passes_.warm_up(cap, is_draft ? 0 : kSamples, is_draft);
}

}  // namespace kerf
