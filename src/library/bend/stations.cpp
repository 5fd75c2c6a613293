#include "library/bend/stations.hpp"

#include <algorithm>
#include <cmath>

namespace kerf {
namespace {

// Measures how well a straight piece of mesh stands in for a stretch of the path.
class StraightnessTest {
public:
    StraightnessTest(const Path& path, const Box& extent, double tolerance)
        : path_(&path), extent_(extent), tolerance_(static_cast<float>(tolerance)) {}

    [[nodiscard]] bool passes(std::size_t from, std::size_t to) const {
        // However thin the mesh, its normals cannot be blended across a much larger turn than this.
        constexpr float kLargestTurn = 0.8F;
        if (glm::distance(path_->tangents()[from], path_->tangents()[to]) > kLargestTurn) return false;
        for (const float x : {extent_.low.x, extent_.high.x}) {
            for (const float y : {extent_.low.y, extent_.high.y}) {
                if (!follows_chord(from, to, {x, y})) return false;
            }
        }
        return twist_error(from, to) <= tolerance_;
    }

private:
    [[nodiscard]] glm::vec3 point_at(std::size_t sample, const glm::vec2& across) const {
        const CrossSection section = path_->section(sample);
        return glm::vec3(path_->samples()[sample].position) + across.x * section.side + across.y * section.up;
    }

    [[nodiscard]] bool follows_chord(std::size_t from, std::size_t to, const glm::vec2& across) const {
        const glm::vec3 start = point_at(from, across);
        const glm::vec3 stride = (point_at(to, across) - start) / static_cast<float>(to - from);
        for (std::size_t k = from + 1; k < to; ++k) {
            if (glm::distance(point_at(k, across), start + stride * static_cast<float>(k - from)) >
                tolerance_)
                return false;
        }
        return true;
    }

    // The diagonal of a twisted quad leaves the true surface by a quarter of its width times the angle.
    [[nodiscard]] float twist_error(std::size_t from, std::size_t to) const {
        float rates = 0.0F;
        for (std::size_t k = from + 1; k < to; ++k) rates += path_->samples()[k].up.w;
        const float width = glm::length(glm::vec2(extent_.size())) * glm::length(path_->section(from).up);
        return std::abs(rates) * static_cast<float>(path_->sample_step()) * width / 4.0F;
    }

    const Path* path_;
    Box extent_;
    float tolerance_;
};

// Returns how many samples one straight piece can span. The guess doubles until it fails, and is then
// refined.
std::size_t longest_span(const StraightnessTest& test, std::size_t from, std::size_t least,
                         std::size_t most) {
    std::size_t good = std::min(least, most);
    while (good < most && test.passes(from, from + std::min(2 * good, most))) good = std::min(2 * good, most);
    for (std::size_t more = good / 2; more > good / 64; more /= 2) {
        if (good + more <= most && test.passes(from, from + good + more)) good += more;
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
    const StraightnessTest test(
        path, extent,
        tolerance > 0.0 ? tolerance : kDefaultFraction * glm::length(glm::dvec2(extent.size())));
    const auto least =
        static_cast<std::size_t>(std::clamp(tolerance > 0.0 ? 1.0 : path.smooth_step() / step, 1.0, 1e6));
    Stations stations{{}, path.closed() ? path.length() : 0.0};
    const auto add = [&](double distance, double gap) { stations.list.push_back({distance - start, gap}); };
    std::size_t sample = 0;
    const auto advance_to = [&](std::size_t end) {
        while (sample < end && (sample += longest_span(test, sample, least, end - sample)) < end)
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
