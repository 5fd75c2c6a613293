// The cutter's top-level function. The steps are numbered as in the lesson and in docs/how-a-mesh-is-cut.md.
// Steps 1 and 2 are the caller's: they turn a swipe into a plane in the mesh's own coordinates.
#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <utility>

#include "library/cut/cut_trace.hpp"
#include "library/geometry/plane.hpp"
#include "library/pieces/parts.hpp"

namespace kerf {
namespace {

bool is_local(const CutOptions& options) {
    return options.nearest_to || !options.blade.empty() || !options.limb.empty();
}

// The pieces of a local cut can reach across the plane, so both of its sides must be built.
Side side_to_discard(const CutOptions& options) {
    if (options.keep == PlaneSide::Both || is_local(options)) return Side::On;
    return options.keep == PlaneSide::Above ? Side::Below : Side::Above;
}

// Each part of a cut shell borders an outline, so a solid with one outline falls in two. That fails only
// where some face has no edge in an outline: on a sheet, or where the plane just touches the surface.
std::vector<bool> find_shells_in_two(const ShapeData& model, const Sections& sections,
                                     const PlaneGeometry& geometry) {
    const Section& section = sections.sides[geometry.discarded == Side::Above ? 1 : 0];
    std::size_t faces = 0;
    for (const Section& each : sections.sides) faces += each.segments.size() + each.loops.size();
    if (geometry.passes_through_vertices || faces != geometry.faces.size()) return {};
    std::vector<Index> outlines(model.shells.size());
    for (const Loop& loop : section.loops) ++outlines[geometry.solids[section.segments[loop.front()].from]];
    std::vector<bool> falls_in_two(outlines.size());
    for (Index s = 0; s < outlines.size(); ++s) falls_in_two[s] = outlines[s] == 1;
    return falls_in_two;
}

Regions regions_of(const ShapeData& model, const Plane& plane, const CutTrace& trace) {
    const PlaneGeometry& geometry = trace.geometry;
    constexpr double kFarInTolerances = 1024.0;
    const auto height = [&model, &plane](Index v) {
        return signed_distance(plane, model.mesh.vertices[v].position);
    };
    return {.list = {{true, geometry.discarded == Side::Above}, {false, geometry.discarded == Side::Below}},
            .region_of = [height](Index v) { return index_of(height(v) > 0.0 ? Side::Above : Side::Below); },
            .is_far = [height, far = kFarInTolerances * model.source_info.tolerance](
                          Index v) { return std::abs(height(v)) > far; },
            .falls_in_two = find_shells_in_two(model, trace.sections, geometry),
            .list_regions =
                [&sides = trace.classes.vertices](IndexRange vertices, std::span<Index> regions) {
                    std::ranges::transform(vertices.of(sides), regions.begin(),
                                           [](Side side) { return index_of(side); });
                },
            .are_apart = !geometry.is_local,
            .leaves_slit = geometry.is_local};
}

// The limb becomes the upper region and the rest of the body the lower, so nothing holds across the two. A
// part is placed by its cap, or by its skin weights if it has none.
void divide_at_limb(const ShapeData& model, std::span<const std::uint32_t> limb, CutGeometry& geometry,
                    Regions& regions) {
    for (Face& face : geometry.faces) {
        if (face.source_vertex != kNone) face.region = kNone;
    }
    regions.are_apart = true;
    regions.region_of = [&model, limb, side_of = regions.region_of](Index v) {
        const bool is_beyond_cut = side_of(v) == index_of(Side::Above);
        const bool is_in_limb = weight_of(limb.subspan(is_beyond_cut ? 0 : 1), model.channels, v) > 0.5F;
        return index_of(is_in_limb ? Side::Above : Side::Below);
    };
}

// A side that should have pieces and has none held only parts without a volume.
CutResult result_of(std::vector<Piece> pieces, const PlaneGeometry& geometry, PlaneSide keep) {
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

std::vector<Outline> outlines_of(const Sections& sections, const PlaneGeometry& geometry) {
    const Section& section = sections.sides[geometry.discarded == Side::Above ? 1 : 0];
    std::vector<Outline> outlines;
    outlines.reserve(section.loops.size());
    for (const Loop& loop : section.loops) {
        Outline outline{std::vector<glm::vec3>(loop.size()), section.triangulation.is_hole(outlines.size())};
        std::ranges::transform(loop, outline.points.begin(), [&](Index segment) {
            return geometry.points[section.segments[segment].from];
        });
        // The upper section is seen from below.
        if (section.side == Side::Above) std::ranges::reverse(outline.points);
        outlines.push_back(std::move(outline));
    }
    return outlines;
}

void validate_options(const CutOptions& options, const Channels& channels) {
    validate(options.cap);
    if (options.nearest_to && !options.blade.empty())
        throw Error("give either nearest_to or a blade, not both");
    if (options.nearest_to) validate(*options.nearest_to, "nearest_to");
    for (std::size_t k = 0; k < options.blade.size(); ++k)
        validate(options.blade[k], "corner " + std::to_string(k) + " of the blade");
    if (!options.limb.empty() && std::ranges::count(channels, ChannelKind::Joints, &Channel::kind) == 0)
        throw Error("a limb is given, but the shape has no channel of joints and weights");
}

}  // namespace

Plane to_model_space(const Plane& world, const glm::dmat4& model_to_world) {
    // This is step 2 of a cut. Putting x = M p + t into n . x = d gives (M^T n) . p = d - n . t, so no
    // inverse is needed.
    return {glm::transpose(glm::dmat3(model_to_world)) * world.normal,
            world.distance - glm::dot(world.normal, glm::dvec3(model_to_world[3]))};
}

CutResult cut_traced(const Shape& shape, const Plane& any_plane, CutTrace& trace, const CutOptions& options,
                     std::optional<std::size_t> cut_number) {
    const ShapeData& model = ShapeData::of(shape);
    const Plane plane = normalized(any_plane);
    auto& [classes, geometry, sections, on_finished] = trace;

    // Steps 3 and 4: give each vertex a sign, and find the triangles whose corners disagree.
    classes = classify(model, plane);
    trace.finished(CutStage::Classify);
    if (!classes.has_above || !classes.has_below)
        return {Outcome::Missed, {}, {}, classes.has_below ? PlaneSide::Below : PlaneSide::Above};

    // Step 5: split the triangles that the plane crosses.
    geometry = split(model, classes, plane, side_to_discard(options));
    geometry.cut_number = cut_number.value_or(geometry.cut_number);
    trace.finished(CutStage::Split);

    // Step 6: chain the open edges into outlines.
    sections = trace_outlines(model, geometry, plane);
    if (is_local(options) && !keep_chosen_regions(model, plane, options, sections, geometry)) return {};
    trace.finished(CutStage::Outline);

    // Step 7: fill the outlines with triangles.
    cap(model, sections, plane, options.cap, geometry);
    if (geometry.is_local) open_gap(model, plane, sections, geometry);
    give_caps_part_materials(model, options.cap, geometry);
    trace.finished(CutStage::Cap);

    // Step 8: find the parts that are left, copy them, and gather those that hold together.
    Regions regions = regions_of(model, plane, trace);
    if (!options.limb.empty()) divide_at_limb(model, options.limb, geometry, regions);
    const Parts parts = find_parts(model, geometry, regions);
    trace.finished(CutStage::Separate);
    std::vector<Piece> pieces = make_pieces(model, geometry, regions, parts).list;
    trace.finished(CutStage::Assemble);
    return result_of(std::move(pieces), geometry, options.keep);
}

CutResult cut(const Shape& shape, const Plane& plane, const CutOptions& options) {
    validate_options(options, shape.channels());
    std::vector<Outline> outlines;
    CutTrace trace;
    // Nobody will read this trace, so what is no longer needed is freed before the pieces are allocated.
    trace.on_finished = [&](CutStage stage) {
        if (stage != CutStage::Separate) return;
        trace.classes = {};
        trace.geometry.free_working_memory();
        outlines = outlines_of(std::exchange(trace.sections, {}), trace.geometry);
    };
    CutResult result = cut_traced(shape, plane, trace, options);
    if (result.outcome == Outcome::Cut) result.outlines = std::move(outlines);
    return result;
}

}  // namespace kerf
