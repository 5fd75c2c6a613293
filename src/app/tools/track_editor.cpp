#include "app/tools/track_editor.hpp"

#include <cmath>
#include <utility>
#include "app/tools/ground_grid.hpp"
#include "simulation/tools/railway.hpp"

namespace kerf {
namespace {

constexpr double kReach = 0.04;  // The mouse must come this near to a knot or a handle, in the picture.

// Returns where the mouse's ray meets the plane in which `from` is dragged.
glm::dvec3 dragged(const glm::dvec3& from, const Camera& camera, const ViewPoint& point, bool vertical) {
    const Ray ray = camera.ray(point);
    // A level plane that is seen nearly edge-on would send the knot to the horizon.
    const bool level = !vertical && std::abs(ray.direction.y) > 0.15;
    const glm::dvec3 normal =
        level ? glm::dvec3(0, 1, 0) : glm::normalize(camera.axes()[2] * glm::dvec3(1, 0, 1));
    const double distance = glm::dot(from - ray.origin, normal) / glm::dot(ray.direction, normal);
    if (!std::isfinite(distance) || distance <= 0.0) return from;
    const glm::dvec3 to = ray.at(distance);
    return vertical ? glm::dvec3(from.x, to.y, from.z) : glm::dvec3(to.x, from.y, to.z);
}

// Only the coordinates that the drag changes are snapped, so a point that is moved up does not jump sideways.
glm::dvec3 snapped(const glm::dvec3& from, glm::dvec3 to, double step) {
    for (int axis = 0; axis < 3; ++axis) {
        if (to[axis] != from[axis]) to[axis] = std::round(to[axis] / step) / (1.0 / step);
    }
    return to;
}

}  // namespace

glm::dvec3 TrackEditor::control_position() const {
    return position_of(with_handles(track()), selected(), control_);
}

bool TrackEditor::take_control(const ViewPoint& point) {
    const Track full = with_handles(track());
    double least = kReach;
    std::pair nearest(selected(), control_);
    const auto consider = [&](std::size_t knot, ControlPoint control) {
        const std::optional<ViewPoint> seen =
            session_->scene().camera.project(position_of(full, knot, control));
        if (!seen || glm::distance(*seen, point) >= least) return;
        least = glm::distance(*seen, point);
        nearest = {knot, control};
        held_ = {*seen - point};
    };
    for (std::size_t knot = 0; knot < full.knots.size(); ++knot) consider(knot, ControlPoint::Knot);
    consider(selected(), ControlPoint::In);
    consider(selected(), ControlPoint::Out);
    select(nearest.first);
    control_ = nearest.second;
    return least < kReach;
}

bool TrackEditor::take(const ViewPoint& point) {
    if (take_control(point)) return true;
    const std::optional<int> axis = gizmo().axis_at(point);
    if (!axis) return false;
    const glm::dvec3 from = control_position();
    held_ = {{}, axis, from[*axis] - coordinate_under(session_->scene().camera.ray(point), from, *axis)};
    return true;
}

bool TrackEditor::insert_at(const ViewPoint& point) {
    const Path& path = *session_->scene().rail.path();
    const NearestOnPath nearest =
        nearest_on(path, session_->scene().camera, point, path.length() / 2.0, path.length() / 2.0);
    if (nearest.gap > 2.0 * kReach) return false;
    const CurveParameter place = Curve(track()).parameter_at(nearest.distance);
    change(with_knot_at(track(), place));
    select(place.segment + 1);
    return true;
}

TrackEditor::Neighbourhood TrackEditor::neighbourhood() const {
    // This many knots on each side may be lifted, and their curve needs three more.
    constexpr std::size_t kLifted = 2;
    const std::size_t all = track().knots.size();
    Neighbourhood around{widened(track(), {selected(), 1}, kLifted + 3)};
    around.part = part_of(track(), around.range);
    around.held = (selected() + all - around.range.first) % all;
    around.movable = widened({.knots = around.part.knots}, {around.held, 1}, kLifted);
    around.obstacles = obstacles_of(session_->scene());
    around.rests = resting_knots(around.part, around.obstacles);
    around.start = control_position();
    return around;
}

void TrackEditor::drag(const ViewPoint& point, const KnotDrag& how) {
    if (!held_) return;
    Neighbourhood& around = near_ ? *near_ : near_.emplace(neighbourhood());
    const Camera& camera = session_->scene().camera;
    glm::dvec3 to = around.start;
    if (const std::optional<int> axis = held_->axis) {
        to[*axis] = coordinate_under(camera.ray(point), around.start, *axis) + held_->offset_on_axis;
    } else {
        to = dragged(around.start, camera, point + held_->offset, how.vertical);
    }
    if (how.snaps) to = snapped(around.start, to, grid_step(camera));
    // A knot that the user lifts keeps that height.
    if (to.y != around.start.y && control_ == ControlPoint::Knot) around.rests[around.held] = false;
    around.start = to;

    Track part = with_control_at(around.part, around.held, control_, to, handles() != Handles::Free);
    const auto movable = [&] {
        return std::span(part.knots).subspan(around.movable.first, around.movable.count);
    };
    for (std::size_t k = 0; how.rides && k < around.movable.count; ++k) {
        if (around.rests[around.movable.first + k]) movable()[k].position.y = 0.0;
    }
    if (how.rides) part = riding_over(part, around.movable, around.obstacles);
    const std::size_t first = (around.range.first + around.movable.first) % track().knots.size();
    if (!std::ranges::equal(movable(), part_of(track(), {first, around.movable.count}).knots))
        session_->apply(
            command::SetKnots{static_cast<int>(first), {movable().begin(), movable().end()}, true});
}

void TrackEditor::release() {
    held_.reset();
    near_.reset();
    if (session_->scene().rail.patched_path().patch) session_->apply(command::SetKnots{});
}

bool TrackEditor::is_on_knot(const ViewPoint& point) const {
    return std::ranges::any_of(track().knots, [&](const Knot& knot) {
        const std::optional<ViewPoint> seen = session_->scene().camera.project(knot.position);
        return seen && glm::distance(*seen, point) < 0.7 * kReach;
    });
}

void TrackEditor::change(Track changed) {
    if (changed != track()) session_->apply(command::SetTrack{std::move(changed)});
}

void TrackEditor::select(std::size_t knot) {
    if (std::exchange(selected_, knot) != knot) freed_ = false;
    control_ = ControlPoint::Knot;
}

Handles TrackEditor::handles() const {
    const Handles mode = handles_of(track().knots[selected()]);
    return mode == Handles::Mirrored && freed_ ? Handles::Free : mode;
}

void TrackEditor::set_handles(Handles mode) {
    change(with_handle_mode(track(), selected(), mode));
    freed_ = mode == Handles::Free;
}

void TrackEditor::add_knot() {
    const std::size_t knot = selected();
    change(with_knot_after(track(), knot));
    select(knot + 1);
}

}  // namespace kerf
