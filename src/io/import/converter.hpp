// Has the program in src/convert make a GLB of a model. That program holds Assimp, which checks no limits and
// can crash on a damaged file. So it runs apart, with its own limits on time and memory, and cannot take the
// user's work with it.
#pragma once

#include "support/files.hpp"
#include "support/progress.hpp"

namespace kerf {

/// The converter writes these fields into the GLB's `asset.extras`. The GLB is in the unit of its source.
inline constexpr const char* kConvertedUnitField =
    "kerf_metres_per_unit";  ///< This is zero if it is unknown.
inline constexpr const char* kConvertedDroppedField = "kerf_dropped";

/// Throws Error with the cause.
[[nodiscard]] std::string run_converter(const fs::path& file, const Progress& progress);

/// A page converts files in the background as they arrive. While this is true, it has no result to give yet.
[[nodiscard]] bool is_converter_busy();

}  // namespace kerf
