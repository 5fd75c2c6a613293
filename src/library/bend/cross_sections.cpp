// Scales the cross-section that is swept along a track, and mitres it at the corners.
#include <algorithm>
#include <cmath>

#include "library/bend/path.hpp"

namespace kerf {
namespace {

std::vector<double> scales_along(const Track& track, const Curve& curve, std::size_t steps) {
    std::vector<double> scales;
    scales.reserve(steps + 1);
    for (std::size_t k = 0; k <= steps; ++k) {
        const double distance = curve.length() * static_cast<double>(k) / static_cast<double>(steps);
        const std::size_t knot = curve.parameter_at(distance).segment;
        const double t =
            (distance - curve.length_to(knot)) / (curve.length_to(knot + 1) - curve.length_to(knot));
        scales.push_back(
            glm::mix(track.knots[knot].scale, track.knots[(knot + 1) % track.knots.size()].scale, t));
    }
    return scales;
}

// Returns how far along the tangent one unit of side, and one of up, must slide to reach the plane with this
// normal.
glm::dvec2 lean_to(const Frame& frame, const glm::dvec3& normal) {
    return -glm::dvec2(glm::dot(frame.side(), normal), glm::dot(frame.up, normal)) /
           glm::dot(frame.tangent, normal);
}

// The lean fades out over twice the distance that the outermost vertex slides. That squeezes the inside of a
// corner to half its length, so it never folds.
double fade_length(const glm::dvec2& lean, const Box& extent) {
    constexpr double kFadePerSlide = 2.0;
    const glm::dvec2 reach = glm::max(glm::abs(glm::dvec2(extent.low)), glm::abs(glm::dvec2(extent.high)));
    return kFadePerSlide * glm::dot(glm::abs(lean), reach);
}

// Returns the distance from a corner to the next one, or to the open end, going forward (+1) or backward
// (-1).
double room_beside(std::span<const TrackCorner> corners, std::size_t corner, int direction, double length,
                   bool closed) {
    const double here = corners[corner].distance;
    if (direction > 0)
        return (corner + 1 < corners.size() ? corners[corner + 1].distance
                                            : length + (closed ? corners.front().distance : 0.0)) -
               here;
    return here -
           (corner > 0 ? corners[corner - 1].distance : (closed ? corners.back().distance - length : 0.0));
}

std::vector<glm::dvec2> leans_along(std::span<const Frame> frames, std::span<const TrackCorner> corners,
                                    std::span<const double> scales, double length, bool closed,
                                    const Box& extent) {
    const auto steps = std::ssize(frames) - 1;
    const double step = length / static_cast<double>(steps);
    std::vector<glm::dvec2> leans(frames.size(), glm::dvec2(0.0));
    for (std::size_t c = 0; c < corners.size(); ++c) {
        const auto [distance, after] = corners[c];
        const glm::dvec3 normal = frames[after - 1].tangent + frames[after].tangent;
        for (const int direction : {-1, 1}) {
            const std::size_t nearest = direction > 0 ? after : after - 1;
            const glm::dvec2 lean = lean_to(frames[nearest], normal);
            const double fade = std::min(scales[nearest] * fade_length(lean, extent),
                                         room_beside(corners, c, direction, length, closed));
            for (auto k = static_cast<std::ptrdiff_t>(nearest);; k += direction) {
                const double away = std::abs(static_cast<double>(k) * step - distance);
                if (away >= fade || (!closed && (k < 0 || k > steps))) break;
                leans[static_cast<std::size_t>(closed ? (k + steps) % steps : k)] +=
                    lean * (1.0 - away / fade);
            }
        }
    }
    if (closed) leans.back() = leans.front();
    return leans;
}

}  // namespace

std::vector<TrackCorner> find_corners(const Curve& curve, std::span<const Frame> frames, bool closed) {
    // This is the cosine of the slightest turn that is mitred, which is about one degree.
    constexpr double kSlightest = 0.9998;
    const std::vector<Bezier>& segments = curve.segments();
    const std::size_t steps = frames.size() - 1;
    std::vector<TrackCorner> corners;
    for (std::size_t knot = 1; knot <= segments.size(); ++knot) {
        const double distance = curve.length_to(knot);
        const bool is_end = distance == curve.length();
        if (distance == curve.length_to(knot - 1) || (is_end && !closed)) continue;
        const glm::dvec3 before = segments[knot - 1].tangent(1.0);
        const glm::dvec3 after = segments[curve.parameter_at(is_end ? 0.0 : distance).segment].tangent(0.0);
        if (glm::dot(before, after) > kSlightest) continue;
        // A frame that lies right on the corner may have been rounded to either side.
        auto frame = std::max<std::size_t>(
            1, static_cast<std::size_t>(std::round(distance / curve.length() * static_cast<double>(steps))));
        if (frame < steps && glm::dot(frames[frame].tangent, before - after) > 0.0) ++frame;
        const bool is_new = corners.empty() || corners.back().frame < frame;
        if (is_new &&
            glm::dot(frames[frame - 1].tangent, frames[frame].tangent) > static_cast<double>(kSharpestMitre))
            corners.push_back({distance, frame});
    }
    return corners;
}

std::vector<CrossSection> cross_sections(const Track& track, const Curve& curve,
                                         std::span<const Frame> frames, std::span<const TrackCorner> corners,
                                         const Box& extent) {
    const std::vector<double> scales = scales_along(track, curve, frames.size() - 1);
    const std::vector<glm::dvec2> leans =
        leans_along(frames, corners, scales, curve.length(), track.closed, extent);
    std::vector<CrossSection> sections;
    sections.reserve(frames.size());
    for (std::size_t k = 0; k < frames.size(); ++k) {
        const Frame& frame = frames[k];
        sections.push_back({scales[k] * (frame.side() + leans[k].x * frame.tangent),
                            scales[k] * (frame.up + leans[k].y * frame.tangent)});
    }
    return sections;
}

}  // namespace kerf
