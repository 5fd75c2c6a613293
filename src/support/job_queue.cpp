#include "support/job_queue.hpp"

#include <utility>

namespace kerf {

void JobQueue::add(Job job) {
    waiting_.push_back(std::move(job));
    start_next();
}

void JobQueue::start_next() {
    if (running_ || waiting_.empty()) return;
    title_ = std::move(waiting_.front().title);
    is_ready_ = std::move(waiting_.front().is_ready);
    running_ = std::make_unique<BackgroundJob<JobEnding>>(std::move(waiting_.front().work));
    waiting_.pop_front();
    since_start_ = {};
}

void JobQueue::update() {
    std::erase_if(cancelled_, [](const Running& job) { return job->done(); });
    if (is_due()) finish_one();
}

// The next job starts only after this one's ending, so that it sees the files which that has put in place.
void JobQueue::finish_one() {
    if (!running_) return;
    try {
        running_->take()();
    } catch (...) {
        running_.reset();
        start_next();
        throw;
    }
    running_.reset();
    start_next();
}

void JobQueue::cancel() {
    if (!running_) return;
    running_->cancel();
    cancelled_.push_back(std::move(running_));
    start_next();
}

}  // namespace kerf
