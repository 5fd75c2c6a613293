#include "lesson/course/figure_canvas.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kerf {

void FigureCanvas::grid() {
    for (int k = 0; k <= static_cast<int>(kDiagramSize); ++k) {
        const glm::vec4 color = palette::faint(palette::kWhite, k == 0 ? 0.3F : 0.08F);
        line({k, 0, 0}, {k, kDiagramSize, 0}, color, 1.0F);
        line({0, k, 0}, {kDiagramSize, k, 0}, color, 1.0F);
        text({k, -0.75, 0}, std::to_string(k), palette::faint(palette::kWhite, 0.55F));
        text({-0.75, k, 0}, std::to_string(k), palette::faint(palette::kWhite, 0.55F));
    }
    text({kDiagramSize + 0.6, -0.75, 0}, "x", palette::faint(palette::kWhite, 0.55F));
    text({-0.75, kDiagramSize + 0.6, 0}, "y", palette::faint(palette::kWhite, 0.55F));
}

Polygon FigureCanvas::flat(std::size_t handles, double snap, bool has_grid) {
    if (has_grid) grid();
    diagram_->handles = std::min(handles, state_->points.size());
    diagram_->snap = snap;
    Polygon points;
    for (const glm::dvec2& point : state_->points) points.emplace_back(point, 0.0);
    return points;
}

void FigureCanvas::solid(const glm::dvec3& centre, double scale) {
    diagram_->is_solid = true;
    const glm::dmat4 placed = glm::translate(glm::dmat4(1.0), {kDiagramSize / 2.0, kDiagramSize / 2.0, 0.0});
    const glm::dmat4 turned = glm::rotate(glm::rotate(placed, glm::radians(state_->view.y), {1, 0, 0}),
                                          glm::radians(state_->view.x), {0, 1, 0});
    to_diagram_ = glm::translate(glm::scale(turned, glm::dvec3(scale)), -centre);
}

int FigureCanvas::slider(int most) {
    diagram_->slider_most = most;
    const int value = std::clamp(state_->slider, 0, most);
    name_slider("Step " + std::to_string(value) + " of " + std::to_string(most));
    return value;
}

int FigureCanvas::slider(const std::vector<std::string>& names) {
    const int value = slider(static_cast<int>(names.size()) - 1);
    name_slider(names[static_cast<std::size_t>(value)]);
    return value;
}

int FigureCanvas::choice(const std::vector<std::string>& names) {
    diagram_->choices = names;
    return slider(names);
}

glm::dvec3 FigureCanvas::project(const glm::dvec3& point) const {
    return to_diagram_ * glm::dvec4(point, 1.0);
}

void FigureCanvas::line(const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color, float width) {
    diagram_->overlay.lines.push_back({project(from), project(to), color, width});
}

void FigureCanvas::arrow(const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color, double gap,
                         double shift) {
    const glm::dvec3 along =
        normalize_or((project(to) - project(from)) * glm::dvec3(1, 1, 0), glm::dvec3(0.0));
    const glm::dvec3 left = shift * glm::dvec3(-along.y, along.x, 0.0);
    diagram_->overlay.lines.push_back(
        {project(from) + gap * along + left, project(to) - gap * along + left, color, 2.5F, true});
}

void FigureCanvas::outline(std::span<const glm::dvec3> corners, const glm::vec4& color, float width) {
    for (const auto& [from, to] : sides_of(corners)) line(from, to, color, width);
}

void FigureCanvas::arrows(std::span<const glm::dvec3> corners, const glm::vec4& color) {
    for (const auto& [from, to] : sides_of(corners)) arrow(from, to, color, 0.18);
}

void FigureCanvas::triangle(const Corners& corners, const glm::vec4& color, float strength) {
    fill(corners, palette::faint(color, strength));
    outline(corners, color, 1.5F);
}

void FigureCanvas::fill(const Corners& corners, const glm::vec4& color) {
    diagram_->overlay.patches.push_back(
        {{project(corners[0]), project(corners[1]), project(corners[2])}, color});
}

void FigureCanvas::polygon(const Polygon& corners, const glm::vec4& color, float strength) {
    for (const Corners& part : fan_of(corners)) fill(part, palette::faint(color, strength));
    outline(corners, color, 1.5F);
}

void FigureCanvas::box(const glm::dvec3& corner, const glm::dmat3& edges, const glm::vec4& color,
                       float strength) {
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 u = edges[(axis + 1) % 3];
        const glm::dvec3 v = edges[(axis + 2) % 3];
        for (const glm::dvec3& start : {corner, corner + edges[axis]}) {
            for (const Corners& part : fan_of({start, start + u, start + u + v, start + v}))
                fill(part, palette::faint(color, strength));
        }
        for (const glm::dvec3& start : {corner, corner + u, corner + v, corner + u + v})
            line(start, start + edges[axis], color, 1.5F);
    }
}

void FigureCanvas::axes(double length) {
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 end = glm::dmat3(length)[axis];
        line({}, end, palette::faint(palette::kWhite, 0.3F), 1.0F);
        text(1.06 * end, {"xyz"[axis]}, palette::kGrey);
    }
}

void FigureCanvas::dot(const glm::dvec3& at, const glm::vec4& color, float radius) {
    diagram_->overlay.dots.push_back({project(at), color, radius});
}

void FigureCanvas::text(const glm::dvec3& at, std::string text, const glm::vec4& color) {
    diagram_->overlay.labels.push_back({project(at), std::move(text), color, true});
}

void FigureCanvas::point(const glm::dvec3& at, std::string name, const glm::vec4& color,
                         const glm::dvec3& other) {
    dot(at, color);
    const glm::dvec3 away =
        normalize_or((project(at) - project(other)) * glm::dvec3(1, 1, 0), glm::dvec3(0, 1, 0));
    const glm::dvec3 reach(0.5 + 0.06 * static_cast<double>(name.size()), 0.55, 0.0);
    diagram_->overlay.labels.push_back({project(at) + reach * away, std::move(name), color, true});
}

Plane FigureCanvas::level_plane(double height) {
    line({-0.4, height, 0}, {kDiagramSize + 0.9, height, 0}, palette::kWhite);
    text({kDiagramSize + 0.4, height + 0.3, 0}, "above", palette::kAbove);
    text({kDiagramSize + 0.4, height - 0.3, 0}, "below", palette::kBelow);
    return {{0, 1, 0}, height};
}

glm::vec4 sign_color(int sign) {
    if (sign == 0) return palette::kWhite;
    return sign > 0 ? palette::kAbove : palette::kBelow;
}

glm::dvec3 middle_of(std::span<const glm::dvec3> points) {
    glm::dvec3 sum(0.0);
    for (const glm::dvec3& point : points) sum += point;
    return sum / static_cast<double>(points.size());
}

Polygon regular_polygon(const glm::dvec3& centre, double radius, int corners) {
    Polygon polygon(static_cast<std::size_t>(corners));
    for (int k = 0; k < corners; ++k) {
        const double angle = 0.3 + glm::radians(360.0) * k / corners;
        polygon[static_cast<std::size_t>(k)] =
            centre + radius * glm::dvec3(std::cos(angle), std::sin(angle), 0);
    }
    return polygon;
}

std::string letter(std::size_t k) {
    return {static_cast<char>('a' + k)};
}

}  // namespace kerf
