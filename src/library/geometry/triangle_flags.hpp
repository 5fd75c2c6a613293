// Every bit of Triangle::flags.
#pragma once

#include <cstdint>

#include "kerf/mesh.hpp"

namespace kerf {

namespace flag {

/// Marks edge k as a diagonal: it lies inside a flat face whose attributes are linear, so a cut need not put
/// a vertex on it. Edge k runs from corner k to the next corner.
[[nodiscard]] constexpr std::uint16_t diagonal(std::uint32_t k) {
    return static_cast<std::uint16_t>(1U << k);
}

/// The triangle belongs to a sheet: a surface that encloses nothing, and so gets no cap.
inline constexpr std::uint16_t kSheet = 1U << 3U;

inline constexpr std::uint16_t kDiagonals = diagonal(0) | diagonal(1) | diagonal(2);

/// Repair has reversed the triangle's winding. Reversing it a second time clears the bit.
inline constexpr std::uint16_t kFlipped = 1U << 4U;
/// Repair has added the triangle, to fill a hole or as the back of a sheet.
inline constexpr std::uint16_t kPatch = 1U << 5U;
/// The triangle's material has no UVs, so repair must make them.
inline constexpr std::uint16_t kNeedsUvs = 1U << 6U;

/// The triangle was saved with a second one on its back. No cut has a number during repair, so this bit is
/// free then.
inline constexpr std::uint16_t kTwoSided = 1U << 7U;

/// prepare() clears these before it finishes.
inline constexpr std::uint16_t kRepairOnly = kFlipped | kPatch | kNeedsUvs;

/// The remaining nine bits hold the number of the cut that made the triangle, or zero.
inline constexpr unsigned kCutNumberShift = 7;

[[nodiscard]] constexpr std::uint16_t cut_number(std::size_t cut) {
    constexpr std::size_t kLargest = 511;
    return static_cast<std::uint16_t>(((cut - 1) % kLargest + 1) << kCutNumberShift);
}

}  // namespace flag

[[nodiscard]] inline bool is_sheet(const Triangle& triangle) {
    return (triangle.flags & flag::kSheet) != 0;
}

/// Returns the number of the cut that made the triangle, or zero for the model's own surface.
[[nodiscard]] inline std::uint16_t cut_number_of(const Triangle& triangle) {
    return triangle.flags >> flag::kCutNumberShift;
}

[[nodiscard]] inline bool is_from_cut(const Triangle& triangle, std::size_t cut) {
    return cut_number_of(triangle) == flag::cut_number(cut) >> flag::kCutNumberShift;
}

}  // namespace kerf
