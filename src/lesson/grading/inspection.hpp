// Measures the pieces of a cut, and finds the places where they are wrong.
#pragma once

#include <glm/ext/vector_double1.hpp>
#include <span>
#include "lesson/course/textbook.hpp"
#include "lesson/grading/cases.hpp"
#include "library/geometry/box.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// What was found in one piece. Its skin is all that does not lie in the plane, and the rest is flat.
struct PieceInspection {
    bool is_above = false;
    bool straddles = false;  ///< It reaches to both sides of the plane.
    double volume = 0.0;
    double skin_area = 0.0;
    double flat_area = 0.0;
    double inward_area = 0.0;    ///< This much of the flat area faces into the piece.
    std::vector<Corners> stray;  ///< These triangles of the skin are not on the model's surface.
    std::vector<Corners>
        turned;  ///< These triangles of the skin face the other way than the model does there.
    std::vector<Corners> inward;
    std::vector<DirectedEdge> cracks;    ///< These open edges leave the plane.
    std::vector<DirectedEdge> open_rim;  ///< These open edges lie in the plane.
    double skin_uv_error = 0.0;
    /// These are the least and the greatest length in UV of one unit along a flat triangle's edge.
    BoxOf<glm::dvec1> cap_uv_scale;
};

/// Returns the length below which a learner's rounding is excused.
[[nodiscard]] double grading_tolerance(const Mesh& model);

[[nodiscard]] std::vector<PieceInspection> inspect(const SlicerTask& task, std::span<const Mesh> pieces);

}  // namespace kerf
