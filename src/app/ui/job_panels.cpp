// The small panels that come and go: timings, and the progress of jobs.
#include <fmt/format.h>
#include "app/ui/panels.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

// A job that ends sooner than this would only flash up.
bool is_worth_showing(const JobQueue& jobs) {
    return jobs.busy() && jobs.seconds_running() > 0.25;
}

// Returns whether Cancel was pressed.
bool progress_row(const std::string& text, float fraction, const void* id, Landmarks& landmarks) {
    ImGui::PushID(id);
    paragraph(text);
    ImGui::ProgressBar(fraction, {-em(5.5F), 0.0F}, "");
    ImGui::SameLine();
    const bool cancels = ImGui::Button("Cancel", {-1.0F, 0.0F});
    note_landmark(landmarks, "cancel_job");
    ImGui::PopID();
    return cancels;
}

void job_row(Controls& app, JobQueue& jobs, Landmarks& landmarks) {
    if (!is_worth_showing(jobs)) return;
    const JobStatus status = jobs.status();
    if (!progress_row(fmt::format("{}: {}...", jobs.title(), lower_case(status.doing)), status.fraction,
                      &jobs, landmarks))
        return;
    app.notify(jobs.title() + " was cancelled.");
    jobs.cancel();
}

}  // namespace

void timings_panel(const Session& session, const FrameTimings& frame) {
    const std::vector<Body>& bodies = session.scene().bodies.all();
    const auto awake = std::ranges::count_if(bodies, [](const Body& body) { return !body.motion.asleep; });
    const Timings& timings = session.timings();
    const Panel panel("Timings", Dock::BottomRight, 15.0F);
    caption(fmt::format("{} of {} pieces, {} awake", bodies.size(), kMaxBodies, awake));
    caption(fmt::format("Last swipe {:.2f} ms", timings.swipe + frame.upload));
    caption(fmt::format("    of which upload {:.2f} ms", frame.upload));
    caption(fmt::format("Physics step {:.2f} ms", timings.step));
    caption(fmt::format("Frame {:.1f} ms", frame.frame));
}

void job_panels(Controls& app, JobQueue& loads, JobQueue& writes, Landmarks& landmarks) {
    const std::optional<JobStatus>& capture = app.ui_state().capture_status;
    if (!is_worth_showing(loads) && !is_worth_showing(writes) && !capture) return;
    const Panel panel("Jobs", Dock::Bottom, 24.0F);
    job_row(app, loads, landmarks);
    job_row(app, writes, landmarks);
    if (capture && progress_row(capture->doing + " is being made...", capture->fraction, &capture, landmarks))
        app.ui_state().cancels_capture = true;
}

}  // namespace kerf
