// Runs jobs in the background, one after another, and hands each result to the calling thread.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>
#include "support/background_job.hpp"
#include "support/stopwatch.hpp"

namespace kerf {

/// The part of a job that runs on the calling thread, once the slow part is done.
using JobEnding = std::function<void()>;

struct Job {
    std::string title;
    std::function<JobEnding(const Progress&)> work;
    /// If this is set, update() ends the job only once it returns true. A browser runs the work only then.
    std::function<bool()> is_ready{};
};

class JobQueue {
public:
    void add(Job job);
    /// Runs the ending of a job that is done, and starts the next job. Throws whatever the job threw.
    void update();
    /// Does the same, but waits for the job.
    void finish_one();
    /// Drops the running job at once. Its thread stops a little later, and its ending never runs.
    void cancel();

    [[nodiscard]] bool busy() const { return running_ != nullptr; }
    /// Tells whether the next update() will end a job. In a browser, that is when its work is done.
    [[nodiscard]] bool is_due() const { return running_ && (!is_ready_ || is_ready_()) && running_->done(); }
    /// These may be called only while the queue is busy.
    [[nodiscard]] const std::string& title() const { return title_; }
    [[nodiscard]] JobStatus status() const { return running_->status(); }
    [[nodiscard]] double seconds_running() const { return since_start_.seconds(); }

private:
    using Running = std::unique_ptr<BackgroundJob<JobEnding>>;

    void start_next();

    std::deque<Job> waiting_;
    std::string title_;
    std::function<bool()> is_ready_;
    Running running_;
    Stopwatch since_start_;
    std::vector<Running> cancelled_;
};

}  // namespace kerf
