// Decides what the window opens first.
#pragma once

#include <optional>
#include <string>
#include "app/session/app_controller.hpp"

namespace kerf {

struct StartRequest {
    std::string file;  ///< This is a built-in model, or a file of any kind.
    std::string scene;
    std::optional<command::Play> play{};
    bool resume = false;  ///< If there is an automatic save, it takes the place of the file and the scene.
};

/// Starts the loads. Returns whether they are quick, so that the first frame should wait for them. Throws
/// FileError.
[[nodiscard]] bool start_loading(AppController& app, const StartRequest& request);

}  // namespace kerf
