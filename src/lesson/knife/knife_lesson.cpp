#include "lesson/knife/knife_lesson.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include "library/geometry/index_map.hpp"
#include "library/geometry/swept_surface.hpp"
#include "simulation/tools/carve.hpp"

namespace kerf {
namespace {

// Sorting makes the key the same whichever corner comes first.
IndexMap<9>::Key key_of_triangle(const Mesh& mesh, const Triangle& triangle) {
    std::array<IndexMap<3>::Key, 3> corners{};
    for (Index k = 0; k < 3; ++k) corners[k] = position_key(mesh.vertices[triangle.corners[k]].position);
    std::ranges::sort(corners);
    return std::bit_cast<IndexMap<9>::Key>(corners);
}

}  // namespace

KnifeLesson::KnifeLesson(const LastCarve& last)
    : last_(last), pieces_(carve_body(last.body, last.stroke).pieces) {
    IndexMap<9> kept;
    Mesh walls;
    for (const Body& piece : pieces_) {
        const Mesh& mesh = piece.shape.mesh();
        Mesh own{mesh.vertices, {}};
        for (Index t = 0; t < mesh.triangles.size(); ++t) {
            kept.intern(key_of_triangle(mesh, mesh.triangles[t]));
            if (piece.shape.cut_number(t) == piece.shape.cut_count())
                own.triangles.push_back(mesh.triangles[t]);
        }
        append(walls, own);
    }
    Mesh whole = unpainted(body().shape.mesh());
    for (Triangle& triangle : whole.triangles) {
        triangle.material = kept.find(key_of_triangle(whole, triangle)) == kNone ? 1 : 0;
        touched_count_ += triangle.material;
    }
    touched_ = plain_item(std::move(whole), {palette::kGrey, palette::kYellow}, body().model_to_world());
    walls_ = plain_item(unpainted(std::move(walls)), {palette::kGreen}, body().model_to_world());
}

glm::dvec3 KnifeLesson::towards_eye() const {
    return -sweep_of(last_.stroke).ray_at(body().motion.pose.position);
}

void KnifeLesson::show_sweep(double progress, Page& page) const {
    const Sweep sweep = sweep_of(last_.stroke);
    std::vector<glm::dvec3> points = last_.stroke.points;
    if (last_.stroke.closed) points.push_back(points.front());
    // Each ray is drawn from in front of the body to behind it.
    const auto on_ray = [&](const glm::dvec3& point, double depth) {
        const glm::dvec3 ray = sweep.ray_at(point);
        return point + ray * (glm::dot(body().motion.pose.position - point, ray) +
                              1.15 * depth * body().collider_radius);
    };
    const double far = glm::mix(-1.0, 1.0, phase(progress, 0.0, 0.7));
    for (std::size_t k = 0; k + 1 < points.size(); ++k) {
        const std::array corners{on_ray(points[k], -1.0), on_ray(points[k + 1], -1.0),
                                 on_ray(points[k + 1], far), on_ray(points[k], far)};
        for (std::size_t j = 1; j < 3; ++j)
            page.overlay.patches.push_back(
                {{corners[0], corners[j], corners[j + 1]}, palette::faint(palette::kGreen, 0.3F)});
        page.overlay.lines.push_back({corners[0], corners[1], palette::kYellow, 3.0F});
        page.overlay.lines.push_back({corners[0], corners[3], palette::faint(palette::kWhite, 0.35F), 1.0F});
    }
    page.draw_list.items.push_back(draw_item_of(body(), body().model_to_world()));
    page.legend = {{palette::kYellow, "your stroke"},
                   {palette::kGreen, fmt::format("{} facets", points.size() - 1)}};
}

void KnifeLesson::show_pieces(double progress, Page& page) const {
    for (const Body& piece : pieces_) {
        const glm::dvec3 out =
            normalize_or(glm::dmat3(piece.model_to_world()) * piece.separation_direction, glm::dvec3(0.0));
        const double travel =
            0.9 * body().collider_radius * (1.0 - piece.mass / body().mass) * phase(progress, 0.0, 0.6);
        page.draw_list.items.push_back(
            draw_item_of(piece, glm::translate(glm::dmat4(1.0), travel * out) * piece.model_to_world()));
    }
    page.values.remark(pieces_.size() == 1 ? "Everything still holds together, so your stroke left a slit."
                                           : fmt::format("Your stroke left {} pieces.", pieces_.size()));
}

Page KnifeLesson::page(std::size_t step, double progress, const Camera& camera) const {
    Page page;
    page.draw_list.camera = camera;
    if (step == 0) show_sweep(progress, page);
    if (step == 1) {
        page.draw_list.items.push_back(touched_);
        page.legend = {{palette::kYellow, fmt::format("{} triangles under the stroke", touched_count_)},
                       {palette::kGrey, fmt::format("{} that are only copied",
                                                    touched_.mesh->triangles.size() - touched_count_)}};
    }
    if (step == 2) {
        if (!walls_.mesh->triangles.empty()) page.draw_list.items.push_back(walls_);
        page.legend = {{palette::kGreen, fmt::format("{} triangles in the walls of both sides",
                                                     walls_.mesh->triangles.size())}};
    }
    if (step == 3) show_pieces(progress, page);
    return page;
}

}  // namespace kerf
