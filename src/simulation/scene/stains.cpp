#include "simulation/scene/stains.hpp"

#include <algorithm>
#include <cmath>

#include "simulation/physics/physics_world.hpp"

namespace kerf {

void add_stain(const Stain& stain, std::deque<Stain>& stains) {
    constexpr std::size_t kMaxStains = 500;
    constexpr double kLargestPool = 0.03;
    constexpr double kFreshSeconds = 8.0;
    const auto pool = std::ranges::find_if(stains, [&](const Stain& other) {
        return !stain.is_on_wall && !other.is_on_wall && other.centre.y == stain.centre.y &&
               other.radius < kLargestPool &&
               static_cast<double>(stain.landed - other.landed) * kStepSeconds < kFreshSeconds &&
               glm::distance(other.centre, stain.centre) < 0.8 * std::max(other.radius, stain.radius);
    });
    if (pool == stains.end()) {
        stains.push_back(stain);
        if (stains.size() > kMaxStains) stains.pop_front();
        return;
    }
    const double radius = std::hypot(pool->radius, stain.radius);
    const double fraction = stain.radius * stain.radius / (radius * radius);
    pool->centre += fraction * (stain.centre - pool->centre);
    pool->stretch = glm::mix(pool->stretch, stain.stretch, fraction) * (1.0 - fraction);
    pool->color.srgb = glm::mix(pool->color.srgb, stain.color.srgb, static_cast<float>(fraction));
    pool->radius = radius;
}

void age_stains(double seconds, bool vanishes, std::deque<Stain>& stains) {
    // A stain narrower than the first holds on to the wall. A wider one runs farther the wider it is.
    constexpr double kLeastRunningRadius = 0.005;
    constexpr double kRunPerRadius = 13.0;
    constexpr double kRunningRate = 0.8;
    constexpr double kSlowestRun = 0.008;
    constexpr double kShrinkingSpeed = 0.0007;
    for (Stain& stain : stains) {
        const double left =
            std::min(kRunPerRadius * (stain.radius - kLeastRunningRadius), stain.centre.y) - stain.run;
        if (stain.is_on_wall && left > 0.0)
            stain.run += std::min(left, seconds * std::max(kRunningRate * left, kSlowestRun));
        if (vanishes) stain.radius -= seconds * kShrinkingSpeed;
    }
    std::erase_if(stains, [](const Stain& stain) { return stain.radius <= 0.0; });
}

}  // namespace kerf
