// Lays out a run in track space: a start piece, the mesh or its tiles, and an end piece.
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

// A mesh that has been turned into track space.
struct Turned {
    Turned(Mesh given, Channels values, const BendOptions& options)
        : mesh(std::move(given)), channels(std::move(values)) {
        validate(channels, mesh.vertices.size());
        const glm::dvec3 forward = direction_of(options.forward);
        const glm::dvec3 up = direction_of(options.up);
        transform(mesh, channels,
                  glm::dmat4(glm::transpose(glm::dmat3(glm::cross(up, forward), up, forward))) *
                      options.mesh_transform);
        validate(mesh);
        measure();
    }

    void measure() {
        if (mesh.triangles.empty()) return;
        const Box bounds = bounds_of(mesh);
        low = bounds.low.z;
        length = static_cast<double>(bounds.high.z) - low;
    }

    void stretch_to(double wanted) {
        glm::dmat4 matrix(1.0);
        matrix[2][2] = wanted / length;
        matrix[3][2] = -matrix[2][2] * low;
        transform(mesh, channels, matrix);
        measure();
    }

    Mesh mesh;
    Channels channels;
    double low = 0.0;
    double length = 0.0;
};

Turned turned_piece(const EndPiece& piece, const Channels& wanted, const BendOptions& options) {
    validate(piece.channels, piece.mesh.vertices.size());
    Channels channels = empty_like(wanted);
    for (Channel& channel : channels) {
        const auto own = std::ranges::find(piece.channels, channel.name, &Channel::name);
        if (own != piece.channels.end() && own->width == channel.width) channel.values = own->values;
        channel.values.resize(channel.width * piece.mesh.vertices.size());
    }
    return {piece.mesh, std::move(channels), options};
}

// The member's ends get exactly the values `from` and `to`, so that neighbours meet without a gap.
void add_member(TrackRun& run, RunMember::Kind kind, const Turned& source, double from, double to) {
    if (source.mesh.triangles.empty()) return;
    const Index count = count_of(source.mesh.vertices);
    append(run.mesh, source.mesh);
    append_copy(run.channels, source.channels, 0, count);
    for (Vertex& vertex : std::span(run.mesh.vertices).last(count)) {
        const double z = vertex.position.z;
        const double within = source.length > 0.0 ? (z - source.low) / source.length : 0.0;
        if (from != source.low || to != source.low + source.length)
            vertex.position.z = static_cast<float>(std::lerp(from, to, within));
    }
    run.members.push_back({kind, count, count_of(source.mesh.triangles), from, to});
}

// The tiles lie between `from` and `to`. A gap follows the last one only if the run closes into a ring.
struct TileRoom {
    double from;
    double to;
    bool is_ring;
};

double count_tiles(double length, const TileRoom& room, const BendOptions& options) {
    if (options.fit != Fit::Tile) return 1.0;
    if (options.count > 0) return static_cast<double>(options.count);
    if (length + options.spacing <= 0.0) throw Error("the spacing overlaps the tiles by their whole length");
    const double whole = room.to - room.from + (room.is_ring ? 0.0 : options.spacing);
    return std::max(1.0, std::round(whole / (length + options.spacing)));
}

void add_tiles(TrackRun& run, Turned& tile, const TileRoom& room, const BendOptions& options,
               std::size_t most_triangles) {
    const bool is_bent = options.copies == Copies::Bent;
    const bool is_spaced = !is_bent && (options.count > 0 || options.spacing > 0.0);
    if (tile.length <= 0.0 && !is_spaced)
        throw Error("the mesh has no length along its forward axis, so it cannot be fitted");
    if (room.to <= room.from) throw Error("the end pieces leave no room on this track");
    const double copies = count_tiles(tile.length, room, options);
    check_triangle_limit(copies * static_cast<double>(tile.mesh.triangles.size()), most_triangles);

    // Bent tiles change their length to fill the room, and rigid ones the gap between them.
    const double gaps = room.is_ring ? copies : copies - 1.0;
    double gap = options.fit == Fit::Tile ? options.spacing : 0.0;
    if (!is_bent) gap = (room.to - room.from - copies * tile.length) / std::max(gaps, 1.0);
    const double pitch = (room.to - room.from + (room.is_ring ? 0.0 : gap)) / copies;
    if (is_bent && pitch <= gap) throw Error("the spacing leaves no room for a tile on this track");
    if (pitch <= 0.0) throw Error("the tiles would overlap by their whole length on this track");
    if (is_bent) tile.stretch_to(pitch - gap);
    const double start = room.from + (!is_bent && gaps == 0.0 ? gap / 2.0 : 0.0);
    for (std::size_t copy = 0; copy < static_cast<std::size_t>(copies); ++copy) {
        const double from = start + static_cast<double>(copy) * pitch;
        const double to = is_bent ? start + static_cast<double>(copy + 1) * pitch - gap : from + tile.length;
        add_member(run, RunMember::Kind::Tile, tile, from, to);
    }
}

void check_options(const BendOptions& options) {
    if (parallel(options.forward, options.up)) throw Error("the forward and up axes must not be parallel");
    if (!std::isfinite(options.spacing)) throw Error("the spacing must be a finite number");
    if (options.count > 0 && options.fit != Fit::Tile) throw Error("a count of copies needs the fit tile");
    if (options.copies != Copies::Bent && options.fit == Fit::Stretch)
        throw Error("a rigid mesh cannot be stretched; tile it, or bend it");
}

}  // namespace

TrackRun to_track_space(const Mesh& mesh, Channels channels, const Track& track, const BendOptions& options,
                        std::size_t most_triangles) {
    check_options(options);
    const double track_length = Curve(track).length();
    Turned tile(mesh, std::move(channels), options);
    const Turned start = turned_piece(options.start, tile.channels, options);
    const Turned end = turned_piece(options.end, tile.channels, options);
    if (tile.mesh.triangles.empty()) return {std::move(tile.mesh), std::move(tile.channels), {}};
    const auto room_for = [&](const Turned& piece) {
        return piece.mesh.triangles.empty() ? 0.0 : piece.length + options.spacing;
    };

    // Without a fit the mesh stays where it is, and the pieces are put before and after it.
    const bool fills = options.fit != Fit::None;
    const double first = fills ? 0.0 : tile.low - room_for(start);
    const double last = fills ? track_length : tile.low + tile.length + room_for(end);
    const bool is_ring = track.closed && start.mesh.triangles.empty() && end.mesh.triangles.empty();
    TrackRun run{{}, empty_like(tile.channels), {}};
    add_member(run, RunMember::Kind::Start, start, first, first + start.length);
    if (fills)
        add_tiles(run, tile, {room_for(start), last - room_for(end), is_ring}, options, most_triangles);
    if (!fills) add_member(run, RunMember::Kind::Tile, tile, tile.low, tile.low + tile.length);
    add_member(run, RunMember::Kind::End, end, last - end.length, last);
    return run;
}

}  // namespace kerf
