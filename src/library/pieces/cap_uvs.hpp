// The UVs of a flat cap.
#pragma once

#include <optional>

#include "library/shape/shape_data.hpp"

namespace kerf {

/// Maps points of a plane to UVs without stretching. Both caps of a cut get the same coordinates.
class CapUvs {
public:
    CapUvs(const SourceModelInfo& source_info, const glm::dvec3& normal, std::optional<double> uv_length = {})
        : centre_(source_info.bounds.centre()),
          across_(perpendicular(normal) / uv_length.value_or(source_info.diagonal())),
          up_(glm::cross(normal, across_)) {}

    [[nodiscard]] glm::vec2 operator()(const glm::dvec3& point) const {
        return {0.5 + glm::dot(point - centre_, across_), 0.5 + glm::dot(point - centre_, up_)};
    }

    /// Returns the direction in which u grows.
    [[nodiscard]] glm::vec3 tangent() const { return glm::normalize(across_); }

private:
    glm::dvec3 centre_;
    glm::dvec3 across_;
    glm::dvec3 up_;
};

}  // namespace kerf
