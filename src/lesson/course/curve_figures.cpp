// The figures of chapters 8 and 9: curves for bending, and the knife's stroke.
#include <fmt/format.h>
#include <utility>
#include "lesson/course/figure_list.hpp"

namespace kerf::figure {
namespace {

glm::dvec3 on_bezier(const Polygon& p, double q) {
    const double r = 1.0 - q;
    return r * r * r * p[0] + 3.0 * r * r * q * p[1] + 3.0 * r * q * q * p[2] + q * q * q * p[3];
}

void draw_bezier(FigureCanvas& canvas, const Polygon& p) {
    constexpr int kSteps = 48;
    for (int k = 0; k < kSteps; ++k)
        canvas.line(on_bezier(p, static_cast<double>(k) / kSteps),
                    on_bezier(p, static_cast<double>(k + 1) / kSteps), palette::kWhite, 2.5F);
    for (std::size_t k = 0; k < 4; ++k) {
        if (k < 3) canvas.line(p[k], p[k + 1], palette::faint(palette::kGrey, 0.5F), 1.0F);
        canvas.point(p[k], letter(k), palette::kGrey, middle_of(p));
    }
}

// Returns the direction that is nearest to `wanted` and at a right angle to the tangent.
glm::dvec3 square_to(const glm::dvec3& tangent, const glm::dvec3& wanted) {
    return glm::normalize(wanted - glm::dot(wanted, tangent) * tangent);
}

}  // namespace

void bezier(FigureCanvas& canvas) {
    Polygon p = canvas.flat(4);
    draw_bezier(canvas, p);
    for (std::size_t k = 0; k < 4; ++k) canvas.values.given(letter(k), glm::dvec2(p[k]));
    const double q = canvas.values.given("q", canvas.slider(10) / 10.0, palette::kYellow);
    canvas.name_slider("q = " + text_of(q));
    canvas.values.derive("r", "1 − q", 1.0 - q);
    canvas.values.derive("point", "r³ × a + 3 × r² × q × b + 3 × r × q² × c + q³ × d",
                         glm::dvec2(on_bezier(p, q)), palette::kYellow);
    for (const glm::vec4& color : {palette::kGreen, palette::kPurple, palette::kYellow}) {
        for (std::size_t k = 0; k + 1 < p.size(); ++k) p[k] = glm::mix(p[k], p[k + 1], q);
        p.pop_back();
        for (std::size_t k = 0; k < p.size(); ++k) {
            canvas.dot(p[k], color, p.size() == 1 ? 7.0F : 4.0F);
            if (k > 0) canvas.line(p[k - 1], p[k], color, 1.5F);
        }
    }
}

void lengths(FigureCanvas& canvas) {
    const Polygon p = canvas.flat(4);
    draw_bezier(canvas, p);
    std::array<double, 5> table{};
    for (std::size_t k = 0; k < table.size(); ++k) {
        const double q = 0.25 * static_cast<double>(k);
        if (k > 0) table[k] = table[k - 1] + glm::distance(on_bezier(p, q - 0.25), on_bezier(p, q));
        if (k > 0) canvas.line(on_bezier(p, q - 0.25), on_bezier(p, q), palette::kYellow, 1.5F);
        canvas.point(on_bezier(p, q), "q = " + text_of(q), palette::kYellow,
                     on_bezier(p, q) + glm::dvec3(-0.6, 1, 0));
        canvas.values.given(fmt::format("L{}", k), table[k], palette::kYellow);
    }
    if (table.back() == 0.0) return;
    const double s = canvas.values.given(
        "s", std::min<double>(canvas.slider(static_cast<int>(table.back())), table.back()), palette::kGreen);
    canvas.name_slider("s = " + text_of(s));
    const auto row = static_cast<std::size_t>(
        std::min<std::ptrdiff_t>(std::ranges::upper_bound(table, s) - table.begin() - 1, 3));
    const double q =
        (static_cast<double>(row) + (s - table[row]) / std::max(table[row + 1] - table[row], 1e-12)) / 4.0;
    canvas.values.derive("q", fmt::format("({0} + (s − L{0}) / (L{1} − L{0})) / 4", row, row + 1), q,
                         palette::kGreen);
    canvas.dot(on_bezier(p, q), palette::kGreen, 8.0F);
}

void carry_up(FigureCanvas& canvas) {
    constexpr int kSteps = 25;
    static_cast<void>(canvas.flat(0));
    const Polygon loop{{0, 1, 0}, {15, 8, 0}, {-7, 8, 0}, {8, 1, 0}};
    const auto at = [&](double step) { return on_bezier(loop, step / kSteps); };
    const auto tangent_at = [&](double step) { return glm::normalize(at(step + 1e-3) - at(step - 1e-3)); };
    for (int k = 0; k < 4 * kSteps; ++k) canvas.line(at(k / 4.0), at((k + 1) / 4.0), palette::kWhite);
    const int last = canvas.slider(kSteps);
    glm::dvec3 old(0, 1, 0);
    glm::dvec3 up = old;
    for (int k = 0; k <= last; ++k) {
        old = std::exchange(up, square_to(tangent_at(k), up));
        const float strength = k == last ? 1.0F : 0.55F;
        canvas.arrow(at(k), at(k) + 0.9 * up, palette::faint(palette::kAbove, strength));
        canvas.line(at(k), at(k) + 0.55 * square_to(tangent_at(k), {0, 1, 0}),
                    palette::faint(palette::kPurple, strength), 4.0F);
    }
    canvas.arrow(at(last), at(last) + tangent_at(last), palette::kWhite);
    canvas.values.given("tangent", tangent_at(last));
    canvas.values.given("old", old);
    canvas.values.derive("up", "normalize(old − dot(old, tangent) × tangent)", up, palette::kAbove);
    canvas.values.given("nearest to y", square_to(tangent_at(last), {0, 1, 0}), palette::kPurple);
    if (glm::dot(up, square_to(tangent_at(last), {0, 1, 0})) < 0.0)
        canvas.values.remark("Here the purple one has flipped.", palette::kPurple);
}

void stroke(FigureCanvas& canvas) {
    const Polygon line = canvas.flat(6);
    const Polygon triangle{{0.5, 5.5, 0}, {4.25, 0.25, 0}, {7.5, 5.5, 0}};
    canvas.triangle({triangle[0], triangle[1], triangle[2]}, palette::kGrey, 0.25F);
    int crossings = 0;
    int hits = 0;
    for (std::size_t k = 0; k < line.size(); ++k) {
        const bool is_hit = ray_crossings(triangle, line[k]).size() == 1;
        hits += is_hit ? 1 : 0;
        canvas.dot(line[k], is_hit ? palette::kPurple : palette::kYellow);
        if (k == 0) continue;
        canvas.line(line[k - 1], line[k], palette::kYellow, 3.0F);
        for (const DirectedEdge& side : sides_of(triangle)) {
            const std::optional<glm::dvec3> point = intersection_of({line[k - 1], line[k]}, side);
            crossings += point ? 1 : 0;
            if (point) canvas.dot(*point, palette::kGreen);
        }
    }
    canvas.values.remark(fmt::format("The stroke meets the triangle's edges {} times.", crossings),
                         palette::kGreen);
    canvas.values.remark(fmt::format("{} of its points lie over the triangle.", hits), palette::kPurple);
}

void walls(FigureCanvas& canvas) {
    canvas.solid({1.0, 1.3, 1.0}, 1.9);
    const glm::dvec3 lift(0.0, 0.45 * canvas.choice({"In place", "Lifted a little", "Lifted"}), 0.0);
    for (const DirectedEdge& side : sides_of(Polygon{{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}})) {
        for (const glm::dvec3& depth : {glm::dvec3(0.0), {0, 0, 2}})
            canvas.line(side.from + depth, side.to + depth, palette::kGrey, 1.0F);
        canvas.line(side.from, side.from + glm::dvec3(0, 0, 2), palette::kGrey, 1.0F);
    }
    const Polygon line{{0.3, 2, 0}, {1, 0.8, 0}, {1.7, 2, 0}};
    const glm::dvec3 along(0, 0, 2);
    for (const glm::dvec3& shift : {glm::dvec3(0.0), lift}) {
        for (std::size_t k = 0; k < 2; ++k) {
            const Polygon wall{line[k] + shift, line[k + 1] + shift, line[k + 1] + shift + along,
                               line[k] + shift + along};
            for (const Corners& corners : fan_of(wall)) canvas.triangle(corners, palette::kGreen, 0.25F);
            canvas.line(wall[3], wall[2], palette::kYellow, 3.0F);
        }
        canvas.line(line[1] + shift, line[1] + shift + along, palette::kPurple, 4.0F);
        for (const glm::dvec3& hit : {line[1] + shift, line[1] + shift + along})
            canvas.dot(hit, palette::kPurple);
    }
    canvas.values.remark("2 lines of the stroke", palette::kYellow);
    canvas.values.remark("2 hits and 1 crease", palette::kPurple);
    canvas.values.remark("2 walls for each piece", palette::kGreen);
}

}  // namespace kerf::figure
