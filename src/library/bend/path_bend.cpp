// The part of Path that moves points from track space into the world. path.cpp makes the table that it reads.
#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "library/bend/path.hpp"

namespace kerf {
namespace {

// Past the centre of a bend the stretch would be negative. shaders/bend.glsl has the same limit.
constexpr float kLeastStretch = 0.01F;

// This type holds four floats that the processor works on with one instruction.
#ifdef __GNUC__
using Float4 = float __attribute__((vector_size(16)));
#else
using Float4 = glm::vec4;
#endif

Float4 blend(const glm::vec4& a, const glm::vec4& b, float t) {
    const Float4 from{a.x, a.y, a.z, a.w};
    return from + t * (Float4{b.x, b.y, b.z, b.w} - from);
}

// A vertex at the very end of a closed path is treated as one at its start. Both then get identical
// positions, and a mesh that fills the path has no gap.
double z_within_lap(const Vertex& vertex, float lap) {
    return static_cast<double>(vertex.position.z == lap ? 0.0F : vertex.position.z);
}

}  // namespace

inline Path::Place Path::place_at(double samples_from_start) const {
    const auto steps = static_cast<double>(samples_.size() - 1);
    double place = samples_from_start;
    float beyond = 0.0F;
    if (place < 0.0 || place >= steps) {
        const double lapped = closed_ ? place - std::floor(place / steps) * steps : place;
        const double within = std::clamp(lapped, 0.0, steps);
        beyond = static_cast<float>((lapped - within) * sample_step());
        place = std::min(within, std::nextafter(steps, 0.0));
    }
    const auto row = static_cast<Index>(place);
    return {row, static_cast<float>(place - row), beyond};
}

Frame Path::frame_at(double distance) const {
    std::array<Vertex, 2> probes{Vertex{{}, {0, 1, 0}}, Vertex{{}, {0, 0, 1}}};
    bend_rigidly(probes, {0.0, 0.0, distance});
    return {probes[0].position, probes[0].normal, probes[1].normal};
}

glm::mat3 Path::jacobian_at(const Place& place, const glm::vec2& across) const {
    const CrossSection from = section(place.row);
    const CrossSection to = section(place.row + 1);
    const glm::vec3 tangent = glm::mix(tangents_[place.row], tangents_[place.row + 1], place.t);
    glm::vec3 along = tangent;
    if (place.beyond == 0.0F)
        along += (across.x * (to.side - from.side) + across.y * (to.up - from.up)) /
                 static_cast<float>(sample_step());
    along += tangent * std::max(kLeastStretch - glm::dot(along, tangent), 0.0F);
    return {glm::mix(from.side, to.side, place.t), glm::mix(from.up, to.up, place.t), along};
}

glm::dmat3 Path::jacobian_at(const glm::dvec3& point) const {
    return jacobian_at(place_at(point.z / sample_step()), point);
}

void Path::bend(std::span<Vertex> vertices, const glm::dvec3& shift) const {
    if (is_rigid()) return bend_rigidly(vertices, shift);
    bend_by_sections(vertices, shift);
}

void Path::bend_by_sections(std::span<Vertex> vertices, const glm::dvec3& shift) const {
    const float lap = closed_ ? static_cast<float>(length_) : 0.0F;
    for (Vertex& vertex : vertices) {
        const Place place = place_at((z_within_lap(vertex, lap) + shift.z) / sample_step());
        const glm::vec2 across = glm::vec2(vertex.position) + glm::vec2(shift);
        const glm::mat3 axes = jacobian_at(place, across);
        const glm::vec3 origin =
            glm::mix(samples_[place.row].position, samples_[place.row + 1].position, place.t);
        vertex.position = origin + axes * glm::vec3(across, place.beyond);
        // A normal is carried by the cofactors of the Jacobian.
        const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                  glm::cross(axes[0], axes[1]));
        vertex.normal = normalize_or(glm::dvec3(cofactors * vertex.normal), glm::dvec3(0.0));
    }
}

void Path::bend_rigidly(std::span<Vertex> vertices, const glm::dvec3& shift) const {
    const std::span<const FrameSample> samples = samples_;
    const std::span<const glm::vec4> tangents = tangents_;
    const double per_unit = static_cast<double>(samples.size() - 1) / length_;
    const double start = shift.z * per_unit;
    const glm::vec2 offset = shift;
    const float lap = closed_ ? static_cast<float>(length_) : 0.0F;
    for (Vertex& vertex : vertices) {
        const auto [row, t, beyond] = place_at(z_within_lap(vertex, lap) * per_unit + start);
        const Float4 origin = blend(samples[row].position, samples[row + 1].position, t);
        const Float4 side = blend(samples[row].side, samples[row + 1].side, t);
        const Float4 up = blend(samples[row].up, samples[row + 1].up, t);
        const Float4 tangent = blend(tangents[row], tangents[row + 1], t);

        const float x = vertex.position.x + offset.x;
        const float y = vertex.position.y + offset.y;
        Float4 position = origin + x * side + y * up;
        // The outside of a bend is stretched and a twist shears, so a normal does more than turn.
        const glm::vec3 n = vertex.normal;
        float stretch = std::max(1.0F + x * origin[3] + y * side[3], kLeastStretch);
        float shear = up[3] * (y * n.x - x * n.y);
        if (beyond != 0.0F) {  // Past an open end, the path goes on in a straight line.
            position += beyond * tangent;
            stretch = 1.0F;
            shear = 0.0F;
        }
        Float4 normal = stretch * (n.x * side + n.y * up) + (n.z + shear) * tangent;
        const Float4 squares = normal * normal;
        normal /= std::sqrt(squares[0] + squares[1] + squares[2] + 1e-30F);
        vertex.position = {position[0], position[1], position[2]};
        vertex.normal = {normal[0], normal[1], normal[2]};
    }
}

}  // namespace kerf
