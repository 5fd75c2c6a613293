// The steps of bending, split so that the size of the result is known before it is made.
#pragma once

#include "library/bend/stations.hpp"

namespace kerf {

/// All that is decided before a mesh is subdivided and bent. Everything here throws Error as bend() does.
class BendPlan {
public:
    BendPlan(const Mesh& mesh, const Track& track, const BendOptions& options, Channels channels = {});

    [[nodiscard]] std::size_t triangle_count() const;
    /// Returns the stretches of the track, as pairs of arc lengths, where the mesh folds over.
    [[nodiscard]] std::vector<glm::dvec2> folds() const;
    [[nodiscard]] BendResult bend() const;

private:
    Channels channels_;
    Mesh straight_mesh_;
    Path path_;
    glm::dvec3 shift_;
    Stations stations_;
};

}  // namespace kerf
