// Reads and writes track files, which docs/formats.md describes.
#pragma once

#include "io/json/schema.hpp"
#include "library/bend/scaled_track.hpp"

namespace kerf {

/// A knot as a file has it. A scale of one is left out.
struct KnotEntry {
    Knot knot;
    std::optional<double> scale;
};

void fields(auto& each, KnotEntry& entry) {
    each.required("position", entry.knot.position);
    each.optional("in", entry.knot.in);
    each.optional("out", entry.knot.out);
    each.optional("roll", entry.knot.roll);
    each.ranged("scale", entry.scale, 0.001, 1000);
}

[[nodiscard]] std::vector<KnotEntry> knot_entries(const ScaledTrack& track);
void set_knots(ScaledTrack& track, const std::vector<KnotEntry>& entries);

void fields(auto& each, ScaledTrack& track) {
    each.optional("closed", track.closed);
    each.optional("frames", track.frames);
    std::vector<KnotEntry> entries = knot_entries(track);
    each.required("knots", entries);
    set_knots(track, entries);
}

/// Throws FileError, also for a track that cannot be followed.
[[nodiscard]] ScaledTrack read_track(const fs::path& file);
[[nodiscard]] std::string track_text(const ScaledTrack& track);

}  // namespace kerf
