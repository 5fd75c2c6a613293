// Turns presses and drags in the picture into commands. The tool in hand sets what a drag means, except that
// with any tool a drag that starts on the rail and follows the track moves the rail.
#pragma once

#include "app/session/controls.hpp"
#include "app/tools/cookie_cutter.hpp"
#include "app/tools/rail_drag.hpp"

namespace kerf {

enum class Button { Left, Middle, Right };

struct Modifiers {
    bool shift = false;
    bool control = false;
    bool alt = false;
};

class MouseTools {
public:
    explicit MouseTools(Controls& app) : app_(&app) {}

    void press(Button button, const ViewPoint& point, const Modifiers& modifiers, bool double_click = false);
    void move(const ViewPoint& point, const Modifiers& modifiers = {});
    void release(Button button, const ViewPoint& point);
    /// Ends the drag without a cut. Returns whether there was one.
    bool cancel();
    [[nodiscard]] bool dragging() const { return drag_ != Drag::None; }

private:
    enum class Drag {
        None,
        Orbit,
        Pan,
        Swipe,
        Blade,
        Hold,
        Track,
        Lay,
        Rail,
        Plane,
        Knife,
        Cutter,
        Scoop,
        Peel,
        Gather
    };

    [[nodiscard]] Drag drag_for(Button button, const Modifiers& modifiers) const;
    bool take_from_track(const ViewPoint& point, bool inserts);
    void take_rail(const ViewPoint& point);
    void choose_between_rail_and_cut(const ViewPoint& point);
    void drag_knot(const ViewPoint& point, const Modifiers& modifiers);
    void click(const ViewPoint& point);
    void work_at(const ViewPoint& point);
    void place_cutter(const ViewPoint& point);
    void show_cutter(const ViewPoint& point);
    void finish_carving();
    void move_plane(const ViewPoint& point);

    Controls* app_;
    Drag drag_ = Drag::None;
    Button button_ = Button::Left;
    ViewPoint start_{0.0};
    ViewPoint last_{0.0};
    bool moved_ = false;
    std::optional<CookieCutter> cutter_;
    std::optional<RailDrag> rail_;
};

}  // namespace kerf
