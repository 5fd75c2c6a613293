// Reads and writes the files of tracks and profiles, which docs/formats.md describes.
#pragma once

#include "io/json/schema.hpp"
#include "kerf/bend.hpp"

namespace kerf {

void fields(auto& each, Knot& knot) {
    each.required("position", knot.position);
    each.optional("in", knot.in);
    each.optional("out", knot.out);
    each.optional("roll", knot.roll);
    each.ranged("scale", knot.scale, 0.001, 1000);
}

void fields(auto& each, Track& track) {
    each.optional("closed", track.closed);
    each.optional("frames", track.frames);
    each.ranged("bank", track.bank, 0, 1e12);
    each.required("knots", track.knots);
}

/// Throws FileError, also for a track that cannot be followed.
[[nodiscard]] Track read_track(const fs::path& file);
[[nodiscard]] std::string track_text(const Track& track);

/// Throws FileError, also for a profile that cannot be swept.
[[nodiscard]] SweepProfile read_profile(const fs::path& file);

}  // namespace kerf
