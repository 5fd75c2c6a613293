// An animation clip: curves that move a rig's nodes over time, as glTF defines them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

enum class NodeProperty { Translation, Rotation, Scale, MorphWeights };

enum class KeyBlend { Step, Linear, CubicSpline };

/// The keyframes of one property of one node. A rotation is a quaternion, in the order x, y, z, w.
struct KeyframeCurve {
    Index node = 0;
    NodeProperty property = NodeProperty::Translation;
    KeyBlend blend = KeyBlend::Linear;
    std::vector<float> times;  ///< There is at least one, and they never decrease.
    /// Each key has the same number of floats. A cubic key has an in-tangent, a value and an out-tangent.
    std::vector<float> values;

    /// Before the first key and after the last, the value stays as it is there.
    [[nodiscard]] std::vector<double> at(double time) const;
};

struct Clip {
    std::string name;
    std::vector<KeyframeCurve> curves;

    /// Returns the time of the last key, in seconds.
    [[nodiscard]] double duration() const;
};

/// Forgives the wrong case. Throws Error, which lists the clips that there are.
[[nodiscard]] const Clip& find_clip(std::span<const Clip> clips, std::string_view name);

}  // namespace kerf
