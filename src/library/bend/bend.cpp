// Bends a mesh along a track. docs/how-a-mesh-is-bent.md explains the steps.
#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "library/bend/bend_plan.hpp"
#include "library/geometry/channel_values.hpp"

namespace kerf {
namespace {

// The table blends the frames on the two sides of a corner. A vertex within this many samples counts as on
// it.
constexpr double kBlurredSamples = 1.0;

bool is_on_corner(const Path& path, double distance) {
    const double reach = kBlurredSamples * path.sample_step();
    // On a closed track, a corner at the start is listed at the end.
    if (path.closed()) distance -= std::floor((distance - reach) / path.length()) * path.length();
    const auto next = std::ranges::lower_bound(path.corners(), distance - reach, {}, &TrackCorner::distance);
    return next != path.corners().end() && next->distance <= distance + reach;
}

// Makes a hard edge at each corner of the track, by giving the triangles on each side their own copies of the
// vertices on it. Returns for every vertex the offset in z at which to look up the frame for its normal.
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
            // A triangle that lies in the plane of the corner is an end of the mesh, and belongs to the side
            // behind it.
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

Track transformed(Track track, const glm::dmat4& matrix) {
    if (track.bank > 0.0) track.bank *= std::cbrt(std::abs(glm::determinant(glm::dmat3(matrix))));
    for (Knot& knot : track.knots) {
        knot.position = matrix * glm::dvec4(knot.position, 1.0);
        if (knot.in) knot.in = glm::dmat3(matrix) * *knot.in;
        if (knot.out) knot.out = glm::dmat3(matrix) * *knot.out;
    }
    return track;
}

}  // namespace

Mesh to_track_space_mesh(const Mesh& mesh, const Track& track, const BendOptions& options, double step,
                         std::size_t most_triangles) {
    TrackRun run = to_track_space(mesh, {}, track, options, most_triangles);
    return subdivide(run.mesh, Stations::every(step), most_triangles, run.channels);
}

glm::dmat4 rigid_placement(const glm::dvec2& ends, const Frame& back, const Frame& front,
                           const glm::dvec3& shift, Copies copies) {
    const bool is_upright = copies == Copies::Upright;
    const auto place = [&](const Frame& frame) {
        return frame.position + shift.x * frame.side() + shift.y * frame.up;
    };
    // A copy with hardly any length takes its direction from the tangents.
    const glm::dvec3 tangent = normalize_or(back.tangent + front.tangent, back.tangent);
    const glm::dvec3 chord = front.position - back.position;
    const bool is_short = glm::length(chord) < 1e-3 * glm::length(back.position) || chord == glm::dvec3(0.0);
    glm::dvec3 ahead = is_short ? tangent : normalize_or(place(front) - place(back), tangent);
    if (is_upright) ahead = normalize_or(ahead * glm::dvec3(1, 0, 1), Frame{}.tangent);
    const glm::dvec3 side =
        normalize_or(glm::cross(is_upright ? Frame{}.up : back.up + front.up, ahead), perpendicular(ahead));
    glm::dmat4 matrix(glm::dmat3(side, glm::cross(ahead, side), ahead));
    matrix[3] = {(place(back) + place(front) - (ends.x + ends.y) * ahead) / 2.0, 1.0};
    return matrix;
}

Stations choose_stations(const Path& path, const Box& extent, const BendOptions& options, double start) {
    if (options.tolerance && !(*options.tolerance > 0.0 && std::isfinite(*options.tolerance)))
        throw Error("the tolerance must be a positive, finite number");
    // Equal steps would miss the corners of a track, so such a track is always split adaptively.
    if (!options.adaptive && !options.tolerance && path.corners().empty())
        return Stations::every(path.smooth_step());
    return stations_for(path, extent, options.tolerance.value_or(0.0), start);
}

Box extent_of(const Mesh& straight_mesh, const glm::dvec3& shift) {
    const Box bounds =
        straight_mesh.vertices.empty() ? Box{glm::vec3(0.0F), glm::vec3(0.0F)} : bounds_of(straight_mesh);
    return {bounds.low + glm::vec3(shift), bounds.high + glm::vec3(shift)};
}

glm::dvec3 shift_of(const Path& path, const BendOptions& options) {
    constexpr double kMaxShift = 1e12;
    if (!(std::abs(options.t) + glm::length(options.offset) < kMaxShift))
        throw Error("t or the offset is not a usable number");
    return {options.offset, (path.closed() ? options.t - std::floor(options.t) : options.t) * path.length()};
}

BendPlan::BendPlan(const Mesh& mesh, const Track& track, const BendOptions& options, Channels channels)
    : copies_(options.copies),
      run_(to_track_space(mesh, std::move(channels), track, options, kMaxTriangles)),
      path_(track, extent_of(run_.mesh, {options.offset, 0.0})),
      shift_(shift_of(path_, options)),
      stations_(choose_stations(path_, extent_of(run_.mesh, shift_), options, shift_.z)) {}

std::size_t BendPlan::triangle_count() const {
    if (copies_ != Copies::Bent) return run_.mesh.triangles.size();
    return count_subdivided(run_.mesh, stations_, kMaxTriangles);
}

std::vector<glm::dvec2> BendPlan::folds() const {
    if (copies_ != Copies::Bent) return {};
    return path_.folds(extent_of(run_.mesh, shift_));
}

BendResult BendPlan::place_rigidly() const {
    BendResult result{run_.mesh, false, run_.channels};
    Index v = 0;
    for (const RunMember& member : run_.members) {
        const glm::dmat4 matrix =
            rigid_placement({member.from, member.to}, path_.frame_at(member.from + shift_.z),
                            path_.frame_at(member.to + shift_.z), shift_, copies_);
        for (const Index end = v + member.vertex_count; v < end; ++v) {
            Vertex& vertex = result.mesh.vertices[v];
            vertex.position = matrix * glm::dvec4(vertex.position, 1.0);
            vertex.normal = matrix * glm::dvec4(vertex.normal, 0.0);
            transform_directions(result.channels, v, matrix);
        }
    }
    return result;
}

BendResult BendPlan::bend() const {
    if (copies_ != Copies::Bent) return place_rigidly();
    BendResult result{{}, !folds().empty(), run_.channels};
    result.mesh = subdivide(run_.mesh, stations_, kMaxTriangles, result.channels);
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

BendResult bend(const Mesh& mesh, const Track& track, const BendOptions& options, Channels channels) {
    return BendPlan(mesh, transformed(track, options.track_transform), options, std::move(channels)).bend();
}

}  // namespace kerf
