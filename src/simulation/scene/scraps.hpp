// Chooses the scraps, which are what nobody eats, or else the lightest pieces. A whole model is never a
// scrap.
#pragma once

#include <span>
#include <vector>

#include "simulation/scene/body.hpp"

namespace kerf {

struct Scraps {
    std::vector<Index> ids;     ///< These are in ascending order.
    double weight_share = 0.0;  ///< This is their fraction of the weight of all bodies.
};

[[nodiscard]] std::size_t count_cut_pieces(std::span<const Body> bodies);

/// Returns a tenth of the number of cut pieces, rounded up.
[[nodiscard]] std::size_t usual_scrap_count(std::span<const Body> bodies);

/// Returns the `count` lightest cut pieces, or all if there are fewer. Of equally light ones, the older go
/// first.
[[nodiscard]] Scraps find_scraps(std::span<const Body> bodies, std::size_t count);

/// Tells whether a body is peel, rind, leaves, a stone, a pip or a crumb.
[[nodiscard]] bool is_waste(const Body& body);

/// Returns the waste that lies in no bowl.
[[nodiscard]] Scraps find_waste(std::span<const Body> bodies, std::span<const glm::dvec2> bowls);

}  // namespace kerf
