#include "lesson/grading/slicer_view.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include "library/geometry/mesh_utils.hpp"
#include "library/geometry/triangle_flags.hpp"

namespace kerf {
namespace {

// The file's normals may be missing or wrong, so each triangle is lit by its own winding.
Mesh faceted(const Mesh& mesh) {
    Mesh result;
    for (const Triangle& triangle : mesh.triangles) add_flat_triangle(result, corners_of(mesh, triangle));
    return result;
}

// Opens the cut like a book towards the eye, so that both caps show.
glm::dmat4 opened(const TracedCut& traced, bool is_above, const Camera& camera) {
    const glm::dvec3 normal = traced.world_plane.normal * (is_above ? 1.0 : -1.0);
    const glm::dvec3 hinge = normalize_or(glm::cross(camera.axes()[2], normal), perpendicular(normal));
    const glm::dmat4 moved = glm::translate(glm::dmat4(1.0), traced.foot() + 0.72 * traced.size() * normal);
    return glm::translate(glm::rotate(moved, glm::radians(42.0), hinge), -traced.foot()) * traced.to_world;
}

void mark_faults(const PieceInspection& piece, const glm::dmat4& to_world, Overlay& overlay) {
    const auto place = [&](const glm::dvec3& local) { return glm::dvec3(to_world * glm::dvec4(local, 1.0)); };
    const auto mark = [&](const std::vector<Corners>& triangles, const glm::vec4& color) {
        for (std::size_t k = 0; k < triangles.size(); k += stride_for(triangles.size()))
            overlay.patches.push_back(
                {{place(triangles[k][0]), place(triangles[k][1]), place(triangles[k][2])},
                 palette::faint(color, 0.8F)});
    };
    mark(piece.turned, palette::kYellow);
    mark(piece.inward, palette::kPurple);
    for (const std::vector<DirectedEdge>* edges : {&piece.cracks, &piece.open_rim}) {
        for (std::size_t k = 0; k < edges->size(); k += stride_for(edges->size()))
            overlay.lines.push_back({place((*edges)[k].from), place((*edges)[k].to), palette::kFault, 4.0F});
    }
}

}  // namespace

SlicerTask task_of(const TracedCut& traced) {
    SlicerTask task{traced.mesh(), traced.local_plane};
    // Loose sheets on a solid would show as open edges that are not the learner's fault.
    if (traced.body.volume > 0.0) std::erase_if(task.model.triangles, is_sheet);
    return task;
}

SlicerResult judge_run(const TracedCut& traced, const SlicerRun& run) {
    const SlicerTask task = task_of(traced);
    SlicerResult result{.problem = run.problem, .pieces = inspect(task, run.pieces)};
    if (run.problem.empty()) result.fault = first_fault(task, result.pieces);
    for (std::size_t k = 0; k < run.pieces.size(); ++k) {
        result.items.push_back(plain_item(faceted(run.pieces[k]),
                                          {result.pieces[k].is_above ? palette::kAbove : palette::kBelow},
                                          traced.to_world));
        result.items.back().two_sided = true;
    }
    return result;
}

SlicerResult try_slicer(const std::vector<std::string>& command, const TracedCut* traced,
                        const fs::path& exercises, const Progress& progress) {
    constexpr double kSeconds = 30.0;
    std::vector<FunctionMark> functions = mark_functions(command, exercises, progress);
    const bool borrows = !std::ranges::all_of(functions, &FunctionMark::is_written);
    SlicerResult result;
    if (traced != nullptr)
        result = judge_run(*traced, run_slicer(borrows ? with_borrowing(command, exercises) : command,
                                               task_of(*traced), kSeconds, progress));
    if (traced == nullptr && functions.empty())
        result.problem = "this is no copy of the starter, or Python cannot read it";
    result.functions = std::move(functions);
    return result;
}

std::string verdict_on_pieces(const SlicerResult& result) {
    if (!result.problem.empty()) return "No pieces: " + result.problem;
    if (!result.fault) return "The pieces of this cut are right.";
    return "The pieces are wrong: " + result.fault->message + ".";
}

Page slicer_page(const TracedCut& traced, const SlicerResult& result, const Camera& camera) {
    Page page;
    page.draw_list.camera = camera;
    if (result.items.empty()) {
        page.draw_list.items.push_back(draw_item_of(traced.body.shape, traced.body.asset, traced.to_world));
        page.draw_list.items.back().shows_cut_plane = true;
        traced.draw_plane(page);
        return page;
    }
    page.draw_list.camera.distance *= 1.3;
    std::array<std::size_t, 3> counts{};
    for (std::size_t k = 0; k < result.items.size(); ++k) {
        const PieceInspection& piece = result.pieces[k];
        const glm::dmat4 to_world =
            piece.straddles ? traced.to_world : opened(traced, piece.is_above, camera);
        page.draw_list.items.emplace_back(result.items[k]).model_to_world = to_world;
        if (piece.straddles) traced.draw_plane(page);
        mark_faults(piece, to_world, page.overlay);
        counts = {counts[0] + piece.cracks.size() + piece.open_rim.size(), counts[1] + piece.turned.size(),
                  counts[2] + piece.inward.size()};
    }
    page.legend = {{palette::kFault, fmt::format("open edges: {}", counts[0])},
                   {palette::kYellow, fmt::format("turned faces: {}", counts[1])},
                   {palette::kPurple, fmt::format("cap triangles that face inward: {}", counts[2])}};
    page.values.remark(fmt::format("Pieces: {}", result.items.size()));
    return page;
}

}  // namespace kerf
