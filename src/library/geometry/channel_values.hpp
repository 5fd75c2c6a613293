// Copies, blends and transforms the values of channels. With no channels, each function does nothing.
#pragma once

#include <span>

#include "kerf/channels.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

[[nodiscard]] inline std::span<const float> values_at(const Channel& channel, Index vertex) {
    return std::span(channel.values).subspan(vertex * channel.width, channel.width);
}

[[nodiscard]] inline bool is_direction(const Channel& channel) {
    return channel.kind == ChannelKind::Direction || channel.kind == ChannelKind::Tangent;
}

/// Returns channels of the same names and kinds, with no values.
[[nodiscard]] Channels empty_like(const Channels& channels);

/// Appends the values of `count` vertices, starting at `first`. `to` and `from` may be the same.
void append_copy(Channels& to, const Channels& from, Index first, Index count = 1);

/// Appends the values of each of these vertices. `to` and `from` may be the same.
void append_copies(Channels& to, const Channels& from, std::span<const Index> vertices);

/// Appends the values a fraction `t` of the way from vertex `a` to vertex `b`. `to` and `from` may be the
/// same.
void append_blend(Channels& to, const Channels& from, Index a, Index b, double t);

/// Appends a weighted mean of up to three vertices. Unused ones are kNone, and come last.
void append_blend(Channels& to, const Channels& from, const std::array<Index, 3>& vertices,
                  const glm::dvec3& weights);

/// Gives vertices whose values are equal in every channel the same number. It is empty without channels.
[[nodiscard]] std::vector<Index> number_equal_values(const Channels& channels);

/// Reverses the sign of each tangent at a vertex, which keeps its bitangent when its normal is reversed.
void flip_tangent_signs(Channels& channels, Index vertex);

/// Turns the directions and tangents at a vertex by a matrix, which may stretch or mirror.
void transform_directions(Channels& channels, Index vertex, const glm::dmat3& matrix);

/// Transforms a mesh together with the directions and tangents in its channels.
void transform(Mesh& mesh, Channels& channels, const glm::dmat4& matrix);

}  // namespace kerf
