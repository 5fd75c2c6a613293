// The C functions that measure tracks, and bend meshes along them.
#include "kerf/bend.hpp"
#include "library/c_api/buffers.hpp"
#include "library/c_api/handles.hpp"

struct kerf_track {
    kerf::Track track;
    kerf::PreparedTrack measured;
};

namespace kerf {
namespace {

// Returns the enum's value with this number. `count` is the number of its values.
template <class Enum>
Enum checked_enum(std::int32_t number, std::int32_t count, const char* name) {
    if (number < 0 || number >= count) throw Error(std::string(name) + " has no known value");
    return static_cast<Enum>(number);
}

Track track_of(const kerf_knots& given) {
    Track track{given.closed != 0, checked_enum<Frames>(given.frames, 2, "frames"), {}, given.bank};
    for (const glm::dvec3& position : InputBuffer(given.positions, 3, "positions").points(glm::dvec3(0.0)))
        track.knots.push_back({position});
    const auto read = [&](const kerf_input& input, std::size_t width, const char* name, const auto& set) {
        const InputBuffer buffer(input, width, name);
        if (buffer.size() > 0) buffer.require_size(track.knots.size(), "knots");
        const std::vector<double> numbers = buffer.numbers();
        for (std::size_t k = 0; k < buffer.size(); ++k) set(track.knots[k], &numbers[k * width]);
    };
    const auto handle = [](const double* at) {
        return std::isnan(*at) ? std::nullopt : std::optional(glm::make_vec3(at));
    };
    read(given.in, 3, "in", [&](Knot& knot, const double* at) { knot.in = handle(at); });
    read(given.out, 3, "out", [&](Knot& knot, const double* at) { knot.out = handle(at); });
    read(given.rolls, 1, "rolls", [](Knot& knot, const double* at) { knot.roll = *at; });
    read(given.scales, 1, "scales", [](Knot& knot, const double* at) { knot.scale = *at; });
    return track;
}

BendOptions bend_options(const kerf_bend_options& given) {
    constexpr std::int32_t kAxes = 6;
    BendOptions options{.t = given.t,
                        .fit = checked_enum<Fit>(given.fit, 3, "fit"),
                        .offset = glm::make_vec2(given.offset),
                        .mesh_transform = matrix_at(given.mesh_transform),
                        .track_transform = matrix_at(given.track_transform),
                        .spacing = given.spacing,
                        .adaptive = given.adaptive != 0,
                        .copies = checked_enum<Copies>(given.copies, 3, "copies"),
                        .count = given.count};
    if (given.forward != KERF_DEFAULT_AXIS)
        options.forward = checked_enum<Axis>(std::max(given.forward, 0) - 1, kAxes, "forward");
    if (given.up != KERF_DEFAULT_AXIS)
        options.up = checked_enum<Axis>(std::max(given.up, 0) - 1, kAxes, "up");
    if (given.tolerance != 0.0) options.tolerance = given.tolerance;
    return options;
}

// The piece's points are moved to the origin of the run's own shape.
EndPiece end_piece(const kerf_shape* piece, const kerf_shape& own) {
    if (piece == nullptr) return {};
    EndPiece result{piece->mesh(), piece->channels()};
    for (Vertex& vertex : result.mesh.vertices) vertex.position += piece->origin - own.origin;
    return result;
}

SweepProfile profile_of(const kerf_profile& given) {
    const std::vector<double> numbers = InputBuffer(given.points, 2, "points").numbers();
    std::vector<double> counts = InputBuffer(given.counts, 1, "counts").numbers();
    if (counts.empty()) counts = {static_cast<double>(numbers.size()) / 2.0};
    SweepProfile profile(counts.size());
    std::size_t next = 0;
    for (std::size_t k = 0; k < counts.size(); ++k) {
        for (; static_cast<double>(profile[k].size()) < counts[k] && next < numbers.size(); next += 2)
            profile[k].emplace_back(numbers[next], numbers[next + 1]);
        if (static_cast<double>(profile[k].size()) != counts[k] ||
            (k + 1 == counts.size() && next < numbers.size()))
            throw Error("counts must add up to the number of points");
    }
    return profile;
}

// The result lies along the track, so the track decides its origin.
glm::dvec3 origin_along(const Track& track, const glm::dmat4& transform) {
    BoxOf<glm::dvec3> bounds;
    for (const Knot& knot : track.knots) bounds.add(transform * glm::dvec4(knot.position, 1.0));
    return origin_for(bounds);
}

}  // namespace
}  // namespace kerf

kerf_status kerf_prepare_track(const kerf_knots* knots, kerf_track** track, kerf_error* error) {
    using namespace kerf;
    return make_handle(track, error, [&] {
        const Track given = track_of(required(knots, "knots"));
        return kerf_track{given, PreparedTrack(given)};
    });
}

void kerf_free_track(kerf_track* track) {
    delete track;
}

double kerf_track_length(const kerf_track* track) {
    return track != nullptr ? track->measured.length() : 0.0;
}

kerf_status kerf_frame_at(const kerf_track* track, double distance, kerf_frame* frame, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const auto [at, side, up, ahead] = required(track, "track").measured.frame_at(distance);
        required(frame, "frame") = {
            {at.x, at.y, at.z}, {side.x, side.y, side.z}, {up.x, up.y, up.z}, {ahead.x, ahead.y, ahead.z}};
    });
}

kerf_status kerf_bend(const kerf_shape* shape, const kerf_track* track, const kerf_bend_options* options,
                      kerf_shape** bent, int32_t* too_tight, kerf_error* error) {
    using namespace kerf;
    return make_handle(bent, error, [&] {
        const kerf_shape& given = required(shape, "shape");
        BendOptions settings = bend_options(options != nullptr ? *options : kerf_bend_options{});
        const glm::dvec3 origin = origin_along(required(track, "track").track, settings.track_transform);
        settings.mesh_transform = between_origins(settings.mesh_transform, given.origin, glm::dvec3(0.0));
        settings.track_transform = between_origins(settings.track_transform, glm::dvec3(0.0), origin);
        if (options != nullptr) settings.start = end_piece(options->start, given);
        if (options != nullptr) settings.end = end_piece(options->end, given);
        // The bent mesh is a source of its own, so it does without the places in the old one.
        Channels channels = given.channels();
        if (const Channel* unmoved = find_source_positions(channels))
            channels.resize(static_cast<std::size_t>(unmoved - channels.data()));
        BendResult made = bend(given.mesh(), track->track, settings, std::move(channels));
        if (too_tight != nullptr) *too_tight = made.too_tight ? 1 : 0;
        return kerf_shape{
            std::nullopt,
            std::make_shared<const SourceMesh>(std::move(made.mesh), std::move(made.channels),
                                               given.source ? given.source->options() : PrepareOptions()),
            origin, given.is_clockwise};
    });
}

kerf_status kerf_distance_of_knot(const kerf_track* track, size_t knot, double* distance, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        required(distance, "distance") = required(track, "track").measured.distance_of_knot(knot);
    });
}

kerf_status kerf_nearest(const kerf_track* track, const double* point, double* distance, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        required(distance, "distance") =
            required(track, "track").measured.nearest(glm::make_vec3(&required(point, "point")));
    });
}

kerf_status kerf_sweep(const kerf_profile* profile, const kerf_track* track, kerf_shape** swept,
                       int32_t* too_tight, kerf_error* error) {
    using namespace kerf;
    return make_handle(swept, error, [&] {
        const kerf_profile& given = required(profile, "profile");
        SweepOptions options{given.from, given.from == 0.0 && given.to == 0.0 ? 1.0 : given.to};
        if (given.tolerance != 0.0) options.tolerance = given.tolerance;
        Track moved = required(track, "track").track;
        const glm::dvec3 origin = origin_along(moved, glm::dmat4(1.0));
        for (Knot& knot : moved.knots) knot.position -= origin;
        BendResult made = sweep(profile_of(given), moved, options);
        if (too_tight != nullptr) *too_tight = made.too_tight ? 1 : 0;
        return kerf_shape{
            std::nullopt,
            std::make_shared<const SourceMesh>(std::move(made.mesh), Channels(), PrepareOptions()), origin,
            false};
    });
}
