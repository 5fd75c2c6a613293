// The C functions that cut shapes, and hand out the results.
#include <glm/gtc/type_ptr.hpp>

#include "kerf/shatter.hpp"
#include "kerf/solid.hpp"
#include "library/c_api/buffers.hpp"
#include "library/c_api/handles.hpp"

namespace kerf {
namespace {

std::optional<glm::dvec3> optional_point(const double* point) {
    return point != nullptr ? std::optional(glm::dvec3(point[0], point[1], point[2])) : std::nullopt;
}

CapOptions cap_options(const kerf_cap_options* cap) {
    if (cap == nullptr) return {};
    CapOptions options{cap->material, cap->uv_length != 0.0 ? std::optional(cap->uv_length) : std::nullopt};
    const InputBuffer materials(cap->part_materials, 1, "part_materials");
    for (std::size_t part = 0; part < materials.size(); ++part)
        options.part_materials.push_back(
            static_cast<std::uint16_t>(materials.whole_number(part, 0, kCapMaterial)));
    return options;
}

std::size_t checked_side(kerf_side keep) {
    if (keep < KERF_BOTH_SIDES || keep > KERF_BELOW) throw Error("keep is no kerf_side");
    return static_cast<std::size_t>(keep);
}

CutOptions cut_options(const kerf_cut_options* options) {
    if (options == nullptr) return {};
    constexpr std::array kSides{PlaneSide::Both, PlaneSide::Above, PlaneSide::Below};
    return {cap_options(options->cap), kSides[checked_side(options->keep)],
            optional_point(options->nearest_to),
            InputBuffer(options->blade, 3, "blade").vectors<glm::dvec3>()};
}

kerf_side side_of(bool above) {
    return above ? KERF_ABOVE : KERF_BELOW;
}

kerf_result result_of(const CutResult& done, const kerf_shape& parent) {
    kerf_result made{static_cast<kerf_outcome>(done.outcome)};
    if (done.side != PlaneSide::Both) made.side = side_of(done.side == PlaneSide::Above);
    for (const Piece& piece : done.pieces)
        made.pieces.push_back({{piece.shape, parent.is_clockwise}, side_of(piece.above)});
    return made;
}

}  // namespace

Stroke stroke_of(const kerf_stroke* stroke) {
    const auto& [points, along, eye, closed, width] = required(stroke, "stroke");
    return {InputBuffer(points, 3, "points").vectors<glm::dvec3>(), optional_point(along),
            optional_point(eye), closed != 0, width};
}

}  // namespace kerf

kerf_status kerf_cut(const kerf_shape* shape, const double plane[4], const kerf_cut_options* options,
                     kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        required(plane, "plane");
        CutResult done = cut(required(shape, "shape").shape, {{plane[0], plane[1], plane[2]}, plane[3]},
                             cut_options(options));
        kerf_result made = result_of(done, *shape);
        made.outlines = std::move(done.outlines);
        return made;
    });
}

kerf_status kerf_carve(const kerf_shape* shape, const kerf_stroke* stroke, const kerf_cap_options* walls,
                       kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        const kerf_shape& parent = required(shape, "shape");
        return result_of(carve(parent.shape, stroke_of(stroke), cap_options(walls)), parent);
    });
}

kerf_status kerf_split(const kerf_shape* shape, const kerf_shape* tool, const double* tool_to_model,
                       kerf_side keep, const kerf_cap_options* cap, kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        constexpr std::array kSides{ToolSide::Both, ToolSide::Outside, ToolSide::Inside};
        const kerf_shape& parent = required(shape, "shape");
        const glm::dmat4 matrix = tool_to_model != nullptr ? glm::make_mat4(tool_to_model) : glm::dmat4(1.0);
        return result_of(split(parent.shape, required(tool, "tool").shape, matrix,
                               {cap_options(cap), kSides[checked_side(keep)]}),
                         parent);
    });
}

kerf_status kerf_shatter(const kerf_shape* shape, const kerf_input* sites, const kerf_cap_options* cap,
                         kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        const std::vector<glm::dvec3> points =
            InputBuffer(required(sites, "sites"), 3, "sites").vectors<glm::dvec3>();
        kerf_result made;
        for (const Fragment& fragment : shatter(required(shape, "shape").shape, points, cap_options(cap)))
            made.pieces.push_back({{fragment.shape, shape->is_clockwise}, KERF_BOTH_SIDES, fragment.site});
        return made;
    });
}

kerf_status kerf_random_sites(const kerf_shape* shape, uint64_t seed, const double* impact,
                              const kerf_output* sites, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const std::vector<glm::dvec3> points = random_sites(
            required(shape, "shape").shape, required(sites, "sites").count, seed, optional_point(impact));
        const OutputBuffer buffer(sites, points.size(), 3);
        for (std::size_t s = 0; s < points.size(); ++s) buffer.set(s, points[s]);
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
        required(outline, "outline") = {&points.front().x, points.size(), is_hole ? 1 : 0};
    });
}
