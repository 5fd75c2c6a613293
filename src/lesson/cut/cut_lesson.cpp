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
        page.values.remark(
            traced_->result.outcome == Outcome::Missed
                ? "No vertex lies on one of the sides, so the cutter stops here and the model stays whole."
                : "What lies on one side is too thin to be stored, so the model stays whole.");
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

// A dot reaches past the edge of its triangle, so the dots are tried before the surface.
void CutLesson::pick(const Camera& camera, const ViewPoint& point) {
    constexpr double kDotRadius = 0.03;
    const Mesh& mesh = traced_->mesh();
    const auto gap_to = [&](Index v) {
        return glm::distance(
            camera.project(traced_->world(mesh.vertices[v].position)).value_or(ViewPoint(1e9)), point);
    };
    const std::optional<RayHit> hit = ray_cast(camera.ray(point), mesh, traced_->to_world);
    // On a small triangle a corner must not take all the clicks.
    double reach = hit ? 0.0 : kDotRadius;
    for (Index k = 0; hit && k < 3; ++k)
        reach = std::clamp(0.3 * gap_to(mesh.triangles[hit->triangle].corners[k]), reach, kDotRadius);
    picked_vertex_ = picked_triangle_ = kNone;
    for (Index v = 0; v < mesh.vertices.size(); ++v) {
        if (gap_to(v) >= reach || !traced_->shows(mesh.vertices[v], camera.eye())) continue;
        reach = gap_to(v);
        picked_vertex_ = v;
    }
    if (picked_vertex_ != kNone || !hit) return;
    picked_triangle_ = hit->triangle;
    if (as_crossed(mesh.triangles[hit->triangle], traced_->trace.classes.vertices)) example_ = hit->triangle;
}

}  // namespace kerf
