// Checks cuts by solids against an independent count of winding numbers, and makes awkward tools for them.
#pragma once

#include "helpers/cut_checks.hpp"
#include "kerf/solid.hpp"

namespace kerf::test {

/// Splits a shape, and throws Error unless the pieces are sound and cover each side once. If the tool makes
/// no cut, the one piece is the shape.
std::vector<Piece> checked_split(const Shape& shape, const Shape& tool,
                                 const glm::dmat4& matrix = glm::dmat4(1.0));

/// Unites a shape, and throws Error unless the result covers the same space once, and weighs the same.
Shape checked_unite(const Shape& shape);

/// Cuts and unites two random grids of voxels, and throws Error unless each result has the volume and the
/// area of its voxels. Most seeds turn both grids, so that their faces coincide only within rounding.
void check_random_voxels(std::uint64_t seed);

struct SolidStats {
    std::size_t operations = 0;
    std::size_t misses = 0;
};

/// Makes a chain of splits and unions, mixed with planes and strokes, on a tidy or an untidy model.
void random_solid_chain(std::uint64_t seed, int length, SolidStats& stats);

}  // namespace kerf::test
