// Reads and saves the few settings that outlive a run.
#pragma once

#include "support/files.hpp"

namespace kerf {

struct Settings {
    bool muted = false;
    bool large_type = false;
    int hints_done = 0;  ///< This counts the hints for a first run that have been followed or dismissed.

    bool operator==(const Settings&) const = default;
};

/// Reads from the user's config folder. A missing file gives the defaults, and a damaged one throws
/// FileError.
[[nodiscard]] Settings read_settings(const fs::path& folder);
/// Stores only what differs from `before`, so that the choices made in another window stay. A damaged file is
/// replaced.
void save_settings(const fs::path& folder, const Settings& before, const Settings& now);

}  // namespace kerf
