// All that is slow to work out from a track and the rail's settings. It never changes, so rails share it.
#pragma once

#include <map>
#include <memory>

#include "library/bend/bend_plan.hpp"
#include "simulation/rail/rail_settings.hpp"

namespace kerf {

/// The window has lower limits than `kerf bend`, which keeps editing fluid.
inline constexpr std::size_t kMaxLiveTriangles = 2'000'000;
inline constexpr std::size_t kMaxCars = 2000;

struct CarShape {
    Mesh mesh;
    Box bounds;
    std::vector<ConvexHull> parts;
    float part_length = 0.0F;  ///< No part is longer than this along z.
};

/// A part of the rail that moves as one: a rigid copy or vehicle, or else the whole bent mesh.
struct Car {
    std::shared_ptr<const CarShape> shape;  ///< This is null once the car has left the track.
    double z = 0.0;                         ///< The shape's origin lies here in track space.
    glm::dvec2 bogies{0.0};                 ///< It rests on the track at these values of its own z.
};

/// What is left of the cars that have been cut, by their numbers. An empty mesh stands for one that has gone.
using CutCars = std::map<Index, Mesh>;

struct RailLayout {
    /// Throws Error if the mesh cannot be laid along the track.
    RailLayout(const Track& track, const RailSettings& settings, const RailModels& models,
               const CutCars& cuts);

    Materials materials;  ///< These are the mesh's own, and then those of the end pieces.
    BendOptions options;
    TrackRun run;
    Path path;
    /// This is the uncut run, subdivided so that it can be bent at any t.
    std::shared_ptr<const CarShape> whole;
    std::vector<Car> cars;
    Box bounds;  ///< These hold the cars that are on the track.
};

[[nodiscard]] const Mesh& source_of(const ModelAsset& asset);
[[nodiscard]] SweepProfile scaled_profile(const RailSettings& settings);
/// On a railway, the mesh stands on the rails.
[[nodiscard]] glm::dvec2 raised_offset(const RailSettings& settings);
/// Tells whether the mesh is one of the trains, and stands on its wheels.
[[nodiscard]] bool is_train(const RailSettings& settings, const ModelAsset& asset);
/// A piece's position no longer matches a place in a fruit, so its caps get one plain colour of the flesh.
[[nodiscard]] Materials with_plain_caps(Materials materials, const ModelAsset& asset);

}  // namespace kerf
