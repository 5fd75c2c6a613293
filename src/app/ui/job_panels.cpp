// The small panels that come and go: timings, the progress of jobs, and the offer to continue with the last
// board.
#include <fmt/format.h>
#include <chrono>
#include "app/session/open_actions.hpp"
#include "app/ui/panels.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

// A job that ends sooner than this would only flash up.
bool is_worth_showing(const JobQueue& jobs) {
    return jobs.busy() && jobs.seconds_running() > 0.25;
}

void job_row(AppController& app, JobQueue& jobs, Landmarks& landmarks) {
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

std::string age_of(const fs::file_time_type& time) {
    const auto minutes =
        std::chrono::duration_cast<std::chrono::minutes>(fs::file_time_type::clock::now() - time).count();
    if (minutes < 2) return "a moment ago";
    if (minutes < 120) return fmt::format("{} minutes ago", minutes);
    return minutes / 60 < 48 ? fmt::format("{} hours ago", minutes / 60)
                             : fmt::format("{} days ago", minutes / 60 / 24);
}

void offer(AppController& app, const OfferedSave& save, Landmarks& landmarks) {
    const Panel panel("Offer", Dock::BottomRight, 15.0F);
    paragraph("Continue where you left off?");
    caption("Your board was saved " + age_of(save.time) + ".");
    ButtonRow row(2);
    const bool accepts = row("Continue", nullptr, true);
    note_landmark(landmarks, "continue");
    if (accepts) open_file(app, save.file.string());
    if (row("Not now", "The save is kept. Open lists it under Autosaves") || accepts)
        app.ui_state().offered_save.reset();
}

}  // namespace

void timings_panel(AppController& app, const FrameTimings& frame) {
    const std::vector<Body>& bodies = app.scene().bodies.all();
    const auto awake = std::ranges::count_if(bodies, [](const Body& body) { return !body.motion.asleep; });
    const Timings& timings = app.session().timings();
    const Panel panel("Timings", Dock::BottomRight, 15.0F);
    caption(fmt::format("{} of {} pieces, {} awake", bodies.size(), kMaxBodies, awake));
    caption(fmt::format("Last swipe {:.2f} ms", timings.swipe + frame.upload));
    caption(fmt::format("    of which upload {:.2f} ms", frame.upload));
    caption(fmt::format("Physics step {:.2f} ms", timings.step));
    caption(fmt::format("Frame {:.1f} ms", frame.frame));
}

void job_panels(AppController& app, Landmarks& landmarks) {
    const std::optional<OfferedSave> save = app.ui_state().offered_save;
    // The offer gives way to the panels that reach down to its corner.
    const bool has_room = !app.lesson().open() && !app.session().is_visiting() &&
                          !app.ui_state().show_rail_panel && !app.ui_state().show_timings;
    if (save && app.ui_state().panels && has_room) offer(app, *save, landmarks);
    if (!is_worth_showing(app.loads()) && !is_worth_showing(app.writes())) return;
    const Panel panel("Jobs", Dock::Bottom, 24.0F);
    job_row(app, app.loads(), landmarks);
    job_row(app, app.writes(), landmarks);
}

}  // namespace kerf
