#include "lesson/course/textbook.hpp"

#include <algorithm>
#include <numeric>
#include "library/geometry/plane.hpp"

namespace kerf {

std::vector<DirectedEdge> sides_of(std::span<const glm::dvec3> polygon) {
    std::vector<DirectedEdge> sides;
    for (std::size_t k = 0; k < polygon.size(); ++k)
        sides.push_back({polygon[k], polygon[(k + 1) % polygon.size()]});
    return sides;
}

std::vector<Corners> fan_of(const Polygon& polygon) {
    std::vector<Corners> fan;
    for (std::size_t k = 2; k < polygon.size(); ++k) fan.push_back({polygon[0], polygon[k - 1], polygon[k]});
    return fan;
}

int sign_of(double distance, double tolerance) {
    return static_cast<int>(distance > tolerance) - static_cast<int>(distance < -tolerance);
}

glm::dvec3 crossing_from(const glm::dvec3& a, const glm::dvec3& b, const Plane& plane) {
    const double da = signed_distance(plane, a);
    return a + da / (da - signed_distance(plane, b)) * (b - a);
}

SplitTriangle split_triangle(const Corners& corners, const Plane& plane, double tolerance, int moves) {
    const auto sign = [&](const glm::dvec3& point) {
        return sign_of(signed_distance(plane, point), tolerance);
    };
    if (sign(corners[0]) == 0 && sign(corners[1]) == 0 && sign(corners[2]) == 0) {
        const Polygon whole(corners.begin(), corners.end());
        return glm::dot(area_vector(corners), plane.normal) > 0.0 ? SplitTriangle{{}, whole}
                                                                  : SplitTriangle{whole, {}};
    }
    SplitTriangle parts;
    for (const auto& [p, q] : sides_of(corners)) {
        if (moves-- <= 0) break;
        if (sign(p) >= 0) parts.above.push_back(p);
        if (sign(p) <= 0) parts.below.push_back(p);
        if (moves-- <= 0 || sign(p) * sign(q) >= 0) continue;
        parts.above.push_back(sign(p) > 0 ? crossing_from(p, q, plane) : crossing_from(q, p, plane));
        parts.below.push_back(parts.above.back());
    }
    return parts;
}

std::vector<DirectedEdge> open_edges_of(const std::vector<Corners>& triangles) {
    std::vector<DirectedEdge> open;
    for (const Corners& corners : triangles) {
        for (const DirectedEdge& edge : sides_of(corners)) {
            const auto twin = std::ranges::find(open, DirectedEdge{edge.to, edge.from});
            if (twin == open.end()) {
                open.push_back(edge);
            } else {
                open.erase(twin);
            }
        }
    }
    return open;
}

double turn_of(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double signed_area_of(const Polygon& outline) {
    double sum = 0.0;
    for (const auto& [a, b, c] : fan_of(outline)) sum += turn_of(a, b, c);
    return sum / 2.0;
}

Polygon ray_crossings(const Polygon& outline, const glm::dvec3& point) {
    Polygon crossings;
    for (auto [low, high] : sides_of(outline)) {
        if (low.y > high.y) std::swap(low, high);
        if (low.y <= point.y && point.y < high.y && turn_of(low, high, point) > 0.0)
            crossings.push_back(crossing_from(low, high, {{0, 1, 0}, point.y}));
    }
    return crossings;
}

std::optional<glm::dvec3> intersection_of(const DirectedEdge& a, const DirectedEdge& b) {
    const double first = turn_of(b.from, b.to, a.from);
    const double second = turn_of(b.from, b.to, a.to);
    if (first * second >= 0.0 || turn_of(a.from, a.to, b.from) * turn_of(a.from, a.to, b.to) >= 0.0)
        return std::nullopt;
    return glm::mix(a.from, a.to, first / (first - second));
}

Corners corner_at(const Polygon& outline, std::size_t k) {
    return {outline[(k + outline.size() - 1) % outline.size()], outline[k],
            outline[(k + 1) % outline.size()]};
}

std::optional<std::size_t> blocker_of(const Polygon& outline, std::size_t k) {
    const auto [a, b, c] = corner_at(outline, k);
    for (std::size_t other = 0; other < outline.size(); ++other) {
        const glm::dvec3& p = outline[other];
        if (p != a && p != b && p != c &&
            std::min({turn_of(a, b, p), turn_of(b, c, p), turn_of(c, a, p)}) >= 0.0)
            return other;
    }
    return std::nullopt;
}

BridgeTest test_bridge(const Polygon& outline, std::size_t k, const glm::dvec3& m) {
    const auto [before, p, after] = corner_at(outline, k);
    if (p.x <= m.x) return BridgeTest::NotToTheRight;
    for (const DirectedEdge& side : sides_of(outline)) {
        if (intersection_of({m, p}, side)) return BridgeTest::Crosses;
    }
    const int lefts =
        static_cast<int>(turn_of(before, p, m) > 0.0) + static_cast<int>(turn_of(p, after, m) > 0.0);
    return lefts >= (turn_of(before, p, after) > 0.0 ? 2 : 1) ? BridgeTest::Free : BridgeTest::OpensAway;
}

std::vector<std::size_t> nearest_first(const Polygon& outline, const glm::dvec3& m) {
    std::vector<std::size_t> order(outline.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t k) { return glm::distance(outline[k], m); });
    return order;
}

Polygon bridged(Polygon outline, std::size_t k, const Polygon& hole) {
    Polygon detour = hole;
    detour.insert(detour.end(), {hole.front(), outline[k]});
    outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(k) + 1, detour.begin(), detour.end());
    return outline;
}

std::vector<Corners> cube_triangles() {
    std::vector<Corners> triangles;
    for (int face = 0; face < 6; ++face) {
        const glm::dvec3 out = glm::dmat3(face < 3 ? 1.0 : -1.0)[face % 3];
        const glm::dvec3 u = glm::dmat3(1.0)[(face + 1) % 3];
        const glm::dvec3 v = glm::cross(out, u);
        for (const Corners& corners :
             fan_of({1.0 + out - u - v, 1.0 + out + u - v, 1.0 + out + u + v, 1.0 + out - u + v}))
            triangles.push_back(corners);
    }
    return triangles;
}

}  // namespace kerf
