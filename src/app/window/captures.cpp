#include "app/window/captures.hpp"

#include "app/session/save_actions.hpp"
#include "app/window/video_writer.hpp"

namespace kerf {
namespace {

constexpr float kNearlyDone = 0.99F;

// A job makes its renderer only when its turn has come, so that those which wait take no memory.
class PictureJob : public Captures::Job {
public:
    PictureJob(DrawList draw_list, const glm::ivec2& size, bool high_quality)
        : draw_list_(std::move(draw_list)), size_(size), high_quality_(high_quality) {}

    float step(AppController& app) override {
        if (!renderer_) renderer_.emplace(app.session().assets().data() / "shaders", high_quality_);
        renderer_->refine_picture(draw_list_, size_);
        if (renderer_->settled()) save_screenshot(app, renderer_->picture());
        return renderer_->fraction_settled();
    }

private:
    DrawList draw_list_;
    glm::ivec2 size_;
    bool high_quality_;
    std::optional<Renderer> renderer_;
};

class VideoJob : public Captures::Job {
public:
    VideoJob(std::deque<DrawList> frames, const glm::ivec2& size, bool high_quality)
        : frames_(std::move(frames)), count_(frames_.size()), size_(size), high_quality_(high_quality) {}

    float step(AppController& app) override {
        if (!writer_) writer_.emplace(app.session().assets().data() / "shaders", size_, high_quality_);
        if (!frames_.empty() && !writer_->encoder().is_busy()) {
            writer_->add(std::move(frames_.front()));
            frames_.pop_front();
        }
        if (!frames_.empty()) return 1.0F - static_cast<float>(frames_.size()) / static_cast<float>(count_);
        std::optional<std::string> file = writer_->encoder().finish();
        if (file) save_video(app, std::move(*file));
        return file ? 1.0F : kNearlyDone;
    }

private:
    std::deque<DrawList> frames_;
    std::size_t count_;
    glm::ivec2 size_;
    bool high_quality_;
    std::optional<VideoWriter> writer_;
};

}  // namespace

glm::ivec2 size_of(Capture capture, const glm::ivec2& window_pixels, bool high_quality) {
    const glm::dvec2 window = window_pixels;
    // Returns the scale at which the window fills a frame of sixteen to nine, lying or standing.
    const auto scale_to = [&](double longer) {
        return std::min(longer / std::max(window.x, window.y),
                        longer * 9.0 / 16.0 / std::min(window.x, window.y));
    };
    const double scale = capture == Capture::Video ? std::min(1.0, scale_to(high_quality ? 1920.0 : 1280.0))
                         : capture == Capture::LargePicture
                             ? scale_to(3840.0)
                             : std::clamp(1.0, scale_to(1920.0), scale_to(3840.0));
    return 2 * glm::max(glm::ivec2(glm::round(0.5 * scale * window)), 8);
}

void Captures::add(Capture capture, AppController& app, const glm::ivec2& window_pixels) {
    constexpr std::size_t kMostWaiting = 4;
    if (jobs_.size() >= kMostWaiting) throw Error("Four pictures or videos are already being made.");
    const glm::ivec2 size = size_of(capture, window_pixels, high_quality_);
    require_memory_for(size);
    if (capture != Capture::Video) {
        jobs_.emplace_back("The picture", std::make_unique<PictureJob>(app.session().page(1.0).draw_list,
                                                                       size, high_quality_));
    } else if (std::deque<DrawList> frames = footage_.frames(); !frames.empty()) {
        jobs_.emplace_back("The video", std::make_unique<VideoJob>(std::move(frames), size, high_quality_));
    }
}

// The time for a job is short, so that the window still answers. Its slowest step is taken whole.
void Captures::step(AppController& app) {
    constexpr double kMillisecondsPerFrame = 100.0;
    std::optional<JobStatus>& status = app.ui_state().capture_status;
    const auto& [title, job] = jobs_.front();
    if (!status) status = {title, 0.0F};
    const Stopwatch spent;
    const bool has_worked = app.try_or_notify([&, &work = *job] {
        for (float before = -1.0F; before < status->fraction && status->fraction < 1.0F;) {
            before = std::exchange(status->fraction, work.step(app));
            if (high_quality_ || spent.milliseconds() > kMillisecondsPerFrame) break;
        }
    });
    if (has_worked && status->fraction < 1.0F) return;
    jobs_.pop_front();
    status.reset();
}

void Captures::advance(AppController& app, const glm::ivec2& window_pixels) {
    UiState& ui_state = app.ui_state();
    if (std::exchange(ui_state.cancels_capture, false) && is_busy()) {
        app.notify(std::string(jobs_.front().first) + " was cancelled.");
        jobs_.pop_front();
        ui_state.capture_status.reset();
    }
    if (ui_state.wanted_capture && !app.loads().busy())
        app.try_or_notify(
            [&] { add(*std::exchange(ui_state.wanted_capture, std::nullopt), app, window_pixels); });
    if (is_busy()) step(app);
}

}  // namespace kerf
