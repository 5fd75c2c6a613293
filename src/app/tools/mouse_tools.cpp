#include "app/tools/mouse_tools.hpp"
#include "app/tools/knife_path.hpp"
#include "io/json/stroke_file.hpp"

namespace kerf {
namespace {

constexpr double kClickSlack = 0.012;
// A motion of this length has a steady direction. In the toss game, each makes a swipe.
constexpr double kBladeStep = 0.05;

}  // namespace

MouseTools::Drag MouseTools::drag_for(Button button, const Modifiers& modifiers) const {
    if (button == Button::Middle) return Drag::Pan;
    if (button == Button::Right || modifiers.alt) return modifiers.shift ? Drag::Pan : Drag::Orbit;
    if (const Topic topic = app_->lesson().view().topic; topic != Topic::None)
        return topic == Topic::Bend || topic == Topic::Knife ? Drag::Orbit : Drag::Plane;
    if (const Game* game = app_->session().game()) {
        return game->toss() != nullptr ? Drag::Blade : Drag::Swipe;
    }
    if (app_->ui_state().tool == Tool::Track && app_->ui_state().draws_track) return Drag::Lay;
    return std::array{
        Drag::Swipe, Drag::None,  Drag::Hold, Drag::Track, Drag::Knife, Drag::Cutter,
        Drag::None,  Drag::Scoop, Drag::Peel, Drag::None,  Drag::Gather}[static_cast<std::size_t>(
        app_->ui_state().tool)];
}

void MouseTools::press(Button button, const ViewPoint& point, const Modifiers& modifiers, bool double_click) {
    if (dragging()) return;
    drag_ = drag_for(button, modifiers);
    button_ = button;
    start_ = last_ = point;
    moved_ = false;
    const bool is_on_track =
        drag_ == Drag::Track && take_from_track(point, double_click || modifiers.control);
    if (!is_on_track && drag_ != Drag::Lay) take_rail(point);
    if (drag_ == Drag::None) click(point);
    if (drag_ == Drag::Knife || drag_ == Drag::Lay) app_->submit(command::Draw{{point}});
    if (drag_ == Drag::Cutter) place_cutter(point);
    work_at(point);
}

// These tools stay on what they have taken until the button is released.
void MouseTools::work_at(const ViewPoint& point) {
    if (drag_ == Drag::Hold) app_->submit(command::Hold{point});
    if (drag_ == Drag::Gather) app_->submit(command::Gather{point});
    if (drag_ == Drag::Peel) app_->submit_in_gesture(command::Peel{{point}, true});
    if (drag_ == Drag::Scoop)
        app_->submit_in_gesture(command::Scoop{point, 0.0005 * app_->ui_state().scoop_millimetres, true});
}

bool MouseTools::take_from_track(const ViewPoint& point, bool inserts) {
    bool taken = false;
    app_->try_or_notify(
        [&] { taken = app_->editor().take(point) || (inserts && app_->editor().insert_at(point)); });
    return taken;
}

void MouseTools::take_rail(const ViewPoint& point) {
    const bool could_cut_it = drag_ == Drag::Swipe || drag_ == Drag::Knife || drag_ == Drag::Cutter;
    if (drag_ == Drag::Orbit || drag_ == Drag::Pan || drag_ == Drag::Plane || drag_ == Drag::Blade) return;
    rail_ = RailDrag::take(app_->scene(), point);
    if (rail_ && !could_cut_it) drag_ = Drag::Rail;
}

void MouseTools::choose_between_rail_and_cut(const ViewPoint& point) {
    if (!rail_ || drag_ == Drag::Rail || glm::distance(point, start_) < kBladeStep) return;
    const RailDrag rail = *std::exchange(rail_, std::nullopt);
    if (!rail.follows_track(app_->scene(), point - start_)) return;
    cancel();
    rail_ = rail;
    drag_ = Drag::Rail;
}

void MouseTools::drag_knot(const ViewPoint& point, const Modifiers& modifiers) {
    app_->begin_gesture();
    app_->try_or_notify([&] {
        app_->editor().drag(
            point, {modifiers.shift, app_->ui_state().snap != modifiers.control, app_->ui_state().rides});
    });
}

void MouseTools::click(const ViewPoint& point) {
    const UiState& ui_state = app_->ui_state();
    if (ui_state.tool == Tool::Dice) app_->submit(command::Dice{point, ui_state.dicing, ui_state.dice_count});
    if (ui_state.tool == Tool::Smash)
        app_->submit(command::Smash{point, static_cast<unsigned>(ui_state.smash_count)});
    if (ui_state.tool == Tool::Bite) app_->submit(command::Bite{point, 0.0005 * ui_state.bite_millimetres});
}

void MouseTools::place_cutter(const ViewPoint& point) {
    app_->try_or_notify([&] {
        const Stroke outline =
            read_stroke(app_->session().assets().resolve("cutters", app_->ui_state().cutter));
        cutter_.emplace(outline, app_->ui_state().pressing, app_->scene(), point);
    });
    show_cutter(point);
}

void MouseTools::show_cutter(const ViewPoint& point) {
    if (!cutter_) return;
    if (moved_) cutter_->drag_to(point);
    const Sketch sketch = cutter_->sketch();
    app_->submit(command::Draw{sketch.points, sketch.closed});
}

void MouseTools::finish_carving() {
    const Scene& scene = app_->scene();
    const std::optional<Stroke> stroke =
        cutter_ ? cutter_->stroke() : knife_stroke(scene.camera, scene.sketch.points);
    if (stroke) app_->submit(command::Carve{*stroke, 0.001 * app_->ui_state().depth_millimetres});
}

void MouseTools::move(const ViewPoint& point, const Modifiers& modifiers) {
    moved_ = moved_ || glm::distance(point, start_) > kClickSlack;
    if (!moved_ || point == last_) return;
    choose_between_rail_and_cut(point);
    const Camera& camera = app_->scene().camera;
    switch (drag_) {
        case Drag::None: break;
        case Drag::Orbit: app_->submit(command::Look{camera.orbited(point - last_)}); break;
        case Drag::Pan: app_->submit(command::Look{camera.panned(point - last_)}); break;
        case Drag::Swipe: app_->submit(command::Aim{SwipeEnds{start_, point}}); break;
        case Drag::Hold:
        case Drag::Gather:
        case Drag::Peel:
        case Drag::Scoop: work_at(point); break;
        case Drag::Track: drag_knot(point, modifiers); break;
        case Drag::Rail:
            if (rail_) app_->submit_in_gesture(command::SetT{rail_->drag_to(app_->scene(), point)});
            break;
        case Drag::Lay:
        case Drag::Knife: app_->submit(command::Draw{.points = {point}, .extend = true}); break;
        case Drag::Cutter: show_cutter(point); break;
        case Drag::Plane: move_plane(point); break;
        case Drag::Blade:
            app_->submit(command::Aim{SwipeEnds{start_, point}});
            if (glm::distance(start_, point) >= kBladeStep)
                app_->submit(command::Swipe{{std::exchange(start_, point), point}, false, true});
            break;
    }
    last_ = point;
}

// Moves the lesson's plane along its normal, by as much as the mouse moved along that normal's image.
void MouseTools::move_plane(const ViewPoint& point) {
    if (!app_->lesson().open() || app_->lesson().traced() == nullptr) return;
    const Camera& camera = app_->scene().camera;
    LessonView view = app_->lesson().view();
    Plane& plane = view.plane.emplace(app_->lesson().traced()->world_plane);
    const ViewPoint seen = normalize_or(ViewPoint(plane.normal * camera.axes()), ViewPoint(0.0, 1.0));
    plane.distance += glm::dot(point - last_, seen) * Camera::kTanHalfFovY * camera.distance;
    app_->submit(command::Teach{view});
}

void MouseTools::release(Button button, const ViewPoint& point) {
    if (!dragging() || button != button_) return;
    if (drag_ != Drag::Track) move(point);
    if (drag_ == Drag::Swipe) app_->submit(command::Swipe{{start_, point}, true, true});
    if (drag_ == Drag::Knife || drag_ == Drag::Cutter) finish_carving();
    if (drag_ == Drag::Lay && app_->submit(command::LayTrack{app_->scene().sketch.points})) {
        app_->ui_state().draws_track = false;
        app_->frame_track();
    }
    if (drag_ == Drag::Plane && !moved_) {
        LessonView view = app_->lesson().view();
        view.pick = point;
        app_->submit(command::Teach{view});
    }
    cancel();
}

bool MouseTools::cancel() {
    if (app_->scene().aim) app_->submit(command::Aim{});
    if (!app_->scene().sketch.points.empty()) app_->submit(command::Draw{});
    cutter_.reset();
    rail_.reset();
    if (app_->scene().gesture && dragging()) app_->submit(command::Hold{});
    app_->try_or_notify([&] { app_->editor().release(); });
    app_->end_gesture();
    return std::exchange(drag_, Drag::None) != Drag::None;
}

}  // namespace kerf
