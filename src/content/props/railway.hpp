// The model railway: its trains, its track and what stands beside that. All lie along +z, in metres.
#pragma once

#include <optional>
#include <string_view>
#include "content/materials/model.hpp"
#include "library/geometry/box.hpp"

namespace kerf {

inline constexpr const char* kTrainName = "train";
inline constexpr const char* kLongTrainName = "long-train";
inline constexpr const char* kRailwayName = "railway";

/// A train's wheels stand at this height over the track's curve.
inline constexpr double kRailTop = 0.014;

inline constexpr double kRailwayHalfWidth = 0.052;
/// A wagon's coupling has its middle within this length in front of its load.
inline constexpr float kCouplingReach = 0.012F;
/// The blade of a gate is lifted by this much while no wagon is under it.
inline constexpr double kGateLift = 0.115;

/// Returns the spaces inside and just above the wagons, in a train's own coordinates. Other models have none.
[[nodiscard]] std::vector<Box> wagon_loads(std::string_view model);

/// Returns nothing unless the name is that of a train, or of a prop that is laid along a track.
[[nodiscard]] std::optional<Model> make_railway_prop(std::string_view name);

/// Returns a straight, closed length of ballast and rails between two values of z, ready to be bent.
[[nodiscard]] Mesh railway_mesh(double from, double to);
/// Returns a short length with the material for all others. The sleepers lie flush, and are part of its
/// picture.
[[nodiscard]] Model make_railway();

/// The gate's frame straddles the track. Its blades are where they cut, and are lifted from there.
[[nodiscard]] Model make_gate();
[[nodiscard]] Model make_gate_slicer();
[[nodiscard]] Model make_gate_blade();
[[nodiscard]] Model make_gate_grid();

}  // namespace kerf
