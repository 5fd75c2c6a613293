// Loads models in the background, one at a time, each for a command that is waiting for it.
#pragma once

#include <deque>
#include <optional>

#include "simulation/commands/command.hpp"
#include "simulation/scene/model_asset.hpp"
#include "support/background_job.hpp"

namespace kerf {

struct LoadRequest {
    std::string model;
    Command command;        ///< This is applied once the model is there.
    bool required = false;  ///< The program cannot go on without this model.
    std::optional<command::Play>
        play{};  ///< This is applied next, in place of the clip that would be chosen.
};

class ModelLoader {
public:
    explicit ModelLoader(Assets assets) : assets_(std::move(assets)) {}

    void enqueue(LoadRequest request) { queue_.push_back(std::move(request)); }
    /// Starts on the oldest request, unless a load is under way.
    void start_next();

    [[nodiscard]] bool busy() const { return job_ != nullptr; }
    [[nodiscard]] bool done() const { return busy() && job_->done(); }
    /// These two may be called only while the loader is busy.
    [[nodiscard]] const LoadRequest& current() const { return queue_.front(); }
    [[nodiscard]] JobStatus status() const { return job_->status(); }

    /// Ends the current request and returns its model. Throws FileError if the load failed.
    [[nodiscard]] ModelAssetPtr take();

private:
    Assets assets_;
    std::deque<LoadRequest> queue_;
    std::unique_ptr<BackgroundJob<ModelAssetPtr>> job_;
};

}  // namespace kerf
