// Boards with thousands of sleeping pieces, made without waiting for a heap to settle.
#pragma once

#include <algorithm>
#include <vector>

#include "content/props/board.hpp"
#include "simulation/scene/placement.hpp"
#include "simulation/tools/dice.hpp"

namespace kerf::test {

/// Returns the pieces of a model that is diced into cubes, asleep and still in their places in it.
inline std::vector<Body> sleeping_cubes(const ModelAssetPtr& asset, int across) {
    const Body whole = place_body(asset, {glm::dvec2(0.0)}, {});
    std::vector<Body> pieces = dice(whole, dicing_planes(whole, Dicing::Cubes, across));
    for (Body& piece : pieces) {
        piece.born = 1;
        piece.motion = {.pose = piece.motion.pose, .asleep = true};
    }
    return pieces;
}

/// Returns `count` copies of the pieces, asleep on the ground in rows of `columns` that are `spacing` apart.
inline std::vector<Body> laid_out(const std::vector<Body>& pieces, std::size_t count, std::size_t columns,
                                  double spacing) {
    std::vector<Body> copies;
    for (std::size_t k = 0; k < count; ++k) {
        Body& copy = copies.emplace_back(pieces[k % pieces.size()]);
        const glm::dvec2 cell(k % columns, k / columns);
        glm::dvec3& position = copy.motion.pose.position;
        position.x = spacing * (cell.x - static_cast<double>(columns - 1) / 2.0);
        position.z = spacing * cell.y - 0.2;
        position.y += ground_height_at(position) - copy.world_bounds().low.y;
        copy.previous = copy.motion.pose;
    }
    return copies;
}

}  // namespace kerf::test
