// Fills a loop in space with the triangles of least area, by dynamic programming. A long loop is first
// shortened by clipping its smallest ears.
#include <numeric>

#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

using IndexTriple = std::array<Index, 3>;

// The cost is the area, plus a small term that breaks ties in favour of short edges.
double span_cost(std::span<const glm::dvec3> points, const IndexTriple& triangle) {
    constexpr double kLengthWeight = 1e-4;
    const glm::dvec3 diagonal = points[triangle[2]] - points[triangle[0]];
    return glm::length(area_vector({points[triangle[0]], points[triangle[1]], points[triangle[2]]})) +
           kLengthWeight * glm::dot(diagonal, diagonal);
}

// Each round clips the cheapest ears, no two of them neighbours, and returns the loop that remains.
std::vector<Index> clip_cheap_ears(std::span<const glm::dvec3> points, std::vector<Index> loop,
                                   std::vector<IndexTriple>& triangles) {
    const std::size_t count = loop.size();
    const auto ear_at = [&](std::size_t k) {
        return IndexTriple{loop[(k + count - 1) % count], loop[k], loop[(k + 1) % count]};
    };
    std::vector<std::pair<double, std::size_t>> ears;
    for (std::size_t k = 0; k < count; ++k) ears.emplace_back(span_cost(points, ear_at(k)), k);
    std::ranges::sort(ears);
    for (const auto& [cost, k] : std::span(ears).first(count / 4)) {
        if (std::ranges::count(ear_at(k), kNone) > 0) continue;
        triangles.push_back(ear_at(k));
        loop[k] = kNone;
    }
    std::erase(loop, kNone);
    return loop;
}

// The best filling of the corners from i to j has a triangle (i, m, j), and the best fillings on either side
// of it. The result holds that m for each i and j.
std::vector<std::size_t> best_apexes(std::span<const glm::dvec3> points, std::span<const Index> loop) {
    const std::size_t count = loop.size();
    std::vector<double> costs(count * count);
    std::vector<std::size_t> apexes(count * count);
    for (std::size_t length = 2; length < count; ++length) {
        for (std::size_t i = 0, j = length; j < count; ++i, ++j) {
            for (std::size_t m = i + 1; m < j; ++m) {
                const double cost = costs[i * count + m] + costs[m * count + j] +
                                    span_cost(points, {loop[i], loop[m], loop[j]});
                if (m > i + 1 && cost >= costs[i * count + j]) continue;
                costs[i * count + j] = cost;
                apexes[i * count + j] = m;
            }
        }
    }
    return apexes;
}

}  // namespace

std::vector<IndexTriple> triangulate_with_least_area(std::span<const glm::dvec3> points) {
    constexpr std::size_t kMostSolvedExactly = 128;  // The exact method's time grows with the cube of this.
    std::vector<IndexTriple> triangles;
    if (points.size() < 3) return triangles;
    std::vector<Index> loop(points.size());
    std::iota(loop.begin(), loop.end(), Index{0});
    while (loop.size() > kMostSolvedExactly) loop = clip_cheap_ears(points, std::move(loop), triangles);

    const std::vector<std::size_t> apexes = best_apexes(points, loop);
    std::vector<std::pair<std::size_t, std::size_t>> pending{{0, loop.size() - 1}};
    while (!pending.empty()) {
        const auto [i, j] = pending.back();
        pending.pop_back();
        if (j - i < 2) continue;
        const std::size_t m = apexes[i * loop.size() + j];
        triangles.push_back({loop[i], loop[m], loop[j]});
        pending.insert(pending.end(), {{i, m}, {m, j}});
    }
    return triangles;
}

}  // namespace kerf
