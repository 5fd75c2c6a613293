// The figures of chapter 10: cutting by a solid.
#include <fmt/format.h>
#include "lesson/course/figure_list.hpp"

namespace kerf::figure {
namespace {

// A stretch is a part of a side between two crossings or corners.
struct Stretch {
    DirectedEdge edge;
    bool is_inside;
    bool starts_at_crossing;
};

// One ray decides about the first corner, and each crossing from there on changes the answer.
std::vector<Stretch> stretches_of(const Polygon& outline, const Polygon& other) {
    std::vector<Stretch> stretches;
    bool is_inside = ray_crossings(other, outline[0]).size() % 2 == 1;
    for (const DirectedEdge& side : sides_of(outline)) {
        Polygon stops{side.from, side.to};
        for (const DirectedEdge& across : sides_of(other)) {
            if (const std::optional<glm::dvec3> point = intersection_of(side, across))
                stops.push_back(*point);
        }
        std::ranges::sort(stops, {}, [&](const glm::dvec3& stop) { return glm::distance(stop, side.from); });
        for (std::size_t k = 0; k + 1 < stops.size(); ++k) {
            is_inside = is_inside != (k > 0);
            stretches.push_back({{stops[k], stops[k + 1]}, is_inside, k > 0});
        }
    }
    return stretches;
}

// The model and the tool are seen as in a slice through both. The figure's point is the tool's middle.
struct ModelAndTool {
    explicit ModelAndTool(FigureCanvas& canvas) : tool(regular_polygon(canvas.flat(1, 0.5)[0], 2.0, 7)) {
        canvas.dot(middle_of(tool), palette::kPurple);
    }

    Polygon model = regular_polygon({3.6, 3.6, 0}, 3.3, 9);
    Polygon tool;
};

}  // namespace

void pierce(FigureCanvas& canvas) {
    canvas.solid({2.0, 0.2, 1.2}, 1.7);
    const double x = 0.5 * canvas.slider(8);
    canvas.name_slider("Move the edge");
    const Corners corners{{{0, 0, 3}, {4, 0, 3}, {2, 0, -1}}};
    for (std::size_t k = 0; k < 3; ++k)
        canvas.point(canvas.values.given(letter(k), corners[k]), letter(k), palette::kWhite,
                     centroid(corners));
    const glm::dvec3 p = canvas.values.given("p", glm::dvec3(x, -2, 1), palette::kYellow);
    const glm::dvec3 q = canvas.values.given("q", glm::dvec3(x, 2, 1.5), palette::kYellow);
    bool passes = true;
    for (std::size_t k = 0; k < 3; ++k) {
        const std::size_t next = (k + 1) % 3;
        const double volume = glm::dot(q - p, glm::cross(corners[k] - p, corners[next] - p));
        const glm::vec4 color = volume > 0.0 ? palette::kGreen : palette::kPurple;
        canvas.values.derive(fmt::format("v{}", k + 1),
                             fmt::format("dot(q − p, cross({} − p, {} − p))", letter(k), letter(next)),
                             volume, color);
        canvas.arrow(corners[k], corners[next], color, 0.15);
        canvas.line(p, corners[k], palette::faint(palette::kWhite, 0.25F), 1.0F);
        passes = passes && volume > 0.0;
    }
    canvas.fill(corners, palette::faint(palette::kGrey, 0.3F));
    canvas.line(p, (p + q) / 2.0, palette::faint(palette::kYellow, 0.45F), 3.0F);
    canvas.arrow((p + q) / 2.0, q, palette::kYellow, 0.0);
    canvas.point(p, "p", palette::kYellow, q);
    canvas.point(q, "q", palette::kYellow, p);
    if (passes) canvas.dot((p + q) / 2.0, palette::kGreen);
    canvas.values.remark(passes ? "All three have one sign, so the edge passes through."
                                : "The signs differ, so the edge passes beside the triangle.");
}

void in_and_out(FigureCanvas& canvas) {
    const ModelAndTool shapes(canvas);
    canvas.polygon(shapes.tool, palette::kPurple, 0.15F);
    int crossings = 0;
    for (const auto& [edge, is_inside, starts_at_crossing] : stretches_of(shapes.model, shapes.tool)) {
        const glm::vec4 color = is_inside ? palette::kAbove : palette::kBelow;
        canvas.line(edge.from, edge.to, color, 3.0F);
        if (starts_at_crossing) canvas.dot(edge.from, palette::kGreen);
        if (!starts_at_crossing)
            canvas.point(edge.from, is_inside ? "1" : "0", color, middle_of(shapes.model));
        crossings += starts_at_crossing ? 1 : 0;
    }
    canvas.values.given("crossings", static_cast<double>(crossings), palette::kGreen);
}

void portions(FigureCanvas& canvas) {
    const ModelAndTool shapes(canvas);
    const auto result = static_cast<std::size_t>(canvas.choice({"What is left", "The bite", "The union"}));
    const auto draw = [&](const Polygon& own, const Polygon& other, bool wanted, bool is_turned,
                          const glm::vec4& color) {
        canvas.outline(own, palette::faint(color, 0.25F), 1.0F);
        for (const Stretch& stretch : stretches_of(own, other)) {
            const auto& [from, to] = stretch.edge;
            if (stretch.is_inside == wanted)
                canvas.arrow(is_turned ? to : from, is_turned ? from : to, color);
        }
    };
    draw(shapes.model, shapes.tool, result == 1, false, palette::kYellow);
    draw(shapes.tool, shapes.model, result != 2, result == 0, palette::kPurple);
    canvas.values.remark(
        result == 1 ? "the model's faces inside the tool" : "the model's faces outside the tool",
        palette::kYellow);
    canvas.values.remark(
        std::array{"the tool's faces inside the model, turned over", "the tool's faces inside the model",
                   "the tool's faces outside the model"}[result],
        palette::kPurple);
}

}  // namespace kerf::figure
