#include "simulation/scene/scraps.hpp"

#include <algorithm>
#include <utility>

#include "simulation/scene/put_down.hpp"
#include "simulation/scene/seeds.hpp"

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

bool is_waste(const Body& body) {
    constexpr double kCrumbVolume = 2e-7;
    constexpr float kRindInSkins = 1.5F;
    const Anatomy& anatomy = *body.asset->anatomy;
    if (body.born == 0) return false;
    if (is_loose_seed(body)) return !anatomy.are_seeds_eaten;
    if (body.is_peel || body.mass < kCrumbVolume * body.asset->density) return true;
    const std::shared_ptr<const Interior>& interior = body.asset->materials.cap.interior;
    if (!body.asset->is_fruit || !interior) return false;
    // A piece is rind if neither a corner nor the middle of any of its faces reaches the flesh.
    const auto is_shallow = [&](const glm::vec3& point) {
        return interior->depths->at(point) <= kRindInSkins * anatomy.skin_depth;
    };
    const Mesh& mesh = body.shape.mesh();
    return is_shallow(glm::inverse(body.model_to_body)[3]) &&
           std::ranges::all_of(mesh.triangles, [&](const Triangle& triangle) {
               const Corners corners = corners_of(mesh, triangle);
               return is_shallow(corners[0]) && is_shallow(centroid(corners));
           });
}

Scraps find_waste(std::span<const Body> bodies, std::span<const glm::dvec2> bowls) {
    Scraps waste;
    for (const Body& body : bodies) {
        if (is_waste(body) &&
            std::ranges::none_of(bowls, [&](const glm::dvec2& bowl) { return is_in_bowl(body, bowl); }))
            waste.ids.push_back(body.id);
    }
    return waste;
}

}  // namespace kerf
