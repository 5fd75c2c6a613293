// The figures of chapters 6 and 7: holes, shells, volumes and cavities.
#include <fmt/format.h>
#include <tuple>
#include <utility>
#include "lesson/course/figure_list.hpp"

namespace kerf::figure {
namespace {

Polygon rectangle_of(const glm::dvec2& low, const glm::dvec2& high, bool is_hole) {
    Polygon corners{{low, 0}, {high.x, low.y, 0}, {high, 0}, {low.x, high.y, 0}};
    if (is_hole) std::ranges::reverse(corners);
    return corners;
}

// Draws a ray from the point to the right, and returns the number of its crossings with the outline.
std::size_t draw_ray(FigureCanvas& canvas, const Polygon& outline, const glm::dvec3& point) {
    canvas.arrow(point, {kDiagramSize + 0.9, point.y, 0}, palette::kWhite);
    const Polygon crossings = ray_crossings(outline, point);
    for (const glm::dvec3& crossing : crossings) canvas.dot(crossing, palette::kGreen, 5.0F);
    return crossings.size();
}

// Draws rectangles that lie one in the next, with the solid between them shaded.
void draw_nested(FigureCanvas& canvas, const std::vector<Polygon>& outlines) {
    for (std::size_t k = 0; k < outlines.size(); ++k) {
        const double area = signed_area_of(outlines[k]);
        const glm::vec4 color = area > 0.0 ? palette::kYellow : palette::kPurple;
        for (const Corners& corners : fan_of(outlines[k]))
            canvas.fill(corners, area > 0.0 ? glm::vec4(0.25F, 0.27F, 0.3F, 1.0F)
                                            : glm::vec4(DrawList().backdrop, 1.0F));
        canvas.arrows(outlines[k], color);
        const std::string name(1, static_cast<char>('A' + k));
        canvas.text(outlines[k][area > 0.0 ? 3 : 0] + glm::dvec3(0.45, -0.45, 0), name, color);
        canvas.values.given("signed area of " + name, area, color);
    }
}

// The neighbours of p matter only where it has a copy.
void name_corner(FigureCanvas& canvas, const Polygon& outline, std::size_t k) {
    const auto [a, p, c] = corner_at(outline, k);
    canvas.point(p, "p", palette::kGreen, p + glm::dvec3(-0.4, 1, 0));
    if (std::ranges::count(outline, p) == 1) return;
    // The wedge opens to the left, from the side that leaves p to the side that arrives.
    constexpr int kSteps = 12;
    const double first = std::atan2(c.y - p.y, c.x - p.x);
    const double span = glm::mod(std::atan2(a.y - p.y, a.x - p.x) - first, glm::radians(360.0));
    Polygon wedge{p};
    for (int step = 0; step <= kSteps; ++step) {
        const double angle = first + span * step / kSteps;
        wedge.push_back(p + 1.1 * glm::dvec3(std::cos(angle), std::sin(angle), 0.0));
    }
    for (const Corners& corners : fan_of(wedge)) canvas.fill(corners, palette::faint(palette::kGreen, 0.4F));
    canvas.point(a, "a", palette::kWhite, p);
    canvas.point(c, "c", palette::kWhite, p);
}

// Tries the outline's corners in turn, says why each fails, and returns the outline with the hole joined in.
Polygon draw_bridge(FigureCanvas& canvas, const Polygon& outline, const Polygon& hole, bool explains) {
    constexpr std::array kVerdicts{"the bridge goes here", "not to the right of m", "a side is in the way",
                                   "this corner opens away from m"};
    for (const std::size_t k : nearest_first(outline, hole[0])) {
        const BridgeTest test = test_bridge(outline, k, hole[0]);
        const bool is_free = test == BridgeTest::Free;
        if (explains && !is_free) canvas.line(hole[0], outline[k], palette::kFault, 1.5F);
        if (explains)
            canvas.values.remark(
                text_of(glm::dvec2(outline[k])) + ": " + kVerdicts[static_cast<std::size_t>(test)],
                is_free ? palette::kGreen : palette::kFault);
        if (!is_free) continue;
        canvas.arrow(outline[k], hole[0], palette::kGreen, 0.2, 0.09);
        canvas.arrow(hole[0], outline[k], palette::kGreen, 0.2, 0.09);
        if (explains) name_corner(canvas, outline, k);
        return bridged(outline, k, hole);
    }
    return outline;
}

// Draws two lines with their four turns. If they cross, it returns how far along the second that is.
std::optional<double> draw_two_lines(FigureCanvas& canvas, const std::array<const char*, 4>& names) {
    const Polygon p = canvas.flat(4);
    for (std::size_t k = 0; k < 4; ++k) {
        canvas.values.given(names[k], glm::dvec2(p[k]));
        canvas.point(p[k], names[k], k < 2 ? palette::kGreen : palette::kYellow, p[k ^ 1U]);
    }
    for (std::size_t k = 0; k < 4; ++k) {
        const std::size_t line = k < 2 ? 0 : 2;
        canvas.values.derive(fmt::format("t{}", k + 1),
                             fmt::format("turn({}, {}, {})", names[line], names[line + 1], names[k ^ 2U]),
                             turn_of(p[line], p[line + 1], p[k ^ 2U]),
                             k < 2 ? palette::kGreen : palette::kYellow);
    }
    canvas.line(p[0], p[1], palette::kGreen, 3.0F);
    canvas.line(p[2], p[3], palette::kYellow, 3.0F);
    const std::optional<glm::dvec3> point = intersection_of({p[0], p[1]}, {p[2], p[3]});
    if (!point) return std::nullopt;
    canvas.dot(*point, palette::kWhite);
    return glm::distance(p[2], *point) / glm::distance(p[2], p[3]);
}

void shade_inside(FigureCanvas& canvas, Polygon outline) {
    for (std::size_t k = 0; k < outline.size();) {
        const Corners corner = corner_at(outline, k++);
        if (turn_of(corner[0], corner[1], corner[2]) <= 0.0 || blocker_of(outline, k - 1)) continue;
        canvas.fill(corner, palette::faint(palette::kGrey, 0.16F));
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(std::exchange(k, 0)) - 1);
    }
}

bool fits_in(const Polygon& outline, const Polygon& hole) {
    for (const DirectedEdge& side : sides_of(hole)) {
        if (ray_crossings(outline, side.from).size() % 2 == 0) return false;
        for (const DirectedEdge& other : sides_of(outline)) {
            const bool touches = turn_of(other.from, other.to, side.from) == 0.0 &&
                                 glm::dot(other.from - side.from, other.to - side.from) <= 0.0;
            if (touches || intersection_of(side, other)) return false;
        }
    }
    return true;
}

}  // namespace

void holes(FigureCanvas& canvas) {
    static_cast<void>(canvas.flat(0));
    draw_nested(canvas, {rectangle_of({1, 1}, {7, 7}, false), rectangle_of({3, 3}, {5, 5}, true)});
    canvas.values.derive("area of the cap", "36 − 4", 32.0);
}

void ray(FigureCanvas& canvas) {
    const glm::dvec3 p = canvas.flat(1, 0.5)[0];
    const Polygon outline{{1, 1, 0}, {7, 1, 0}, {8, 4, 0}, {6, 7, 0}, {4, 3, 0}, {2, 7, 0}, {0, 5, 0}};
    canvas.arrows(outline, palette::kYellow);
    canvas.values.given("p", glm::dvec2(p));
    const std::size_t count = draw_ray(canvas, outline, p);
    canvas.values.given("sides met", static_cast<double>(count), palette::kGreen);
    canvas.values.remark(count % 2 == 1 ? "That is odd, so p is inside." : "That is even, so p is outside.");
    canvas.point(p, "p", palette::kWhite, p + glm::dvec3(1, -1, 0));
}

void owner(FigureCanvas& canvas) {
    static_cast<void>(canvas.flat(0));
    std::vector<Polygon> outlines;
    for (const double inset : {0.0, 1.0, 2.0, 3.0})
        outlines.push_back(
            rectangle_of(glm::dvec2(inset), glm::dvec2(8.0 - inset), outlines.size() % 2 == 1));
    draw_nested(canvas, outlines);
    const bool is_inner = canvas.choice({"Hole B", "Hole D"}) == 1;
    const glm::dvec3 p(is_inner ? 5 : 7, 4, 0);
    canvas.point(p, "p", palette::kWhite, p + glm::dvec3(1, 0, 0));
    for (const std::size_t k : {2U, 0U})
        canvas.values.remark(
            fmt::format("{} {} p.", k == 0 ? "A" : "C",
                        draw_ray(canvas, outlines[k], p) % 2 == 1 ? "contains" : "does not contain"));
    canvas.values.remark(is_inner ? "C is the smaller, so it owns D." : "So A owns B.", palette::kGreen);
}

void sides_cross(FigureCanvas& canvas) {
    const bool crosses = draw_two_lines(canvas, {"m", "p", "a", "b"}).has_value();
    canvas.values.remark(crosses ? "Both pairs have opposite signs, so the side is in the way."
                                 : "The way is free.");
}

void edge_crossing(FigureCanvas& canvas) {
    const std::optional<double> fraction = draw_two_lines(canvas, {"p", "q", "a", "b"});
    if (!fraction) return canvas.values.remark("They do not cross.");
    canvas.values.derive("s", "t1 / (t1 − t2)", *fraction);
}

// Each point is the rightmost one of a hole. With one hole, the outline has a dent for it to hide behind.
void bridge(FigureCanvas& canvas) {
    Polygon tips = canvas.flat(2);
    Polygon outline = tips.size() == 1 ? Polygon{{0, 0, 0}, {8, 0, 0}, {8, 8, 0}, {6, 8, 0},
                                                 {7, 4, 0}, {5, 1, 0}, {5, 8, 0}, {0, 8, 0}}
                                       : Polygon{{0, 0, 0}, {2, 0, 0}, {8, 4, 0}, {2, 8, 0}, {0, 8, 0}};
    canvas.arrows(outline, palette::kYellow);
    std::ranges::stable_sort(tips, std::greater<>(), [](const glm::dvec3& tip) { return tip.x; });
    for (const glm::dvec3& m : tips) {
        const Polygon hole{m, m + glm::dvec3(-2, -1, 0), m + glm::dvec3(-2, 1, 0)};
        const bool is_last = &m == &tips.back();
        canvas.arrows(hole, palette::kPurple);
        canvas.point(m, is_last ? "m" : "", palette::kPurple, m - glm::dvec3(-0.2, 1, 0));
        if (fits_in(outline, hole)) {
            outline = draw_bridge(canvas, outline, hole, is_last);
        } else {
            canvas.values.remark("A hole must lie inside the outline, and clear of other holes.");
        }
    }
    shade_inside(canvas, outline);
}

void shells(FigureCanvas& canvas) {
    static_cast<void>(canvas.flat(0));
    std::vector<Corners> triangles;
    for (const glm::dvec2& low : {glm::dvec2(1, 4), {5, 4}, {1, 6}, {5, 6}}) {
        for (const Corners& corners : fan_of(rectangle_of(low, low + 2.0, false)))
            triangles.push_back(corners);
    }
    for (const Polygon& part : {rectangle_of({1, 0}, {7, 2}, false), rectangle_of({1, 2}, {3, 4}, false),
                                rectangle_of({5, 2}, {7, 4}, false)}) {
        for (const Corners& corners : fan_of(part))
            canvas.fill(corners, palette::faint(palette::kBelow, 0.3F));
    }
    canvas.level_plane(4.0);
    canvas.text({4, 1, 0}, "the lower half", palette::kBelow);
    for (const Corners& corners : triangles) canvas.triangle(corners, palette::kGrey, 0.1F);

    // Triangles move to the front of the list as the search finds them.
    const auto found = static_cast<std::ptrdiff_t>(canvas.slider(static_cast<int>(triangles.size())));
    std::size_t shell = 0;
    for (auto next = triangles.begin(); next != triangles.begin() + found; ++next) {
        const auto neighbour = std::find_if(next, triangles.end(), [&](const Corners& corners) {
            return std::any_of(triangles.begin(), next, [&](const Corners& seen) {
                return open_edges_of({seen, corners}).size() < 6;
            });
        });
        canvas.light_line(neighbour == triangles.end() ? 6 : 12);
        if (neighbour == triangles.end()) ++shell;
        if (neighbour != triangles.end()) std::iter_swap(next, neighbour);
        canvas.triangle(*next, shell == 1 ? palette::kGreen : palette::kPurple, 0.5F);
        canvas.text(centroid(*next), std::to_string(next - triangles.begin() + 1));
    }
    canvas.values.remark(fmt::format("Triangles seen: {} of {}", found, triangles.size()));
    canvas.values.remark(fmt::format("Shells begun: {}", shell));
}

void volume(FigureCanvas& canvas) {
    canvas.solid({1.8, 1.8, 1.2}, 1.5);
    const Polygon p{{1, 1, 1}, {4, 1, 1}, {1, 4, 1}, {1, 1, 3}};
    const std::array<Corners, 4> faces{
        {{p[1], p[2], p[3]}, {p[0], p[1], p[3]}, {p[0], p[3], p[2]}, {p[0], p[2], p[1]}}};
    const auto shown =
        static_cast<std::size_t>(canvas.choice({"Triangle 1", "Triangle 2", "Triangle 3", "Triangle 4"}));
    const auto volume_of = [](const Corners& face) {
        return glm::dot(face[0], glm::cross(face[1], face[2])) / 6.0;
    };
    const glm::vec4 color = volume_of(faces[shown]) > 0.0 ? palette::kGreen : palette::kPurple;
    for (const Corners& face : faces) canvas.triangle(face, palette::kGrey, 0.08F);
    for (const auto& [from, to] : sides_of(faces[shown]))
        canvas.triangle({from, to, {}}, palette::faint(color, 0.7F), 0.12F);
    canvas.fill(faces[shown], palette::faint(color, 0.4F));
    canvas.arrows(faces[shown], color);
    canvas.point({}, "origin", palette::kWhite, p[0]);
    for (std::size_t k = 0; k < 3; ++k)
        canvas.point(canvas.values.given(letter(k), faces[shown][k]), letter(k), color, middle_of(p));
    double total = 0.0;
    for (std::size_t k = 0; k < faces.size(); ++k)
        total += canvas.values.derive(fmt::format("v{}", k + 1), k == shown ? "dot(a, cross(b, c)) / 6" : "",
                                      volume_of(faces[k]), k == shown ? color : palette::kGrey);
    canvas.values.derive("volume", "v1 + v2 + v3 + v4", total);
}

// The plane through p is level, so each box's outline in it is a rectangle.
void cavity(FigureCanvas& canvas) {
    canvas.solid({4.2, 1.5, 1.5}, 1.0);
    const bool is_right = canvas.choice({"The cavity is on the left", "The cavity is on the right"}) == 1;
    const glm::dvec3 p(is_right ? 7.0 : 2.5, 2.0, 1.0);
    canvas.box(p, {{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}, palette::kPurple, 0.2F);
    canvas.text(p + glm::dvec3(-0.5, -1.4, 1.0), "C", palette::kPurple);
    canvas.values.given("volume of C", -1.0, palette::kPurple);
    canvas.polygon({{-0.5, p.y, -0.5}, {8.8, p.y, -0.5}, {8.8, p.y, 3.5}, {-0.5, p.y, 3.5}},
                   palette::faint(palette::kWhite, 0.3F), 0.06F);
    for (const auto& [name, left, width] : {std::tuple("A", 0.0, 4.0), {"B", 5.0, 3.0}}) {
        canvas.box({left, 0, 0}, {{width, 0, 0}, {0, 3, 0}, {0, 0, 3}}, palette::faint(palette::kGrey, 0.6F),
                   0.03F);
        canvas.text({left + width / 2.0, 3.5, 0.0}, name);
        canvas.values.given(fmt::format("volume of {}", name), 9.0 * width);
        const Polygon flat = rectangle_of({left, 0}, {left + width, 3}, false);
        Polygon outline = flat;
        for (glm::dvec3& corner : outline) corner = {corner.x, p.y, corner.y};
        canvas.outline(outline, palette::kYellow, 2.5F);
        const Polygon crossings = ray_crossings(flat, {p.x, p.z, 0});
        for (const glm::dvec3& crossing : crossings)
            canvas.dot({crossing.x, p.y, p.z}, palette::kGreen, 5.0F);
        const bool contains = crossings.size() % 2 == 1;
        canvas.values.remark(fmt::format("The outline of {} {}.", name,
                                         contains ? "contains p, so C is its cavity" : "does not contain p"),
                             contains ? palette::kGreen : palette::kWhite);
    }
    canvas.arrow(p, {9.0, p.y, p.z}, palette::kWhite);
    canvas.point(p, "p", palette::kWhite, p - glm::dvec3(0, 1, 0));
}

}  // namespace kerf::figure
