// Answers questions about a track from its Path.
#include <algorithm>
#include <cmath>

#include "library/bend/path.hpp"

namespace kerf {
namespace {

constexpr std::size_t kSamplesPerStretch = 128;

std::vector<Box> bound_stretches(const Path& path) {
    std::vector<Box> boxes((path.samples().size() - 1) / kSamplesPerStretch + 1);
    for (std::size_t k = 0; k < path.samples().size(); ++k) {
        // A stretch also holds the first sample of the next, and so the step between them.
        for (const std::size_t owner : {k, std::max<std::size_t>(k, 1) - 1})
            boxes[owner / kSamplesPerStretch].add(glm::vec3(path.samples()[k].position));
    }
    return boxes;
}

struct NearPlace {
    double gap = HUGE_VAL;
    double distance = 0.0;
};

void search_stretch(const Path& path, std::size_t stretch, const glm::dvec3& point, NearPlace& nearest) {
    const std::size_t end = std::min((stretch + 1) * kSamplesPerStretch, path.samples().size() - 1);
    for (std::size_t k = stretch * kSamplesPerStretch; k < end; ++k) {
        const glm::dvec3 from(path.samples()[k].position);
        const glm::dvec3 to(path.samples()[k + 1].position);
        // The curve passes the point where that changes from ahead to behind. The tangents find this place
        // better than the chord does, if the point is far away.
        const double ahead = glm::dot(point - from, glm::dvec3(path.tangents()[k]));
        const double behind = glm::dot(to - point, glm::dvec3(path.tangents()[k + 1]));
        const double t = ahead <= 0.0 ? 0.0 : ahead / (ahead + std::max(behind, 0.0));
        const double gap = glm::distance(glm::mix(from, to, t), point);
        if (gap < nearest.gap) nearest = {gap, (static_cast<double>(k) + t) * path.sample_step()};
    }
}

}  // namespace

struct PreparedTrack::Data {
    Path path;
    std::vector<Box> stretches = bound_stretches(path);
};

PreparedTrack::PreparedTrack(const Track& track) : data_(std::make_shared<const Data>(Data{Path(track)})) {}

const PreparedTrack::Data& PreparedTrack::data() const {
    if (!data_) throw Error("the track has been moved from, so it is empty");
    return *data_;
}

double PreparedTrack::length() const {
    return data().path.length();
}

TrackFrame PreparedTrack::frame_at(double distance) const {
    constexpr double kMaxDistance = 1e18;
    if (!(std::abs(distance) <= kMaxDistance)) throw Error("the distance is not a number, or is beyond 1e18");
    const Frame frame = data().path.frame_at(distance);
    // The table is blended in floats, which leaves the axes slightly askew.
    const glm::dvec3 tangent = glm::normalize(frame.tangent);
    const glm::dvec3 side = normalize_or(frame.side(), perpendicular(tangent));
    return {frame.position, side, glm::cross(tangent, side), tangent};
}

double PreparedTrack::distance_of_knot(std::size_t knot) const {
    const std::span<const double> knots = data().path.knots();
    if (knot >= knots.size()) throw Error("the track has only " + std::to_string(knots.size()) + " knots");
    return knots[knot];
}

double PreparedTrack::nearest(const glm::dvec3& point) const {
    if (!(glm::length(point) <= 1e18)) throw Error("the point is not finite, or is beyond 1e18");
    const std::vector<Box>& boxes = data().stretches;
    const auto gap_to = [&](const Box& box) { return glm::distance(box.nearest_to(point), point); };
    // The nearest box is searched first, so that most others can be passed over.
    NearPlace nearest;
    search_stretch(data().path,
                   static_cast<std::size_t>(std::ranges::min_element(boxes, {}, gap_to) - boxes.begin()),
                   point, nearest);
    for (std::size_t k = 0; k < boxes.size(); ++k) {
        if (gap_to(boxes[k]) < nearest.gap) search_stretch(data().path, k, point, nearest);
    }
    return std::min(nearest.distance, length());
}

}  // namespace kerf
