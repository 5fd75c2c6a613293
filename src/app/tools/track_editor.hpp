// The Track tool: keeps the selection, and turns drags of knots and handles into commands.
#pragma once

#include <optional>
#include "app/session/session.hpp"
#include "app/tools/axis_gizmo.hpp"
#include "simulation/rail/ride.hpp"
#include "simulation/rail/track_edit.hpp"

namespace kerf {

struct KnotDrag {
    bool vertical = false;  ///< The point moves straight up and down, and not in a level plane.
    bool snaps = false;
    bool rides = true;  ///< The track is lifted over what lies beneath it.
};

class TrackEditor {
public:
    explicit TrackEditor(Session& session) : session_(&session) {}

    /// Takes a knot, a handle or an arrow of the gizmo. Returns whether there was one.
    bool take(const ViewPoint& point);
    /// Adds a knot, if the curve passes near the point. Returns whether it does.
    bool insert_at(const ViewPoint& point);
    void drag(const ViewPoint& point, const KnotDrag& how);
    void release();
    /// Tells whether a press here would take a knot.
    [[nodiscard]] bool is_on_knot(const ViewPoint& point) const;

    [[nodiscard]] std::size_t selected() const { return std::min(selected_, track().knots.size() - 1); }
    void select(std::size_t knot);
    [[nodiscard]] Handles handles() const;
    void set_handles(Handles mode);
    void add_knot();
    void delete_knot() { change(without_knot(track(), selected())); }

    /// The gizmo stands on the knot or handle that was taken last.
    [[nodiscard]] AxisGizmo gizmo() const { return {control_position(), session_->scene().camera}; }
    [[nodiscard]] std::optional<int> held_axis() const { return held_ ? held_->axis : std::nullopt; }

private:
    // What is held keeps its offset from the mouse, so that it does not jump when it is taken.
    struct Held {
        ViewPoint offset{0.0};
        std::optional<int> axis{};
        double offset_on_axis = 0.0;
    };

    // A drag works on the knots near the selected one, and starts each move from how they were.
    struct Neighbourhood {
        KnotRange range;
        Track part{};
        KnotRange movable{};  // These knots of the part may be lifted.
        std::size_t held = 0;
        std::vector<bool> rests{};
        std::vector<Obstacle> obstacles{};
        glm::dvec3 start{0.0};
    };

    [[nodiscard]] Neighbourhood neighbourhood() const;
    [[nodiscard]] const Track& track() const { return session_->scene().rail.track(); }
    [[nodiscard]] glm::dvec3 control_position() const;
    bool take_control(const ViewPoint& point);
    void change(Track changed);

    Session* session_;
    std::size_t selected_ = 0;
    ControlPoint control_ = ControlPoint::Knot;
    // The user chose free handles for the selected knot, though they still happen to mirror each other.
    bool freed_ = false;
    std::optional<Held> held_;
    std::optional<Neighbourhood> near_;
};

}  // namespace kerf
