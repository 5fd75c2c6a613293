#include "spline/path.hpp"

#include <algorithm>
#include <cmath>

namespace kerf {
namespace {

constexpr std::size_t kFewestSteps = 2048;
constexpr std::size_t kMostSteps = 262'144;
constexpr double kTurnPerStation = 0.02;  // Radians.
constexpr double kSmoothTurn = 0.06;

std::vector<Station> stations_of(const std::vector<Frame>& frames, double length, bool closed) {
    const std::size_t last = frames.size() - 1;
    const double step = length / static_cast<double>(last);
    std::vector<Station> stations;
    stations.reserve(frames.size());
    for (std::size_t k = 0; k <= last; ++k) {
        const Frame& frame = frames[k];
        const Frame& before = frames[k > 0 ? k - 1 : (closed ? last - 1 : k)];
        const Frame& after = frames[k < last ? k + 1 : (closed ? 1 : k)];
        const double span = closed || (k > 0 && k < last) ? 2.0 * step : step;
        const glm::dvec3 side_rate = (after.side() - before.side()) / span;
        const glm::dvec3 up_rate = (after.up - before.up) / span;
        stations.push_back({glm::dvec4(frame.position, glm::dot(side_rate, frame.tangent)),
                            glm::dvec4(frame.side(), glm::dot(up_rate, frame.tangent)),
                            glm::dvec4(frame.up, glm::dot(side_rate, frame.up))});
    }
    return stations;
}

// The largest angle between neighbouring frames, or nearly.
double sharpest_turn(const std::vector<Frame>& frames) {
    double sharpest = 0.0;
    for (std::size_t k = 1; k < frames.size(); ++k) {
        sharpest = std::max({sharpest, glm::distance(frames[k].tangent, frames[k - 1].tangent),
                             glm::distance(frames[k].up, frames[k - 1].up)});
    }
    return sharpest;
}

Path follow(const Track& track) {
    const Curve curve(track);
    const std::size_t steps = std::clamp(16 * track.knots.size(), kFewestSteps, kMostSteps);
    std::vector<Frame> frames = sample_frames(track, curve, steps);
    // Refined once only, since no number of steps makes a corner smooth.
    const auto factor = static_cast<std::size_t>(std::min(sharpest_turn(frames) / kTurnPerStation, 7.0)) + 1;
    if (factor > 1) frames = sample_frames(track, curve, std::min(steps * factor, kMostSteps));
    return {frames, curve.length(), track.closed};
}

}  // namespace

Path::Path(const Track& track) : Path(follow(track)) {}

Path::Path(const std::vector<Frame>& frames, double length, bool closed)
    : length_(length), closed_(closed), stations_(stations_of(frames, length, closed)) {
    const double step = length / static_cast<double>(frames.size() - 1);
    smooth_step_ = step * std::max(4.0, kSmoothTurn / std::max(sharpest_turn(frames), 1e-12));
}

Frame Path::frame_at(double distance) const {
    std::array<Vertex, 2> probes{Vertex{{}, {0, 1, 0}}, Vertex{{}, {0, 0, 1}}};
    bend(probes, {0.0, 0.0, distance});
    return {probes[0].position, probes[0].normal, probes[1].normal};
}

void Path::bend(std::span<Vertex> vertices, const glm::dvec3& shift) const {
    const std::span<const Station> stations = stations_;
    const auto steps = static_cast<double>(stations.size() - 1);
    const double per_unit = steps / length_;
    const glm::vec2 offset = shift;
    const bool closed = closed_;
    for (Vertex& vertex : vertices) {
        double place = (static_cast<double>(vertex.position.z) + shift.z) * per_unit;
        float beyond = 0.0F;
        if (place < 0.0 || place > steps) {
            const double within =
                std::clamp(closed ? place - std::floor(place / steps) * steps : place, 0.0, steps);
            beyond = closed ? 0.0F : static_cast<float>((place - within) / per_unit);
            place = within;
        }
        const auto row = static_cast<int>(std::min(place, steps - 1.0));
        const auto share = static_cast<float>(place - row);
        const Station& a = stations[static_cast<std::size_t>(row)];
        const Station& b = stations[static_cast<std::size_t>(row) + 1];
        const glm::vec4 origin = a.position + share * (b.position - a.position);
        const glm::vec4 side = a.side + share * (b.side - a.side);
        const glm::vec4 up = a.up + share * (b.up - a.up);
        const glm::vec3 tangent = glm::cross(glm::vec3(side), glm::vec3(up));

        const glm::vec2 across = glm::vec2(vertex.position) + offset;
        vertex.position = glm::vec3(origin + across.x * side + across.y * up) + beyond * tangent;

        // The outside of a bend is stretched and a twist shears, so a normal does more than turn.
        const glm::vec2 lever = beyond == 0.0F ? across : glm::vec2(0.0F);
        const glm::vec3 n = vertex.normal;
        const float stretch = std::max(1.0F + lever.x * origin.w + lever.y * side.w, 0.01F);
        const float along = n.z + up.w * (lever.y * n.x - lever.x * n.y);
        const glm::vec3 normal = glm::vec3(stretch * (n.x * side + n.y * up)) + along * tangent;
        vertex.normal = normal * (1.0F / std::sqrt(std::max(glm::dot(normal, normal), 1e-30F)));
    }
}

bool Path::too_tight_for(const Box& box) const {
    const double step = length_ / static_cast<double>(stations_.size() - 1);
    for (std::size_t k = 0; k < stations_.size(); ++k) {
        double past_start = static_cast<double>(k) * step - static_cast<double>(box.low.z);
        if (closed_) past_start -= std::floor(past_start / length_) * length_;
        if (past_start < 0.0 || past_start > static_cast<double>(box.size().z)) continue;
        const glm::vec2 rate(stations_[k].position.w, stations_[k].side.w);
        const glm::vec2 least = glm::min(rate * glm::vec2(box.low), rate * glm::vec2(box.high));
        if (1.0F + least.x + least.y <= 0.0F) return true;
    }
    return false;
}

}  // namespace kerf
