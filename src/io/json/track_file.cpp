#include "io/json/track_file.hpp"

#include "io/json/schema.hpp"
#include "library/bend/path.hpp"

namespace kerf {

// Version 2 adds the knots' scales.
constexpr int kTrackVersion = 2;

Track read_track(const fs::path& file) {
    return read_file_as<Track>(file, kTrackVersion,
                               [](const Track& track) { static_cast<void>(Curve(track)); });
}

std::string track_text(const Track& track) {
    return write_versioned(write(track), kTrackVersion);
}

}  // namespace kerf
