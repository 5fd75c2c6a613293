// Checks the meshes and channels that callers pass in.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <span>
#include <string>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {
namespace {

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#error "Kerf must be compiled without -ffast-math or /fp:fast, which would remove its checks for NaN."
#endif

// Squares of coordinates must still fit a float.
constexpr float kMaxCoordinate = 1e18F;

// The comparison is false for NaN too.
bool is_usable(float value) {
    return std::abs(value) <= kMaxCoordinate;
}

template <class Vec>
bool is_usable(const Vec& vector) {
    bool all = true;
    for (int k = 0; k < Vec::length(); ++k) all = all && is_usable(vector[k]);
    return all;
}

[[noreturn]] void fail_at_vertex(std::size_t vertex, const std::string& problem) {
    throw Error("vertex " + std::to_string(vertex) + ": " + problem);
}

std::size_t required_width(const Channel& channel) {
    switch (channel.kind) {
        case ChannelKind::Direction: return 3;
        case ChannelKind::Tangent: return 4;
        case ChannelKind::Joints: return 8;
        default: return std::max<std::size_t>(channel.width, 1);
    }
}

const char* fault_in(ChannelKind kind, std::span<const float> values) {
    constexpr float kMaxJoint = 65535.0F;
    if (!std::ranges::all_of(values, [](float value) { return is_usable(value); }))
        return " has a value that is not finite";
    if (kind != ChannelKind::Joints) return nullptr;
    const auto is_joint = [](float joint) {
        return joint >= 0.0F && joint <= kMaxJoint && joint == std::floor(joint);
    };
    if (!std::ranges::all_of(values.first(4), is_joint))
        return " has a joint that is not a whole number from 0 to 65535";
    return std::ranges::min(values.last(4)) < 0.0F ? " has a negative weight" : nullptr;
}

}  // namespace

void validate_indices(const Mesh& mesh) {
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
        for (const std::uint32_t corner : mesh.triangles[t].corners) {
            if (corner < mesh.vertices.size()) continue;
            throw Error("triangle " + std::to_string(t) + ": index " + std::to_string(corner) +
                        " is out of range for " + std::to_string(mesh.vertices.size()) + " vertices");
        }
    }
}

void validate_vertices(const Mesh& mesh) {
    for (std::size_t v = 0; v < mesh.vertices.size(); ++v) {
        const Vertex& vertex = mesh.vertices[v];
        if (!is_usable(vertex.position)) fail_at_vertex(v, "the position is not a number, or is beyond 1e18");
        if (!is_usable(vertex.normal)) fail_at_vertex(v, "the normal is not a finite number");
        if (!is_usable(vertex.uv)) fail_at_vertex(v, "the UV is not a finite number");
    }
}

void validate(const Mesh& mesh) {
    if (mesh.triangles.size() > kMaxTriangles || mesh.vertices.size() > 3 * kMaxTriangles) {
        throw Error("the mesh is past the limit of " + std::to_string(kMaxTriangles) + " triangles");
    }
    validate_vertices(mesh);
    validate_indices(mesh);
}

void validate(const Channels& channels, std::size_t vertices) {
    for (std::size_t c = 0; c < channels.size(); ++c) {
        const Channel& channel = channels[c];
        const std::string name =
            "channel " + (channel.name.empty() ? std::to_string(c) : "'" + channel.name + "'");
        if (channel.width != required_width(channel))
            throw Error(name + " needs a width of " + std::to_string(required_width(channel)) + ", not " +
                        std::to_string(channel.width));
        if (channel.values.size() % channel.width != 0 || channel.values.size() / channel.width != vertices)
            throw Error(name + " has " + std::to_string(channel.values.size()) + " values, not " +
                        std::to_string(channel.width) + " for each of " + std::to_string(vertices) +
                        " vertices");
        for (std::size_t v = 0; v < vertices; ++v) {
            if (const char* fault = fault_in(
                    channel.kind, std::span(channel.values).subspan(v * channel.width, channel.width)))
                fail_at_vertex(v, name + fault);
        }
    }
}

void validate(const glm::dvec3& point, const std::string& name) {
    if (!(glm::dot(point, point) <= 3.0 * static_cast<double>(kMaxCoordinate * kMaxCoordinate)))
        throw Error(name + " is not a number, or is beyond 1e18");
}

}  // namespace kerf
