#include "library/bend/crease.hpp"

#include <algorithm>
#include <cmath>

#include "library/geometry/channel_values.hpp"

namespace kerf {
namespace {

// The table blends the two sides of a corner over one sample, so a vertex counts as on it within this many.
constexpr double kBlurredSamples = 1.0;

bool is_on_corner(const Path& path, double distance) {
    const double reach = kBlurredSamples * path.sample_step();
    // On a closed track, a corner at the start is listed at the end.
    if (path.closed()) distance -= std::floor((distance - reach) / path.length()) * path.length();
    const auto next = std::ranges::lower_bound(path.corners(), distance - reach, {}, &TrackCorner::distance);
    return next != path.corners().end() && next->distance <= distance + reach;
}

}  // namespace

std::vector<float> crease_at_corners(Mesh& straight_mesh, Channels& channels, const Path& path,
                                     double start) {
    std::vector<Vertex>& vertices = straight_mesh.vertices;
    std::vector<float> nudges(vertices.size(), 0.0F);
    if (path.corners().empty()) return nudges;
    const auto clear = static_cast<float>((2.0 * kBlurredSamples + 0.5) * path.sample_step());
    std::vector<Index> copy_of(vertices.size(), kNone);
    for (Triangle& triangle : straight_mesh.triangles) {
        const double middle = centroid(corners_of(straight_mesh, triangle)).z;
        for (Index& v : triangle.corners) {
            const Vertex vertex = vertices[v];
            if (!is_on_corner(path, static_cast<double>(vertex.position.z) + start)) continue;
            // A flat end that lies on the corner faces away from the rest of the mesh.
            const auto offset = static_cast<float>(middle) - vertex.position.z;
            const float nudge = std::copysign(clear, offset != 0.0F ? offset : -vertex.normal.z);
            if (nudges[v] == 0.0F) nudges[v] = nudge;
            if (nudges[v] == nudge) continue;
            if (copy_of[v] == kNone) {
                copy_of[v] = count_of(vertices);
                vertices.push_back(vertex);
                nudges.push_back(nudge);
                append_copy(channels, channels, v);
            }
            v = copy_of[v];
        }
    }
    return nudges;
}

}  // namespace kerf
