// Saves the board by itself, on another thread. Each run has a file of its own, so no run replaces the work
// of another.
#pragma once

#include <future>
#include <vector>
#include "app/session/app_controller.hpp"
#include "support/platform.hpp"

namespace kerf {

/// The result is empty if the user has no config folder.
[[nodiscard]] fs::path autosave_folder(const Assets& assets);
/// Lists the automatic saves, newest first.
[[nodiscard]] std::vector<fs::path> list_autosaves(const fs::path& folder);

class Autosave {
public:
    /// The saves of this many runs are kept. A page holds them all in memory, so it keeps fewer.
    static constexpr std::size_t kRunsKept = kIsWeb ? 2 : 10;

    explicit Autosave(AppController& app);

    /// Call this once a frame. It saves soon after each change, and again once the pieces have come to rest.
    void update(double seconds);
    /// Saves the board as it is now, unless the user never changed it, and waits for that.
    void finish();

private:
    void start_saving();
    void wait_for_saving();

    AppController* app_;
    fs::path file_;
    std::size_t saved_revision_ = 0;
    bool saved_in_motion_ = false;
    double seconds_to_next_ = 0.0;
    std::future<void> saving_;
};

}  // namespace kerf
