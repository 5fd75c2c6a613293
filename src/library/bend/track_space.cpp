#include "library/bend/track_space.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "library/bend/axis.hpp"
#include "library/bend/subdivide.hpp"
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

void transform(Mesh& mesh, Channels& channels, const glm::dmat4& matrix) {
    transform(mesh, matrix);
    for (Index v = 0; !channels.empty() && v < mesh.vertices.size(); ++v)
        transform_directions(channels, v, matrix);
}

// Scales z to run from 0 to `length`.
void fit_to(Mesh& mesh, Channels& channels, const Box& bounds, double length) {
    glm::dmat4 matrix(1.0);
    matrix[2][2] = length / (static_cast<double>(bounds.high.z) - static_cast<double>(bounds.low.z));
    matrix[3][2] = -matrix[2][2] * static_cast<double>(bounds.low.z);
    transform(mesh, channels, matrix);
}

// One tile's end and the next one's start get the same bits, so that they meet without a gap.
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

}  // namespace

Mesh lay_out(const Mesh& mesh, Channels& channels, const Track& track, const BendOptions& options,
             std::size_t most_triangles) {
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
    return subdivide(lay_out(mesh, none, track, options, most_triangles), Stations::every(step),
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

}  // namespace kerf
