// The figures that derive the dot product, the cross product and the volume.
#include <fmt/format.h>
#include "lesson/course/figure_list.hpp"

namespace kerf::figure {
namespace {

constexpr std::array kAxisColors{palette::kAbove, palette::kBelow, palette::kPurple};

std::string coordinate(const char* vector, int axis) {
    return fmt::format("{}.{}", vector, "xyz"[axis]);
}

// Walks along e one axis at a time, and draws the shadow of each stretch on the line of f.
void draw_stretches(FigureCanvas& canvas, const glm::dvec3& e, const glm::dvec3& f, int axes) {
    glm::dvec3 from(0.0);
    std::string sum;
    for (int axis = 0; axis < axes; ++axis) {
        const glm::vec4& color = kAxisColors[static_cast<std::size_t>(axis)];
        const glm::dvec3 to = from + glm::dmat3(e[axis])[axis];
        canvas.line(from, to, color, 2.5F);
        canvas.line(to, glm::dot(to, f) * f, palette::faint(palette::kWhite, 0.35F), 1.0F);
        canvas.line(glm::dot(from, f) * f, glm::dot(to, f) * f, color, 7.0F);
        canvas.text((from + to) / 2.0 + (axis == 1 ? glm::dvec3(0.45, 0, 0) : glm::dvec3(0, -0.33, 0)),
                    coordinate("e", axis), color);
        canvas.values.derive(fmt::format("s{}", axis + 1),
                             coordinate("e", axis) + " × " + coordinate("f", axis), e[axis] * f[axis], color);
        sum += fmt::format("{}s{}", axis == 0 ? "" : " + ", axis + 1);
        from = to;
    }
    canvas.values.derive("whole shadow", sum, glm::dot(e, f));
}

// Draws e and the line of f, which has length 1.
void draw_pair(FigureCanvas& canvas, const glm::dvec3& e, const glm::dvec3& f, double reach) {
    canvas.values.given("e", e, palette::kYellow);
    canvas.values.given("f", f, palette::kGreen);
    canvas.line({}, reach * f, palette::faint(palette::kGreen, 0.7F), 1.5F);
    canvas.text((reach + 0.3) * f, "f", palette::kGreen);
    canvas.arrow({}, e, palette::kYellow);
    canvas.text(e + 0.4 * normalize_or(e, e), "e", palette::kYellow);
}

// A step of 1 along x and the vector f are mirror images, so each throws the same shadow on the other.
void draw_mirror_images(FigureCanvas& canvas, const glm::dvec3& f) {
    constexpr double kUnit = 7.0;
    const glm::dvec3 step(kUnit, 0, 0);
    const glm::dvec3 tip = kUnit * canvas.values.given("f", f, palette::kGreen);
    canvas.line({}, 1.15 * kUnit * glm::normalize(step + tip), palette::faint(palette::kWhite, 0.3F), 1.0F);
    canvas.polygon({{}, {tip.x, 0, 0}, tip}, palette::faint(palette::kGreen, 0.5F), 0.18F);
    canvas.polygon({{}, step, tip.x * f}, palette::faint(palette::kAbove, 0.5F), 0.18F);
    canvas.arrow({}, tip, palette::kGreen);
    canvas.arrow({}, step, palette::kAbove);
    canvas.line({}, {tip.x, 0, 0}, palette::kWhite, 7.0F);
    canvas.line({}, tip.x * f, palette::kWhite, 7.0F);
    canvas.text(1.06 * tip, "f", palette::kGreen);
    canvas.text({kUnit, -0.45, 0}, "a step of 1", palette::kAbove);
    canvas.text({tip.x / 2.0, -0.45, 0}, "f.x");
    canvas.text(tip.x / 2.0 * f + 0.5 * glm::dvec3(-f.y, f.x, 0), "f.x");
    canvas.values.derive("each white shadow", "f.x", f.x);
}

void draw_corner_of_cube(FigureCanvas& canvas) {
    const glm::dvec3 corner(0, 0, 2);
    const Corners tips{{{0, 2, 2}, {2, 0, 2}, {0, 0, 0}}};
    canvas.box({}, glm::dmat3(2.0), palette::kGrey);
    canvas.triangle({corner, tips[1], tips[2]}, palette::kGreen);
    canvas.triangle(tips, palette::kYellow, 0.2F);
    for (std::size_t k = 0; k < 3; ++k) {
        canvas.arrow(corner, tips[k], palette::kWhite);
        canvas.point(tips[k], letter(k), palette::kWhite, corner);
    }
}

glm::dvec3 direction_at(double degrees, double rise = 0.0) {
    const double angle = glm::radians(degrees);
    return glm::normalize(glm::dvec3(std::cos(angle), std::sin(angle), rise));
}

}  // namespace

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
    if (e == glm::dvec3(0.0) || f == glm::dvec3(0.0))
        return canvas.values.remark("A vector of length 0 has no direction, so there is no angle.");
    canvas.values.remark(std::array{
        "The angle is wider than 90°.", "The angle is 90°.",
        "The angle is narrower than 90°."}[product < 0.0 ? 0 : 1 + static_cast<std::size_t>(product > 0.0)]);
    const glm::dvec3 foot = p[0] + product / glm::dot(f, f) * f;
    canvas.line(p[1], foot, palette::faint(palette::kWhite, 0.35F), 1.0F);
    canvas.line(p[0], foot, palette::faint(palette::kWhite, 0.7F), 7.0F);
    canvas.values.derive("length(f)", "sqrt(dot(f, f))", glm::length(f));
    canvas.values.derive("shadow", "dot(e, f) / length(f)", product / glm::length(f));
}

void unit_shadow(FigureCanvas& canvas) {
    static_cast<void>(canvas.flat(0, 1.0, false));
    const int degrees = 10 * (1 + canvas.slider(7));
    canvas.name_slider(fmt::format("Turn f: {}°", degrees));
    draw_mirror_images(canvas, direction_at(degrees));
}

void shadow(FigureCanvas& canvas) {
    const glm::dvec3 e = canvas.flat(1)[0];
    const int degrees = 10 * canvas.slider(9);
    canvas.name_slider(fmt::format("Turn f: {}°", degrees));
    draw_pair(canvas, e, direction_at(degrees), std::max(8.0, glm::length(e)));
    draw_stretches(canvas, e, direction_at(degrees), 2);
}

void solid_shadow(FigureCanvas& canvas) {
    canvas.solid({2.3, 2.0, 1.5}, 1.45);
    canvas.axes(5.0);
    const glm::dvec3 e(3, 4, 2);
    const glm::dvec3 f = direction_at(8.0 * canvas.slider(10), 0.3);
    canvas.name_slider("Turn f");
    canvas.box({}, {{e.x, 0, 0}, {0, e.y, 0}, {0, 0, e.z}}, palette::faint(palette::kWhite, 0.12F));
    draw_pair(canvas, e, f, 5.5);
    draw_stretches(canvas, e, f, 3);
}

// The patch that e and f span lies in a rectangle, with two copies each of three shapes round it.
void parallelogram(FigureCanvas& canvas) {
    static_cast<void>(canvas.flat(0));
    const glm::dvec3 e(5, 2, 0);
    const glm::dvec3 f(canvas.slider(3), 5, 0);
    canvas.name_slider("f.x = " + text_of(f.x));
    canvas.values.given("e", glm::dvec2(e), palette::kYellow);
    canvas.values.given("f", glm::dvec2(f), palette::kGreen);
    const std::array<Polygon, 3> shapes{{{{}, {e.x, 0, 0}, e},
                                         {{}, f, {0, f.y, 0}},
                                         {{e.x, 0, 0}, {e.x + f.x, 0, 0}, {e.x + f.x, e.y, 0}, e}}};
    for (std::size_t k = 0; k < shapes.size(); ++k) {
        Polygon shape = shapes[k];
        for (int copy = 0; copy < 2; ++copy) {
            canvas.polygon(shape, kAxisColors[k]);
            for (glm::dvec3& corner : shape) corner = e + f - corner;
        }
    }
    canvas.polygon({{}, e, e + f, f}, palette::kWhite, 0.15F);
    canvas.arrow({}, e, palette::kYellow);
    canvas.arrow({}, f, palette::kGreen);
    canvas.text(0.55 * e + 0.1 * f, "e", palette::kYellow);
    canvas.text(0.55 * f + 0.08 * e, "f", palette::kGreen);
    canvas.values.derive("all", "(e.x + f.x) × (e.y + f.y)", (e.x + f.x) * (e.y + f.y));
    canvas.values.derive("orange", "e.x × e.y", e.x * e.y, kAxisColors[0]);
    canvas.values.derive("blue", "f.x × f.y", f.x * f.y, kAxisColors[1]);
    canvas.values.derive("purple", "2 × e.y × f.x", 2.0 * e.y * f.x, kAxisColors[2]);
    canvas.values.derive("patch", "all − orange − blue − purple", glm::cross(e, f).z);
    canvas.values.derive("the same", "e.x × f.y − e.y × f.x", glm::cross(e, f).z);
}

void tilt(FigureCanvas& canvas) {
    static_cast<void>(canvas.flat(0, 1.0, false));
    const int degrees = 10 * canvas.slider(12);
    canvas.name_slider(fmt::format("Tilt: {}°", degrees));
    const glm::dvec3 along = canvas.values.given("size", 4.0) * direction_at(degrees);
    const glm::dvec3 normal(-along.y, along.x, 0.0);
    const glm::dvec3 start(4.2, 2.6, 0.0);
    canvas.polygon({start, start + glm::dvec3(along.x, 0, 0), start + along},
                   palette::faint(palette::kGrey, 0.3F), 0.15F);
    canvas.polygon({start, start + glm::dvec3(0, normal.y, 0), start + normal},
                   palette::faint(palette::kGrey, 0.3F), 0.15F);
    canvas.line({0, 0.4, 0}, {8.5, 0.4, 0}, palette::kGrey, 1.0F);
    for (const glm::dvec3& end : {start, start + along})
        canvas.line(end, {end.x, 0.4, 0}, palette::faint(palette::kWhite, 0.25F), 1.0F);
    canvas.line({start.x, 0.4, 0}, {start.x + along.x, 0.4, 0}, palette::kBelow, 6.0F);
    canvas.line(start, start + glm::dvec3(0, normal.y, 0), palette::kBelow, 6.0F);
    canvas.line(start, start + along, palette::kWhite, 5.0F);
    canvas.arrow(start, start + normal, palette::kYellow);
    canvas.text(start + normal + glm::dvec3(0.2, 0.4, 0), "normal", palette::kYellow);
    canvas.text(start + along + glm::dvec3(0, 0.4, 0), "patch");
    canvas.text({start.x + along.x / 2.0, -0.1, 0}, "shadow", palette::kBelow);
    canvas.values.given("normal", normal, palette::kYellow);
    canvas.values.derive("shadow", "normal.y", along.x, palette::kBelow);
}

// The patch floats in a corner of a room, so that its shadows on the three walls can be seen.
void cross_shadows(FigureCanvas& canvas) {
    canvas.solid({2.4, 2.3, 2.4}, 1.15);
    canvas.axes(5.0);
    const glm::dvec3 e = canvas.values.given("e", glm::dvec3(2, 0, -1), palette::kYellow);
    const glm::dvec3 f =
        canvas.values.given("f", glm::dvec3(-0.5, 2, 0.75 - 0.5 * canvas.slider(6)), palette::kGreen);
    canvas.name_slider("Tilt the patch");
    const glm::dvec3 start(2.0, 1.8, 3.6);
    const Polygon patch{start, start + e, start + e + f, start + f};
    const glm::dvec3 product = glm::cross(e, f);
    constexpr double kArrowScale = 0.4;
    glm::dvec3 tip = middle_of(patch);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec4& color = kAxisColors[static_cast<std::size_t>(axis)];
        Polygon flattened = patch;
        for (glm::dvec3& corner : flattened) corner[axis] = 0.0;
        const glm::dvec3 u = glm::dmat3(5.0)[(axis + 1) % 3];
        const glm::dvec3 v = glm::dmat3(5.0)[(axis + 2) % 3];
        canvas.polygon({{}, u, u + v, v}, palette::faint(color, 0.2F), 0.05F);
        canvas.polygon(flattened, color, 0.4F);
        const glm::dvec3 from = tip;
        tip[axis] += kArrowScale * product[axis];
        canvas.line(from, tip, color, 3.0F);
        const char one = "xyz"[(axis + 1) % 3];
        const char two = "xyz"[(axis + 2) % 3];
        canvas.values.derive(fmt::format("s{}", axis + 1),
                             fmt::format("e.{0} × f.{1} − e.{1} × f.{0}", one, two), product[axis], color);
    }
    canvas.polygon(patch, palette::kWhite, 0.3F);
    canvas.arrow(start, start + e, palette::kYellow);
    canvas.arrow(start, start + f, palette::kGreen);
    canvas.arrow(middle_of(patch), tip, palette::kWhite);
    canvas.text(tip + glm::dvec3(0, 0.3, 0), "normal");
    canvas.text(start + 1.15 * e, "e", palette::kYellow);
    canvas.text(start + 1.15 * f, "f", palette::kGreen);
    canvas.values.derive("normal", "(s1, s2, s3)", product);
    canvas.values.derive("along e", "dot(normal, e)", glm::dot(product, e));
    canvas.values.derive("along f", "dot(normal, f)", glm::dot(product, f));
}

void leaning_box(FigureCanvas& canvas) {
    canvas.solid({2.2, 1.6, 0.0}, 1.45);
    const int lean = canvas.slider(4);
    canvas.name_slider("Push the top sideways");
    const glm::dvec3 a = canvas.values.given("a", glm::dvec3(0.5 * lean, 3, 0), palette::kYellow);
    const glm::dvec3 b = canvas.values.given("b", glm::dvec3(3, 0, 0), palette::kGreen);
    const glm::dvec3 c = canvas.values.given("c", glm::dvec3(0, 0, -2), palette::kGreen);
    constexpr int kCards = 10;
    for (int card = 0; card <= kCards; ++card) {
        const glm::dvec3 at = a * (static_cast<double>(card) / kCards);
        canvas.polygon({at, at + b, at + b + c, at + c},
                       palette::faint(palette::kGreen, card == 0 ? 1.0F : 0.45F), card == 0 ? 0.4F : 0.07F);
    }
    canvas.box({}, {a, b, c}, palette::kGrey);
    canvas.line({}, {0, a.y, 0}, palette::kWhite, 6.0F);
    canvas.line({0, a.y, 0}, a, palette::faint(palette::kWhite, 0.35F), 1.0F);
    canvas.text({-0.55, a.y / 2.0, 0}, "height");
    for (std::size_t k = 0; k < 3; ++k) {
        const glm::dvec3 edge = std::array{a, b, c}[k];
        canvas.arrow({}, edge, k == 0 ? palette::kYellow : palette::kGreen);
        canvas.text(edge + 0.3 * glm::normalize(edge) - glm::dvec3(0, k == 2 ? 0.25 : 0.0, 0), letter(k),
                    k == 0 ? palette::kYellow : palette::kGreen);
    }
    canvas.values.derive("floor", "cross(b, c)", glm::cross(b, c), palette::kGreen);
    canvas.values.derive("volume", "dot(a, floor)", glm::dot(a, glm::cross(b, c)));
}

// Each of the six orders of the axes is a way across the cube, and its four stops are a tetrahedron.
void six_parts(FigureCanvas& canvas) {
    canvas.solid(glm::dvec3(1.0), 1.7);
    const int picture = canvas.choice({"The cube", "Its six parts", "On three arrows"});
    canvas.values.derive("box", "2 × 2 × 2", 8.0);
    canvas.values.derive("tetrahedron", "box / 6", 8.0 / 6.0);
    if (picture == 2) return draw_corner_of_cube(canvas);
    const double gap = picture;
    constexpr std::array kColors{palette::kAbove,  palette::kBelow, palette::kPurple,
                                 palette::kYellow, palette::kGreen, palette::kFault};
    std::vector<std::pair<Corners, glm::vec4>> faces;
    std::array order{0, 1, 2};
    for (const glm::vec4& color : kColors) {
        Polygon stops(4, glm::dvec3(0.0));
        for (std::size_t k = 0; k < 3; ++k) stops[k + 1] = stops[k] + glm::dmat3(2.0)[order[k]];
        const glm::dvec3 shift = gap * (middle_of(stops) - 1.0);
        for (std::size_t k = 0; k < 4; ++k)
            faces.push_back(
                {{stops[k] + shift, stops[(k + 1) % 4] + shift, stops[(k + 2) % 4] + shift}, color});
        std::ranges::next_permutation(order);
    }
    std::ranges::stable_sort(faces, {},
                             [&](const auto& face) { return canvas.project(centroid(face.first)).z; });
    for (const auto& [corners, color] : faces) canvas.triangle(corners, color, 0.22F);
}

}  // namespace kerf::figure
