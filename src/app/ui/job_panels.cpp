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

void job_row(Controls& app, JobQueue& jobs, Landmarks& landmarks) {
    if (!is_worth_showing(jobs)) return;
    const JobStatus status = jobs.status();
    ImGui::PushID(&jobs);
    paragraph(fmt::format("{}: {}...", jobs.title(), lower_case(status.doing)));
    ImGui::ProgressBar(status.fraction, {-em(5.5F), 0.0F}, "");
    ImGui::SameLine();
    if (ImGui::Button("Cancel", {-1.0F, 0.0F})) {
        app.notify(jobs.title() + " was cancelled.");
        jobs.cancel();
    }
    note_landmark(landmarks, "cancel_job");
    ImGui::PopID();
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
    if (!is_worth_showing(loads) && !is_worth_showing(writes)) return;
    const Panel panel("Jobs", Dock::Bottom, 24.0F);
    job_row(app, loads, landmarks);
    job_row(app, writes, landmarks);
}

}  // namespace kerf
