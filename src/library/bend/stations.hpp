// Chooses the distances along a track at which a mesh's edges are split before it is bent.
#pragma once

#include <vector>

#include "library/bend/path.hpp"

namespace kerf {

struct Station {
    double z = 0.0;
    double gap =
        0.0;  ///< An edge that spans no more than this in z is straight enough, and is not split here.
};

struct Stations {
    std::vector<Station> list;  ///< They are sorted by z.
    double period = 0.0;        ///< If this is not zero, the list repeats at this distance, both ways.

    [[nodiscard]] static Stations every(double step) { return {{{0.0, step}}, step}; }

    /// Appends the z of each split of an edge from `low` to `high`, but stops after `most` of them. A station
    /// close to an end is skipped, as it would leave a sliver.
    void split(double low, double high, std::size_t most, std::vector<double>& splits) const;
};

/// Returns stations at the corners, and elsewhere as far apart as keeps a box of this extent within
/// `tolerance` of its true bent shape. A tolerance of zero stands for a thousandth of the box's width, but
/// with steps no shorter than the path's smooth step. `start` is the arc length at which z is zero.
[[nodiscard]] Stations stations_for(const Path& path, const Box& extent, double tolerance, double start);

}  // namespace kerf
