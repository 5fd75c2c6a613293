#include "simulation/scene/scoop_body.hpp"

#include "kerf/solid.hpp"
#include "simulation/scene/cut_body.hpp"

namespace kerf {
namespace {

std::vector<Body> bodies_that_stay(const Body& body, std::span<const Piece> pieces) {
    if (pieces.size() == 1 && body.collider->size() == 1 && body.slits.empty())
        return {piece_of(body, pieces[0].shape, {own_hull(pieces[0].shape)})};
    return bodies_from(body, pieces, share_out(body.cells(), pieces));
}

// Returns how far a piece must move to be out of its hollow.
double distance_to_clear(const Body& piece, const glm::dvec3& outward) {
    constexpr double kClearance = 0.002;
    const glm::dvec3 across = perpendicular(outward);
    return piece.world_bounds({outward, across, glm::cross(outward, across)}).size().x + kClearance;
}

}  // namespace

ScoopedBody scoop_body(const Body& body, const glm::dvec3& centre, double radius) {
    constexpr int kSegments = 30;
    const CutResult result =
        split(body.shape, ball_tool(centre, radius, kSegments), glm::inverse(body.model_to_world()));
    if (result.outcome != Outcome::Cut) return {result.outcome};
    const auto first_inside = std::ranges::find(result.pieces, false, &Piece::above);
    ScoopedBody scooped{Outcome::Cut, bodies_that_stay(body, {result.pieces.begin(), first_inside})};

    std::vector<Body> taken;
    for (const Piece& piece : std::span(first_inside, result.pieces.end()))
        taken.push_back(piece_of(body, piece.shape, {own_hull(piece.shape)}));
    std::ranges::stable_sort(taken, {}, &Body::mass);
    const glm::dmat3 turn_normals = glm::transpose(glm::inverse(glm::dmat3(body.model_to_world())));
    scooped.outward =
        normalize_or(turn_normals * -mean_cap_normal(taken.back().shape), glm::dvec3(0.0, 1.0, 0.0));
    glm::dvec3 shift = scooped.outward * distance_to_clear(taken.back(), scooped.outward);
    // A ball from the underside goes sideways, since the board is below it.
    if (shift.y < 0.0)
        shift = normalize_or(glm::dvec3(shift.x, 0.0, shift.z), scooped.outward) * glm::length(shift) * 1.5;
    for (Body& piece : taken) {
        piece.previous.position = piece.motion.pose.position += shift;
        piece.separation_direction = glm::dvec3(0.0);
        scooped.pieces.push_back(std::move(piece));
    }
    return scooped;
}

}  // namespace kerf
