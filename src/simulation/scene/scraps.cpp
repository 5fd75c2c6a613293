#include "simulation/scene/scraps.hpp"

#include <algorithm>
#include <utility>

namespace kerf {

std::size_t count_cut_pieces(std::span<const Body> bodies) {
    return static_cast<std::size_t>(
        std::ranges::count_if(bodies, [](const Body& body) { return body.born != 0; }));
}

std::size_t usual_scrap_count(std::span<const Body> bodies) {
    return (count_cut_pieces(bodies) + 9) / 10;
}

Scraps find_scraps(std::span<const Body> bodies, std::size_t count) {
    std::vector<std::pair<double, Index>> pieces;
    double total_mass = 0.0;
    for (const Body& body : bodies) {
        total_mass += body.mass;
        if (body.born != 0) pieces.emplace_back(body.mass, body.id);
    }
    std::ranges::sort(pieces);
    pieces.resize(std::min(count, pieces.size()));
    Scraps scraps;
    for (const auto& [mass, id] : pieces) {
        scraps.ids.push_back(id);
        scraps.weight_share += mass / total_mass;
    }
    std::ranges::sort(scraps.ids);
    return scraps;
}

}  // namespace kerf
