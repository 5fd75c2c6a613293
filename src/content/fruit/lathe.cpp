#include "content/fruit/lathe.hpp"

#include <algorithm>
#include <cmath>

#include "library/bend/path.hpp"
#include "library/geometry/edge_table.hpp"

namespace kerf {
namespace {

constexpr std::size_t kSamples = 1024;

Track track_through(std::span<const glm::vec2> points, bool ring) {
    Track track;
    track.closed = ring;
    for (const glm::vec2& point : points) track.knots.push_back({glm::dvec3(point, 0.0)});
    if (ring) return track;
    // The profile meets the axis at a right angle, so that the poles are round.
    const auto reach = [&](std::size_t a, std::size_t b) {
        return glm::dvec3(glm::distance(points[a], points[b]) / 3.0F, 0.0, 0.0);
    };
    track.knots.front().out = reach(0, 1);
    track.knots.back().in = reach(points.size() - 1, points.size() - 2);
    return track;
}

void smooth_normals(Mesh& mesh) {
    const SetLabels points = weld_positions(mesh);
    std::vector<glm::dvec3> sums(points.count, glm::dvec3(0.0));
    for (const Triangle& triangle : mesh.triangles) {
        for (const Index corner : triangle.corners)
            sums[points.of[corner]] += area_vector(corners_of(mesh, triangle));
    }
    for (Index v = 0; v < mesh.vertices.size(); ++v)
        mesh.vertices[v].normal = normalize_or(sums[points.of[v]], glm::dvec3(0, 1, 0));
}

}  // namespace

Profile::Profile(std::span<const glm::vec2> points) {
    if (points.size() < 3) throw Error("an outline needs at least three points");
    if (std::ranges::any_of(points, [](const glm::vec2& point) { return point.x < 0.0F; })) {
        throw Error("an outline has a negative radius");
    }
    ring_ = points.front().x > 0.0F;
    if (!ring_ && points.back().x > 0.0F) throw Error("an outline that starts on the axis must end on it");
    const Curve curve(track_through(points, ring_));
    length_ = static_cast<float>(curve.length());
    for (std::size_t k = 0; k <= kSamples; ++k) {
        const auto [segment, u] = curve.parameter_at(curve.length() * static_cast<double>(k) / kSamples);
        const Bezier& bezier = curve.segments()[segment];
        samples_.emplace_back(glm::vec2(bezier.position(u)), glm::vec2(bezier.tangent(u)));
        bounds_.add(glm::vec2(samples_.back()));
    }
    if (bounds_.high.x <= 0.0F) throw Error("an outline needs a point off the axis");
}

glm::vec4 Profile::sample(float v) const {
    const float place = v * kSamples;
    const std::size_t k = std::min(static_cast<std::size_t>(place), kSamples - 1);
    return glm::mix(samples_[k], samples_[k + 1], place - static_cast<float>(k));
}

glm::vec3 Profile::normal(const glm::vec2& uv) const {
    const glm::vec4 at = sample(uv.y);
    return {at.w * std::cos(angle(uv.x)), -at.z, -at.w * std::sin(angle(uv.x))};
}

std::vector<float> Profile::rows(int steps) const {
    constexpr float kWeightOfTurning = 0.07F;
    std::vector<float> effort{0.0F};
    for (std::size_t k = 0; k < kSamples; ++k) {
        const glm::vec4 change = samples_[k + 1] - samples_[k];
        effort.push_back(effort.back() + 1.0F / kSamples + kWeightOfTurning * std::hypot(change.z, change.w));
    }
    std::vector<float> rows;
    for (int row = 0; row < steps; ++row) {
        const float wanted = effort.back() * static_cast<float>(row) / static_cast<float>(steps);
        const auto after = std::ranges::upper_bound(effort, wanted);
        const float beyond = (*after - wanted) / (*after - *(after - 1));
        rows.push_back((static_cast<float>(after - effort.begin()) - beyond) / kSamples);
    }
    rows.push_back(1.0F);
    return rows;
}

Mesh lathe(const Profile& profile, const glm::ivec2& detail,
           const std::function<glm::vec3(const glm::vec2&)>& place) {
    const std::vector<float> rows = profile.rows(detail.y);
    const auto columns = static_cast<Index>(detail.x);
    const auto is_end = [&](Index row) { return row == 0 || row + 1 == rows.size(); };
    const auto is_pole = [&](Index row) { return is_end(row) && !profile.is_ring(); };
    Mesh mesh;
    for (Index row = 0; row < rows.size(); ++row) {
        for (Index column = 0; column <= columns; ++column) {
            const glm::vec2 uv(static_cast<float>(column) / static_cast<float>(columns), rows[row]);
            // Along the seams the UVs differ, but the positions must be the very same.
            const glm::vec2 same(column == columns || is_pole(row) ? 0.0F : uv.x,
                                 is_end(row) && profile.is_ring() ? 0.0F : uv.y);
            mesh.vertices.push_back({place(same), {}, uv});
            if (row == 0 || column == 0) continue;
            const Index here = count_of(mesh.vertices) - 1;
            const Index under = here - columns - 1;
            if (!is_pole(row - 1)) mesh.triangles.push_back({{under - 1, under, here}});
            if (!is_pole(row)) mesh.triangles.push_back({{under - 1, here, here - 1}});
        }
    }
    smooth_normals(mesh);
    return mesh;
}

}  // namespace kerf
