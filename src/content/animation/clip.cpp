#include "content/animation/clip.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// Returns group `group` of a curve's floats. A cubic key has three groups, and any other key has one.
std::vector<double> value_group(const KeyframeCurve& curve, std::size_t group) {
    const std::size_t groups = curve.times.size() * (curve.blend == KeyBlend::CubicSpline ? 3 : 1);
    const std::size_t width = curve.values.size() / groups;
    const std::span<const float> values = std::span(curve.values).subspan(group * width, width);
    return {values.begin(), values.end()};
}

std::vector<double> key_value(const KeyframeCurve& curve, std::size_t key) {
    return value_group(curve, curve.blend == KeyBlend::CubicSpline ? 3 * key + 1 : key);
}

std::vector<double> spherical_blend(std::span<const double> a, std::span<const double> b, double t) {
    const glm::dquat turn = glm::slerp(glm::normalize(glm::dquat(a[3], a[0], a[1], a[2])),
                                       glm::normalize(glm::dquat(b[3], b[0], b[1], b[2])), t);
    return {turn.x, turn.y, turn.z, turn.w};
}

}  // namespace

std::vector<double> KeyframeCurve::at(double time) const {
    const auto next =
        static_cast<std::size_t>(std::ranges::upper_bound(times, static_cast<float>(time)) - times.begin());
    if (next == 0) return key_value(*this, 0);
    std::vector<double> value = key_value(*this, next - 1);
    if (next == times.size() || blend == KeyBlend::Step) return value;

    const std::vector<double> later = key_value(*this, next);
    const auto interval = static_cast<double>(times[next] - times[next - 1]);
    const double t = (time - static_cast<double>(times[next - 1])) / interval;
    if (blend == KeyBlend::Linear) {
        if (property == NodeProperty::Rotation) return spherical_blend(value, later, t);
        for (std::size_t k = 0; k < value.size(); ++k) value[k] = glm::mix(value[k], later[k], t);
        return value;
    }
    // This is a cubic Hermite spline, whose tangents are given per second.
    const std::vector<double> leaving = value_group(*this, 3 * next - 1);
    const std::vector<double> arriving = value_group(*this, 3 * next);
    for (std::size_t k = 0; k < value.size(); ++k) {
        value[k] = glm::mix(value[k], later[k], t * t * (3.0 - 2.0 * t)) +
                   interval * t * (1.0 - t) * ((1.0 - t) * leaving[k] - t * arriving[k]);
    }
    return value;
}

double Clip::duration() const {
    float last = 0.0F;
    for (const KeyframeCurve& curve : curves) last = std::max(last, curve.times.back());
    return static_cast<double>(last);
}

const Clip& find_clip(std::span<const Clip> clips, std::string_view name) {
    auto found = std::ranges::find(clips, name, &Clip::name);
    if (found == clips.end())
        found = std::ranges::find(clips, lower_case(name),
                                  [](const Clip& clip) { return lower_case(clip.name); });
    if (found != clips.end()) return *found;
    std::string names;
    for (const Clip& clip : clips) names += (names.empty() ? "" : ", ") + clip.name;
    throw Error("there is no clip " + in_quotes(name) + "; the model has " +
                (names.empty() ? "none" : names));
}

}  // namespace kerf
