#include "app/tools/landing_mark.hpp"

#include <cmath>
#include <numbers>

namespace kerf {

void add_landing_mark(const Scene& scene, Page& page) {
    const std::optional<glm::dvec4> ring = scene.shown().landing_ring;
    if (!ring) return;
    // The held piece is in front of its place, so the ring shows through it.
    add_ring(*ring, ring->w,
             {.color = palette::faint(palette::kDeepBlue, 0.9F), .width = 2.5F, .when_hidden = 0.45F},
             page.draw_list);
}

void add_ring(const glm::dvec3& centre, double radius, const Guide& style, DrawList& draw_list) {
    constexpr int kSides = 32;
    const auto corner = [&](int k) {
        const double angle = 2.0 * std::numbers::pi * k / kSides;
        return centre + radius * glm::dvec3(std::cos(angle), 0.0, std::sin(angle));
    };
    for (int k = 0; k < kSides; ++k) {
        Guide& side = draw_list.guides.emplace_back(style);
        side.from = corner(k);
        side.to = corner(k + 1);
    }
}

}  // namespace kerf
