// What a figure of the course draws on, and reads the learner's input from.
#pragma once

#include "lesson/course/textbook.hpp"
#include "lesson/page.hpp"
#include "simulation/commands/lesson_view.hpp"

namespace kerf {

class FigureCanvas {
public:
    FigureCanvas(const StepState& state, Page& page)
        : values(page.values), state_(&state), page_(&page), diagram_(&page.diagram.emplace()) {}

    /// Draws a grid with numbered axes, and lets the first `handles` points be dragged. Returns all points,
    /// with z = 0.
    Polygon flat(std::size_t handles, double snap = 1.0, bool has_grid = true);
    /// Has the figure turn about `centre` when it is dragged.
    void solid(const glm::dvec3& centre, double scale);
    /// Offers a slider from 0 to `most`, and returns its value.
    [[nodiscard]] int slider(int most);
    /// Offers a slider with a name for each value.
    [[nodiscard]] int slider(const std::vector<std::string>& names);
    /// Offers a button for each name, and returns the number of the one that is chosen.
    [[nodiscard]] int choice(const std::vector<std::string>& names);
    void name_slider(std::string text) { diagram_->slider_text = std::move(text); }
    /// Adds a place that can be clicked. Targets are numbered from zero.
    void target(const glm::dvec3& at) { diagram_->targets.emplace_back(project(at)); }
    [[nodiscard]] const std::vector<int>& clicks() const { return state_->clicks; }
    void light_line(std::size_t line) { page_->lit_line = line; }

    /// The result's z grows towards the viewer.
    [[nodiscard]] glm::dvec3 project(const glm::dvec3& point) const;
    [[nodiscard]] bool shows_front(const Corners& corners) const {
        return turn_of(project(corners[0]), project(corners[1]), project(corners[2])) > 0.0;
    }

    void line(const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color, float width = 2.0F);
    /// The arrow stops short of both ends by `gap`, and is moved to its left by `shift`.
    void arrow(const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color, double gap = 0.0,
               double shift = 0.0);
    void outline(std::span<const glm::dvec3> corners, const glm::vec4& color, float width = 2.0F);
    void arrows(std::span<const glm::dvec3> corners, const glm::vec4& color);
    /// Fills a triangle faintly, and draws its edges.
    void triangle(const Corners& corners, const glm::vec4& color, float strength = 0.35F);
    void fill(const Corners& corners, const glm::vec4& color);
    /// Fills a convex polygon faintly, and draws its sides.
    void polygon(const Polygon& corners, const glm::vec4& color, float strength = 0.3F);
    /// Draws the edges of the box that three vectors span from a corner.
    void box(const glm::dvec3& corner, const glm::dmat3& edges, const glm::vec4& color,
             float strength = 0.0F);
    /// Draws the three axes of a solid figure, each with this length.
    void axes(double length);
    void dot(const glm::dvec3& at, const glm::vec4& color, float radius = 6.0F);
    void text(const glm::dvec3& at, std::string text, const glm::vec4& color = palette::kWhite);
    /// Draws a dot, with its name on the side that is away from `other`.
    void point(const glm::dvec3& at, std::string name, const glm::vec4& color, const glm::dvec3& other);
    /// Draws the plane y = height, seen from the side.
    Plane level_plane(double height);

    Worksheet& values;

private:
    void grid();

    const StepState* state_;
    Page* page_;
    Diagram* diagram_;
    glm::dmat4 to_diagram_{1.0};
};

/// Returns orange for 1, blue for -1 and white for 0.
[[nodiscard]] glm::vec4 sign_color(int sign);
[[nodiscard]] glm::dvec3 middle_of(std::span<const glm::dvec3> points);
/// No corner is level with the centre, so two such polygons do not touch wherever they are dragged.
[[nodiscard]] Polygon regular_polygon(const glm::dvec3& centre, double radius, int corners);
/// Returns the name of point k: a, b, c and so on.
[[nodiscard]] std::string letter(std::size_t k);

}  // namespace kerf
