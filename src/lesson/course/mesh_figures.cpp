// The figures of chapter 1: meshes and planes.
#include <fmt/format.h>
#include "lesson/course/figure_list.hpp"

namespace kerf::figure {
namespace {

struct Ink {
    Polygon shape;
    std::uint32_t color;
};

// The picture that the figures paint with is a slice of melon, made of convex shapes from back to front.
std::vector<Ink> melon_picture() {
    const Polygon square{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    const glm::dvec3 middle(0.5, 0.5, 0.0);
    std::vector<Ink> inks{{square, 0x39424A},
                          {regular_polygon(middle, 0.48, 24), 0x24702F},
                          {regular_polygon(middle, 0.42, 24), 0xD5DDB0},
                          {regular_polygon(middle, 0.37, 24), 0xC23A46}};
    for (const glm::dvec3& seed : regular_polygon(middle, 0.2, 5))
        inks.push_back({regular_polygon(seed, 0.035, 7), 0x1A1A1A});
    return inks;
}

// Returns the part of a convex polygon that lies left of an edge.
Polygon left_part(const Polygon& polygon, const DirectedEdge& edge) {
    Polygon part;
    for (const auto& [p, q] : sides_of(polygon)) {
        const double dp = turn_of(edge.from, edge.to, p);
        const double dq = turn_of(edge.from, edge.to, q);
        if (dp >= 0.0) part.push_back(p);
        if (dp * dq < 0.0) part.push_back(glm::mix(p, q, dp / (dp - dq)));
    }
    return part;
}

// Stretches the part of the picture that lies between three UVs over a triangle.
void paint(FigureCanvas& canvas, const Corners& corners, const Corners& uvs) {
    const double whole = turn_of(uvs[0], uvs[1], uvs[2]);
    if (whole == 0.0) return;
    for (auto [shape, color] : melon_picture()) {
        for (const auto& [from, to] : sides_of(uvs))
            shape = left_part(shape, whole > 0.0 ? DirectedEdge{from, to} : DirectedEdge{to, from});
        for (glm::dvec3& p : shape)
            p = (turn_of(p, uvs[1], uvs[2]) * corners[0] + turn_of(uvs[0], p, uvs[2]) * corners[1] +
                 turn_of(uvs[0], uvs[1], p) * corners[2]) /
                whole;
        for (const Corners& part : fan_of(shape)) canvas.fill(part, {rgb(color), 1.0F});
    }
}

// Draws two triangles whose vertices are numbered from `first`, and returns their positions.
Polygon draw_indexed(FigureCanvas& canvas, std::size_t first) {
    Polygon p = canvas.flat(4);
    for (std::size_t k = 0; k < 4; ++k)
        canvas.point(p[k], std::to_string(first + k), palette::kYellow, middle_of(p));
    for (std::size_t k = 0; k < 2; ++k) {
        const Corners corners = fan_of(p)[k];
        canvas.triangle(corners, k == 0 ? palette::kGreen : palette::kPurple);
        canvas.text(centroid(corners), fmt::format("{}, {}, {}", first, first + k + 1, first + k + 2));
    }
    return p;
}

// Each face of a cube, or a square, shows the whole picture in two triangles.
constexpr std::array<Corners, 2> kFaceUvs{
    {{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}}, {{{0, 0, 0}, {1, 1, 0}, {0, 1, 0}}}}};

}  // namespace

void indices(FigureCanvas& canvas) {
    const Polygon p = draw_indexed(canvas, 0);
    for (std::size_t k = 0; k < 4; ++k)
        canvas.values.given(fmt::format("vertex {}", k), p[k], palette::kYellow);
    canvas.values.remark("triangle 0 has the indices 0, 1, 2", palette::kGreen);
    canvas.values.remark("triangle 1 has the indices 0, 2, 3", palette::kPurple);
}

void obj_file(FigureCanvas& canvas) {
    for (const glm::dvec3& point : draw_indexed(canvas, 1))
        canvas.values.remark(fmt::format("v {} {} {}", point.x, point.y, point.z), palette::kYellow);
    canvas.values.remark("vt 0 0");
    canvas.values.remark("vt 0.5 1");
    canvas.values.remark("f 1/1 2/1 3/2", palette::kGreen);
    canvas.values.remark("f 1 3 4", palette::kPurple);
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

// The picture fills the square from (0, 0) to (4, 4), in which the three points are the corners' UVs.
void uvs(FigureCanvas& canvas) {
    constexpr double kSide = 4.0;
    const Polygon points = canvas.flat(3, 0.5, false);
    for (const Corners& half : kFaceUvs)
        paint(canvas, {kSide * half[0], kSide * half[1], kSide * half[2]}, half);
    const Corners corners{{{4.8, 3.6, 0}, {8.2, 4.6, 0}, {4.6, 8.2, 0}}};
    for (std::size_t k = 0; k < 3; ++k) {
        canvas.values.given("UV of " + letter(k), glm::dvec2(points[k]) / kSide, palette::kYellow);
        canvas.point(points[k], letter(k), palette::kYellow, middle_of(points));
        canvas.point(corners[k], letter(k), palette::kWhite, centroid(corners));
    }
    paint(canvas, corners, {points[0] / kSide, points[1] / kSide, points[2] / kSide});
    canvas.outline(points, palette::kYellow);
    canvas.outline(corners, palette::kWhite);
    canvas.text({0.0, -0.5, 0}, "(0, 0)", palette::kGrey);
    canvas.text({kSide, -0.5, 0}, "(1, 0)", palette::kGrey);
    canvas.text({0.0, kSide + 0.5, 0}, "(0, 1)", palette::kGrey);
    canvas.text({2.0, -0.5, 0}, "the picture");
    canvas.text({7.2, 3.2, 0}, "on the model");
}

void seams(FigureCanvas& canvas) {
    canvas.solid(glm::dvec3(1.0), 2.1);
    const int gap = canvas.choice({"Together", "A little apart", "Apart"});
    const std::vector<Corners> cube = cube_triangles();
    for (std::size_t t = 0; t < cube.size(); ++t) {
        const glm::dvec3 normal = glm::normalize(area_vector(cube[t]));
        const glm::dvec3 shift = 0.22 * gap * normal;
        const bool is_seen = canvas.shows_front(cube[t]);
        // Each face has the picture turned another way.
        Corners face_uvs = kFaceUvs[t % 2];
        for (std::size_t turns = 0; turns < t / 2; ++turns) {
            for (glm::dvec3& uv : face_uvs) uv = {uv.y, 1.0 - uv.x, 0.0};
        }
        const Corners moved{cube[t][0] + shift, cube[t][1] + shift, cube[t][2] + shift};
        if (is_seen) paint(canvas, moved, face_uvs);
        if (is_seen) canvas.outline(moved, palette::faint(palette::kWhite, 0.5F), 1.0F);
        // A face's second triangle has one corner that the first has not.
        for (std::size_t k = 2 * (t % 2); k < 3; ++k) {
            if (is_seen) canvas.dot(moved[k], palette::kWhite, 3.5F);
            if (cube[t][k] != glm::dvec3(2.0)) continue;
            canvas.dot(moved[k], palette::kYellow);
            canvas.arrow(moved[k], moved[k] + 0.55 * normal, palette::kYellow);
            canvas.values.remark(fmt::format("position {}, normal {}, UV {}", text_of(cube[t][k]),
                                             text_of(normal), text_of(glm::dvec2(face_uvs[k]))),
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
