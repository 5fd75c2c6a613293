// The channels in which a model carries what does not fit into a Vertex. They have glTF's names.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "kerf/channels.hpp"
#include "kerf/mesh.hpp"

namespace kerf {

/// Set 0 is Vertex::uv, and each further set is a channel.
inline constexpr std::size_t kMaxUvSets = 4;

[[nodiscard]] inline std::string uv_channel_name(std::size_t set) {
    return "TEXCOORD_" + std::to_string(set);
}

/// Returns a vertex's UV in the set that `channel` holds, or in the first set if that is null.
[[nodiscard]] inline glm::vec2 uv_at(const Mesh& mesh, const Channel* channel, std::size_t vertex) {
    if (channel == nullptr) return mesh.vertices[vertex].uv;
    return {channel->values[2 * vertex], channel->values[2 * vertex + 1]};
}

/// A vertex that has no tangent has zeros in this channel.
inline constexpr const char* kTangentChannel = "TANGENT";

/// A model with a rig has the joints that each vertex follows in this channel, as Rig::all_joints() numbers
/// them.
inline constexpr const char* kJointsChannel = "JOINTS";

/// A character that was cut while it moved has the velocity of each vertex in this channel.
inline constexpr const char* kVelocityChannel = "velocity";

/// A mesh whose vertices have left their places in the model, as those of a curled peel have, keeps those
/// places in this channel, since they give flesh its colour. The fourth value is the thickness of the piece.
inline constexpr const char* kModelPositionChannel = "MODEL_POSITION";

/// Returns null if there is no such channel.
[[nodiscard]] inline const Channel* find_channel(const Channels& channels, std::string_view name) {
    const auto found = std::ranges::find(channels, name, &Channel::name);
    return found == channels.end() ? nullptr : &*found;
}

[[nodiscard]] inline bool has_model_positions(const Channels& channels) {
    return find_channel(channels, kModelPositionChannel) != nullptr;
}

/// Returns a vertex's place in its model. `places` is the mesh's kModelPositionChannel, or null.
[[nodiscard]] inline glm::vec3 model_position_at(const Mesh& mesh, const Channel* places,
                                                 std::size_t vertex) {
    if (places == nullptr) return mesh.vertices[vertex].position;
    return {places->values[4 * vertex], places->values[4 * vertex + 1], places->values[4 * vertex + 2]};
}

}  // namespace kerf
