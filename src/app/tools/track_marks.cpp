#include "app/tools/track_marks.hpp"

#include <fmt/format.h>
#include "app/tools/axis_gizmo.hpp"
#include "app/tools/ground_grid.hpp"
#include "app/tools/landing_mark.hpp"
#include "lesson/bend/track_overlay.hpp"
#include "library/bend/path.hpp"

namespace kerf {
namespace {

void add_curve(const Path& path, DrawList& draw_list) {
    Overlay curve;
    overlay_curve(path, glm::dmat4(1.0), palette::kDeepBlue, curve);
    for (const Overlay::Line& line : curve.lines)
        draw_list.guides.push_back({line.from, line.to, line.color, 2.4F, 0.28F});
}

void add_folds(const Rail& rail, Overlay& overlay) {
    constexpr int kSteps = 12;
    constexpr std::size_t kMostLabels = 3;
    const std::vector<glm::dvec2> folds = rail.folds();
    for (std::size_t k = 0; k < folds.size(); k += stride_for(kSteps * folds.size())) {
        const auto point = [&](int step) {
            return rail.path()
                ->frame_at(glm::mix(folds[k].x, folds[k].y, static_cast<double>(step) / kSteps))
                .position;
        };
        for (int step = 0; step < kSteps; ++step)
            overlay.lines.push_back({point(step), point(step + 1), palette::kFault, 9.0F});
        overlay.dots.push_back({point(kSteps / 2), palette::kFault, 11.0F});
        if (k < kMostLabels)
            overlay.labels.push_back({point(kSteps / 2), "Too tight: the mesh folds over here"});
    }
}

// In a picture, a point that is high up looks just like one that is far away. A line to the ground tells them
// apart.
void add_drop_line(const glm::dvec3& point, bool is_selected, Page& page) {
    const double step = grid_step(page.draw_list.camera);
    if (std::abs(point.y) < 0.02 * step) return;
    const glm::dvec3 foot(point.x, 0.0, point.z);
    const Guide style{point, foot, is_selected ? palette::kDeepBlue : palette::faint(palette::kInk, 0.6F),
                      1.4F, 0.4F};
    page.draw_list.guides.push_back(style);
    add_ring(foot, 0.008 * page.draw_list.camera.distance, style, page.draw_list);
    if (is_selected)
        page.overlay.labels.push_back(
            {(point + foot) / 2.0, fmt::format("{:.3f} m", point.y), palette::kYellow});
}

void add_knots(const Track& full, std::size_t selected, bool all_handles, Overlay& overlay) {
    for (std::size_t knot = 0; knot < full.knots.size(); ++knot) {
        const bool chosen = knot == selected;
        if (!chosen && knot % stride_for(4 * full.knots.size()) != 0) continue;
        const glm::vec4 color = chosen ? palette::kYellow : palette::faint(palette::kInk, 0.6F);
        for (const ControlPoint control : {ControlPoint::In, ControlPoint::Out}) {
            if (!chosen && !all_handles) break;
            overlay.lines.push_back(
                {full.knots[knot].position, position_of(full, knot, control), palette::kInk, 1.5F});
            overlay.dots.push_back({position_of(full, knot, control), color, chosen ? 5.0F : 2.5F});
        }
        overlay.dots.push_back(
            {full.knots[knot].position, chosen ? palette::kYellow : palette::kWhite, 7.0F});
    }
}

}  // namespace

void add_track_marks(const Scene& scene, const UiState& ui_state, const TrackEditor& editor, Page& page) {
    constexpr std::size_t kMostDropLines = 200;
    const PatchedPath patched = scene.rail.patched_path();
    const Path& path = patched.patch ? patched.patch->rows : *patched.whole;
    const bool is_editing = ui_state.tool == Tool::Track;
    if (is_editing) add_ground_grid(page.draw_list);
    if (is_editing || ui_state.show_curve) add_curve(path, page.draw_list);
    if (ui_state.show_frames) overlay_frames(path, glm::dmat4(1.0), 80, true, page.overlay);
    if (scene.rail.present()) add_folds(scene.rail, page.overlay);
    if (is_editing || ui_state.show_handles)
        add_knots(with_handles(scene.rail.track()), editor.selected(), ui_state.show_handles, page.overlay);
    if (!is_editing) return;
    const std::vector<Knot>& knots = scene.rail.track().knots;
    for (std::size_t k = 0; k < knots.size(); ++k) {
        if (k == editor.selected() || k % (knots.size() / kMostDropLines + 1) == 0)
            add_drop_line(knots[k].position, k == editor.selected(), page);
    }
    editor.gizmo().add_to(page.overlay, editor.held_axis());
}

}  // namespace kerf
