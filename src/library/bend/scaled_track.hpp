// A track with a scale at each knot. The public Knot can gain no member, so the scales are kept beside it.
#pragma once

#include <vector>

#include "kerf/bend.hpp"

namespace kerf {

struct ScaledTrack : Track {
    /// There is one for each knot. It scales the mesh's cross-section, and changes linearly between knots.
    std::vector<double> scales;

    ScaledTrack() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): every track is a scaled one whose scales are one.
    ScaledTrack(Track track) : Track(std::move(track)), scales(knots.size(), 1.0) {}

    [[nodiscard]] bool has_scales() const { return scales != std::vector<double>(scales.size(), 1.0); }
    bool operator==(const ScaledTrack&) const = default;
};

}  // namespace kerf
