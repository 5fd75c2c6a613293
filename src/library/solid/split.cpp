// The top-level function of a cut by a solid. Each solid and sheet of the model is split by the tool on its
// own, so parts that overlap each get their own caps.
#include <glm/matrix.hpp>

#include "kerf/solid.hpp"
#include "library/pieces/parts.hpp"
#include "library/solid/face_builder.hpp"

namespace kerf {
namespace {

void validate_placement(const glm::dmat4& matrix) {
    if (!std::isfinite(glm::length(matrix * glm::dvec4(1.0)))) throw Error("the tool's matrix is not finite");
    // The inverse of a matrix of floats can have this much rounding in its last row.
    constexpr double kRounding = 1e-5;
    if (glm::distance(glm::transpose(matrix)[3], glm::dvec4(0.0, 0.0, 0.0, 1.0)) > kRounding)
        throw Error("the last row of the tool's matrix must be 0, 0, 0, 1");
    if (glm::determinant(glm::dmat3(matrix)) == 0.0) throw Error("the tool's matrix flattens it");
}

// A tool in the model's coordinates, whose solids do not overlap.
class PlacedTool {
public:
    PlacedTool(const Shape& tool, const glm::dmat4& tool_to_model) : united_(unite(tool)) {
        validate_placement(tool_to_model);
        if (tool_to_model != glm::dmat4(1.0)) {
            moved_ = ShapeData::of(united_);
            transform(moved_->mesh, tool_to_model);
            fit_blocks(*moved_);
        }
        for (const ShellSet& set : group_by_solid(data())) {
            if (data().shells[set.shells[0]].kind != ShellKind::Solid) continue;
            append_range(solids_.shells, std::span(set.shells));
            solids_.bounds.add(set.bounds);
        }
        if (solids_.shells.empty()) throw Error("the tool encloses nothing");
        validate(solids_.bounds.low, "a corner of the placed tool");
        validate(solids_.bounds.high, "a corner of the placed tool");
    }

    [[nodiscard]] const ShapeData& data() const { return moved_ ? *moved_ : ShapeData::of(united_); }
    [[nodiscard]] const ShellSet& solids() const { return solids_; }

private:
    Shape united_;
    std::optional<ShapeData> moved_;
    ShellSet solids_;
};

class SolidCutter {
public:
    SolidCutter(const ShapeData& model, const PlacedTool& tool, const SplitOptions& options)
        : model_(&model),
          tool_(&tool),
          cap_(&options.cap),
          is_wanted_{options.keep != ToolSide::Inside, options.keep != ToolSide::Outside},
          geometry_(model, 256),
          is_vertex_inside_(model.mesh.vertices.size()) {}

    void cut(const ShellSet& set) {
        const double tolerance = model_->source_info.tolerance;
        const std::optional<Box> box = common_box(set.bounds, tool_->solids().bounds, tolerance);
        has_outside_ |= !box;
        if (!box) return;
        require_comparable_reach();
        Surface skin = make_patch(*model_, set, *box);
        Surface tool = make_patch(tool_->data(), tool_->solids(), *box);
        FlatFaces skin_faces(model_->mesh, tolerance);
        FlatFaces tool_faces(tool_->data().mesh, tolerance);
        skin_faces.merge(skin);
        tool_faces.merge(tool);

        const bool has_caps = model_->shells[set.shells[0]].kind != ShellKind::Sheet;
        const SplitSurfaces split =
            split_surfaces(skin, tool,
                           {tolerance,
                            has_caps ? Coincidence::ShrinkFirst : Coincidence::ShrinkSecond,
                            {true, true, false, has_caps}});
        has_outside_ |= !split.portions[kFirstOutside].empty() || skin.triangles.size() < triangle_count(set);
        has_inside_ |= !split.portions[kFirstInside].empty() || !split.portions[kSecondInside].empty();
        has_outside_ |= !split.portions[kSecondInside].empty();

        FaceBuilder builder(*model_, set.shells[0], skin_faces, split.points, geometry_);
        add_skin(skin, split, builder);
        builder.add_caps(split.portions[kSecondInside], tool_->data().mesh, tool_faces, *cap_, is_wanted_);
        builder.join_faces();
    }

    [[nodiscard]] CutResult result() && {
        if (!has_inside_ || !has_outside_) return whole_in(has_inside_ ? kInside : kOutside, Outcome::Missed);
        std::ranges::sort(geometry_.replaced);
        give_caps_part_materials(*model_, *cap_, geometry_);
        const Regions regions = describe_regions();
        const Parts parts = find_parts(*model_, geometry_, regions);
        geometry_.free_working_memory();
        std::vector<Piece> pieces = make_pieces(*model_, geometry_, regions, parts).list;
        // A side that should have pieces and has none held only parts without a volume.
        for (const Index region : {kInside, kOutside}) {
            if (is_wanted_[region] && std::ranges::count(pieces, region == kOutside, &Piece::above) == 0)
                return whole_in(1 - region, Outcome::TooThin);
        }
        return {Outcome::Cut, std::move(pieces)};
    }

private:
    // Both surfaces are rounded to one grid, which must be fine enough for the model.
    void require_comparable_reach() const {
        constexpr float kMostReach = 1e6F;
        if (tool_->solids().bounds.max_abs_coordinate() > kMostReach * model_->source_info.reach)
            throw Error(
                "the tool reaches more than a million times as far from the origin as the shape does");
    }

    [[nodiscard]] std::size_t triangle_count(const ShellSet& set) const {
        std::size_t count = 0;
        for (const Index s : set.shells) count += model_->shells[s].triangles.size();
        return count;
    }

    [[nodiscard]] CutResult whole_in(Index region, Outcome outcome) const {
        if (!is_wanted_[region]) return {Outcome::Cut, {}};
        return {outcome, {}, {}, region == kOutside ? PlaneSide::Above : PlaneSide::Below};
    }

    // A whole triangle stays in the model's mesh, unless it has a corner on the cut, which two pieces may
    // need.
    void add_skin(const Surface& skin, const SplitSurfaces& split, FaceBuilder& builder) {
        const auto stays = [&](const SurfaceTriangle& triangle) {
            return triangle.source != kNone && std::ranges::none_of(triangle.corners, [&](Index point) {
                       return split.is_on_cut[point];
                   });
        };
        std::vector<std::uint8_t> is_replaced(skin.triangles.size(), 1);
        for (const Index region : {kOutside, kInside}) {
            for (const SurfaceTriangle& triangle : split.portions[region]) {
                if (!stays(triangle)) continue;
                is_replaced[triangle.source] = 0;
                if (region == kOutside) continue;
                for (const Index vertex :
                     model_->mesh.triangles[skin.triangles[triangle.source].source].corners)
                    is_vertex_inside_[vertex] = true;
            }
        }
        for (Index t = 0; t < skin.triangles.size(); ++t) {
            if (is_replaced[t] == 0) continue;
            const auto& [points, face, source] = skin.triangles[t];
            geometry_.replaced.push_back(source);
            for (Index k = 0; k < 3; ++k) {
                if (!split.is_on_cut[points[k]])
                    builder.keep_vertex(face, points[k], model_->mesh.triangles[source].corners[k]);
            }
        }
        for (const Index region : {kOutside, kInside}) {
            for (const SurfaceTriangle& triangle : split.portions[region]) {
                if (is_wanted_[region] && !stays(triangle)) builder.add_skin(triangle, region);
            }
        }
    }

    [[nodiscard]] Regions describe_regions() const {
        constexpr double kFarInTolerances = 1024.0;
        constexpr double kFilmThickness = 8.0;
        const Box near = tool_->solids().bounds.expanded(
            static_cast<float>(kFarInTolerances * model_->source_info.tolerance));
        const auto is_far = [this, near](Index v) {
            const glm::vec3& position = model_->mesh.vertices[v].position;
            return !near.contains({position, position});
        };
        return {.list = {{true, !is_wanted_[kOutside]}, {false, !is_wanted_[kInside]}},
                .region_of = [this](Index v) { return is_vertex_inside_[v] ? kInside : kOutside; },
                .is_far = is_far,
                .film_thickness = kFilmThickness,
                .makes_blocks = true};
    }

    const ShapeData* model_;
    const PlacedTool* tool_;
    const CapOptions* cap_;
    std::array<bool, 2> is_wanted_;
    CutGeometry geometry_;
    std::vector<bool> is_vertex_inside_;
    bool has_inside_ = false;
    bool has_outside_ = false;
};

}  // namespace

CutResult split(const Shape& shape, const Shape& tool, const glm::dmat4& tool_to_model,
                const SplitOptions& options) {
    const ShapeData& model = ShapeData::of(shape);
    validate(options.cap);
    const PlacedTool placed(tool, tool_to_model);
    SolidCutter cutter(model, placed, options);
    for (const ShellSet& set : group_by_solid(model)) cutter.cut(set);
    return std::move(cutter).result();
}

CutResult subtract(const Shape& shape, const Shape& tool, const glm::dmat4& tool_to_model,
                   const CapOptions& cap) {
    return split(shape, tool, tool_to_model, {cap, ToolSide::Outside});
}

CutResult intersect(const Shape& shape, const Shape& tool, const glm::dmat4& tool_to_model,
                    const CapOptions& cap) {
    return split(shape, tool, tool_to_model, {cap, ToolSide::Inside});
}

}  // namespace kerf
