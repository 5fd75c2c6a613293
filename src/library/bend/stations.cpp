// Chooses the stations: the distances along a track at which a mesh's edges are split before it is bent.
#include <algorithm>
#include <cmath>

#include "library/bend/bend_plan.hpp"

namespace kerf {
namespace {

// Tells whether a straight piece of mesh from one sample to another stays within the tolerance of its true
// bent shape. It tests the four long edges of the mesh's bounds.
bool is_straight_enough(const Path& path, const Box& extent, float tolerance, std::size_t from,
                        std::size_t to) {
    // However thin the mesh, its normals cannot be blended across a much larger turn than this.
    constexpr float kLargestTurn = 0.8F;
    if (glm::distance(path.tangents()[from], path.tangents()[to]) > kLargestTurn) return false;
    for (const float x : {extent.low.x, extent.high.x}) {
        for (const float y : {extent.low.y, extent.high.y}) {
            const auto point_at = [&](std::size_t k) {
                return glm::vec3(path.samples()[k].position) + x * path.section(k).side +
                       y * path.section(k).up;
            };
            const glm::vec3 start = point_at(from);
            const glm::vec3 stride = (point_at(to) - start) / static_cast<float>(to - from);
            for (std::size_t k = from + 1; k < to; ++k) {
                if (glm::distance(point_at(k), start + stride * static_cast<float>(k - from)) > tolerance)
                    return false;
            }
        }
    }
    // The diagonal of a twisted quad leaves the true surface by a quarter of its width times the angle.
    float rates = 0.0F;
    for (std::size_t k = from + 1; k < to; ++k) rates += path.samples()[k].up.w;
    const float width = glm::length(glm::vec2(extent.size())) * glm::length(path.section(from).up);
    return std::abs(rates) * static_cast<float>(path.sample_step()) * width / 4.0F <= tolerance;
}

// Returns the longest span for which `passes(span)` holds. The guess doubles until it fails, and is then
// refined.
template <class Passes>
std::size_t longest_span(const Passes& passes, std::size_t least, std::size_t most) {
    std::size_t good = std::min(least, most);
    while (good < most && passes(std::min(2 * good, most))) good = std::min(2 * good, most);
    for (std::size_t more = good / 2; more > good / 64; more /= 2) {
        if (good + more <= most && passes(good + more)) good += more;
    }
    return good;
}

// Each station gets the shorter of the two spans beside it as its gap, unless it has a smaller one already.
void set_gaps(std::vector<Station>& list, const Path& path) {
    for (std::size_t k = 0; k < list.size(); ++k) {
        const bool is_last = k + 1 == list.size();
        if (is_last && !path.closed()) break;
        Station& next = list[is_last ? 0 : k + 1];
        const double span = next.z + (is_last ? path.length() : 0.0) - list[k].z;
        list[k].gap = std::min(list[k].gap, span);
        next.gap = std::min(next.gap, span);
    }
}

}  // namespace

void Stations::split(double low, double high, std::size_t most, std::vector<double>& splits) const {
    constexpr double kMargin = 0.05;
    double lap = period > 0.0 ? std::floor((low - list.front().z) / period) : 0.0;
    auto next = std::ranges::upper_bound(list, low - lap * period, {}, &Station::z);
    for (std::size_t tried = 0; tried < most; ++tried, ++next) {
        if (next == list.end() && period == 0.0) return;
        if (next == list.end()) {
            next = list.begin();
            ++lap;
        }
        const double z = lap * period + next->z;
        if (z >= high) return;
        if (high - low > next->gap && std::min(z - low, high - z) >= kMargin * next->gap) splits.push_back(z);
    }
}

Stations stations_for(const Path& path, const Box& extent, double tolerance, double start) {
    constexpr double kDefaultFraction = 0.001;
    constexpr double kCornerGapInSamples = 0.2;
    const double step = path.sample_step();
    const auto allowed = static_cast<float>(
        tolerance > 0.0 ? tolerance : kDefaultFraction * glm::length(glm::dvec2(extent.size())));
    const auto least =
        static_cast<std::size_t>(std::clamp(tolerance > 0.0 ? 1.0 : path.smooth_step() / step, 1.0, 1e6));
    Stations stations{{}, path.closed() ? path.length() : 0.0};
    const auto add = [&](double distance, double gap) { stations.list.push_back({distance - start, gap}); };
    std::size_t sample = 0;
    const auto passes = [&](std::size_t span) {
        return is_straight_enough(path, extent, allowed, sample, sample + span);
    };
    const auto advance_to = [&](std::size_t end) {
        while (sample < end && (sample += longest_span(passes, least, end - sample)) < end)
            add(static_cast<double>(sample) * step, path.length());
    };
    const bool ends_in_corner = !path.corners().empty() && path.corners().back().distance == path.length();
    if (!ends_in_corner) add(0.0, path.length());
    for (const TrackCorner& corner : path.corners()) {
        advance_to(corner.frame - 1);
        add(corner.distance, kCornerGapInSamples * step);
        sample = corner.frame;
    }
    advance_to(path.samples().size() - 1);
    if (!path.closed()) add(path.length(), path.length());
    set_gaps(stations.list, path);
    return stations;
}

}  // namespace kerf
