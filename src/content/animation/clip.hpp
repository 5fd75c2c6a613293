// An animation clip: curves that move a rig's nodes over time, as glTF defines them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {

enum class NodeProperty { Translation, Rotation, Scale, MorphWeights };

/// These are glTF's names.
[[nodiscard]] inline const char* path_of(NodeProperty property) {
    return std::array{"translation", "rotation", "scale", "weights"}.at(static_cast<std::size_t>(property));
}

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

/// One moment of one of a model's clips.
struct ClipMoment {
    std::string clip;  ///< If this is empty, the model stays as its nodes place it.
    double time = 0.0;

    bool operator==(const ClipMoment&) const = default;
};

/// Forgives the wrong case. Throws Error, which lists the clips that there are.
[[nodiscard]] const Clip& find_clip(std::span<const Clip> clips, std::string_view name);

}  // namespace kerf
