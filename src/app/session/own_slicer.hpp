// Runs the learner's own program on the cut that is being explained, and again whenever it is saved.
//
// The command is no part of the session, and is never stored. So no scene, recording, chapter or setting can
// make Kerf run anything: only what the user types or chooses gets here.
#pragma once

#include <map>
#include "io/assets.hpp"
#include "lesson/grading/slicer_view.hpp"
#include "support/background_job.hpp"
#include "support/files.hpp"

namespace kerf {

/// Splits at spaces, except between double quotes.
[[nodiscard]] std::vector<std::string> words_of_command(const std::string& line);
/// Returns the line that runs a file, which for Python is through its interpreter.
[[nodiscard]] std::string command_for_file(const fs::path& file);

class OwnSlicer {
public:
    /// The user edits this line. Nothing runs until start() is called.
    [[nodiscard]] std::string& typed_line() { return typed_line_; }
    void start();

    /// Call this once a frame while the learner's code is shown. Without a cut, only its functions are
    /// marked.
    void update(const std::shared_ptr<const TracedCut>& traced, const Assets& assets);
    /// Call this while it is not.
    void rest();
    /// Shows a result that has been made elsewhere, as in a page.
    void show(std::shared_ptr<const TracedCut> traced, SlicerResult result);

    [[nodiscard]] bool has_result() const { return has_result_; }
    [[nodiscard]] bool has_started() const { return !command_.empty(); }
    [[nodiscard]] bool is_running() const { return job_ != nullptr; }
    [[nodiscard]] int finished_runs() const { return finished_runs_; }
    [[nodiscard]] const SlicerResult& result() const { return result_; }
    /// Returns the cut that the result is of, or null. While the plane is dragged, it lags behind the
    /// lesson's.
    [[nodiscard]] const TracedCut* result_cut() const { return result_cut_.get(); }

private:
    using FileTimes = std::map<std::string, fs::file_time_type>;

    [[nodiscard]] FileTimes file_times() const;
    void take_result();

    std::string typed_line_;
    std::vector<std::string> command_;
    FileTimes times_;
    bool is_due_ = true;
    bool has_result_ = false;
    std::shared_ptr<const TracedCut> job_cut_;
    std::shared_ptr<const TracedCut> result_cut_;
    SlicerResult result_;
    int finished_runs_ = 0;
    std::unique_ptr<BackgroundJob<SlicerResult>> job_;
};

}  // namespace kerf
