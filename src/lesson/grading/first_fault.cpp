#include "lesson/grading/first_fault.hpp"

#include <fmt/format.h>
#include <array>
#include <kerf/measure.hpp>
#include <set>

namespace kerf {
namespace {

bool outlines_touch(const std::vector<Outline>& outlines) {
    std::set<std::array<float, 3>> seen;
    for (const Outline& outline : outlines) {
        for (const glm::vec3& point : outline.points) {
            if (!seen.insert({point.x, point.y, point.z}).second) return true;
        }
    }
    return false;
}

using Inspections = std::span<const PieceInspection>;

// The right answer to a task, and how far a learner's may stray from it.
struct RightAnswer {
    explicit RightAnswer(const SlicerTask& task) : is_closed(count_edges(task.model).open == 0) {
        const CutResult result = cut(prepare(task.model), task.plane);
        std::vector<Mesh> meshes;
        for (const Piece& piece : result.pieces) meshes.push_back(piece.shape.mesh());
        is_cut = !meshes.empty();
        pieces = inspect(task, is_cut ? meshes : std::vector{task.model});
        const PieceInspection whole = inspect(task, std::span(&task.model, 1)).front();
        area_slack = 20.0 * grading_tolerance(task.model) * std::sqrt(whole.skin_area);
        volume_slack = grading_tolerance(task.model) * whole.skin_area;
        if (outlines_touch(result.outlines)) cap_chapter = Explains::Outlines;
        if (std::ranges::any_of(result.outlines, &Outline::is_hole)) cap_chapter = Explains::Holes;
        if (whole.flat_area > area_slack && cap_chapter != Explains::Holes) cap_chapter = Explains::Splitting;
    }

    std::vector<PieceInspection> pieces;
    bool is_closed;
    bool is_cut = false;
    double area_slack = 0.0;
    double volume_slack = 0.0;
    Explains cap_chapter = Explains::Ears;  // This chapter explains the hardest thing about this task's cap.
};

template <class List>
std::size_t count_in(Inspections pieces, List PieceInspection::*list) {
    std::size_t count = 0;
    for (const PieceInspection& piece : pieces) count += (piece.*list).size();
    return count;
}

double total_of(Inspections pieces, bool above, double PieceInspection::*measure) {
    double total = 0.0;
    for (const PieceInspection& piece : pieces) total += piece.is_above == above ? piece.*measure : 0.0;
    return total;
}

const char* side_name(bool above) {
    return above ? "above" : "below";
}

std::optional<Fault> fault_in_skin(Inspections pieces, const RightAnswer& right) {
    using enum Explains;
    if (!right.is_cut && pieces.size() > 1 && std::ranges::any_of(pieces, [&](const PieceInspection& piece) {
            return piece.skin_area < right.area_slack;
        }))
        return Fault{"film",
                     "the plane only touches the model, which should stay whole, but a piece with no "
                     "thickness came off",
                     Splitting};
    if (std::ranges::any_of(pieces, &PieceInspection::straddles))
        return Fault{"not-split", "a piece reaches to both sides of the plane", Splitting};
    if (const std::size_t count = count_in(pieces, &PieceInspection::stray))
        return Fault{"stray-triangles",
                     fmt::format("{} triangles are neither on the model's surface nor in the plane; check "
                                 "the crossings, and write at least 9 digits",
                                 count),
                     Splitting};
    if (const std::size_t count = count_in(pieces, &PieceInspection::turned))
        return Fault{
            "turned-faces",
            fmt::format("{} triangles face the wrong way, because their corners changed order", count),
            Meshes};
    for (const bool above : {true, false}) {
        const double found = total_of(pieces, above, &PieceInspection::skin_area);
        const double wanted = total_of(right.pieces, above, &PieceInspection::skin_area);
        if (std::abs(found - wanted) > right.area_slack)
            return Fault{
                "wrong-surface",
                fmt::format(
                    "the surface {} the plane has an area of {:.4g} instead of {:.4g}, so triangles were {}",
                    side_name(above), found, wanted, found < wanted ? "lost" : "doubled"),
                Splitting};
    }
    if (const std::size_t count = right.is_closed ? count_in(pieces, &PieceInspection::cracks) : 0)
        return Fault{
            "cracks",
            fmt::format("{} edges away from the plane are open, so neighbours do not share their points",
                        count),
            Splitting};
    return std::nullopt;
}

std::optional<Fault> fault_in_cap(Inspections pieces, bool above, const RightAnswer& right) {
    const double area = total_of(pieces, above, &PieceInspection::flat_area);
    const double inward = total_of(pieces, above, &PieceInspection::inward_area);
    const double wanted = total_of(right.pieces, above, &PieceInspection::flat_area);
    const char* side = side_name(above);
    if (area < right.area_slack && wanted > right.area_slack)
        return Fault{
            "no-cap",
            fmt::format("the half {} the plane has no cap, so its edges in the plane are open", side),
            right.is_cut ? Explains::Outlines : Explains::Splitting};
    if (inward > right.area_slack && area - inward < right.area_slack)
        return Fault{"turned-cap", fmt::format("the cap {} the plane faces into its piece", side),
                     Explains::Caps};
    if (inward > right.area_slack)
        return Fault{
            "overlapping-cap",
            fmt::format("the cap {} the plane overlaps itself: an area of {:.4g} faces into its piece", side,
                        inward),
            right.cap_chapter};
    if (std::abs(area - wanted) > right.area_slack)
        return Fault{
            "wrong-cap",
            fmt::format("{} the plane, the faces that lie in it have an area of {:.4g} instead of {:.4g}",
                        side, area, wanted),
            right.cap_chapter};
    return std::nullopt;
}

std::vector<double> sorted_volumes(Inspections pieces) {
    std::vector<double> volumes;
    for (const PieceInspection& piece : pieces) volumes.push_back(piece.volume);
    std::ranges::sort(volumes);
    return volumes;
}

std::optional<Fault> fault_in_pieces(Inspections pieces, const RightAnswer& right) {
    using enum Explains;
    if (const std::size_t count = right.is_closed ? count_in(pieces, &PieceInspection::open_rim) : 0)
        return Fault{"open-rim",
                     fmt::format("{} edges in the plane are open, so a cap skips a point of its outline, or "
                                 "runs the wrong way round",
                                 count),
                     Ears};
    const std::vector<double> found = sorted_volumes(pieces);
    const std::vector<double> wanted = sorted_volumes(right.pieces);
    if (right.is_closed && found.front() < -right.volume_slack)
        return Fault{"loose-cavity",
                     "a piece has a negative volume, so it is a cavity that belongs in another piece",
                     Pieces};
    if (found.size() != wanted.size())
        return Fault{"wrong-count",
                     fmt::format("there are {} pieces instead of {}", found.size(), wanted.size()), Pieces};
    for (std::size_t k = 0; k < found.size() && right.is_closed; ++k) {
        if (std::abs(found[k] - wanted[k]) > right.volume_slack)
            return Fault{"wrong-volume",
                         fmt::format("a piece has a volume of {:.4g} instead of {:.4g}", found[k], wanted[k]),
                         Pieces};
    }
    return std::nullopt;
}

std::optional<Fault> fault_in_uvs(Inspections pieces) {
    for (const PieceInspection& piece : pieces) {
        if (piece.skin_uv_error > 1e-4)
            return Fault{
                "moved-uvs",
                "the surface's UVs are missing or have moved; a crossing blends them as it blends positions",
                Explains::Splitting};
        if (piece.cap_uv_scale.high.x >= 1.01 * piece.cap_uv_scale.low.x)
            return Fault{"stretched-uvs", "a cap's UVs are missing or stretched", Explains::Caps};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Fault> first_fault(const SlicerTask& task, Inspections pieces) {
    const RightAnswer right(task);
    std::optional<Fault> fault = fault_in_skin(pieces, right);
    if (!fault) fault = fault_in_cap(pieces, false, right);
    if (!fault) fault = fault_in_cap(pieces, true, right);
    if (!fault) fault = fault_in_pieces(pieces, right);
    if (!fault && task.has_uvs) fault = fault_in_uvs(pieces);
    return fault;
}

}  // namespace kerf
