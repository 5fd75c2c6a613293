#include "simulation/rail/ride.hpp"

#include <algorithm>
#include <cmath>

#include "content/props/railway.hpp"

namespace kerf {
namespace {

constexpr double kSlack = 0.0005;  // The track may sink this many metres into something.
// A knot counts as holding a place up only if its weight in that place's height is at least this.
constexpr double kLeastShare = 0.2;

double height_under(const glm::dvec3& point, std::span<const Obstacle> obstacles) {
    double height = 0.0;
    for (const auto& [bounds, is_round] : obstacles) {
        const glm::dvec3 offset =
            glm::abs(point - bounds.centre()) / (bounds.size() / 2.0 + kRailwayHalfWidth);
        if ((is_round ? std::hypot(offset.x, offset.z) : std::max(offset.x, offset.z)) < 1.0)
            height = std::max(height, bounds.high.y);
    }
    return height;
}

// A place of the curve between two knots.
struct Clearance {
    std::array<std::size_t, 2> knots;
    std::array<double, 2> shares;
    double wanted;  // The curve must be at least this high.
    double lack;    // It is this much too low.
};

std::vector<Clearance> clearances_of(const Track& track, std::span<const Obstacle> obstacles) {
    constexpr std::size_t kSamplesPerKnot = 20;
    const Curve curve(track);
    const std::size_t steps = kSamplesPerKnot * track.knots.size();
    const std::vector<Frame> frames = sample_frames(track, curve, steps);
    std::vector<Clearance> all(frames.size());
    std::size_t segment = 0;
    for (std::size_t k = 0; k <= steps; ++k) {
        const double distance = curve.length() * static_cast<double>(k) / static_cast<double>(steps);
        while (segment + 1 < curve.segments().size() && curve.length_to(segment + 1) <= distance) ++segment;
        const double span = std::max(curve.length_to(segment + 1) - curve.length_to(segment), 1e-12);
        const double share = glm::smoothstep(0.0, 1.0, (distance - curve.length_to(segment)) / span);
        // A track that leans has its lower edge below its middle.
        const double wanted =
            height_under(frames[k].position, obstacles) + kRailwayHalfWidth * std::abs(frames[k].side().y);
        all[k] = {{segment, (segment + 1) % track.knots.size()},
                  {1.0 - share, share},
                  wanted,
                  wanted - frames[k].position.y};
    }
    return all;
}

// The lower knot rises first, and no higher than the obstacle, so that the track lies flat on a board.
void lift(const Clearance& place, Track& track) {
    const std::array<double, 2>& shares = place.shares;
    const auto height = [&](std::size_t end) -> double& { return track.knots[place.knots[end]].position.y; };
    const std::size_t lower = shares[1] < 0.01 || (shares[0] >= 0.01 && height(0) <= height(1)) ? 0 : 1;
    if (height(lower) < place.wanted - kSlack / 2.0) {
        height(lower) = std::min(place.wanted, height(lower) + place.lack / shares[lower]);
        return;
    }
    for (const std::size_t end : {0U, 1U})
        height(end) += place.lack * shares[end] / (shares[0] * shares[0] + shares[1] * shares[1]);
}

}  // namespace

Track riding_over(Track track, const KnotRange& movable, std::span<const Obstacle> obstacles) {
    constexpr int kMostRounds = 12;
    const auto is_movable = [&](std::size_t knot) { return knot - movable.first < movable.count; };
    for (Knot& knot : std::span(track.knots).subspan(movable.first, movable.count))
        knot.position.y = std::max(knot.position.y, height_under(knot.position, obstacles));
    for (int round = 0; round < kMostRounds; ++round) {
        // Each segment is lifted where it sinks in deepest, unless that is nearer to a knot that must stay. A
        // knot moves at most once in a round, because two segments share it.
        std::vector<std::optional<Clearance>> worst(track.knots.size());
        for (Clearance place : clearances_of(track, obstacles)) {
            for (const std::size_t end : {0U, 1U})
                place.shares[end] *= is_movable(place.knots[end]) ? 1.0 : 0.0;
            std::optional<Clearance>& own = worst[place.knots[0]];
            if (place.shares[0] + place.shares[1] >= 0.5 && place.lack > (own ? own->lack : kSlack))
                own = place;
        }
        std::erase(worst, std::nullopt);
        if (worst.empty()) break;
        std::vector<bool> has_moved(track.knots.size());
        for (const std::optional<Clearance>& place : worst) {
            if (!place || has_moved[place->knots[0]] || has_moved[place->knots[1]]) continue;
            has_moved[place->knots[0]] = has_moved[place->knots[1]] = true;
            lift(*place, track);
        }
    }
    return track;
}

std::vector<bool> resting_knots(const Track& track, std::span<const Obstacle> obstacles) {
    constexpr double kTouching = 0.004;
    std::vector<bool> rests(track.knots.size());
    for (const Clearance& place : clearances_of(track, obstacles)) {
        // At a ramp's foot the curve touches the table, but that says nothing about the knot at its top.
        for (const std::size_t end : {0U, 1U}) {
            const double above = track.knots[place.knots[end]].position.y - place.wanted;
            const bool is_held_up =
                above < kRailwayHalfWidth / 2.0 || (place.wanted > 0.0 && place.shares[end] >= kLeastShare);
            if (is_held_up && place.lack > -kTouching) rests[place.knots[end]] = true;
        }
    }
    return rests;
}

Track rebanked(Track track, double bank, std::span<const Obstacle> obstacles) {
    const std::vector<bool> rests = resting_knots(track, obstacles);
    for (std::size_t k = 0; k < rests.size(); ++k) {
        if (rests[k]) track.knots[k].position.y = 0.0;
    }
    track.bank = bank;
    return riding_over(std::move(track), {0, rests.size()}, obstacles);
}

}  // namespace kerf
