// Computes rotation-minimising frames along a curve by parallel transport, and then rolls them as the track
// asks.
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "library/bend/path.hpp"

namespace kerf {
namespace {

constexpr double kFullTurn = 2.0 * std::numbers::pi;

// Carries the up vector to a new tangent, by the smallest rotation that takes the old tangent there.
glm::dvec3 parallel_transport(const Frame& from, const glm::dvec3& tangent) {
    // The curve counts as doubling back where 1 + cos(angle) is below this.
    constexpr double kDoublesBack = 0.01;
    const double nearness = 1.0 + glm::dot(from.tangent, tangent);
    glm::dvec3 up = from.up;
    // Where the curve doubles back, no rotation is the smallest. Leaving up as it is keeps the mesh upright.
    if (nearness > kDoublesBack) up -= glm::dot(up, tangent) / nearness * (from.tangent + tangent);
    return normalize_or(up - glm::dot(up, tangent) * tangent, nearest_up(tangent));
}

// After one lap of a closed track, up comes back twisted. Undoing that evenly along the way leaves no seam.
void spread_closing_twist(std::vector<Frame>& frames) {
    const double twist = roll_to(frames.back(), frames.front().up);
    for (std::size_t k = 0; k < frames.size(); ++k) {
        roll(frames[k], twist * static_cast<double>(k) / static_cast<double>(frames.size() - 1));
    }
}

// Returns the frames at which +y can serve as up. A steep stretch is left out as a whole if any of it is
// nearly vertical.
std::vector<std::size_t> find_level_frames(const std::vector<Frame>& frames, std::size_t count, bool closed) {
    // These are sines of the slope: about 79 and 37 degrees.
    constexpr double kVertical = 0.98;
    constexpr double kSteep = 0.6;
    const auto slope = [&](std::size_t k) { return std::abs(frames[k % count].tangent.y); };
    std::vector<bool> vertical(count);
    const std::size_t laps = closed ? 2 * count : count;
    for (const bool forward : {true, false}) {
        bool within = false;
        for (std::size_t i = 0; i < laps; ++i) {
            const std::size_t k = (forward ? i : laps - 1 - i) % count;
            within = slope(k) > kVertical || (within && slope(k) > kSteep);
            if (within) vertical[k] = true;
        }
    }
    std::vector<std::size_t> level;
    for (std::size_t k = 0; k < count; ++k) {
        if (!vertical[k]) level.push_back(k);
    }
    return level;
}

// Rolls each level frame until its up is nearest to +y, and blends the roll across the frames in between.
void keep_upright(std::vector<Frame>& frames, bool closed) {
    const std::size_t count = frames.size() - (closed ? 1 : 0);
    std::vector<std::size_t> level = find_level_frames(frames, count, closed);
    if (level.empty()) return;
    const auto wanted = [&](std::size_t k) {
        return roll_to(frames[k % count], nearest_up(frames[k % count].tangent));
    };
    std::vector<double> angles(count, wanted(level.back()));
    std::fill_n(angles.begin(), level.front(), wanted(level.front()));
    if (closed) level.push_back(level.front() + count);
    for (std::size_t i = 0; i + 1 < level.size(); ++i) {
        const double start = wanted(level[i]);
        const double change = std::remainder(wanted(level[i + 1]) - start, kFullTurn);
        for (std::size_t k = level[i]; k < level[i + 1]; ++k) {
            const double t = static_cast<double>(k - level[i]) / static_cast<double>(level[i + 1] - level[i]);
            angles[k % count] = start + change * glm::smoothstep(0.0, 1.0, t);
        }
    }
    for (std::size_t k = 0; k < count; ++k) roll(frames[k], angles[k]);
}

// The curvature is a mean over some length before and after, so that the lean sets in gently. It counts only
// the turn about up, so a hill or a loop does not lean.
void add_bank(const std::vector<Frame>& frames, const Track& track, double step, std::vector<double>& rolls) {
    constexpr double kReachInBanks = 1.5;
    const std::ptrdiff_t steps = std::ssize(frames) - 1;
    std::vector<double> heading(frames.size(), 0.0);
    for (std::size_t k = 1; k < frames.size(); ++k) {
        const Frame& before = frames[k - 1];
        heading[k] = heading[k - 1] + std::atan2(glm::dot(frames[k].tangent, before.side()),
                                                 glm::dot(frames[k].tangent, before.tangent));
    }
    const auto heading_at = [&](std::ptrdiff_t k) {
        const std::ptrdiff_t laps = track.closed ? (k + steps) / steps - 1 : 0;
        const auto within = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(k - laps * steps, 0, steps));
        return heading[within] + static_cast<double>(laps) * heading.back();
    };
    const auto reach = static_cast<std::ptrdiff_t>(
        std::min(kReachInBanks * track.bank / step, static_cast<double>(steps) / 8.0) + 1.0);
    for (std::ptrdiff_t k = 0; k <= steps; ++k) {
        const double curvature =
            (heading_at(k + reach) - heading_at(k - reach)) / (2.0 * static_cast<double>(reach) * step);
        rolls[static_cast<std::size_t>(k)] -= std::atan(track.bank * curvature);
    }
}

double roll_at(const Track& track, const Curve& curve, std::size_t segment, double distance) {
    const double from = track.knots[segment].roll;
    // The closing segment takes the short way, so that rolls from 0 to 360 make one corkscrew.
    const double change = segment + 1 < track.knots.size()
                              ? track.knots[segment + 1].roll - from
                              : std::remainder(track.knots[0].roll - from, 360.0);
    const double start = curve.length_to(segment);
    return glm::radians(from + change * (distance - start) / (curve.length_to(segment + 1) - start));
}

}  // namespace

void roll(Frame& frame, double radians) {
    frame.up = std::cos(radians) * frame.up - std::sin(radians) * frame.side();
}

double roll_to(const Frame& frame, const glm::dvec3& up) {
    return std::atan2(-glm::dot(up, frame.side()), glm::dot(up, frame.up));
}

glm::dvec3 nearest_up(const glm::dvec3& tangent) {
    constexpr double kShortestUp = 1e-6;
    const glm::dvec3 up = glm::dvec3(0, 1, 0) - tangent.y * tangent;
    if (glm::length(up) > kShortestUp) return glm::normalize(up);
    return glm::normalize(glm::cross(tangent, glm::dvec3(1, 0, 0)));
}

std::vector<Frame> sample_frames(const Track& track, const Curve& curve, std::size_t steps) {
    std::vector<Frame> frames;
    std::vector<double> rolls;
    for (std::size_t k = 0; k <= steps; ++k) {
        const std::size_t step = track.closed ? k % steps : k;
        const double distance = curve.length() * static_cast<double>(step) / static_cast<double>(steps);
        const auto [segment, u] = curve.parameter_at(distance);
        const Bezier& bezier = curve.segments()[segment];
        const glm::dvec3 tangent = normalize_or(bezier.tangent(u), Frame{}.tangent);
        frames.push_back({bezier.position(u),
                          k == 0 ? nearest_up(tangent) : parallel_transport(frames.back(), tangent),
                          tangent});
        rolls.push_back(roll_at(track, curve, segment, distance));
    }
    if (track.closed) spread_closing_twist(frames);
    if (track.frames == Frames::Upright) keep_upright(frames, track.closed);
    if (track.closed) frames.back() = frames.front();
    if (track.bank > 0.0) add_bank(frames, track, curve.length() / static_cast<double>(steps), rolls);
    for (std::size_t k = 0; k <= steps; ++k) roll(frames[k], rolls[k]);
    if (track.closed) frames.back() = frames.front();
    return frames;
}

}  // namespace kerf
