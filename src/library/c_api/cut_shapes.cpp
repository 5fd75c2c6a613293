// The C functions that cut shapes, and hand out the results.
#include "kerf/shatter.hpp"
#include "kerf/solid.hpp"
#include "library/c_api/buffers.hpp"
#include "library/c_api/handles.hpp"

namespace kerf {
namespace {

// Returns the point less the origin, or nothing for null.
std::optional<glm::dvec3> optional_point(const double* point, const glm::dvec3& origin) {
    return point != nullptr ? std::optional(glm::make_vec3(point) - origin) : std::nullopt;
}

Plane plane_of(const double* plane, const glm::dvec3& origin) {
    const glm::dvec3 normal = required_point(plane, "plane");
    return {normal, plane[3] - glm::dot(normal, origin)};
}

CapOptions cap_options(const kerf_cap_options* cap) {
    if (cap == nullptr) return {};
    return {cap->material, cap->uv_length != 0.0 ? std::optional(cap->uv_length) : std::nullopt,
            read_materials(cap->part_materials, "part_materials")};
}

std::size_t checked_side(kerf_side keep) {
    if (keep < KERF_BOTH_SIDES || keep > KERF_BELOW) throw Error("keep is no kerf_side");
    return static_cast<std::size_t>(keep);
}

CutOptions cut_options(const kerf_cut_options* options, const glm::dvec3& origin) {
    if (options == nullptr) return {};
    constexpr std::array kSides{PlaneSide::Both, PlaneSide::Above, PlaneSide::Below};
    return {cap_options(options->cap), kSides[checked_side(options->keep)],
            optional_point(options->nearest_to, origin),
            InputBuffer(options->blade, 3, "blade").points(origin),
            InputBuffer(options->limb, 1, "limb").whole_numbers(kNone)};
}

kerf_side side_of(bool above) {
    return above ? KERF_ABOVE : KERF_BELOW;
}

kerf_result result_of(const CutResult& done, const kerf_shape& parent) {
    kerf_result made{static_cast<kerf_outcome>(done.outcome)};
    if (done.side != PlaneSide::Both) made.side = side_of(done.side == PlaneSide::Above);
    for (const Piece& piece : done.pieces)
        made.pieces.push_back({parent.with(piece.shape), side_of(piece.above)});
    return made;
}

}  // namespace

Stroke stroke_of(const kerf_stroke* stroke, const glm::dvec3& origin) {
    const auto& [points, along, eye, closed, width] = required(stroke, "stroke");
    return {InputBuffer(points, 3, "points").points(origin), optional_point(along, glm::dvec3(0.0)),
            optional_point(eye, origin), closed != 0, width};
}

}  // namespace kerf

kerf_status kerf_cut(const kerf_shape* shape, const double plane[4], const kerf_cut_options* options,
                     kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        const kerf_shape& parent = required(shape, "shape");
        CutResult done =
            cut(parent.shape(), plane_of(plane, parent.origin), cut_options(options, parent.origin));
        kerf_result made = result_of(done, parent);
        made.outlines = std::move(done.outlines);
        for (auto& [points, is_hole] : made.outlines) {
            const std::vector<glm::dvec3>& exact =
                made.exact_points.emplace_back(exact_points(points, parent.origin));
            std::ranges::copy(exact, points.begin());
        }
        return made;
    });
}

kerf_status kerf_to_model_space(const double world_plane[4], const double model_to_world[16], double plane[4],
                                kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const Plane local = to_model_space(plane_of(world_plane, glm::dvec3(0.0)), matrix_at(model_to_world));
        std::ranges::copy(std::array{local.normal.x, local.normal.y, local.normal.z, local.distance},
                          &required(plane, "plane"));
    });
}

kerf_status kerf_distance_to_section(const kerf_shape* shape, const double plane[4], const double point[3],
                                     double* distance, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const glm::dvec3& origin = required(shape, "shape").origin;
        required(distance, "distance") = distance_to_section(shape->shape(), plane_of(plane, origin),
                                                             required_point(point, "point") - origin);
    });
}

kerf_status kerf_carve(const kerf_shape* shape, const kerf_stroke* stroke, const kerf_cap_options* walls,
                       kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        const kerf_shape& parent = required(shape, "shape");
        return result_of(carve(parent.shape(), stroke_of(stroke, parent.origin), cap_options(walls)), parent);
    });
}

kerf_status kerf_split(const kerf_shape* shape, const kerf_shape* tool, const double* tool_to_model,
                       kerf_side keep, const kerf_cap_options* cap, kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        constexpr std::array kSides{ToolSide::Both, ToolSide::Outside, ToolSide::Inside};
        const kerf_shape& parent = required(shape, "shape");
        const glm::dmat4 matrix =
            between_origins(matrix_at(tool_to_model), required(tool, "tool").origin, parent.origin);
        return result_of(
            split(parent.shape(), tool->shape(), matrix, {cap_options(cap), kSides[checked_side(keep)]}),
            parent);
    });
}

kerf_status kerf_shatter(const kerf_shape* shape, const kerf_input* sites, const kerf_cap_options* cap,
                         kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        const std::vector<glm::dvec3> points =
            InputBuffer(required(sites, "sites"), 3, "sites").points(required(shape, "shape").origin);
        kerf_result made;
        for (const Fragment& fragment : shatter(shape->shape(), points, cap_options(cap)))
            made.pieces.push_back({shape->with(fragment.shape), KERF_BOTH_SIDES, fragment.site});
        return made;
    });
}

kerf_status kerf_random_sites(const kerf_shape* shape, uint64_t seed, const double* impact,
                              const kerf_output* sites, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const glm::dvec3& origin = required(shape, "shape").origin;
        const std::vector<glm::dvec3> points = random_sites(shape->shape(), required(sites, "sites").count,
                                                            seed, optional_point(impact, origin));
        write_items(sites, points.size(), [&](std::size_t s) { return points[s] + origin; });
    });
}

void kerf_free_result(kerf_result* result) {
    delete result;
}

kerf_outcome kerf_result_outcome(const kerf_result* result) {
    return result != nullptr ? result->outcome : KERF_MISSED;
}

kerf_side kerf_result_side(const kerf_result* result) {
    return result != nullptr ? result->side : KERF_BOTH_SIDES;
}

size_t kerf_piece_count(const kerf_result* result) {
    return result != nullptr ? result->pieces.size() : 0;
}

kerf_status kerf_get_piece(const kerf_result* result, size_t index, kerf_piece* piece, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const auto& [handle, side, site] = item_at(required(result, "result").pieces, index);
        required(piece, "piece") = {&handle, side, site};
    });
}

size_t kerf_outline_count(const kerf_result* result) {
    return result != nullptr ? result->outlines.size() : 0;
}

kerf_status kerf_get_outline(const kerf_result* result, size_t index, kerf_outline* outline,
                             kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const auto& [points, is_hole] = item_at(required(result, "result").outlines, index);
        required(outline, "outline") = {&points.front().x, points.size(), is_hole ? 1 : 0,
                                        &result->exact_points[index].front().x};
    });
}
