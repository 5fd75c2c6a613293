// The cutter's top-level function. The steps are numbered as in the lesson and in docs/how-a-mesh-is-cut.md.
// Steps 1 and 2 are the caller's: they turn a swipe into a plane in the mesh's own coordinates.
#include <algorithm>
#include <cmath>
#include <utility>

#include "kerf/cut.hpp"
#include "library/cut/assemble.hpp"
#include "library/cut/cut_trace.hpp"
#include "library/cut/group_shells.hpp"
#include "library/cut/local_cut.hpp"
#include "library/cut/part_contacts.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

bool is_local(const CutOptions& options) {
    return options.nearest_to || !options.blade.empty();
}

// The pieces of a local cut can reach across the plane, so both of its sides must be built.
Side side_to_discard(const CutOptions& options) {
    if (options.keep == PlaneSide::Both || is_local(options)) return Side::On;
    return options.keep == PlaneSide::Above ? Side::Below : Side::Above;
}

// A side that should have pieces and has none held only parts without a volume.
CutResult result_of(std::vector<Piece> pieces, const CutGeometry& geometry, PlaneSide keep) {
    const auto lacks = [&](Side side) {
        return side != geometry.discarded &&
               std::ranges::count(pieces, side == Side::Above, &Piece::above) == 0;
    };
    if (!geometry.is_local || pieces.empty()) {
        if (lacks(Side::Above)) return {Outcome::TooThin, {}, {}, PlaneSide::Below};
        if (lacks(Side::Below)) return {Outcome::TooThin, {}, {}, PlaneSide::Above};
    }
    if (keep != PlaneSide::Both)
        std::erase_if(pieces, [&](const Piece& piece) { return piece.above != (keep == PlaneSide::Above); });
    return {Outcome::Cut, std::move(pieces), {}, PlaneSide::Both};
}

void validate(const CutOptions& options) {
    validate(options.cap);
    if (options.nearest_to && !options.blade.empty())
        throw Error("give either nearest_to or a blade, not both");
    if (options.nearest_to) kerf::validate(*options.nearest_to, "nearest_to");
    for (std::size_t k = 0; k < options.blade.size(); ++k)
        kerf::validate(options.blade[k], "corner " + std::to_string(k) + " of the blade");
}

}  // namespace

CutResult cut(const Shape& shape, const Plane& any_plane, const CutOptions& options, std::size_t cut_number,
              CutTrace& trace) {
    const ShapeData& model = ShapeData::of(shape);
    const Plane plane = normalized(any_plane);
    auto& [classes, geometry, sections, on_finished] = trace;

    // Steps 3 and 4: give each vertex a sign, and sort the triangles by their corners' signs.
    classes = classify(model, plane);
    trace.finished(CutStage::Classify);
    if (!classes.whole.both())
        return {Outcome::Missed, {}, {}, classes.whole.below ? PlaneSide::Below : PlaneSide::Above};

    // Step 5: split the triangles that the plane crosses.
    geometry = split(model, classes.vertices, classes.crossed_or_touching, plane, side_to_discard(options));
    geometry.cut_number = cut_number;
    trace.finished(CutStage::Split);

    // Step 6: chain the open edges into outlines.
    sections = trace_outlines(model, geometry, plane);
    if (is_local(options) && !keep_chosen_regions(model, plane, options, sections, geometry)) return {};
    trace.finished(CutStage::Outline);

    // Step 7: fill the outlines with triangles.
    cap(model, sections, plane, options.cap, geometry);
    if (geometry.is_local) open_gap(model, plane, sections, geometry);
    trace.finished(CutStage::Cap);

    // Step 8: find the parts that came free, copy each into a mesh, and merge those that hold together.
    const PartLabels labels = separate(model, classes, geometry, sections, plane);
    std::vector<Contact> contacts = contacts_in_plane(model, classes, geometry, sections, plane, labels);
    trace.finished(CutStage::Separate);

    std::vector<ShapeData> parts =
        assemble(model, {model.links, classes.vertices}, geometry, labels, model.source_info.tolerance);
    inherit_contacts(model, classes, plane, labels, geometry.is_local, parts, contacts);
    std::vector<Piece> pieces = group_shells(std::move(parts), labels.parts, std::move(contacts));
    trace.finished(CutStage::Assemble);
    return result_of(std::move(pieces), geometry, options.keep);
}

CutResult cut_traced(const Shape& shape, const Plane& plane, CutTrace& trace) {
    return cut(shape, plane, {}, shape.cut_count() + 1, trace);
}

CutResult cut(const Shape& shape, const Plane& plane, const CutOptions& options) {
    validate(options);
    std::vector<Outline> outlines;
    CutTrace trace;
    // Nobody will read this trace, so what is no longer needed is freed before the pieces are allocated.
    trace.on_finished = [&](CutStage stage) {
        if (stage != CutStage::Separate) return;
        trace.classes.crossed_or_touching = std::vector<Index>();
        outlines = outlines_of(std::exchange(trace.sections, {}), trace.geometry);
    };
    CutResult result = cut(shape, plane, options, shape.cut_count() + 1, trace);
    if (result.outcome == Outcome::Cut) result.outlines = std::move(outlines);
    return result;
}

void validate(const CapOptions& options) {
    constexpr double kShortest = 1e-18;  // UVs must fit a float, for coordinates of up to 1e18.
    const double length = options.uv_length.value_or(1.0);
    if (!std::isfinite(length) || length < kShortest)
        throw Error("uv_length must be a positive, finite number");
}

}  // namespace kerf
