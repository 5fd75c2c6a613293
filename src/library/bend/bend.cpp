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

BendResult bend(const Mesh& mesh, const Track& track, const BendOptions& options, Channels channels) {
    return BendPlan(mesh, transformed(track, options.track_transform), options, std::move(channels)).bend();
}

}  // namespace kerf
