// The figures of chapter 1: meshes, vectors and planes.
#include <fmt/format.h>
#include "lesson/course/figure_list.hpp"

namespace kerf::figure {

void indices(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(4);
    for (std::size_t k = 0; k < 4; ++k) {
        canvas.point(p[k], std::to_string(k), palette::kYellow, middle_of(p));
        canvas.values.given(fmt::format("vertex {}", k), p[k], palette::kYellow);
    }
    for (std::size_t k = 0; k < 2; ++k) {
        const Corners corners = fan_of(p)[k];
        const glm::vec4 color = k == 0 ? palette::kGreen : palette::kPurple;
        canvas.triangle(corners, color);
        canvas.text(centroid(corners), fmt::format("0, {}, {}", k + 1, k + 2));
        canvas.values.remark(fmt::format("triangle {} has the indices 0, {}, {}", k, k + 1, k + 2), color);
    }
}

void vectors(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(3);
    for (std::size_t k = 0; k < 3; ++k)
        canvas.point(canvas.values.given(letter(k), p[k]), letter(k), palette::kWhite, middle_of(p));
    const glm::dvec3 e = canvas.values.derive("e", "b − a", p[1] - p[0], palette::kYellow);
    const glm::dvec3 f = canvas.values.derive("f", "c − a", p[2] - p[0], palette::kGreen);
    canvas.arrow(p[0], p[1], palette::kYellow, 0.12);
    canvas.arrow(p[0], p[2], palette::kGreen, 0.12);
    canvas.text(p[0] + e / 2.0 - 0.4 * normalize_or(f, f), "e", palette::kYellow);
    canvas.text(p[0] + f / 2.0 - 0.4 * normalize_or(e, e), "f", palette::kGreen);
    const double product =
        canvas.values.derive("dot(e, f)", "e.x × f.x + e.y × f.y + e.z × f.z", glm::dot(e, f));
    canvas.values.remark(std::array{
        "The angle is wider than 90°.", "The angle is 90°.",
        "The angle is narrower than 90°."}[product < 0.0 ? 0 : 1 + static_cast<std::size_t>(product > 0.0)]);
    if (canvas.values.derive("length(e)", "sqrt(dot(e, e))", glm::length(e)) > 0.0)
        canvas.values.derive("normalize(e)", "e / length(e)", glm::normalize(e));
}

void winding(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(3);
    for (std::size_t k = 0; k < 3; ++k)
        canvas.point(canvas.values.given(letter(k), p[k]), letter(k), palette::kWhite, middle_of(p));
    const glm::dvec3 normal =
        canvas.values.derive("normal", "cross(b − a, c − a)", glm::cross(p[1] - p[0], p[2] - p[0]));
    const glm::vec4 color = normal.z > 0.0 ? palette::kGreen : palette::kPurple;
    canvas.fill({p[0], p[1], p[2]}, palette::faint(color, 0.4F));
    canvas.arrows(p, color);
    if (normal.z == 0.0)
        return canvas.values.remark("The corners are in a line, so the triangle has no area and no normal.");
    canvas.text(middle_of(p), normal.z > 0.0 ? "front" : "back");
    canvas.values.remark(normal.z > 0.0 ? "The corners run counter-clockwise, and the normal points at you."
                                        : "The corners run clockwise, and the normal points away from you.",
                         color);
}

void twins(FigureCanvas& canvas) {
    static_cast<void>(canvas.flat(0));
    std::vector<Corners> triangles;
    for (const auto& [from, to] : sides_of(Polygon{{0, 0, 0}, {8, 0, 0}, {8, 8, 0}, {0, 8, 0}})) {
        const bool is_turned = std::ranges::count(canvas.clicks(), std::ssize(triangles)) % 2 == 1;
        triangles.push_back({is_turned ? to : from, is_turned ? from : to, {4, 4, 0}});
        canvas.target(centroid(triangles.back()));
        canvas.fill(triangles.back(), palette::faint(is_turned ? palette::kPurple : palette::kGreen, 0.2F));
        canvas.outline(triangles.back(), palette::kGrey, 1.0F);
        canvas.text(centroid(triangles.back()), is_turned ? "back" : "front");
    }
    const std::vector<DirectedEdge> open = open_edges_of(triangles);
    for (const Corners& corners : triangles) {
        for (const DirectedEdge& edge : sides_of(corners))
            canvas.arrow(edge.from, edge.to,
                         std::ranges::count(open, edge) > 0 ? palette::kFault : palette::kGreen, 0.7,
                         canvas.shows_front(corners) ? 0.17 : -0.17);
    }
    canvas.values.remark(fmt::format("{} edges have a twin.", 12 - open.size()), palette::kGreen);
    canvas.values.remark(fmt::format("{} edges are open.", open.size()), palette::kFault);
}

void seams(FigureCanvas& canvas) {
    canvas.solid(glm::dvec3(1.0), 1.75);
    const int gap = canvas.slider({"Together", "A little apart", "Apart"});
    const std::vector<Corners> cube = cube_triangles();
    for (std::size_t t = 0; t < cube.size(); ++t) {
        const glm::dvec3 normal = glm::normalize(area_vector(cube[t]));
        const glm::dvec3 shift = 0.22 * gap * normal;
        const bool is_seen = canvas.shows_front(cube[t]);
        canvas.triangle({cube[t][0] + shift, cube[t][1] + shift, cube[t][2] + shift},
                        palette::faint(palette::kGrey, is_seen ? 1.0F : 0.15F), is_seen ? 0.3F : 0.03F);
        // A face's second triangle has one corner that the first has not.
        for (const glm::dvec3& corner : std::span(cube[t]).subspan(2 * (t % 2))) {
            if (corner != glm::dvec3(2.0))
                canvas.dot(corner + shift, palette::faint(palette::kWhite, is_seen ? 1.0F : 0.3F), 3.5F);
            if (corner != glm::dvec3(2.0)) continue;
            canvas.dot(corner + shift, palette::kYellow);
            canvas.arrow(corner + shift, corner + shift + 0.55 * normal, palette::kYellow);
            canvas.values.remark(fmt::format("position {}, normal {}", text_of(corner), text_of(normal)),
                                 palette::kYellow);
        }
    }
    canvas.values.derive("vertices", "6 × 4", 24.0);
    canvas.values.given("different positions", 8.0);
}

void distance(FigureCanvas& canvas) {
    const Polygon points = canvas.flat(2);
    const glm::dvec3 n =
        canvas.values.given("n", normalize_or(points[1], glm::dvec3(0, 1, 0)), palette::kYellow);
    const double d = canvas.values.given("d", static_cast<double>(canvas.slider(8)), palette::kGreen);
    canvas.name_slider("d = " + text_of(d));
    const glm::dvec3 p = canvas.values.given("p", points[0]);
    const double height = glm::dot(n, p) - d;
    const glm::vec4 color = sign_color(sign_of(height, 1e-9));
    canvas.values.derive("distance", "dot(n, p) − d", height, color);

    const glm::dvec3 along(-n.y, n.x, 0.0);
    canvas.line(d * n - 20.0 * along, d * n + 20.0 * along, palette::kWhite);
    canvas.text(d * n + 2.6 * along + 0.55 * n, "above", palette::kAbove);
    canvas.text(d * n + 2.6 * along - 0.55 * n, "below", palette::kBelow);
    canvas.line({}, d * n, palette::kGreen);
    canvas.text(d * n / 2.0 + 0.35 * along, "d", palette::kGreen);
    canvas.arrow(d * n, (d + 1.0) * n, palette::kYellow);
    canvas.text((d + 1.3) * n, "n", palette::kYellow);
    canvas.dot(points[1], palette::kYellow);
    canvas.line(p, p - height * n, color);
    canvas.point(p, "p", color, p - n);
}

void signs(FigureCanvas& canvas) {
    constexpr double kTolerance = 0.3;
    const Polygon p = canvas.flat(3, 0.25);
    for (const Corners& band : fan_of({{-0.4, 4 - kTolerance, 0},
                                       {7.8, 4 - kTolerance, 0},
                                       {7.8, 4 + kTolerance, 0},
                                       {-0.4, 4 + kTolerance, 0}}))
        canvas.fill(band, palette::faint(palette::kWhite, 0.16F));
    const Plane plane = canvas.level_plane(4.0);
    canvas.outline(p, palette::kGrey);
    canvas.values.given("n", plane.normal);
    canvas.values.given("d", plane.distance);
    canvas.values.given("ε", kTolerance);
    for (std::size_t k = 0; k < 3; ++k) {
        const int sign = sign_of(p[k].y - 4.0, kTolerance);
        canvas.point(canvas.values.given(letter(k), p[k], sign_color(sign)),
                     fmt::format("{}: {}", letter(k), sign), sign_color(sign), middle_of(p));
        canvas.values.derive("distance", fmt::format("dot(n, {}) − d", letter(k)), p[k].y - 4.0,
                             sign_color(sign));
    }
}

}  // namespace kerf::figure
