// Cuts a shape by another shape, called the tool, and unites the parts of a shape.
#pragma once

#include <glm/mat4x4.hpp>

#include "kerf/carve.hpp"

namespace kerf {

enum class ToolSide { Both, Outside, Inside };

struct SplitOptions {
    CapOptions cap{};
    /// Only the pieces on this side of the tool's surface are returned.
    ToolSide keep = ToolSide::Both;
};

/// Splits a shape into what lies outside a tool and what lies inside it. `tool_to_model` places the tool in
/// the shape's coordinates, and may stretch or mirror it. The guarantees of cut() hold, except that caps are
/// curved.
///  - A piece is `above` if it lies outside the tool.
///  - Caps have the tool's normals. Their UVs are unstretched where the tool is flat, and are projected along
///    the nearest axis where it is curved. Their channels are spread from the outline.
///  - Faces that lie on each other, within tolerance(), leave no film. A sheet that lies on the tool is
///  outside.
///  - If the whole shape lies on a side that is kept, the outcome is Missed, and `side` is Above for outside.
///    If it lies on the other side, the outcome is Cut, and there are no pieces.
/// The tool's sheets are ignored. Its overlapping parts are united in each call, so unite() such a tool once
/// if you use it often. Safe to call from several threads at once. Throws Error if the tool encloses nothing,
/// the matrix flattens it or is not finite, or it reaches a million times as far from the origin as the shape
/// does.
[[nodiscard]] CutResult split(const Shape& shape, const Shape& tool,
                              const glm::dmat4& tool_to_model = glm::dmat4(1.0),
                              const SplitOptions& options = {});

/// Is split(), keeping what lies outside the tool.
[[nodiscard]] CutResult subtract(const Shape& shape, const Shape& tool,
                                 const glm::dmat4& tool_to_model = glm::dmat4(1.0),
                                 const CapOptions& cap = {});

/// Is split(), keeping what lies inside the tool.
[[nodiscard]] CutResult intersect(const Shape& shape, const Shape& tool,
                                  const glm::dmat4& tool_to_model = glm::dmat4(1.0),
                                  const CapOptions& cap = {});

/// Makes one solid, without inner faces, of the parts that overlap or lie against each other. What is left of
/// their surfaces keeps its attributes, and sheets lose what lies inside a solid. Parts that are apart stay
/// in the shape as they are. Safe to call from several threads at once.
[[nodiscard]] Shape unite(const Shape& shape);

// Ready tools. Make one once and place it with a matrix, since making it takes about as long as a cut. Each
// throws Error for a number that is not finite, or a size that is not positive.

/// A smooth ball with about `segments` edges round its middle, from 5 to 500.
[[nodiscard]] Shape ball_tool(const glm::dvec3& centre, double radius, int segments = 25);

/// A box with these opposite corners.
[[nodiscard]] Shape box_tool(const glm::dvec3& low, const glm::dvec3& high);

/// A smooth cylinder between the centres of its flat ends, with `segments` sides, from 5 to 500.
[[nodiscard]] Shape cylinder_tool(const glm::dvec3& from, const glm::dvec3& to, double radius,
                                  int segments = 24);

/// What a stroke's width covers, from its nearest point to `depth` beyond its farthest, along the sweep. A
/// closed stroke without a width gives all that it surrounds. Also throws Error for a stroke that carve()
/// refuses, and for an open one without a width.
[[nodiscard]] Shape stroke_tool(const Stroke& stroke, double depth);

}  // namespace kerf
