// The water in a fruit's cavity. An opened cavity holds what lies below the lowest point of its rim, and
// spills the rest. The cavity is taken for an ellipsoid. Like juice, water has no weight.
#pragma once

#include <map>

#include "simulation/scene/cut_body.hpp"
#include "simulation/scene/juice.hpp"

namespace kerf {

/// What a body has of its cavity's wall, in coordinates in which the cavity is the unit ball.
struct Vessel {
    explicit Vessel(const Body& body);

    std::vector<glm::dvec3> wall;
    std::vector<glm::dvec3> rim;  ///< These points of the wall border on a cut face.
};

/// Gives the parent's water to the piece that can hold most of it.
void pass_on_water(const Body& parent, BodyCutResult& result);

class Water {
public:
    void step(BodySet& bodies, Juice& juice);

    /// Returns for each open vessel with water the matrix that takes the unit disc in x and z to its surface.
    [[nodiscard]] std::vector<glm::dmat4> surfaces(const BodySet& bodies, double alpha) const;

    /// Takes note of the bodies that have been added since the last call.
    void follow(const BodySet& bodies);

private:
    std::map<Index, Vessel> vessels_;
    Index newest_body_ = 0;
};

}  // namespace kerf
