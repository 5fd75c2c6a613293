#include "library/geometry/channel_values.hpp"

#include <algorithm>
#include <array>

#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

struct Influence {
    float joint = 0.0F;
    float weight = 0.0F;
};

void blend_joints(std::span<const float> a, std::span<const float> b, float t, std::span<float> result) {
    std::array<Influence, 8> influences{};
    for (std::size_t k = 0; k < 8; ++k) {
        const std::span<const float> end = k < 4 ? a : b;
        influences[k].joint = end[k % 4];
        // A joint's whole weight goes to its first entry.
        std::ranges::find(influences, end[k % 4], &Influence::joint)->weight +=
            end[4 + k % 4] * (k < 4 ? 1.0F - t : t);
    }
    std::ranges::sort(influences, {}, [](const Influence& i) { return std::pair(-i.weight, i.joint); });
    const float sum =
        influences[0].weight + influences[1].weight + influences[2].weight + influences[3].weight;
    for (std::size_t k = 0; k < 4; ++k) {
        const bool used = influences[k].weight > 0.0F;
        result[k] = used ? influences[k].joint : 0.0F;
        result[4 + k] = used ? influences[k].weight / sum : 0.0F;
    }
}

void set_direction(std::span<float> values, const glm::vec3& direction) {
    for (std::size_t k = 0; k < 3; ++k) values[k] = direction[static_cast<int>(k)];
}

glm::vec3 direction_in(std::span<const float> values) {
    return {values[0], values[1], values[2]};
}

void blend(ChannelKind kind, std::span<const float> a, std::span<const float> b, float t,
           std::span<float> result) {
    if (std::ranges::equal(a, b)) {
        std::ranges::copy(a, result.begin());
    } else if (kind == ChannelKind::Joints) {
        blend_joints(a, b, t, result);
    } else if (kind == ChannelKind::Linear) {
        for (std::size_t k = 0; k < a.size(); ++k) result[k] = a[k] + t * (b[k] - a[k]);
    } else {
        set_direction(result, normalize_or(glm::mix(direction_in(a), direction_in(b), t), direction_in(a)));
        if (kind == ChannelKind::Tangent) result[3] = t < 0.5F ? a[3] : b[3];
    }
}

// Makes room for more vertices, and returns that room. It may move the values, so read them afterwards.
std::span<float> grow(Channel& channel, Index vertices) {
    channel.values.resize(channel.values.size() + vertices * channel.width);
    return std::span(channel.values).last(vertices * channel.width);
}

}  // namespace

Channels empty_like(const Channels& channels) {
    Channels empty;
    for (const Channel& channel : channels) empty.push_back({channel.name, channel.kind, channel.width, {}});
    return empty;
}

void append_copy(Channels& to, const Channels& from, Index first, Index count) {
    for (std::size_t c = 0; c < to.size(); ++c) {
        const std::span<float> room = grow(to[c], count);
        std::ranges::copy(std::span(from[c].values).subspan(first * from[c].width, room.size()),
                          room.begin());
    }
}

void append_copies(Channels& to, const Channels& from, std::span<const Index> vertices) {
    for (std::size_t c = 0; c < to.size(); ++c) {
        auto room = grow(to[c], count_of(vertices)).begin();
        for (const Index vertex : vertices) {
            for (const float value : values_at(from[c], vertex)) *room++ = value;
        }
    }
}

void append_blend(Channels& to, const Channels& from, Index a, Index b, double t) {
    for (std::size_t c = 0; c < to.size(); ++c) {
        const std::span<float> room = grow(to[c], 1);
        blend(from[c].kind, values_at(from[c], a), values_at(from[c], b), static_cast<float>(t), room);
    }
}

void append_blend(Channels& to, const Channels& from, const std::array<Index, 3>& vertices,
                  const glm::dvec3& weights) {
    const auto [a, b, c] = vertices;
    append_blend(to, from, a, b == kNone ? a : b, weights[1] / (weights[0] + weights[1]));
    for (std::size_t k = 0; k < to.size() && c != kNone; ++k) {
        const std::span<float> room = std::span(to[k].values).last(to[k].width);
        const std::vector<float> first_two(room.begin(), room.end());
        blend(from[k].kind, first_two, values_at(from[k], c), static_cast<float>(weights[2]), room);
    }
}

std::vector<Index> number_equal_values(const Channels& channels) {
    if (channels.empty()) return {};
    std::vector<Index> numbers(channels[0].values.size() / channels[0].width);
    // Each float in turn splits the groups that the earlier ones made.
    for (const Channel& channel : channels) {
        for (std::size_t k = 0; k < channel.width; ++k) {
            IndexMap<2> groups(numbers.size() / 2);
            for (Index v = 0; v < numbers.size(); ++v)
                numbers[v] = groups.intern({numbers[v], bits_of(values_at(channel, v)[k])});
        }
    }
    return numbers;
}

void flip_tangent_signs(Channels& channels, Index vertex) {
    for (Channel& channel : channels) {
        if (channel.kind == ChannelKind::Tangent) channel.values[vertex * channel.width + 3] *= -1.0F;
    }
}

void transform_directions(Channels& channels, Index vertex, const glm::dmat3& matrix) {
    for (Channel& channel : channels) {
        if (!is_direction(channel)) continue;
        const glm::dvec3 direction = direction_in(values_at(channel, vertex));
        set_direction(std::span(channel.values).subspan(vertex * channel.width),
                      normalize_or(matrix * direction, direction));
    }
    if (glm::determinant(matrix) < 0.0) flip_tangent_signs(channels, vertex);
}

void transform(Mesh& mesh, Channels& channels, const glm::dmat4& matrix) {
    transform(mesh, matrix);
    for (Index v = 0; !channels.empty() && v < mesh.vertices.size(); ++v)
        transform_directions(channels, v, matrix);
}

}  // namespace kerf
