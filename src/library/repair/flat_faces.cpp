// Finds the flat faces that a file has split into triangles.
#include <algorithm>

#include "library/geometry/channel_values.hpp"
#include "library/repair/repair.hpp"

namespace kerf {
namespace {

constexpr double kAttributeSlack = 2e-5;
constexpr double kChannelSlack = 1e-9;  // A channel's unit is unknown, so its test is almost wholly relative.

bool normals_differ(const Vertex& a, const Vertex& b) {
    const auto differ = [](float x, float y) {
        return static_cast<double>(std::abs(x - y)) > kAttributeSlack;
    };
    return differ(a.normal.x, b.normal.x) || differ(a.normal.y, b.normal.y) || differ(a.normal.z, b.normal.z);
}

// A linear channel must continue the triangle's slope. The other kinds do not blend linearly, so they must be
// constant.
bool continues_channel(const Channel& channel, const Triangle& seed, Index vertex,
                       const glm::dvec3& weights) {
    for (std::size_t i = 0; i < channel.width; ++i) {
        const auto value = static_cast<double>(values_at(channel, vertex)[i]);
        double expected = 0.0;
        for (Index k = 0; k < 3; ++k) {
            const auto own = static_cast<double>(values_at(channel, seed.corners[k])[i]);
            if (channel.kind != ChannelKind::Linear && own != value) return false;
            expected += weights[static_cast<int>(k)] * own;
        }
        if (std::abs(expected - value) > kAttributeSlack * std::abs(value) + kChannelSlack) return false;
    }
    return true;
}

// Tells whether a vertex lies in the seed's plane, and has the attributes that extrapolating the seed's would
// give.
bool continues_face(const Mesh& mesh, const Channels& channels, const Triangle& seed, Index index,
                    double tolerance) {
    const Vertex& vertex = mesh.vertices[index];
    const Corners corners = corners_of(mesh, seed);
    const glm::dvec3 point = vertex.position;
    const double area = area_of(corners);
    if (area == 0.0 || std::abs(glm::dot(point - corners[0], area_vector(corners))) > tolerance * area)
        return false;
    glm::dvec2 uv(0.0);
    const glm::dvec3 weights = barycentric(corners, point);
    for (Index k = 0; k < 3; ++k) {
        const Vertex& own = mesh.vertices[seed.corners[k]];
        if (own.color != vertex.color || normals_differ(own, vertex)) return false;
        uv += weights[static_cast<int>(k)] * glm::dvec2(own.uv);
    }
    return max_component(glm::abs(uv - glm::dvec2(vertex.uv))) <= kAttributeSlack &&
           std::ranges::all_of(channels, [&](const Channel& channel) {
               return continues_channel(channel, seed, index, weights);
           });
}

// Tells whether the two triangles at a half-edge share its vertices and their material.
bool is_seamless(const Mesh& mesh, HalfEdge half, HalfEdge twin) {
    return twin != kNone && &vertex_at(mesh, half) == &vertex_at(mesh, next_half_edge(twin)) &&
           &vertex_at(mesh, twin) == &vertex_at(mesh, next_half_edge(half)) &&
           mesh.triangles[triangle_of(half)].material == mesh.triangles[triangle_of(twin)].material;
}

// Returns the triangles that may start a flat face. Large ones come first, because the plane of a sliver is
// inexact.
std::vector<std::pair<double, Index>> find_seeds(const Mesh& mesh) {
    std::vector<std::pair<double, Index>> by_size;
    for (Index t = 0; t < mesh.triangles.size(); ++t) {
        if (normals_differ(vertex_at(mesh, 3 * t), vertex_at(mesh, 3 * t + 1))) continue;
        by_size.emplace_back(-area_of(corners_of(mesh, t)), t);
    }
    std::ranges::sort(by_size);
    return by_size;
}

}  // namespace

void mark_diagonals(Mesh& mesh, const Channels& channels, const std::vector<HalfEdge>& twins,
                    double tolerance) {
    // Each face grows from a seed and is held to the seed's plane, so that small bends cannot add up.
    std::vector<Index> seed_of(mesh.triangles.size(), kNone);
    std::vector<Index> pending;
    for (const auto& [size, seed] : find_seeds(mesh)) {
        if (seed_of[seed] != kNone) continue;

        seed_of[seed] = seed;
        for (pending.push_back(seed); !pending.empty();) {
            const Index t = pending.back();
            pending.pop_back();
            for (Index k = 0; k < 3; ++k) {
                const HalfEdge twin = twins[3 * t + k];
                if (!is_seamless(mesh, 3 * t + k, twin)) continue;
                const Index neighbour = triangle_of(twin);
                const Index apex = mesh.triangles[neighbour].corners[previous_corner(twin % 3)];
                if (seed_of[neighbour] == kNone &&
                    continues_face(mesh, channels, mesh.triangles[seed], apex, 2.0 * tolerance)) {
                    seed_of[neighbour] = seed;
                    pending.push_back(neighbour);
                }
                if (seed_of[neighbour] == seed) mesh.triangles[t].flags |= flag::diagonal(k);
            }
        }
    }
}

}  // namespace kerf
