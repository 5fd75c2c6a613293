#include "app/session/own_slicer.hpp"

#include <iomanip>
#include <sstream>

namespace kerf {

std::vector<std::string> words_of_command(const std::string& line) {
    std::istringstream stream(line);
    std::vector<std::string> words;
    // There is no escape character, since a backslash separates folders on Windows.
    for (std::string word; stream >> std::quoted(word, '"', '\0');) words.push_back(word);
    return words;
}

std::string command_for_file(const fs::path& file) {
    constexpr const char* kPython =
        fs::path::preferred_separator == '/' ? "python3 \"" : "py \"";  // Windows has the launcher py.
    return (extension_of(file) == ".py" ? kPython : "\"") + fs::absolute(file).string() + '"';
}

void OwnSlicer::start() {
    command_ = words_of_command(typed_line_);
    job_.reset();
    is_due_ = true;
}

// Every word of the command that names a file is watched, so this serves a script and a compiled program
// alike.
OwnSlicer::FileTimes OwnSlicer::file_times() const {
    FileTimes times;
    for (const std::string& word : command_) {
        std::error_code error;
        if (fs::is_regular_file(word, error)) times[word] = fs::last_write_time(word, error);
    }
    return times;
}

void OwnSlicer::show(std::shared_ptr<const TracedCut> traced, SlicerResult result) {
    result_cut_ = std::move(traced);
    result_ = std::move(result);
    has_result_ = true;
    ++finished_runs_;
}

void OwnSlicer::take_result() {
    try {
        show(job_cut_, job_->take());
    } catch (const std::exception& error) {
        show(job_cut_, {.problem = error.what()});
    }
    job_.reset();
}

void OwnSlicer::rest() {
    job_.reset();
    job_cut_ = result_cut_ = nullptr;
    result_ = {};
    has_result_ = false;
    is_due_ = true;
}

void OwnSlicer::update(const std::shared_ptr<const TracedCut>& traced, const Assets& assets) {
    // A result may lag behind the plane, but it must not outlive its model.
    if (result_cut_ && (!traced || traced->body.asset != result_cut_->body.asset)) rest();
    if (!has_started()) return;
    if (job_ && job_->done()) take_result();
    const FileTimes before = std::exchange(times_, file_times());
    if (!std::exchange(is_due_, false) && before == times_ && (job_ || job_cut_ == traced)) return;
    job_.reset();
    job_cut_ = traced;
    job_ = std::make_unique<BackgroundJob<SlicerResult>>(
        [command = command_, traced, exercises = assets.exercises()](const Progress& progress) {
            return try_slicer(command, traced.get(), exercises, progress);
        });
}

}  // namespace kerf
