// Seeded random numbers that are the same on every platform, so that a recording repeats.
#pragma once

#include <glm/vec3.hpp>
#include <random>

namespace kerf {

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}
    Random() : Random(7) {}

    [[nodiscard]] double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32;
    }
    [[nodiscard]] std::size_t below(std::size_t count) { return engine_() % count; }
    /// Returns a vector whose coordinates each lie between -1 and 1.
    [[nodiscard]] glm::dvec3 vector() { return glm::dvec3{between(-1, 1), between(-1, 1), between(-1, 1)}; }

private:
    std::mt19937 engine_;
};

}  // namespace kerf
