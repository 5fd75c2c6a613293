// The figures of chapter 2: crossings, and the split of one triangle.
#include <fmt/format.h>
#include "lesson/course/figure_list.hpp"

namespace kerf::figure {
namespace {

// The walk calls its crossings g and h, in the order in which it finds them.
class PointNames {
public:
    PointNames(const Polygon& corners, const SplitTriangle& parts) : points_(corners) {
        for (const glm::dvec3& point : parts.above) {
            if (std::ranges::count(corners, point) == 0) points_.push_back(point);
        }
    }

    [[nodiscard]] std::string list(const Polygon& polygon) const {
        std::string text;
        for (const glm::dvec3& point : polygon)
            text += (text.empty() ? "" : ", ") +
                    name(static_cast<std::size_t>(std::ranges::find(points_, point) - points_.begin()));
        return text.empty() ? "empty" : text;
    }

    void draw(FigureCanvas& canvas) const {
        for (std::size_t k = 0; k < points_.size(); ++k)
            canvas.point(points_[k], name(k),
                         k < 3 ? sign_color(sign_of(points_[k].y - 4.0, 0.0)) : palette::kYellow,
                         middle_of(std::span(points_).first(3)) + glm::dvec3(0, k < 3 ? 0 : -2, 0));
    }

private:
    static std::string name(std::size_t k) { return {"abcgh"[k]}; }

    Polygon points_;
};

void draw_parts(FigureCanvas& canvas, const SplitTriangle& parts) {
    for (const Corners& corners : fan_of(parts.above)) canvas.triangle(corners, palette::kAbove);
    for (const Corners& corners : fan_of(parts.below)) canvas.triangle(corners, palette::kBelow);
}

}  // namespace

void crossing(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(2);
    const Plane plane = canvas.level_plane(4.0);
    canvas.line(p[0], p[1], palette::kGrey);
    for (std::size_t k = 0; k < 2; ++k) {
        const glm::vec4 color = sign_color(sign_of(p[k].y - 4.0, 0.0));
        canvas.point(canvas.values.given(letter(k), p[k], color), letter(k), color, p[1 - k]);
        canvas.values.given("d" + letter(k), p[k].y - 4.0, color);
        canvas.line(p[k], {p[k].x, 4.0, 0.0}, color, 3.0F);
        canvas.text({p[k].x + (p[k].x < p[1 - k].x ? -0.4 : 0.4), (p[k].y + 4.0) / 2.0, 0.0}, "d" + letter(k),
                    color);
    }
    if ((p[0].y - 4.0) * (p[1].y - 4.0) >= 0.0)
        return canvas.values.remark("The signs are not 1 and -1, so this edge has no crossing.");
    const double s = canvas.values.derive("s", "da / (da − db)", (p[0].y - 4.0) / (p[0].y - p[1].y));
    const glm::dvec3 x =
        canvas.values.derive("g", "a + s × (b − a)", crossing_from(p[0], p[1], plane), palette::kYellow);
    canvas.point(x, "g", palette::kYellow, x - glm::dvec3(1, 1, 0));
    const glm::dvec2 from = canvas.values.given("uv_a", glm::dvec2(0.0, 0.2));
    const glm::dvec2 to = canvas.values.given("uv_b", glm::dvec2(1.0, 0.6));
    canvas.values.derive("uv_g", "uv_a + s × (uv_b − uv_a)", glm::mix(from, to, s), palette::kYellow);
}

void same_point(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(2);
    const Plane plane = canvas.level_plane(4.0);
    const bool has_rule = canvas.choice({"Each starts at its own end", "Both start at the upper end"}) == 1;
    canvas.point(p[0], "a", palette::kWhite, p[1]);
    canvas.point(p[1], "b", palette::kWhite, p[0]);
    if ((p[0].y - 4.0) * (p[1].y - 4.0) >= 0.0)
        return canvas.values.remark("Put a and b on opposite sides of the plane.");
    const std::size_t upper = p[0].y > 4.0 ? 0 : 1;
    const std::array starts{has_rule ? upper : 1, has_rule ? upper : 0};
    const std::array found{crossing_from(p[starts[0]], p[1 - starts[0]], plane),
                           crossing_from(p[starts[1]], p[1 - starts[1]], plane)};
    const bool agree = found[0] == found[1];
    for (std::size_t k = 0; k < 2; ++k) {
        const glm::vec4 color = k == 0 ? palette::kGreen : palette::kPurple;
        const double side = k == 0 ? -1.0 : 1.0;
        const glm::dvec3 x = found[k] + glm::dvec3(agree ? 0.0 : 0.2 * side, 0.0, 0.0);
        const glm::dvec3 third = k == 0 ? glm::dvec3(0, 1, 0) : glm::dvec3(8, 7, 0);
        for (const glm::dvec3& end : p) canvas.triangle({end, x, third}, color);
        for (const glm::dvec3& end : p) canvas.fill({end, x, found[k]}, palette::kFault);
        canvas.dot(x, palette::kYellow);
        canvas.values.remark(fmt::format("Starting at {}, the crossing is at\n({:.16f}, {:.16f}, 0)",
                                         letter(starts[k]), found[k].x, found[k].y),
                             color);
    }
    canvas.values.remark(
        agree ? "The digits are the same." : "The last digits differ. The crack is drawn far too wide.",
        agree ? palette::kWhite : palette::kFault);
    canvas.light_line(has_rule ? 0 : 4);
}

void walk(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(3);
    const Plane plane = canvas.level_plane(4.0);
    const int move = canvas.slider({"Corner a", "Edge from a to b", "Corner b", "Edge from b to c",
                                    "Corner c", "Edge from c to a", "Fans"});
    const SplitTriangle parts = split_triangle({p[0], p[1], p[2]}, plane, 0.0, move + 1);
    const PointNames names(p, parts);
    canvas.outline(p, palette::kGrey);
    const DirectedEdge edge = sides_of(p)[static_cast<std::size_t>(move / 2 % 3)];
    if (move == 6) draw_parts(canvas, parts);
    if (move % 2 == 1) canvas.arrow(edge.from, edge.to, palette::kYellow, 0.15);
    if (move % 2 == 0 && move < 6) canvas.dot(edge.from, palette::kYellow, 11.0F);
    names.draw(canvas);
    canvas.values.remark("above: " + names.list(parts.above), palette::kAbove);
    canvas.values.remark("below: " + names.list(parts.below), palette::kBelow);
    const bool is_crossed = (edge.from.y - 4.0) * (edge.to.y - 4.0) < 0.0;
    const int corner_line = edge.from.y >= 4.0 ? 3 : 4;
    canvas.light_line(static_cast<std::size_t>(
        move == 6 ? 9 : std::array{corner_line, is_crossed ? 6 : 5}[static_cast<std::size_t>(move % 2)]));
}

void cases(FigureCanvas& canvas) {
    struct Row {
        int above;
        int below;
        const char* result;
    };
    constexpr std::array<Row, 10> kTable{{{3, 0, "all of it goes above"},
                                          {2, 0, "it touches, and goes above"},
                                          {1, 0, "it touches, and goes above"},
                                          {0, 3, "all of it goes below"},
                                          {0, 2, "it touches, and goes below"},
                                          {0, 1, "it touches, and goes below"},
                                          {2, 1, "2 triangles above, 1 below"},
                                          {1, 2, "1 triangle above, 2 below"},
                                          {1, 1, "1 triangle above, 1 below"},
                                          {0, 0, "see the next step"}}};
    const Polygon p = canvas.flat(3);
    const SplitTriangle parts = split_triangle({p[0], p[1], p[2]}, canvas.level_plane(4.0), 0.0);
    draw_parts(canvas, parts);
    PointNames(p, parts).draw(canvas);
    const auto count = [&](int sign) {
        return std::ranges::count_if(
            p, [&](const glm::dvec3& point) { return sign_of(point.y - 4.0, 0.0) == sign; });
    };
    for (const Row& row : kTable) {
        std::string signs;
        for (int k = 0; k < 3; ++k)
            signs += k < row.above ? "+1  " : std::array{"  0  ", "−1  "}[k >= 3 - row.below ? 1 : 0];
        canvas.values.remark(signs + "→  " + row.result, count(1) == row.above && count(-1) == row.below
                                                             ? palette::kYellow
                                                             : palette::kGrey);
    }
}

void coplanar(FigureCanvas& canvas) {
    static_cast<void>(canvas.flat(0));
    const double d = 1.0 + 3.0 * canvas.choice({"d = 1", "d = 4", "d = 7"});
    canvas.line({-0.4, d, 0}, {8.9, d, 0}, palette::faint(palette::kWhite, 0.6F), 1.0F);
    canvas.arrow({8.5, d, 0}, {8.5, d + 1.0, 0}, palette::kYellow);
    canvas.text({8.8, d + 0.7, 0}, "n", palette::kYellow);
    for (const double step : {0.0, 1.0}) {
        const glm::dvec3 low(1.0 + 2.0 * step, 1.0 + 3.0 * step, 0.0);
        const glm::vec4 color = sign_color(sign_of(low.y + 1.0 - d, 0.0));
        for (const Corners& corners :
             fan_of({low, low + glm::dvec3(4, 0, 0), low + glm::dvec3(4, 3, 0), low + glm::dvec3(0, 3, 0)}))
            canvas.fill(corners, palette::faint(color, 0.2F));
    }
    for (const auto& [from, to] : sides_of(Polygon{
             {1, 1, 0}, {5, 1, 0}, {5, 4, 0}, {7, 4, 0}, {7, 7, 0}, {3, 7, 0}, {3, 4, 0}, {1, 4, 0}})) {
        const glm::dvec3 middle = (from + to) / 2.0;
        const glm::dvec3 normal = glm::normalize(glm::cross(to - from, {0, 0, 1}));
        const glm::vec4 color =
            sign_color(middle.y == d ? -sign_of(normal.y, 0.0) : sign_of(middle.y - d, 0.0));
        canvas.line(from, to, color, middle.y == d ? 6.0F : 2.0F);
        if (middle.y != d) continue;
        canvas.arrow(middle, middle + normal, color);
        canvas.text(middle + 1.3 * normal, "normal", color);
        canvas.values.given("n", glm::dvec3(0, 1, 0), palette::kYellow);
        canvas.values.given("normal", normal, color);
        canvas.values.derive("facing", "dot(normal, n)", normal.y, color);
        canvas.values.remark(normal.y > 0.0 ? "This one goes below." : "This one goes above.", color);
    }
}

}  // namespace kerf::figure
