// Runs a long job on another thread, so that the window keeps drawing.
#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <string>

#include "kerf/mesh.hpp"
#include "support/platform.hpp"
#include "support/progress.hpp"

namespace kerf {

struct JobStatus {
    std::string doing = "Starting";
    float fraction = 0.0F;
};

template <class Result>
class BackgroundJob {
public:
    /// Starts `work` at once. It must not touch anything that the calling thread goes on using.
    explicit BackgroundJob(std::function<Result(const Progress&)> work)
        : result_(std::async(kJobLaunch, [this, work = std::move(work)] {
              return work([this](std::string_view doing, float fraction) { report(doing, fraction); });
          })) {}
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;
    /// Stops the work at its next report of progress, and waits for that.
    ~BackgroundJob() { cancel(); }

    /// Has the work stop at its next report of progress, without waiting for that.
    void cancel() { cancelled_ = true; }

    [[nodiscard]] JobStatus status() const {
        const std::scoped_lock lock(mutex_);
        return status_;
    }
    [[nodiscard]] bool done() const { return is_done(result_); }
    /// Waits for the result. Throws whatever the work threw.
    [[nodiscard]] Result take() { return result_.get(); }

private:
    void report(std::string_view doing, float fraction) {
        if (cancelled_) throw Error("the work was cancelled");
        tell_host(doing, fraction);
        const std::scoped_lock lock(mutex_);
        status_ = {std::string(doing), fraction};
    }

    mutable std::mutex mutex_;
    JobStatus status_;
    std::atomic<bool> cancelled_ = false;
    // This member comes last, because its destructor waits for the thread that uses the others.
    std::future<Result> result_;
};

}  // namespace kerf
