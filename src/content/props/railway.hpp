// The model railway: a train with two open wagons, and the track that it runs on. Both lie along +z, in
// metres.
#pragma once

#include <array>
#include "content/materials/model.hpp"
#include "library/geometry/box.hpp"

namespace kerf {

inline constexpr const char* kTrainName = "train";

/// A train's wheels stand at this height over the track's curve.
inline constexpr double kRailTop = 0.014;

/// These are the spaces inside and just above the wagons, in the train's own coordinates.
inline constexpr std::array<Box, 2> kWagonLoads{{{{-0.046F, 0.028F, 0.004F}, {0.046F, 0.16F, 0.128F}},
                                                 {{-0.046F, 0.028F, 0.146F}, {0.046F, 0.16F, 0.27F}}}};

[[nodiscard]] Model make_train();

/// Returns a straight length of ballast and rails, which is ready to be bent.
[[nodiscard]] Mesh railway_mesh(double length);
/// Returns a short length with the material for all others. The sleepers lie flush, and are part of its
/// picture.
[[nodiscard]] Model make_railway();

}  // namespace kerf
