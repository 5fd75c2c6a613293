// Makes Bezier segments of a track, choosing the handles that it leaves out, and measures their arc length.
#include <algorithm>
#include <cmath>
#include <string>

#include "library/bend/path.hpp"

namespace kerf {
namespace {

glm::dvec3 direction(const glm::dvec3& vector) {
    return normalize_or(vector, glm::dvec3(0.0));
}

// The handle gets the length that a circular arc over the chord would need. Each handle scales with its own
// chord, so that unevenly spaced knots make no loops.
glm::dvec3 handle_along(const glm::dvec3& tangent, const glm::dvec3& chord) {
    const double cosine = std::max(0.0, glm::dot(tangent, direction(chord)));
    return tangent * (2.0 * glm::length(chord) / (3.0 * (1.0 + cosine)));
}

// At an open end the tangent is the neighbour's, mirrored in the chord, as it would be on a circular arc.
glm::dvec3 end_handle(const glm::dvec3& chord, const glm::dvec3& neighbours_handle) {
    const glm::dvec3 along = direction(chord);
    const glm::dvec3 theirs = normalize_or(-neighbours_handle, along);
    return handle_along(2.0 * glm::dot(theirs, along) * along - theirs, chord);
}

void check_knots(const Track& track) {
    constexpr double kMaxKnotValue = 1e12;
    if (track.knots.size() < 2) throw Error("a track needs at least two knots");
    if (track.knots.size() > kMaxKnots)
        throw Error("a track may have " + std::to_string(kMaxKnots) + " knots at most");
    if (!(track.bank >= 0.0 && track.bank <= kMaxKnotValue))
        throw Error("the bank must be a length from 0 to 1e12");
    for (std::size_t k = 0; k < track.knots.size(); ++k) {
        const Knot& knot = track.knots[k];
        const double size = glm::length(knot.position) + glm::length(knot.in.value_or(glm::dvec3(0.0))) +
                            glm::length(knot.out.value_or(glm::dvec3(0.0))) + std::abs(knot.roll);
        if (std::isnan(size) || size > kMaxKnotValue) {
            throw Error("knots[" + std::to_string(k) +
                        "] has a number that is not finite, or is beyond 1e12");
        }
    }
}

}  // namespace

Track with_handles(const Track& track) {
    Track full = track;
    const std::size_t count = track.knots.size();
    if (count < 2) return full;
    for (std::size_t k = 0; k < count; ++k) {
        Knot& knot = full.knots[k];
        const glm::dvec3 back =
            track.knots[k > 0 || track.closed ? (k + count - 1) % count : k].position - knot.position;
        const glm::dvec3 on =
            track.knots[k + 1 < count || track.closed ? (k + 1) % count : k].position - knot.position;
        glm::dvec3 tangent = direction(direction(on) - direction(back));
        if (knot.in) tangent = normalize_or(-*knot.in, tangent);
        if (knot.out) tangent = normalize_or(*knot.out, tangent);
        knot.in = knot.in.value_or(handle_along(-tangent, back));
        knot.out = knot.out.value_or(handle_along(tangent, on));
    }
    if (track.closed) return full;
    const auto is_automatic = [](const Knot& knot) { return !knot.in && !knot.out; };
    Knot& first = full.knots.front();
    Knot& last = full.knots.back();
    if (is_automatic(track.knots.front())) {
        first.out = end_handle(full.knots[1].position - first.position, *full.knots[1].in);
        first.in = -*first.out;
    }
    if (is_automatic(track.knots.back())) {
        last.in = end_handle(full.knots[count - 2].position - last.position, *full.knots[count - 2].out);
        last.out = -*last.in;
    }
    return full;
}

glm::dvec3 Bezier::position(double u) const {
    const double v = 1.0 - u;
    return v * v * v * points[0] + 3.0 * u * v * (v * points[1] + u * points[2]) + u * u * u * points[3];
}

glm::dvec3 Bezier::velocity(double u) const {
    const double v = 1.0 - u;
    return 3.0 * (v * v * (points[1] - points[0]) + 2.0 * u * v * (points[2] - points[1]) +
                  u * u * (points[3] - points[2]));
}

glm::dvec3 Bezier::tangent(double u) const {
    constexpr double kNudge = 1e-5;
    // The curve counts as stopped where its speed is below this fraction of the speed nearby.
    constexpr double kStopped = 0.01;
    const glm::dvec3 nearby = velocity(u < 0.5 ? u + kNudge : u - kNudge);
    const glm::dvec3 here = velocity(u);
    return normalize_or(glm::length(here) > kStopped * glm::length(nearby) ? here : nearby, glm::dvec3(0.0));
}

double Bezier::length(double from, double to) const {
    // The length is the integral of the speed, taken here by three-point Gauss quadrature.
    const double middle = (from + to) / 2.0;
    const double half = (to - from) / 2.0;
    const double offset = half * std::sqrt(0.6);
    const auto speed = [&](double u) { return glm::length(velocity(u)); };
    return half * (5.0 * speed(middle - offset) + 8.0 * speed(middle) + 5.0 * speed(middle + offset)) / 9.0;
}

Curve::Curve(const Track& track) : lengths_{0.0} {
    constexpr double kShortestTrack = 1e-12;
    check_knots(track);
    const std::vector<Knot> knots = with_handles(track).knots;
    for (std::size_t k = 0; k + (track.closed ? 0 : 1) < knots.size(); ++k) {
        const Knot& from = knots[k];
        const Knot& to = knots[(k + 1) % knots.size()];
        segments_.push_back({{from.position, from.position + *from.out, to.position + *to.in, to.position}});
        for (std::size_t step = 0; step < kSteps; ++step) {
            const double u = static_cast<double>(step) / kSteps;
            lengths_.push_back(lengths_.back() + segments_.back().length(u, u + 1.0 / kSteps));
        }
    }
    if (length() < kShortestTrack) throw Error("the track has no length");
}

CurveParameter Curve::parameter_at(double distance) const {
    constexpr int kMaxNewtonSteps = 30;
    constexpr double kRelativeError = 1e-7;
    // Both searches land in a step that has a length, never on the empty segment between two equal knots.
    const auto after = distance < length() ? std::ranges::upper_bound(lengths_, std::max(distance, 0.0))
                                           : std::ranges::lower_bound(lengths_, length());
    const auto step = static_cast<std::size_t>(after - lengths_.begin()) - 1;
    const Bezier& segment = segments_[step / kSteps];
    const double start = static_cast<double>(step % kSteps) / kSteps;
    const double span = *after - lengths_[step];
    const double wanted = std::clamp(distance - lengths_[step], 0.0, span);

    // Newton's method refines u. It falls back on bisection, because the speed may be zero.
    double low = start;
    double high = start + 1.0 / kSteps;
    double u = start + wanted / span / kSteps;
    for (int round = 0; round < kMaxNewtonSteps; ++round) {
        const double error = segment.length(start, u) - wanted;
        if (std::abs(error) <= kRelativeError * span) break;
        (error < 0.0 ? low : high) = u;
        const double better = u - error / std::max(glm::length(segment.velocity(u)), 1e-300);
        u = better > low && better < high ? better : (low + high) / 2.0;
    }
    return {step / kSteps, u};
}

}  // namespace kerf
