#include "lesson/cut/cut_lesson.hpp"

#include "simulation/scene/ray_cast.hpp"

namespace kerf {

glm::vec4 side_color(Side side) {
    if (side == Side::On) return palette::kWhite;
    return side == Side::Above ? palette::kAbove : palette::kBelow;
}

Page CutLesson::page(std::size_t step, double progress, const Camera& camera) {
    Page page;
    page.draw_list.camera = camera;

    if (step >= 3 && traced_->result.outcome != Outcome::Cut) {
        show_signs(1.0, page);
        page.formulas = {
            traced_->result.outcome == Outcome::Missed
                ? "No vertex lies on one of the sides, so the cutter stops here and the body stays whole."
                : "What lies on one side is too thin for float32, so the body stays whole."};
        return page;
    }
    switch (step) {
        case 0: show_stroke(progress, page); break;
        case 1: show_frame(progress, page); break;
        case 2: show_signs(progress, page); break;
        case 3: show_classes(progress, page); break;
        case 4: show_split(progress, page); break;
        case 5: show_outlines(progress, page); break;
        case 6: show_ears(progress, page); break;
        default: show_pieces(progress, page); break;
    }
    if (step + 1 < kCutSteps) show_picked(page);
    return page;
}

void CutLesson::pick(const Camera& camera, const ViewPoint& point) {
    picked_vertex_ = picked_triangle_ = kNone;
    const std::optional<RayHit> hit = ray_cast(camera.ray(point), traced_->mesh(), traced_->to_world);
    std::array<double, 3> gaps{};
    const auto gap_to = [&](Index v) {
        return glm::distance(
            camera.project(traced_->world(traced_->mesh().vertices[v].position)).value_or(ViewPoint(1e9)),
            point);
    };
    if (!hit) return;
    const auto& corners = traced_->mesh().triangles[hit->triangle].corners;
    std::ranges::transform(corners, gaps.begin(), gap_to);
    const auto nearest = static_cast<std::size_t>(std::ranges::min_element(gaps) - gaps.begin());
    // On a small triangle a corner must not take all the clicks.
    if (gaps[nearest] < std::min(0.04, 0.3 * std::ranges::max(gaps))) {
        picked_vertex_ = corners[nearest];
        return;
    }
    picked_triangle_ = hit->triangle;
    if (as_crossed(traced_->mesh().triangles[hit->triangle], traced_->trace.classes.vertices))
        example_ = hit->triangle;
}

}  // namespace kerf
