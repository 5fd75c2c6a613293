// The steps of bending, split so that the size of the result is known before it is made.
#pragma once

#include <optional>

#include "library/bend/stations.hpp"

namespace kerf {

/// What Kerf's own program can ask for beyond the public BendOptions.
struct BendDetail {
    double spacing = 0.0;  ///< This is the gap between tiles.
    /// The result stays this near to the true bent surface. Zero chooses a tolerance that suits the mesh.
    /// Without one, a track that has no corners splits edges at equal steps, so that every t gives the same
    /// triangles.
    std::optional<double> tolerance{};
};

/// All that is decided before a mesh is subdivided and bent. Everything here throws Error as bend() does.
class BendPlan {
public:
    BendPlan(const Mesh& mesh, Channels channels, const ScaledTrack& track, const BendOptions& options,
             const BendDetail& detail);

    [[nodiscard]] std::size_t triangle_count() const;
    /// Returns the stretches of the track, as pairs of arc lengths, where the mesh folds over.
    [[nodiscard]] std::vector<glm::dvec2> folds() const;
    [[nodiscard]] BentMesh bend() const;

private:
    Channels channels_;
    Mesh straight_mesh_;
    Path path_;
    glm::dvec3 shift_;
    Stations stations_;
};

}  // namespace kerf
