// Draws steps 3 to 5 of a cut: the vertices' signs, the triangles' classes, and the split of one triangle.
#include <fmt/format.h>

#include "lesson/course/textbook.hpp"
#include "lesson/cut/cut_lesson.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

// Lays a triangle flat so that it fills the inset, with the plane's upper side up.
glm::dmat4 flatten(const Corners& corners, const glm::dvec3& plane_normal) {
    const glm::dvec3 facing = normalize_or(area_vector(corners), glm::dvec3(0, 0, 1));
    const glm::dvec3 up =
        normalize_or(plane_normal - facing * glm::dot(plane_normal, facing), perpendicular(facing));
    glm::dmat4 matrix(glm::transpose(glm::dmat3(glm::cross(up, facing), up, glm::dvec3(0.0))));
    BoxOf<glm::dvec3> box;
    for (const glm::dvec3& corner : corners) box.add(matrix * glm::dvec4(corner, 1.0));
    const double scale = 1.25 / max_component(box.size());
    matrix *= scale;
    matrix[3] = glm::dvec4(-scale * box.centre(), 1.0);
    return matrix;
}

}  // namespace

void CutLesson::show_signs(double progress, Page& page) {
    const TracedCut& traced = *traced_;
    const std::vector<Side>& sides = traced.trace.classes.vertices;
    page.draw_list.items.push_back(cached("signs", [&] {
        Mesh mesh = unpainted(traced.mesh());
        for (std::size_t v = 0; v < sides.size(); ++v)
            mesh.vertices[v].color = to_bytes(glm::mix(palette::kGrey, side_color(sides[v]), 0.3F));
        return plain_item(std::move(mesh), {palette::kGrey}, traced.to_world);
    }));
    page.draw_list.items.back().shows_cut_plane = true;
    traced_->draw_plane(page);
    const glm::dvec3 eye = page.draw_list.camera.eye();
    const float radius = sides.size() < 200 ? 8.0F : 3.0F;
    for (std::size_t v = 0; v < shown_at(progress, sides.size()); v += stride_for(sides.size())) {
        const Vertex& vertex = traced.mesh().vertices[v];
        if (traced.shows(vertex, eye))
            page.overlay.dots.push_back({traced.world(vertex.position), side_color(sides[v]), radius});
    }
    const auto count = [&](Side side, const char* name) {
        return Page::Key{side_color(side), fmt::format("{}: {} of {} vertices", name,
                                                       std::ranges::count(sides, side), sides.size())};
    };
    page.legend = {count(Side::Above, "above"), count(Side::Below, "below"), count(Side::On, "on the plane")};
    const glm::dvec3 example = traced.mesh().vertices[picked_vertex_ == kNone ? 0 : picked_vertex_].position;
    page.values.given("n", traced.local_plane.normal);
    page.values.given("d", traced.local_plane.distance);
    page.values.given("ε", traced.body.shape.tolerance());
    page.values.remark(picked_vertex_ == kNone ? "Click a vertex. Until then, p is the first."
                                               : "p is the vertex that you clicked.");
    page.values.given("p", example, palette::kPurple);
    page.values.derive("distance", "dot(n, p) − d", signed_distance(traced.local_plane, example));
}

const DrawItem& CutLesson::classes_item() {
    return cached("classes", [&] {
        Mesh mesh = unpainted(traced_->mesh());
        for (Triangle& triangle : mesh.triangles)
            triangle.material =
                static_cast<std::uint16_t>(common_side(triangle, traced_->trace.classes.vertices));
        return plain_item(std::move(mesh), {palette::kWhite, palette::kAbove, palette::kBelow},
                          traced_->to_world);
    });
}

void CutLesson::show_classes(double /*progress*/, Page& page) {
    page.draw_list.items.push_back(classes_item());
    traced_->draw_plane(page);
    std::array<std::size_t, 3> counts{};
    for (const Triangle& triangle : traced_->mesh().triangles)
        ++counts[static_cast<std::size_t>(common_side(triangle, traced_->trace.classes.vertices))];
    page.legend = {{palette::kAbove, fmt::format("{} all above", counts[1])},
                   {palette::kBelow, fmt::format("{} all below", counts[2])},
                   {palette::kWhite, fmt::format("{} crossed or touching", counts[0])}};
    page.values.remark(fmt::format("Only {} of the {} triangles need any work.", counts[0],
                                   traced_->mesh().triangles.size()));
}

// Chooses a triangle that faces the camera, and that the plane divides evenly.
Index CutLesson::example_triangle(const Camera& camera) {
    if (example_ != kNone) return example_;
    double best = std::numeric_limits<double>::lowest();
    for (const Index t : traced_->trace.classes.crossed_or_touching) {
        if (!as_crossed(traced_->mesh().triangles[t], traced_->trace.classes.vertices)) continue;
        const Corners corners = traced_->world(corners_of(traced_->mesh(), traced_->mesh().triangles[t]));
        glm::dvec3 heights(0.0);
        for (int k = 0; k < 3; ++k)
            heights[k] =
                std::abs(signed_distance(traced_->world_plane, corners[static_cast<std::size_t>(k)]));
        const double worth = glm::dot(area_vector(corners), camera.axes()[2]) *
                             (0.01 - max_component(-heights) / max_component(heights));
        if (worth > best) example_ = t;
        best = std::max(best, worth);
    }
    return example_;
}

// The cutter merges the triangles of a flat face before it splits them, so this draws the plain rule instead.
void CutLesson::show_parts(const Corners& whole, double progress, const glm::dmat4& to_inset,
                           Page& page) const {
    const auto flat = [&](const glm::dvec3& point) { return glm::dvec3(to_inset * glm::dvec4(point, 1.0)); };
    page.inset.outline({flat(whole[0]), flat(whole[1]), flat(whole[2])},
                       palette::faint(palette::kWhite, 0.5F), 1.5F);
    const SplitTriangle parts = split_triangle(whole, traced_->local_plane, traced_->body.shape.tolerance());
    for (const Side side : {Side::Above, Side::Below}) {
        for (Corners part : fan_of(side == Side::Above ? parts.above : parts.below)) {
            page.overlay.patches.push_back(
                {traced_->world(part),
                 palette::faint(side_color(side), static_cast<float>(phase(progress, 0.1, 0.4)))});
            page.overlay.outline(traced_->world(part), palette::kYellow, 2.0F);
            const glm::dvec3 drift =
                0.2 * phase(progress, 0.35, 0.7) * (flat(centroid(part)) - flat(centroid(whole)));
            for (glm::dvec3& corner : part) corner = flat(corner) + drift;
            page.inset.patches.push_back({part, palette::faint(side_color(side), 0.8F)});
            page.inset.outline(part, palette::kWhite, 1.0F);
        }
    }
    page.values.remark(page.inset.patches.size() == 3
                           ? "This triangle becomes three."
                           : "This triangle has a corner on the plane, so it becomes two.");
}

void CutLesson::show_split(double progress, Page& page) {
    const TracedCut& traced = *traced_;
    const Mesh& mesh = traced.mesh();
    page.draw_list.items.push_back(classes_item());
    traced.draw_plane(page);
    const Index t = example_triangle(page.draw_list.camera);
    if (t == kNone)
        return page.values.remark("This plane runs along edges only, so no triangle needs splitting.");

    const Corners whole = corners_of(mesh, mesh.triangles[t]);
    const glm::dmat4 to_inset = flatten(whole, traced.local_plane.normal);
    show_parts(whole, progress, to_inset, page);

    const auto [lowest, highest] = std::ranges::minmax(mesh.triangles[t].corners, {}, [&](Index v) {
        return signed_distance(traced.local_plane, mesh.vertices[v].position);
    });
    const Vertex& a = mesh.vertices[highest];
    const Vertex& b = mesh.vertices[lowest];
    const double s = crossing_t(traced.local_plane, a.position, b.position);
    const Vertex made = interpolate(a, b, s);
    page.inset.point(to_inset * glm::vec4(a.position, 1.0F), palette::kAbove, "a");
    page.inset.point(to_inset * glm::vec4(b.position, 1.0F), palette::kBelow, "b");
    page.inset.point(to_inset * glm::vec4(made.position, 1.0F), palette::kYellow, "g");
    page.overlay.point(traced.world(made.position), palette::kYellow, "g");
    if (mesh.triangles.size() == 1) page.overlay.point(traced.world(a.position), palette::kAbove, "a");

    Worksheet& values = page.values;
    values.given("a", glm::dvec3(a.position), palette::kAbove);
    values.given("b", glm::dvec3(b.position), palette::kBelow);
    values.given("da", signed_distance(traced.local_plane, a.position), palette::kAbove);
    values.given("db", signed_distance(traced.local_plane, b.position), palette::kBelow);
    values.derive("s", "da / (da − db)", s);
    values.derive("g", "a + s × (b − a)", glm::dvec3(made.position), palette::kYellow);
}

void CutLesson::show_picked(Page& page) const {
    const TracedCut& traced = *traced_;
    const auto distance = [&](const glm::dvec3& point) {
        return text_of(signed_distance(traced.local_plane, point));
    };
    if (picked_vertex_ != kNone) {
        const Vertex& vertex = traced.mesh().vertices[picked_vertex_];
        page.overlay.point(traced.world(vertex.position), palette::kPurple,
                           fmt::format("vertex {}", picked_vertex_));
        page.picked = {fmt::format("Vertex {}", picked_vertex_),
                       "position " + text_of(glm::dvec3(vertex.position)),
                       "normal " + text_of(glm::dvec3(vertex.normal)), "UV " + text_of(glm::dvec2(vertex.uv)),
                       "distance " + distance(vertex.position)};
    } else if (picked_triangle_ != kNone) {
        const Triangle& triangle = traced.mesh().triangles[picked_triangle_];
        const Corners corners = corners_of(traced.mesh(), triangle);
        page.overlay.outline(traced.world(corners), palette::kPurple, 3.0F);
        page.picked = {fmt::format("Triangle {}", picked_triangle_)};
        for (Index k = 0; k < 3; ++k)
            page.picked.push_back(
                fmt::format("vertex {}: distance {}", triangle.corners[k], distance(corners[k])));
    }
}

}  // namespace kerf
