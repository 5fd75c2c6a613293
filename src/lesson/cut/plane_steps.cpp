// Draws steps 1 and 2 of a cut: from the stroke to a plane in the body's frame.
#include "lesson/cut/cut_lesson.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {

void CutLesson::show_stroke(double progress, Page& page) const {
    const TracedCut& traced = *traced_;
    page.draw_list.items.push_back(draw_item_of(traced.body.shape, traced.body.asset, traced.to_world));
    page.draw_list.items.back().shows_cut_plane = true;
    if (!traced.blade) {
        traced.draw_plane(page);
        page.overlay.arrow(traced.foot(), traced.world_plane.normal * 1.4 * traced.size(), palette::kAbove,
                           "n");
        page.values.remark("This plane was set by hand or by dicing, so it has no stroke.");
        page.values.given("n_world", traced.world_plane.normal, palette::kAbove);
        page.values.given("d_world", traced.world_plane.distance);
        return;
    }
    const auto& [eye, from, to, plane] = *traced.blade;
    page.draw_list.cut_plane = glm::dvec4(plane.normal, plane.distance);
    // The eye is far outside the usual view, so the camera backs away and aside for this step.
    Camera& camera = page.draw_list.camera;
    const double span = glm::distance(eye, traced.foot());
    // Both then fit between the panels, from whichever side they are seen.
    camera = camera.framing(glm::mix(traced.foot(), eye, 0.45), 0.55 * span + 0.3 * traced.size(), 0.74);
    camera.yaw += 50.0;
    camera.pitch *= 0.6;

    Overlay& overlay = page.overlay;
    const double rays = phase(progress, 0.0, 0.25);
    overlay.point(eye, palette::kWhite, "eye");
    for (const glm::dvec3& end : {from, to})
        overlay.lines.push_back({eye, glm::mix(eye, end, rays), palette::faint(palette::kWhite, 0.7F), 1.5F});
    overlay.patches.push_back(
        {{eye, from, to},
         palette::faint(palette::kWhite, static_cast<float>(0.12 * phase(progress, 0.45, 0.6)))});
    if (progress > 0.25) overlay.arrow(eye, (from - eye) * phase(progress, 0.2, 0.4), palette::kBelow);
    if (progress > 0.25) overlay.labels.push_back({glm::mix(eye, from, 0.45), "view", palette::kBelow});
    overlay.arrow(from, to - from, palette::kYellow, "swipe");
    if (progress > 0.5)
        overlay.arrow(glm::mix(eye, (from + to) / 2.0, 0.6),
                      plane.normal * (0.2 * span * phase(progress, 0.45, 0.7)), palette::kAbove, "n");
    Worksheet& values = page.values;
    values.given("eye", eye);
    values.given("start", from);
    values.given("end", to);
    values.derive("view", "start − eye", from - eye, palette::kBelow);
    values.derive("swipe", "end − start", to - from, palette::kYellow);
    values.derive("n_world", "normalize(cross(swipe, view))", plane.normal, palette::kAbove);
    values.derive("d_world", "dot(n_world, eye)", plane.distance);
}

void CutLesson::show_frame(double progress, Page& page) const {
    const TracedCut& traced = *traced_;
    page.draw_list.items.push_back(draw_item_of(traced.body.shape, traced.body.asset, traced.to_world));
    page.draw_list.items.back().shows_cut_plane = true;
    traced.draw_plane(page);
    const glm::dvec3 centre = traced.body.motion.pose.position;
    const double length = 1.35 * traced.size();
    const double turned = phase(progress, 0.1, 0.7);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 of_world = glm::dmat3(1.0)[axis];
        const glm::dvec3 of_body = glm::normalize(glm::dvec3(traced.to_world[axis]));
        page.overlay.lines.push_back(
            {centre, centre + length * of_world, palette::faint(palette::kWhite, 0.4F), 1.5F, true});
        page.overlay.arrow(centre, length * normalize_or(glm::mix(of_world, of_body, turned), of_body),
                           palette::kBelow, std::string(1, "XYZ"[axis]));
    }
    page.overlay.arrow(traced.foot(), traced.world_plane.normal * traced.size(), palette::kAbove, "n");
    Worksheet& values = page.values;
    values.given("n_world", traced.world_plane.normal, palette::kAbove);
    values.given("d_world", traced.world_plane.distance);
    for (int axis = 0; axis < 3; ++axis)
        values.given(std::string(1, "XYZ"[axis]), glm::dvec3(traced.to_world[axis]), palette::kBelow);
    values.given("origin", glm::dvec3(traced.to_world[3]));
    values.derive("k", "(dot(X, n_world), dot(Y, n_world), dot(Z, n_world))",
                  traced.world_plane.normal * glm::dmat3(traced.to_world));
    values.derive("n", "normalize(k)", traced.local_plane.normal, palette::kAbove);
    values.derive("d", "(d_world − dot(n_world, origin)) / length(k)", traced.local_plane.distance);
}

}  // namespace kerf
