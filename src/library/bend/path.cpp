// Builds a Path's table of frames, which path_bend.cpp reads.
#include <algorithm>
#include <cmath>

#include "library/bend/path.hpp"

namespace kerf {
namespace {

constexpr std::size_t kFewestSteps = 2048;
constexpr std::size_t kMaxSteps = 262'144;
constexpr double kTurnPerSample = 0.02;  // Samples should lie at most this many radians of turning apart.
constexpr double kSmoothTurn = 0.06;     // An edge that spans this many radians still looks smooth.
constexpr double kLeastSamplesPerStep = 4.0;

// Returns the largest angle between neighbouring frames, apart from at the corners. The chord stands in for
// the angle, which is small.
double sharpest_turn(const std::vector<Frame>& frames, std::span<const TrackCorner> corners = {}) {
    double sharpest = 0.0;
    for (std::size_t k = 1; k < frames.size(); ++k) {
        if (std::ranges::binary_search(corners, k, {}, &TrackCorner::frame)) continue;
        sharpest = std::max({sharpest, glm::distance(frames[k].tangent, frames[k - 1].tangent),
                             glm::distance(frames[k].up, frames[k - 1].up)});
    }
    return sharpest;
}

std::vector<Frame> sample_track(const Track& track, const Curve& curve) {
    constexpr std::size_t kStepsPerKnot = 16;
    // Refining adds at most this many steps for each one that there was.
    constexpr double kMaxExtraSteps = 7.0;

    const std::size_t steps = std::clamp(kStepsPerKnot * track.knots.size(), kFewestSteps, kMaxSteps);
    std::vector<Frame> frames = sample_frames(track, curve, steps);
    // The table is refined only once, since no number of steps would make a sharp corner smooth.
    const auto factor =
        static_cast<std::size_t>(std::min(sharpest_turn(frames) / kTurnPerSample, kMaxExtraSteps)) + 1;
    if (factor > 1) frames = sample_frames(track, curve, std::min(steps * factor, kMaxSteps));
    return frames;
}

double smooth_step_for(double sample_step, double turn_per_sample) {
    return sample_step * std::max(kLeastSamplesPerStep, kSmoothTurn / std::max(turn_per_sample, 1e-12));
}

}  // namespace

void Path::set_frames(const std::vector<Frame>& frames) {
    const std::size_t last = frames.size() - 1;
    const double step = length_ / static_cast<double>(last);
    samples_.reserve(frames.size());
    tangents_.reserve(frames.size());
    for (std::size_t k = 0; k <= last; ++k) {
        const Frame& frame = frames[k];
        const Frame& before = frames[k > 0 ? k - 1 : (closed_ ? last - 1 : k)];
        const Frame& after = frames[k < last ? k + 1 : (closed_ ? 1 : k)];
        const double span = closed_ || (k > 0 && k < last) ? 2.0 * step : step;
        const glm::dvec3 side_rate = (after.side() - before.side()) / span;
        const glm::dvec3 up_rate = (after.up - before.up) / span;
        samples_.push_back({glm::dvec4(frame.position, glm::dot(side_rate, frame.tangent)),
                            glm::dvec4(frame.side(), glm::dot(up_rate, frame.tangent)),
                            glm::dvec4(frame.up, glm::dot(side_rate, frame.up))});
        tangents_.emplace_back(frame.tangent, 0.0);
    }
    smooth_step_ = smooth_step_for(step, sharpest_turn(frames));
}

Path::Path(const Track& track, const Box& extent) : closed_(track.closed) {
    // Equal steps do not land on the corners and the knots, so they must be short for those to look sharp.
    constexpr double kStepsAcrossMitre = 12.0;
    constexpr double kStepsPerScaledKnot = 16.0;
    const Curve curve(track);
    bool has_scales = false;
    for (const Knot& knot : track.knots) {
        if (!(knot.scale > 0.0 && std::isfinite(knot.scale)))
            throw Error("a knot's scale must be more than zero");
        has_scales = has_scales || knot.scale != 1.0;
    }
    const std::vector<Frame> frames = sample_track(track, curve);
    length_ = curve.length();
    set_frames(frames);
    for (std::size_t k = 0; k < track.knots.size(); ++k) knots_.push_back(curve.length_to(k));
    corners_ = find_corners(curve, frames, closed_);
    if (corners_.empty() && !has_scales) return;
    sections_ = cross_sections(track, curve, frames, corners_, extent);
    double step = smooth_step_for(sample_step(), sharpest_turn(frames, corners_));
    if (!corners_.empty()) step = std::min(step, glm::length(glm::dvec2(extent.size())) / kStepsAcrossMitre);
    if (has_scales)
        step = std::min(step, length_ / (kStepsPerScaledKnot * static_cast<double>(track.knots.size())));
    smooth_step_ = std::max(step, kLeastSamplesPerStep * sample_step());
}

std::vector<glm::dvec2> Path::folds(const Box& box) const {
    const double step = sample_step();
    std::vector<glm::dvec2> stretches;
    for (std::size_t k = 0; k + 1 < samples_.size(); ++k) {
        const double distance = static_cast<double>(k) * step;
        double past_start = distance - static_cast<double>(box.low.z);
        if (closed_) past_start -= std::floor(past_start / length_) * length_;
        if (past_start < 0.0 || past_start > static_cast<double>(box.size().z)) continue;
        const glm::vec3 tangent = (tangents_[k] + tangents_[k + 1]) / 2.0F;
        const glm::vec2 gain(glm::dot(section(k + 1).side - section(k).side, tangent),
                             glm::dot(section(k + 1).up - section(k).up, tangent));
        const glm::vec2 least = glm::min(gain * glm::vec2(box.low), gain * glm::vec2(box.high));
        const bool doubles_back = glm::dot(tangents_[k], tangents_[k + 1]) < kSharpestMitre;
        if (step + static_cast<double>(least.x + least.y) > 0.0 && !doubles_back) continue;
        if (stretches.empty() || stretches.back().y < distance - step) stretches.emplace_back(distance);
        stretches.back().y = distance + step;
    }
    return stretches;
}

Box bounds_of(const Path& path) {
    Box box;
    for (const FrameSample& frame_sample : path.samples()) box.add(glm::vec3(frame_sample.position));
    return box;
}

}  // namespace kerf
