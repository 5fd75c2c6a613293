#include "library/polygon/integer_grid.hpp"

#include <cmath>
#include <utility>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

Projection::Projection(const glm::dvec3& normal, float reach) {
    // With this many bits, a product of two differences still fits 64 bits.
    constexpr int kGridBits = 29;
    const int dropped = largest_axis(glm::abs(normal));
    across_ = (dropped + 1) % 3;
    up_ = (dropped + 2) % 3;
    if (normal[dropped] < 0.0) std::swap(across_, up_);
    int exponent = 0;
    std::frexp(reach, &exponent);
    scale_ = std::ldexp(1.0, kGridBits - exponent);  // The scale is a power of two, so scaling is exact.
    tolerance_ = static_cast<std::int64_t>(scale_ * tolerance_for({glm::vec3(-reach), glm::vec3(reach)}));
}

}  // namespace kerf
