// A fixture that moves the mouse as a hand does, a little in each frame, and checks what the tools leave.
#pragma once

#include "app/session/actions.hpp"
#include "helpers/in_app.hpp"
#include "kerf/measure.hpp"

namespace kerf::test {

struct Cooking : InApp {
    static constexpr double kFrame = 1.0 / 60.0;

    /// Leaves the button down.
    void press_and_move(Tool tool, const std::vector<ViewPoint>& corners, double units_per_second = 1.0) {
        app.select_tool(tool);
        mouse.press(Button::Left, pointer = corners.front(), {});
        for (const ViewPoint& corner : corners) {
            while (pointer != corner) {
                const double left = glm::distance(pointer, corner);
                pointer = left < units_per_second * kFrame
                              ? corner
                              : glm::mix(pointer, corner, units_per_second * kFrame / left);
                mouse.move(pointer);
                wait(kFrame);
            }
        }
    }
    void release(double seconds = 3.0) {
        mouse.release(Button::Left, pointer);
        wait(seconds);
        EXPECT_TRUE(app.notifications().empty()) << app.notifications().back().text;
    }
    void stroke(Tool tool, const std::vector<ViewPoint>& corners, double seconds = 3.0) {
        press_and_move(tool, corners);
        release(seconds);
    }

    /// Shows a fruit on the board, and cuts it level through its middle. The lower half is all()[0] or
    /// all()[1].
    void show_halves(const std::string& model, const glm::dvec3& turn = glm::dvec3(0.0)) {
        apply(command::Spawn{model, {glm::dvec2(0.0), turn}});
        whole = total_volume();
        const double radius = all()[0].collider_radius;
        apply(command::Look{{all()[0].motion.pose.position, 0.0, 0.0, 8.0 * radius}});
        stroke(Tool::Slice, {{-0.8, 0.02}, {0.8, 0.02}});
        apply(command::Look{{{0.0, 0.04, 0.0}, 0.0, 60.0, 12.0 * radius}});
    }
    void show(const std::string& model) {
        apply(command::Show{model});
        whole = total_volume();
    }

    [[nodiscard]] double total_volume() const {
        double sum = 0.0;
        for (const Body& body : app.scene().board().bodies) sum += body.volume;
        return sum;
    }
    [[nodiscard]] const Body& largest() const { return *std::ranges::max_element(all(), {}, &Body::volume); }
    [[nodiscard]] ViewPoint seen_of(const Body& body) const { return seen(body.motion.pose.position); }

    void expect_closed_and_conserved() const {
        EXPECT_NEAR(total_volume(), whole, 1e-3 * whole);
        for (const Body& body : app.scene().board().bodies)
            EXPECT_EQ(count_edges(body.shape.mesh()).open, 0U);
    }

    /// Returns the share of a body's surface that is not cut.
    [[nodiscard]] static double skin_share(const Body& body) {
        glm::dvec2 areas(0.0);
        for (const Triangle& triangle : body.shape.mesh().triangles)
            areas += glm::length(area_vector(corners_of(body.shape.mesh(), triangle))) *
                     glm::dvec2(triangle.material != kCapMaterial, 1.0);
        return areas.x / areas.y;
    }

    ViewPoint pointer{0.0};
    double whole = 0.0;
    TempFolder temp;
};

}  // namespace kerf::test
