#include "io/json/track_file.hpp"

#include "io/json/schema.hpp"
#include "library/bend/curve.hpp"

namespace kerf {

// Version 2 adds the knots' scales. A track without any is still written as version 1, which every Kerf
// reads.
constexpr int kTrackVersion = 2;

std::vector<KnotEntry> knot_entries(const ScaledTrack& track) {
    std::vector<KnotEntry> entries;
    for (std::size_t k = 0; k < track.knots.size(); ++k)
        entries.push_back(
            {track.knots[k], track.scales[k] == 1.0 ? std::nullopt : std::optional(track.scales[k])});
    return entries;
}

void set_knots(ScaledTrack& track, const std::vector<KnotEntry>& entries) {
    track.knots.clear();
    track.scales.clear();
    for (const auto& [knot, scale] : entries) {
        track.knots.push_back(knot);
        track.scales.push_back(scale.value_or(1.0));
    }
}

ScaledTrack read_track(const fs::path& file) {
    return read_file_as<ScaledTrack>(file, kTrackVersion,
                                     [](const Track& track) { static_cast<void>(Curve(track)); });
}

std::string track_text(const ScaledTrack& track) {
    return write_versioned(write(track), track.has_scales() ? kTrackVersion : 1);
}

}  // namespace kerf
