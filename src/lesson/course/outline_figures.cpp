// The figures of chapters 3 and 4: segments, outlines and a first cap.
#include <fmt/format.h>
#include <tuple>
#include "lesson/course/figure_list.hpp"

namespace kerf::figure {
namespace {

// Draws the part of the cube below y = height, and returns its triangles.
std::vector<Corners> draw_lower_half(FigureCanvas& canvas, double height) {
    canvas.solid(glm::dvec3(1.0), 2.3);
    std::vector<Corners> half;
    for (const Corners& corners : cube_triangles()) {
        const SplitTriangle parts = split_triangle(corners, {{0, 1, 0}, height}, 0.0);
        for (const Corners& part : fan_of(parts.above))
            canvas.outline(part, palette::faint(palette::kAbove, canvas.shows_front(part) ? 0.3F : 0.08F),
                           1.0F);
        for (const Corners& part : fan_of(parts.below)) half.push_back(part);
    }
    for (const Corners& part : half) {
        if (!canvas.shows_front(part)) canvas.fill(part, palette::kBelow * glm::vec4(glm::vec3(0.22F), 1.0F));
    }
    for (const Corners& part : half) {
        if (canvas.shows_front(part)) canvas.fill(part, palette::kBelow * glm::vec4(glm::vec3(0.5F), 1.0F));
        if (canvas.shows_front(part)) canvas.outline(part, palette::kBelow, 1.5F);
    }
    return half;
}

double height_from_slider(FigureCanvas& canvas) {
    return 0.5 + 0.5 * canvas.choice({"d = 0.5", "d = 1", "d = 1.5", "d = 2"});
}

void name_flat_points(FigureCanvas& canvas, const Polygon& points) {
    for (std::size_t k = 0; k < points.size(); ++k) {
        canvas.values.given(letter(k), glm::dvec2(points[k]));
        canvas.point(points[k], letter(k), palette::kWhite, middle_of(points));
    }
}

}  // namespace

void halves(FigureCanvas& canvas) {
    const double height = height_from_slider(canvas);
    const std::vector<DirectedEdge> open = open_edges_of(draw_lower_half(canvas, height));
    for (const auto& [from, to] : open) {
        canvas.line(from, to, palette::kFault, 4.0F);
        canvas.dot(from, palette::kYellow, 5.0F);
    }
    canvas.values.remark(height < 2.0 ? "The plane crosses 8 triangles, two in each upright face."
                                      : "The plane only touches the cube, so the top face goes below too.");
    canvas.values.remark(fmt::format("The lower half has {} open edges.", open.size()), palette::kFault);
}

void segments(FigureCanvas& canvas) {
    const double height = height_from_slider(canvas);
    const std::vector<DirectedEdge> open = open_edges_of(draw_lower_half(canvas, height));
    const glm::dvec3 middle(1.0, height, 1.0);
    for (const auto& [from, to] : open) {
        canvas.arrow(from, to, palette::kFault, 0.08);
        canvas.arrow(glm::mix(to, middle, 0.16), glm::mix(from, middle, 0.16), palette::kYellow, 0.08);
    }
    canvas.arrow(middle, middle + glm::dvec3(0, 0.8, 0), palette::kWhite);
    canvas.text(middle + glm::dvec3(0, 0.92, 0), "n");
    canvas.values.remark(fmt::format("{} open edges", open.size()), palette::kFault);
    canvas.values.remark(fmt::format("{} segments", open.size()), palette::kYellow);
    if (open.empty())
        canvas.values.remark("10 edges lie in the plane, but each has its twin in the lower half.");
}

void axes(FigureCanvas& canvas) {
    constexpr std::array<glm::dvec3, 4> kNormals{{{0, 0, 1}, {0, 0.6, 0.8}, {0.6, 0.8, 0}, {0, 1, 0}}};
    canvas.solid(glm::dvec3(0.0), 1.2);
    const int tilt = canvas.slider(3);
    canvas.name_slider("Tilt the plane");
    const glm::dvec3 n = canvas.values.given("n", kNormals[static_cast<std::size_t>(tilt)]);
    const glm::dvec3 helper = canvas.values.given(
        "helper", std::abs(n.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0), palette::kGrey);
    const glm::dvec3 u = canvas.values.derive("u", "normalize(cross(helper, n))",
                                              glm::normalize(glm::cross(helper, n)), palette::kYellow);
    const glm::dvec3 v = canvas.values.derive("v", "cross(n, u)", glm::cross(n, u), palette::kGreen);
    const glm::dvec3 p = canvas.values.given("p", 2.0 * u + 2.0 * v, palette::kPurple);
    const double tolerance = canvas.values.given("ε", 0.001);
    canvas.values.derive("x", "dot(p, u) / ε", std::round(glm::dot(p, u) / tolerance));
    canvas.values.derive("y", "dot(p, v) / ε", std::round(glm::dot(p, v) / tolerance));
    for (int k = -3; k <= 3; ++k) {
        const double offset = k;
        canvas.line(offset * u - 3.0 * v, offset * u + 3.0 * v, palette::faint(palette::kWhite, 0.2F), 1.0F);
        canvas.line(offset * v - 3.0 * u, offset * v + 3.0 * u, palette::faint(palette::kWhite, 0.2F), 1.0F);
    }
    for (const auto& [axis, name, color] : {std::tuple(helper, "helper", palette::kGrey),
                                            {n, "n", palette::kWhite},
                                            {u, "u", palette::kYellow},
                                            {v, "v", palette::kGreen}}) {
        canvas.arrow({}, axis, color);
        canvas.text(1.25 * axis - (color == palette::kGrey ? 0.35 * u : glm::dvec3(0.0)), name, color);
    }
    canvas.line(2.0 * u, p, palette::kPurple, 1.5F);
    canvas.line(2.0 * v, p, palette::kPurple, 1.5F);
    canvas.point(p, "p", palette::kPurple, {});
}

void turn(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(3);
    name_flat_points(canvas, p);
    const int sign =
        sign_of(canvas.values.derive("turn", "(b.x − a.x) × (c.y − a.y) − (b.y − a.y) × (c.x − a.x)",
                                     turn_of(p[0], p[1], p[2])),
                0.0);
    const auto which = sign < 0 ? 0 : 1 + static_cast<std::size_t>(sign);
    const glm::vec4 color = std::array{palette::kPurple, palette::kWhite, palette::kGreen}[which];
    canvas.fill({p[0], p[1], p[2]}, palette::faint(color, 0.25F));
    canvas.arrow(p[0], p[1], color, 0.14);
    canvas.arrow(p[1], p[2], color, 0.14);
    canvas.values.remark(std::array{"It turns right.", "It runs straight.", "It turns left."}[which], color);
}

void chain(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(0);
    const std::vector<DirectedEdge> sides = sides_of(p);
    const auto joined = static_cast<std::size_t>(canvas.slider(static_cast<int>(p.size())));
    // The chain starts at the end of the first segment, and so uses that one last.
    const auto is_used = [&](std::size_t k) { return (k + p.size() - 1) % p.size() < joined; };
    std::string outline;
    for (std::size_t k = 0; k < p.size(); ++k) {
        canvas.arrow(sides[k].from, sides[k].to, is_used(k) ? palette::kYellow : palette::kGrey,
                     is_used(k) ? 0.14 : 0.55);
        canvas.point(p[k], letter(k), is_used(k) ? palette::kYellow : palette::kGrey, middle_of(p));
        if (k < joined) outline += (k == 0 ? "" : ", ") + letter((k + 1) % p.size());
    }
    // Segments come in the order of the mesh's triangles, which has nothing to do with the outline's.
    for (const std::size_t parity : {0U, 1U}) {
        for (std::size_t k = parity; k < p.size(); k += 2)
            canvas.values.remark(fmt::format("{} → {}{}{}", letter(k), letter((k + 1) % p.size()),
                                             k == 0 ? "   first" : "", is_used(k) ? "   used" : ""),
                                 is_used(k) ? palette::kYellow : palette::kGrey);
    }
    canvas.values.remark("outline: " + outline);
    canvas.light_line(joined == p.size() ? 13 : std::array<std::size_t, 2>{1, 11}[joined > 0 ? 1 : 0]);
}

void four_meet(FigureCanvas& canvas) {
    static_cast<void>(canvas.flat(0));
    const bool goes_left = canvas.choice({"Farthest left", "Farthest right"}) == 0;
    const Polygon p{{1, 1, 0}, {4, 4, 0}, {1, 7, 0}, {7, 1, 0}, {7, 7, 0}};
    canvas.arrows(Polygon{p[0], p[1], p[2]}, palette::kYellow);
    canvas.arrows(Polygon{p[1], p[3], p[4]}, goes_left ? palette::kGreen : palette::kYellow);
    canvas.fill({p[0], p[1], p[2]}, palette::faint(palette::kGrey, 0.2F));
    canvas.fill({p[1], p[3], p[4]}, palette::faint(palette::kGrey, 0.2F));
    canvas.arrow(p[1] + glm::dvec3(-1.2, -1.2, 0), p[1] + glm::dvec3(-0.3, -0.3, 0), palette::kWhite, 0.0,
                 goes_left ? 0.3 : -0.3);
    canvas.arrow(p[1], glm::mix(p[1], p[goes_left ? 2 : 3], 0.45), palette::kWhite, 0.35,
                 goes_left ? 0.3 : -0.3);
    for (std::size_t k = 0; k < 4; ++k) {
        canvas.values.given(letter(k), glm::dvec2(p[k]));
        canvas.point(p[k], letter(k), palette::kWhite, k == 1 ? glm::dvec3(4, 0, 0) : p[1]);
    }
    for (const std::size_t k : {2U, 3U}) {
        canvas.values.derive("angle to " + letter(k),
                             fmt::format("atan2(turn(a, b, {0}), dot(b − a, {0} − b))", letter(k)),
                             std::atan2(turn_of(p[0], p[1], p[k]), glm::dot(p[1] - p[0], p[k] - p[1])));
    }
    canvas.values.remark(goes_left ? "There are two plain outlines."
                                   : "There is one outline, which is pinched at b.");
}

void fan(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(6);
    name_flat_points(canvas, p);
    std::string sum;
    for (std::size_t k = 1; k + 1 < p.size(); ++k) {
        const double turn = turn_of(p[0], p[k], p[k + 1]);
        const glm::vec4 color = turn >= 0.0 ? palette::kGreen : palette::kPurple;
        canvas.triangle({p[0], p[k], p[k + 1]}, color);
        canvas.text(centroid({p[0], p[k], p[k + 1]}), fmt::format("t{}", k));
        canvas.values.derive(fmt::format("t{}", k), fmt::format("turn(a, {}, {})", letter(k), letter(k + 1)),
                             turn, color);
        sum += fmt::format("{}t{}", k == 1 ? "" : " + ", k);
    }
    for (const auto& [a, b, c] : fan_of(p)) {
        if (turn_of(a, b, c) < 0.0) canvas.triangle({a, b, c}, palette::kPurple, 0.75F);
    }
    canvas.arrows(p, palette::kYellow);
    canvas.values.derive("signed area", "(" + sum + ") / 2", signed_area_of(p), palette::kYellow);
}

void two_caps(FigureCanvas& canvas) {
    canvas.solid({1.0, 1.9, 1.0}, 1.6);
    const Polygon square{{0, 1, 2}, {2, 1, 2}, {2, 1, 0}, {0, 1, 0}};
    for (std::size_t k = 0; k < 3; ++k) canvas.values.given(letter(k), square[k]);
    for (const double side : {-1.0, 1.0}) {
        const glm::vec4 color = side > 0.0 ? palette::kAbove : palette::kBelow;
        const glm::dvec3 lift(0.0, 0.9 + 0.9 * side, 0.0);
        const glm::dvec3 depth(0.0, side, 0.0);
        for (const auto& [from, to] : sides_of(square)) {
            canvas.line(from + lift, from + lift + depth, palette::faint(color, 0.4F), 1.0F);
            canvas.line(from + lift + depth, to + lift + depth, palette::faint(color, 0.4F), 1.0F);
        }
        canvas.triangle({square[0] + lift, square[2] + lift, square[3] + lift}, palette::faint(color, 0.4F),
                        0.15F);
        Corners corners{square[0] + lift, square[1] + lift, square[2] + lift};
        for (std::size_t k = 0; k < 3; ++k) canvas.point(corners[k], letter(k), color, centroid(corners));
        if (side > 0.0) std::swap(corners[0], corners[2]);
        canvas.fill(corners, palette::faint(color, 0.4F));
        canvas.arrows(corners, color);
        canvas.arrow(centroid(corners), centroid(corners) + 0.7 * glm::normalize(area_vector(corners)),
                     palette::kWhite);
        canvas.values.derive(side > 0.0 ? "normal of c, b, a" : "normal of a, b, c",
                             side > 0.0 ? "cross(b − c, a − c)" : "cross(b − a, c − a)",
                             2.0 * area_vector(corners), color);
    }
}

void cap_uvs(FigureCanvas& canvas) {
    const glm::dvec3 p = canvas.flat(1)[0];
    for (int cell = 0; cell < 64; ++cell) {
        const int row = cell / 8;
        const glm::dvec3 low(cell % 8, row, 0);
        for (const Corners& corners :
             fan_of({low, low + glm::dvec3(1, 0, 0), low + glm::dvec3(1, 1, 0), low + glm::dvec3(0, 1, 0)}))
            canvas.fill(corners, palette::faint(palette::kGrey, (cell + row) % 2 == 0 ? 0.22F : 0.04F));
    }
    const glm::dvec3 u = canvas.values.given("u", glm::dvec3(1, 0, 0), palette::kYellow);
    const glm::dvec3 v = canvas.values.given("v", glm::dvec3(0, 1, 0), palette::kGreen);
    canvas.arrow({}, u, palette::kYellow);
    canvas.arrow({}, v, palette::kGreen);
    canvas.line(p, p * v, palette::kYellow);
    canvas.line(p, p * u, palette::kGreen);
    canvas.point(canvas.values.given("p", p), "p", palette::kWhite, {});
    canvas.values.derive("UV", "(dot(p, u), dot(p, v))", glm::dvec2(glm::dot(p, u), glm::dot(p, v)));
}

}  // namespace kerf::figure
