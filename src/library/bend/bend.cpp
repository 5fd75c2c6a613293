// The bender's public functions. bend_plan.cpp has the steps, and docs/how-a-mesh-is-bent.md explains them.
#include "kerf/bend.hpp"

#include "library/bend/bend_plan.hpp"

namespace kerf {
namespace {

Track transformed(Track track, const glm::dmat4& matrix) {
    for (Knot& knot : track.knots) {
        knot.position = matrix * glm::dvec4(knot.position, 1.0);
        if (knot.in) knot.in = glm::dmat3(matrix) * *knot.in;
        if (knot.out) knot.out = glm::dmat3(matrix) * *knot.out;
    }
    return track;
}

}  // namespace

BentMesh bend(const Mesh& mesh, Channels channels, const Track& track, const BendOptions& options) {
    return BendPlan(mesh, std::move(channels), transformed(track, options.track_transform), options, {})
        .bend();
}

BendResult bend(const Mesh& mesh, const Track& track, const BendOptions& options) {
    BentMesh result = bend(mesh, {}, track, options);
    return {std::move(result.mesh), result.too_tight};
}

}  // namespace kerf
