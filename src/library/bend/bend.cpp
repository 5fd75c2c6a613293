// Bends a mesh along a track. docs/how-a-mesh-is-bent.md explains the steps.
#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "library/bend/bend_plan.hpp"
#include "library/geometry/channel_values.hpp"

namespace kerf {
namespace {

glm::dvec3 direction_of(Axis axis) {
    glm::dvec3 direction(0.0);
    direction[coordinate_of(axis)] = is_positive(axis) ? 1.0 : -1.0;
    return direction;
}

glm::dmat4 track_space_matrix(const BendOptions& options) {
    const glm::dvec3 forward = direction_of(options.forward);
    const glm::dvec3 up = direction_of(options.up);
    if (parallel(options.forward, options.up)) throw Error("the forward and up axes must not be parallel");
    return glm::dmat4(glm::transpose(glm::dmat3(glm::cross(up, forward), up, forward))) *
           options.mesh_transform;
}

// Scales z to run from 0 to `length`.
void fit_to(Mesh& mesh, Channels& channels, const Box& bounds, double length) {
    glm::dmat4 matrix(1.0);
    matrix[2][2] = length / (static_cast<double>(bounds.high.z) - static_cast<double>(bounds.low.z));
    matrix[3][2] = -matrix[2][2] * static_cast<double>(bounds.low.z);
    transform(mesh, channels, matrix);
}

// The end of one tile and the start of the next are computed alike, so that they meet without a gap.
Mesh repeat_tile(const Mesh& tile, Channels& channels, std::size_t copies, double pitch, double spacing) {
    const auto end = static_cast<double>(bounds_of(tile).high.z);
    Mesh mesh;
    mesh.vertices.reserve(copies * tile.vertices.size());
    mesh.triangles.reserve(copies * tile.triangles.size());
    for (std::size_t copy = 0; copy < copies; ++copy) {
        append(mesh, tile);
        if (copy > 0) append_copy(channels, channels, 0, count_of(tile.vertices));
        for (Vertex& vertex : std::span(mesh.vertices).last(tile.vertices.size())) {
            const double within = static_cast<double>(vertex.position.z) / end;
            const double tiles = static_cast<double>(copy) + within;
            vertex.position.z = static_cast<float>(tiles * pitch - within * spacing);
        }
    }
    return mesh;
}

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

Stations choose_stations(const Path& path, const Box& extent, const BendOptions& options, double start) {
    if (options.tolerance && !(*options.tolerance > 0.0 && std::isfinite(*options.tolerance)))
        throw Error("the tolerance must be a positive, finite number");
    // Equal steps would miss the corners of a track, so such a track is always split adaptively.
    if (!options.adaptive && !options.tolerance && path.corners().empty())
        return Stations::every(path.smooth_step());
    return stations_for(path, extent, options.tolerance.value_or(0.0), start);
}

Track transformed(Track track, const glm::dmat4& matrix) {
    for (Knot& knot : track.knots) {
        knot.position = matrix * glm::dvec4(knot.position, 1.0);
        if (knot.in) knot.in = glm::dmat3(matrix) * *knot.in;
        if (knot.out) knot.out = glm::dmat3(matrix) * *knot.out;
    }
    return track;
}

}  // namespace

Mesh to_track_space(const Mesh& mesh, Channels& channels, const Track& track, const BendOptions& options,
                    std::size_t most_triangles) {
    validate(channels, mesh.vertices.size());
    if (!(options.spacing >= 0.0 && std::isfinite(options.spacing)))
        throw Error("the spacing must be a finite number, and not negative");
    const double track_length = Curve(track).length();
    Mesh straight_mesh = mesh;
    transform(straight_mesh, channels, track_space_matrix(options));
    validate(straight_mesh);
    if (options.fit == Fit::None || straight_mesh.triangles.empty()) return straight_mesh;

    const Box bounds = bounds_of(straight_mesh);
    const auto length = static_cast<double>(bounds.size().z);
    if (length <= 0.0) throw Error("the mesh has no length along its forward axis, so it cannot be fitted");
    const double gap = options.fit == Fit::Tile ? options.spacing : 0.0;
    // On an open track no gap follows the last tile.
    const double room = track_length + (track.closed ? 0.0 : gap);
    const double copies = options.fit == Fit::Tile ? std::max(1.0, std::round(room / (length + gap))) : 1.0;
    const double pitch = room / copies;
    if (pitch <= gap) throw Error("the spacing leaves no room for a tile on this track");
    check_triangle_limit(copies * static_cast<double>(straight_mesh.triangles.size()), most_triangles);
    fit_to(straight_mesh, channels, bounds, pitch - gap);
    return repeat_tile(straight_mesh, channels, static_cast<std::size_t>(copies), pitch, gap);
}

Mesh to_track_space_mesh(const Mesh& mesh, const Track& track, const BendOptions& options, double step,
                         std::size_t most_triangles) {
    Channels none;
    return subdivide(to_track_space(mesh, none, track, options, most_triangles), Stations::every(step),
                     most_triangles, none);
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
    : channels_(std::move(channels)),
      straight_mesh_(to_track_space(mesh, channels_, track, options, kMaxTriangles)),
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

BendResult bend(const Mesh& mesh, const Track& track, const BendOptions& options, Channels channels) {
    return BendPlan(mesh, transformed(track, options.track_transform), options, std::move(channels)).bend();
}

}  // namespace kerf
