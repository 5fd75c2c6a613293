// Chooses where a new body is put down.
#pragma once

#include <optional>
#include <span>

#include "simulation/scene/body.hpp"

namespace kerf {

/// How a whole model is put down. Whatever is left out is chosen to suit the model.
struct Placement {
    /// This is the x and z of its middle. The default is a free place on the board.
    std::optional<glm::dvec2> at{};
    std::optional<glm::dvec3> turn{};  ///< These are degrees about x, y and z, of which y is applied last.
    glm::dvec3 scale{1.0};
    double lift = 0.0;  ///< It is dropped from this height.
};

/// Makes a body of a whole model. It is asleep on the ground where there is room, and otherwise falls from
/// above the others. A fruit differs in size and ripeness from the others of its kind.
[[nodiscard]] Body place_body(const ModelAssetPtr& asset, const Placement& placement,
                              std::span<const Body> others);

/// Returns a pose from which the body drops onto the lowest place of the board. It keeps its rotation.
[[nodiscard]] Pose pose_over_board(const Body& body, std::span<const Body> others);

/// Returns a free place on the table in front of the board, or nothing if the board has room for the model.
[[nodiscard]] std::optional<glm::dvec2> place_off_board(const ModelAssetPtr& asset,
                                                        std::span<const Body> others);

}  // namespace kerf
