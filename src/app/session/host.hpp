// What the app asks of the desktop or the page that it runs in.
#pragma once

#include <string>
#include "support/files.hpp"

namespace kerf {

/// Hands a file or folder that has been written to the user, and returns a message that says where it is.
[[nodiscard]] std::string deliver(const fs::path& file);

/// Opens the host's own dialog for choosing files. Returns false if it has none, and Kerf's browser must be
/// used.
[[nodiscard]] bool pick_files();

/// Tells whether the screen is so small that fingers need a layout of their own.
[[nodiscard]] bool is_on_phone();

/// Returns the name of the graphics driver, if the host hides that from OpenGL, and otherwise nothing.
[[nodiscard]] std::string hidden_driver_name();

/// Tells whether files reach the user as downloads. Those need no folder, and never replace a file.
[[nodiscard]] bool saves_as_downloads();

}  // namespace kerf
