// A fixture that uses the app as the window does, through its tools and actions, but without drawing.
#pragma once

#include <gtest/gtest.h>

#include "app/session/open_actions.hpp"
#include "app/tools/mouse_tools.hpp"
#include "helpers/temp_folder.hpp"

namespace kerf::test {

struct InApp : ::testing::Test {
    [[nodiscard]] const std::vector<Body>& all() const { return app.scene().bodies.all(); }
    [[nodiscard]] ViewPoint seen(const glm::dvec3& point) const {
        return app.scene().camera.project(point).value();
    }
    void apply(const Command& command) { app.session().apply(command); }
    void drag(const ViewPoint& from, const ViewPoint& to, const Modifiers& modifiers = {}) {
        mouse.press(Button::Left, from, modifiers);
        mouse.move(to, modifiers);
        mouse.release(Button::Left, to);
    }
    void wait(double seconds) {
        for (int tick = 0; tick < seconds * kTicksPerSecond; ++tick) app.session().tick();
    }
    void open(const std::string& file) {
        open_file(app, file);
        app.finish_loads();
    }

    AppController app{built_assets()};
    MouseTools mouse{app};
};

}  // namespace kerf::test
