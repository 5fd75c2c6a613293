#include "simulation/rail/freehand.hpp"

#include <algorithm>
#include <cmath>

#include "library/bend/path.hpp"
#include "simulation/rail/track_edit.hpp"

namespace kerf {
namespace {

using Line = std::vector<glm::dvec3>;

constexpr std::size_t kLinePoints = 400;

double length_of(std::span<const glm::dvec3> line) {
    double length = 0.0;
    for (std::size_t k = 1; k < line.size(); ++k) length += glm::distance(line[k - 1], line[k]);
    return length;
}

// Returns `count` + 1 points, between which equal shares of the steps' `costs` lie.
Line at_equal_costs(std::span<const glm::dvec3> line, std::span<const double> costs, std::size_t count) {
    std::vector<double> sums{0.0};
    for (const double cost : costs) sums.push_back(sums.back() + cost);
    Line points{line.front()};
    for (std::size_t k = 1; k < count; ++k) {
        const double wanted = sums.back() * static_cast<double>(k) / static_cast<double>(count);
        const auto step = static_cast<std::size_t>(std::ranges::upper_bound(sums, wanted) - sums.begin()) - 1;
        points.push_back(glm::mix(line[step], line[step + 1], (wanted - sums[step]) / costs[step]));
    }
    points.push_back(line.back());
    return points;
}

// A hand trembles, so each point moves to the middle of its neighbours, again and again.
Line smoothed(std::span<const glm::dvec3> points, bool closed) {
    constexpr double kBlur = 0.04;  // This is about how far along the line a point's pull reaches, in metres.
    std::vector<double> steps(points.size() - 1);
    for (std::size_t k = 0; k < steps.size(); ++k) steps[k] = glm::distance(points[k], points[k + 1]);
    Line line = at_equal_costs(points, steps, kLinePoints);
    const double rounds =
        std::clamp(2.0 * std::pow(kBlur * kLinePoints / length_of(points), 2.0), 2.0, 300.0);
    for (int round = 0; round < static_cast<int>(rounds); ++round) {
        const Line old = line;
        for (std::size_t k = closed ? 0 : 1; k < kLinePoints; ++k)
            line[k] = (old[(k + kLinePoints - 1) % kLinePoints] + 2.0 * old[k] + old[k + 1]) / 4.0;
        if (closed) line.back() = line.front();
    }
    return line;
}

// Knots lie closer together where the line turns.
Line knots_of(const Line& line, bool closed) {
    constexpr double kMetresPerKnot = 0.6;
    constexpr double kRadiansPerKnot = 1.3;
    constexpr std::size_t kMostKnots = 60;
    std::vector<double> costs(kLinePoints);
    double total = 0.0;
    for (std::size_t k = 0; k < kLinePoints; ++k) {
        const glm::dvec3 step = line[k + 1] - line[k];
        const glm::dvec3 before = k > 0 ? line[k] - line[k - 1] : step;
        const double turn = std::atan2(glm::length(glm::cross(before, step)), glm::dot(before, step));
        total += costs[k] = glm::length(step) / kMetresPerKnot + turn / kRadiansPerKnot;
    }
    Line knots = at_equal_costs(
        line, costs,
        std::clamp<std::size_t>(static_cast<std::size_t>(total + 0.9), closed ? 3 : 1, kMostKnots));
    if (closed) knots.pop_back();
    return knots;
}

struct Collision {
    double distance;
    double earlier_height;
};

// Finds the first place at which the track runs into an earlier part of itself.
std::optional<Collision> first_collision(const Track& track, double headroom) {
    constexpr int kSteps = 300;
    constexpr double kLeastLoop = 0.4;
    const Curve curve(track);
    const std::vector<Frame> frames = sample_frames(track, curve, kSteps);
    const double step = curve.length() / kSteps;
    for (std::size_t later = 0; later < frames.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            const double along = static_cast<double>(later - earlier) * step;
            const glm::dvec3 offset = frames[later].position - frames[earlier].position;
            const bool is_apart =
                along > kLeastLoop && (!track.closed || curve.length() - along > kLeastLoop);
            if (is_apart && std::hypot(offset.x, offset.z) < step && std::abs(offset.y) < 0.8 * headroom)
                return Collision{static_cast<double>(later) * step, frames[earlier].position.y};
        }
    }
    return std::nullopt;
}

// The knot at a crossing is lifted, or a new one if there is none. Its neighbours follow, to ease the ramps.
Track with_bridges(Track track) {
    constexpr double kHeadroom = 0.15;
    constexpr double kSteepest = 0.3;
    constexpr int kMostBridges = 8;
    for (int bridge = 0; bridge < kMostBridges; ++bridge) {
        const std::optional<Collision> collision = first_collision(track, kHeadroom);
        if (!collision) break;
        const CurveParameter place = Curve(track).parameter_at(collision->distance);
        const bool is_between = place.u > 0.3 && place.u < 0.7;
        if (is_between) track = with_knot_at(std::move(track), place);
        const std::size_t top = (place.segment + (place.u > 0.3 ? 1 : 0)) % track.knots.size();
        const Curve curve(track);
        for (std::size_t k = 0; k < track.knots.size(); ++k) {
            double along = std::abs(curve.length_to(k) - curve.length_to(top));
            if (track.closed) along = std::min(along, curve.length() - along);
            double& height = track.knots[k].position.y;
            height = std::max(height, collision->earlier_height + kHeadroom - kSteepest * along);
        }
    }
    return track;
}

}  // namespace

Track track_along(std::span<const glm::dvec3> points, double bank, std::span<const Obstacle> obstacles) {
    constexpr double kShortest = 0.1;
    const double length = length_of(points);
    if (!(length >= kShortest))
        throw Error("that line is too short for a track; draw a longer one on the table");
    const bool closed = glm::distance(points.front(), points.back()) < std::min(0.08 * length, 0.25);
    Line line(points.begin(), points.end());
    if (closed) {
        // A hand often overshoots the start, so the line ends where it comes nearest to it.
        const auto tail = line.end() - std::max<std::ptrdiff_t>(std::ssize(line) / 5, 1);
        line.erase(std::ranges::min_element(
                       tail, line.end(), {},
                       [&](const glm::dvec3& point) { return glm::distance(point, points.front()); }) +
                       1,
                   line.end());
        line.push_back(points.front());
    }
    Track track{closed, Frames::Upright, {}, bank};
    for (const glm::dvec3& position : knots_of(smoothed(line, closed), closed))
        track.knots.push_back({position});
    // A bridge makes the curve dip beside its ramps, so the track is lifted once more.
    track = with_bridges(riding_over(track, {0, track.knots.size()}, obstacles));
    return riding_over(track, {0, track.knots.size()}, obstacles);
}

}  // namespace kerf
