// Shows draw lists in the window. While one stays the same, it is drawn again with the camera and the light
// shifted a little, and the frames are averaged. So even a software renderer gives a smooth still with soft
// shadows, and then rests.
#pragma once

#include <optional>

#include "render/gl/draft_scale.hpp"
#include "render/gl/render_passes.hpp"
#include "render/gl/screen_effects.hpp"

namespace kerf {

/// The pixels of a window that is hidden or covered are undefined, so whatever is to be saved is drawn into a
/// picture.
enum class Destination { Window, Picture };

/// Throws Error if the machine has too little memory to draw a picture of this size, and to keep and save
/// `kept_pixels` besides.
void require_memory_for(const glm::ivec2& size, double kept_pixels = 0.0);

class Renderer {
public:
    /// Needs a current GL context. While things move, low quality draws only drafts, which have no
    /// multisampling, soft shadows, bounced light or depth of field.
    Renderer(const fs::path& shaders, bool high_quality);

    /// Leaves the destination bound, so that the panels can be drawn over the scene.
    void draw(const DrawList& draw_list, const glm::ivec2& size, Destination destination);
    /// Adds one frame to the picture of a list that does not change, without drawing any draft first.
    void refine_picture(const DrawList& draw_list, const glm::ivec2& size);
    /// Returns what was last drawn into the picture.
    [[nodiscard]] Image picture() const { return picture_ ? picture_->read() : Image(); }
    /// Returns the middle of the last frame as a small picture, without the panels.
    [[nodiscard]] Image thumbnail() const;
    /// Tells whether drawing the same list again would no longer improve the picture.
    [[nodiscard]] bool settled() const { return frames_ >= kFramesAveraged; }
    [[nodiscard]] float fraction_settled() const { return static_cast<float>(frames_) / kFramesAveraged; }
    bool warm_up(const Material& cap);
    /// Takes the time of the frame that has just been shown. Unless this is called, high quality draws no
    /// drafts, and those of low quality keep their full resolution.
    void measure_frame(double milliseconds) {
        // Both counts start again when the scene changes, and its first frame raises one of them.
        const bool has_moved = frames_ + drafts_ == 1;
        if (has_moved) draft_scale_.measure(milliseconds);
    }
    [[nodiscard]] float draft_scale() const { return draft_scale_.fraction(); }

    /// Returns the upload time of the last frame that brought new meshes.
    [[nodiscard]] double upload_ms() const { return upload_ms_; }
    [[nodiscard]] RenderPasses& passes() { return passes_; }

private:
    static constexpr int kFramesAveraged = 16;
    static constexpr int kSamples = 4;

    struct Targets {
        RenderTarget average;
        RenderTarget frame;
        std::optional<RenderTarget> multisampled;
    };

    struct DraftTargets {
        RenderTarget frame;
        RenderTarget smoothed;
    };

    void resize(const glm::ivec2& size);
    void take(const DrawList& draw_list);
    void follow_clock(float clock);
    const RenderTarget& picture_target(const glm::ivec2& size);
    void show_draft(const RenderTarget* output);
    void refine();

    bool high_quality_;
    RenderPasses passes_;
    ScreenEffects effects_;
    std::optional<Targets> targets_;
    std::optional<DraftTargets> draft_;
    std::optional<RenderTarget> picture_;
    DraftScale draft_scale_;
    DrawList last_;
    float still_since_ = 0.0F;
    int frames_ = 0;
    int drafts_ = 0;  // This counts how often the same draft has been shown.
    double upload_ms_ = 0.0;
};

}  // namespace kerf
