// Axis-aligned bounding boxes, in any dimension.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>
#include <limits>

namespace kerf {

template <class Vec>
[[nodiscard]] int largest_axis(const Vec& vector) {
    int axis = 0;
    for (int k = 1; k < Vec::length(); ++k) axis = vector[k] > vector[axis] ? k : axis;
    return axis;
}

template <class Vec>
[[nodiscard]] auto max_component(const Vec& vector) {
    return vector[largest_axis(vector)];
}

/// A box starts empty, and grows to hold whatever is added.
template <class Vec>
struct BoxOf {
    using Scalar = typename Vec::value_type;

    Vec low{std::numeric_limits<Scalar>::max()};
    Vec high{std::numeric_limits<Scalar>::lowest()};

    void add(const Vec& point) { add(BoxOf{point, point}); }
    void add(const BoxOf& box) {
        for (int k = 0; k < Vec::length(); ++k) {
            low[k] = std::min(low[k], box.low[k]);
            high[k] = std::max(high[k], box.high[k]);
        }
    }

    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Vec size() const { return high - low; }
    [[nodiscard]] Vec centre() const { return (low + high) / Scalar{2}; }
    /// Returns the largest absolute coordinate, which sets the size of rounding errors.
    [[nodiscard]] Scalar max_abs_coordinate() const { return max_component(glm::max(-low, high)); }
    [[nodiscard]] BoxOf expanded(Scalar margin) const { return {low - margin, high + margin}; }

    /// Returns the point of a box in space that is nearest to `point`.
    [[nodiscard]] glm::dvec3 nearest_to(const glm::dvec3& point) const {
        return glm::clamp(point, glm::dvec3(low), glm::dvec3(high));
    }

    [[nodiscard]] bool overlaps(const BoxOf& box) const {
        return (count_greater(low, box.high) | count_greater(box.low, high)) == 0;
    }
    [[nodiscard]] bool contains(const BoxOf& box) const {
        return (count_greater(low, box.low) | count_greater(box.high, high)) == 0;
    }

private:
    // Counting makes one branch of what would be several that are hard to predict.
    static int count_greater(const Vec& a, const Vec& b) {
        int count = 0;
        for (int k = 0; k < Vec::length(); ++k) count += a[k] <= b[k] ? 0 : 1;
        return count;
    }
};

using Box = BoxOf<glm::vec3>;

/// Floats have only seven digits, so a model that is far from zero is kept relative to an origin near it.
/// This returns that origin for a model with these bounds. It is zero unless the model is far away for its
/// size.
[[nodiscard]] inline glm::dvec3 origin_for(const BoxOf<glm::dvec3>& bounds) {
    constexpr double kFarAway = 100.0;  // At this many times its size, a model has lost two of seven digits.
    if (bounds.empty()) return glm::dvec3(0.0);
    const double size = max_component(bounds.size());
    const double distance = max_component(glm::abs(bounds.centre()));
    // What is too large for a coordinate stays so, and is refused later.
    if (!(distance > kFarAway * size && distance <= 1e18)) return glm::dvec3(0.0);
    if (size == 0.0) return bounds.centre();
    // The origin is a multiple of a power of two, so that taking it away and adding it again is exact.
    const double step = std::exp2(std::ceil(std::log2(size)));
    return glm::round(bounds.centre() / step) * step;
}

}  // namespace kerf
