#include "library/bend/bend_plan.hpp"

#include <algorithm>
#include <cmath>

#include "library/bend/crease.hpp"
#include "library/bend/subdivide.hpp"
#include "library/bend/track_space.hpp"
#include "library/geometry/channel_values.hpp"

namespace kerf {
namespace {

Channels checked(Channels channels, const Mesh& mesh) {
    validate(channels, mesh.vertices.size());
    return channels;
}

Stations choose_stations(const Path& path, const Box& extent, const BendOptions& options, double start) {
    if (options.tolerance && !(*options.tolerance > 0.0 && std::isfinite(*options.tolerance)))
        throw Error("the tolerance must be a positive, finite number");
    // Equal steps would miss the corners of a track, so such a track is always split adaptively.
    if (!options.adaptive && !options.tolerance && path.corners().empty())
        return Stations::every(path.smooth_step());
    return stations_for(path, extent, options.tolerance.value_or(0.0), start);
}

}  // namespace

BendPlan::BendPlan(const Mesh& mesh, const Track& track, const BendOptions& options, Channels channels)
    : channels_(checked(std::move(channels), mesh)),
      straight_mesh_(lay_out(mesh, channels_, track, options, kMaxTriangles)),
      path_(track, extent_of(straight_mesh_, {options.offset, 0.0})),
      shift_(shift_of(path_, options)),
      stations_(choose_stations(path_, extent_of(straight_mesh_, shift_), options, shift_.z)) {}

std::size_t BendPlan::triangle_count() const {
    return count_subdivided(straight_mesh_, stations_, kMaxTriangles);
}

std::vector<glm::dvec2> BendPlan::folds() const {
    return path_.folds(extent_of(straight_mesh_, shift_));
}

BendResult BendPlan::bend() const {
    BendResult result{{}, !folds().empty(), channels_};
    result.mesh = subdivide(straight_mesh_, stations_, kMaxTriangles, result.channels);
    const std::vector<float> nudges = crease_at_corners(result.mesh, result.channels, path_, shift_.z);
    const bool has_directions = std::ranges::any_of(result.channels, is_direction);
    std::vector<std::pair<Index, Vertex>> creased;
    for (Index v = 0; v < nudges.size(); ++v) {
        Vertex nudged = result.mesh.vertices[v];
        nudged.position.z += nudges[v];
        if (has_directions)
            transform_directions(result.channels, v, path_.jacobian_at(glm::dvec3(nudged.position) + shift_));
        if (nudges[v] != 0.0F) creased.emplace_back(v, nudged);
    }
    path_.bend(result.mesh.vertices, shift_);
    for (auto& [v, nudged] : creased) {
        path_.bend({&nudged, 1}, shift_);
        result.mesh.vertices[v].normal = nudged.normal;
    }
    return result;
}

}  // namespace kerf
