// Checks a cut from its result alone, and makes the planes that are most likely to break one.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "kerf/cut.hpp"
#include "library/geometry/plane.hpp"

namespace kerf::test {

/// Describes what is wrong with the result, or returns an empty string. `clean` says that the parent does not
/// pass through itself.
[[nodiscard]] std::string find_fault(const Shape& parent, const Plane& plane, const CutResult& result,
                                     bool clean = true);

/// Cuts every piece by each plane in turn, and throws Error at the first fault.
[[nodiscard]] std::vector<Shape> checked_cuts(const Shape& shape, const std::vector<Plane>& planes,
                                              bool clean = true);

/// Tells whether the parent is a film here, with two faces within a few float steps of the point. Rounding
/// alone makes such faces pass through each other, and then so do the outlines of a plane that grazes them.
[[nodiscard]] bool is_film_at(const Shape& parent, const glm::dvec3& point, const glm::dvec3& normal);

[[nodiscard]] double volume_of(const Shape& shape);
[[nodiscard]] Shape largest_of(const std::vector<Shape>& shapes);
[[nodiscard]] bool same_bytes(const Mesh& a, const Mesh& b);

/// Gives the same numbers on every platform, which the standard distributions do not promise.
class TestRandom {
public:
    explicit TestRandom(std::uint64_t seed) : engine_(seed) {}

    [[nodiscard]] std::size_t below(std::size_t count) { return engine_() % count; }
    [[nodiscard]] double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
    }
    [[nodiscard]] glm::dvec3 direction();

private:
    std::mt19937_64 engine_;
};

/// Returns one of the test meshes, now and then turned, moved far away, or scaled.
[[nodiscard]] Mesh random_solid(TestRandom& random);

/// Returns a plane through a vertex, an edge, a face or three vertices, or square to a grid, or within
/// rounding of one of those.
[[nodiscard]] Plane awkward_plane(const Shape& shape, TestRandom& random);

/// Returns a plane that takes a fraction of the shape's width off a random side. The larger part is below.
[[nodiscard]] Plane shaving_plane(const Shape& shape, TestRandom& random, double fraction);

struct CutStats {
    std::size_t cuts = 0;
    std::size_t too_thin = 0;
    /// Cuts whose cap overlaps where the parent is only a few float steps thick.
    std::size_t film_overlaps = 0;
    std::size_t past_1e5 = 0;  ///< Cuts whose volumes are off by more than 1e-5 of the parent's.
    /// This is the largest volume over area among their parents, in tolerances.
    double thickest_past_1e5 = 0.0;
};

/// Cuts a random shape again and again, now and then passing a piece through prepare() as a file would.
/// Throws Error at the first fault.
void random_chain(std::uint64_t seed, int length, CutStats& stats);

/// Cuts thin shavings off a shape again and again, always keeping the larger part.
Shape shave(Shape shape, std::uint64_t seed, int length, double fraction, CutStats& stats);

}  // namespace kerf::test
