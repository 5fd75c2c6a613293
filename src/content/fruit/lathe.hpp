// Surfaces of revolution, made by turning a profile about the y axis.
#pragma once

#include <functional>
#include <numbers>
#include <span>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// A smooth curve through points (radius, height). In a UV, u goes round the axis and v along the curve, by
/// length.
class Profile {
public:
    /// Throws Error if the points make no solid.
    explicit Profile(std::span<const glm::vec2> points);

    [[nodiscard]] static float angle(float turns) { return 2.0F * std::numbers::pi_v<float> * turns; }

    [[nodiscard]] bool is_ring() const { return ring_; }
    [[nodiscard]] float length() const { return length_; }
    [[nodiscard]] const BoxOf<glm::vec2>& bounds() const { return bounds_; }
    /// Returns the radius and the height at `v`.
    [[nodiscard]] glm::vec2 point(float v) const { return sample(v); }
    [[nodiscard]] glm::vec3 normal(const glm::vec2& uv) const;
    /// Returns `steps` + 1 values of v from 0 to 1, closer together where the profile turns sharply.
    [[nodiscard]] std::vector<float> rows(int steps) const;

private:
    [[nodiscard]] glm::vec4 sample(float v) const;

    bool ring_ = false;
    float length_ = 0.0F;
    BoxOf<glm::vec2> bounds_;
    // Each sample holds a position and a tangent. They lie at equal steps of length.
    std::vector<glm::vec4> samples_;
};

/// Makes a closed mesh with smooth normals. `place` gives the position of the vertex at each UV.
[[nodiscard]] Mesh lathe(const Profile& profile, const glm::ivec2& detail,
                         const std::function<glm::vec3(const glm::vec2& uv)>& place);

}  // namespace kerf
