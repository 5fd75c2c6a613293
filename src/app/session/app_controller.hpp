// The controls, together with the services that read and write files. Only what needs those is handed this.
#pragma once

#include <string>
#include "app/session/bake_preview.hpp"
#include "app/session/best_scores.hpp"
#include "app/session/controls.hpp"
#include "app/session/course_progress.hpp"
#include "app/session/name_lists.hpp"
#include "app/session/own_slicer.hpp"
#include "app/storage/autosave.hpp"
#include "support/job_queue.hpp"

namespace kerf {

class AppController : public Controls {
public:
    using Controls::Controls;

    /// A screenshot waits for what is being loaded or saved, so that it shows the result of all that came
    /// before it.
    [[nodiscard]] bool is_screenshot_due() {
        return ui_state().wants_screenshot && !loads().busy() && !autosave_.is_busy();
    }
    [[nodiscard]] NameLists& names() { return names_; }
    [[nodiscard]] Autosave& autosave() { return autosave_; }
    /// Lists the kept boards that hold work, apart from the one that is shown, newest first.
    [[nodiscard]] const std::vector<KeptBoard>& earlier_boards();
    [[nodiscard]] BakePreview& bake_preview() { return bake_preview_; }
    [[nodiscard]] BestScores& best_scores() { return best_scores_; }
    [[nodiscard]] CourseProgress& progress() { return progress_; }
    [[nodiscard]] OwnSlicer& own_slicer() { return own_slicer_; }
    /// Reading and writing each have a queue, so that a slow model never holds up a save.
    [[nodiscard]] JobQueue& loads() { return loads_; }
    [[nodiscard]] JobQueue& writes() { return writes_; }

    /// Reads the settings, the best scores and the progress in the course.
    void load_settings();

    /// Call this once a frame, to age messages and to end the jobs that are done.
    void update(double seconds);
    void finish_loads();
    /// Returns the error of the last write that failed, if any did.
    std::optional<std::string> finish_writes();
    /// While this is set, a load that fails throws from update() and finish_loads(), which ends the program.
    void require_loads(bool required) { loads_are_required_ = required; }

    /// Returns the session's page, with the marks of the tools added.
    [[nodiscard]] Page page(double alpha);

private:
    void end_load(void (JobQueue::*end)());

    NameLists names_{session().assets()};
    Autosave autosave_{session()};
    std::vector<KeptBoard> earlier_boards_;
    std::optional<Stopwatch> since_listing_;
    BakePreview bake_preview_;
    BestScores best_scores_;
    CourseProgress progress_;
    OwnSlicer own_slicer_;
    bool loads_are_required_ = false;
    JobQueue loads_;
    JobQueue writes_;
};

}  // namespace kerf
