#include "simulation/rail/track_edit.hpp"

#include "library/bend/path.hpp"

namespace kerf {

Handles handles_of(const Knot& knot) {
    if (!knot.in && !knot.out) return Handles::Automatic;
    return knot.in && knot.out && *knot.in == -*knot.out ? Handles::Mirrored : Handles::Free;
}

Track with_handle_mode(Track track, std::size_t knot, Handles mode) {
    Knot full = with_handles(track).knots[knot];
    if (mode == Handles::Automatic) full.in = full.out = std::nullopt;
    if (mode == Handles::Mirrored) full.in = -full.out.emplace((*full.out - *full.in) / 2.0);
    track.knots[knot] = full;
    return track;
}

glm::dvec3 position_of(const Track& full, std::size_t knot, ControlPoint control) {
    const Knot& at = full.knots[knot];
    if (control == ControlPoint::Knot) return at.position;
    return at.position + *(control == ControlPoint::In ? at.in : at.out);
}

Track with_control_at(Track track, std::size_t knot, ControlPoint control, const glm::dvec3& position,
                      bool mirror) {
    if (control == ControlPoint::Knot) {
        track.knots[knot].position = position;
        return track;
    }
    track = with_handle_mode(std::move(track), knot, Handles::Free);
    Knot& at = track.knots[knot];
    (control == ControlPoint::In ? at.in : at.out) = position - at.position;
    if (mirror) (control == ControlPoint::In ? at.out : at.in) = at.position - position;
    return track;
}

Track with_knot_after(Track track, std::size_t knot) {
    if (track.closed || knot + 1 < track.knots.size()) return with_knot_at(std::move(track), {knot, 0.5});
    const Knot last = with_handles(track).knots.back();
    const glm::dvec3 chord = last.position - track.knots[knot - 1].position;
    const glm::dvec3 onward = normalize_or(*last.out, normalize_or(chord, glm::dvec3(1, 0, 0)));
    track.knots.push_back(
        {.position = last.position + onward * glm::length(chord), .roll = last.roll, .scale = last.scale});
    return track;
}

Track with_knot_at(Track track, const CurveParameter& place) {
    const auto [a, b, c, d] = Curve(track).segments()[place.segment].points;
    Knot& from = track.knots[place.segment];
    Knot& to = track.knots[(place.segment + 1) % track.knots.size()];
    // De Casteljau's construction gives the handles with which the curve stays as it is.
    const double u = place.u;
    const glm::dvec3 before = glm::mix(glm::mix(a, b, u), glm::mix(b, c, u), u);
    const glm::dvec3 after = glm::mix(glm::mix(b, c, u), glm::mix(c, d, u), u);
    Knot added{glm::mix(before, after, u),
               {},
               {},
               glm::mix(from.roll, to.roll, u),
               glm::mix(from.scale, to.scale, u)};
    if (from.out || to.in) {
        added.in = before - added.position;
        added.out = after - added.position;
        from.out = u * (b - a);
        to.in = (1.0 - u) * (c - d);
    }
    track.knots.insert(track.knots.begin() + static_cast<std::ptrdiff_t>(place.segment) + 1, added);
    return track;
}

Track without_knot(Track track, std::size_t knot) {
    if (track.knots.size() <= 2) return track;
    track.knots.erase(track.knots.begin() + static_cast<std::ptrdiff_t>(knot));
    return track;
}

NearestOnPath nearest_on(const Path& path, const Camera& camera, const ViewPoint& point, double around,
                         double reach) {
    constexpr int kSteps = 400;
    NearestOnPath nearest{around, std::numeric_limits<double>::max()};
    for (int k = -kSteps; k <= kSteps; ++k) {
        const double distance = around + reach * k / kSteps;
        const std::optional<ViewPoint> seen = camera.project(path.frame_at(distance).position);
        if (seen && glm::distance(*seen, point) < nearest.gap)
            nearest = {distance, glm::distance(*seen, point)};
    }
    return nearest;
}

}  // namespace kerf
