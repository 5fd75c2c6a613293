// The C functions that cut shapes, and hand out the results.
#include "kerf/carve.hpp"
#include "kerf/shatter.hpp"
#include "library/c_api/buffers.hpp"
#include "library/c_api/handles.hpp"

namespace kerf {
namespace {

std::optional<glm::dvec3> optional_point(const double* point) {
    return point != nullptr ? std::optional(glm::dvec3(point[0], point[1], point[2])) : std::nullopt;
}

CapOptions cap_options(const kerf_cap_options* cap) {
    if (cap == nullptr) return {};
    return {cap->material, cap->uv_length != 0.0 ? std::optional(cap->uv_length) : std::nullopt};
}

CutOptions cut_options(const kerf_cut_options* options) {
    if (options == nullptr) return {};
    if (options->keep < KERF_BOTH_SIDES || options->keep > KERF_BELOW) throw Error("keep is no kerf_side");
    constexpr std::array kSides{PlaneSide::Both, PlaneSide::Above, PlaneSide::Below};
    return {cap_options(options->cap), kSides[static_cast<std::size_t>(options->keep)],
            optional_point(options->nearest_to),
            InputBuffer(options->blade, 3, "blade").vectors<glm::dvec3>()};
}

kerf_side side_of(bool above) {
    return above ? KERF_ABOVE : KERF_BELOW;
}

template <class Result>
kerf_result result_of(const Result& done, const kerf_shape& parent) {
    kerf_result made{static_cast<kerf_outcome>(done.outcome)};
    for (const Piece& piece : done.pieces)
        made.pieces.push_back({{piece.shape, parent.is_clockwise}, side_of(piece.above)});
    return made;
}

template <class Item>
const Item& item_at(const std::vector<Item>& items, std::size_t index) {
    if (index >= items.size())
        throw Error("index " + std::to_string(index) + " is out of range for " +
                    std::to_string(items.size()));
    return items[index];
}

}  // namespace
}  // namespace kerf

kerf_status kerf_cut(const kerf_shape* shape, const double plane[4], const kerf_cut_options* options,
                     kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        required(plane, "plane");
        CutResult done = cut(required(shape, "shape").shape, {{plane[0], plane[1], plane[2]}, plane[3]},
                             cut_options(options));
        kerf_result made = result_of(done, *shape);
        if (done.side != PlaneSide::Both) made.side = side_of(done.side == PlaneSide::Above);
        made.outlines = std::move(done.outlines);
        return made;
    });
}

kerf_status kerf_carve(const kerf_shape* shape, const kerf_stroke* stroke, const kerf_cap_options* walls,
                       kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        const auto& [points, along, eye, closed, width] = required(stroke, "stroke");
        const Stroke line{InputBuffer(points, 3, "points").vectors<glm::dvec3>(), optional_point(along),
                          optional_point(eye), closed != 0, width};
        const kerf_shape& parent = required(shape, "shape");
        return result_of(carve(parent.shape, line, cap_options(walls)), parent);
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
