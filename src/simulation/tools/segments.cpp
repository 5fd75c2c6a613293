#include "simulation/tools/segments.hpp"

namespace kerf {
namespace {

bool is_mostly_peeled(const Mesh& mesh) {
    constexpr double kMostSkin = 0.3;
    glm::dvec2 areas(0.0);
    for (const Triangle& triangle : mesh.triangles)
        areas += glm::length(area_vector(corners_of(mesh, triangle))) *
                 glm::dvec2(triangle.material != kCapMaterial, 1.0);
    return areas.x < kMostSkin * areas.y;
}

// Returns what a shape has on one side of the plane through the axis at this angle.
std::vector<Shape> side_of(const Shape& shape, float angle, PlaneSide side) {
    CutOptions options;
    options.keep = side;
    const CutResult result = cut(shape, {{-std::sin(angle), 0.0, std::cos(angle)}, 0.0}, options);
    std::vector<Shape> shapes;
    if (result.outcome != Outcome::Cut && result.side == side) shapes.push_back(shape);
    for (const Piece& piece : result.pieces) shapes.push_back(piece.shape);
    return shapes;
}

BodyCutResult cut_into_segments(const Body& body) {
    const std::vector<float>& membranes = body.asset->anatomy->membranes;
    BodyCutResult result;
    for (std::size_t k = 0; k < membranes.size(); ++k) {
        for (const Shape& half : side_of(body.shape, membranes[k], PlaneSide::Above)) {
            for (const Shape& segment :
                 side_of(half, membranes[(k + 1) % membranes.size()], PlaneSide::Below))
                result.pieces.push_back(piece_of(body, segment, {own_hull(segment)}));
        }
    }
    result.outcome = result.pieces.size() > 1 ? Outcome::Cut : Outcome::Missed;
    return result;
}

}  // namespace

std::vector<Index> part_segments(Scene& scene, Index id) {
    const Body& body = *scene.bodies.find(id);
    if (body.asset->anatomy->membranes.empty() || body.is_peel || !is_mostly_peeled(body.shape.mesh()))
        return {id};
    try {
        const std::vector<MadeCut> made = apply_cut(scene, {&body, 1}, {cut_into_segments});
        return made.empty() ? std::vector{id} : made[0].pieces;
    } catch (const TooManyPieces&) {
        return {id};  // On a full board the fruit stays whole, since the peeling itself has been done.
    }
}

}  // namespace kerf
