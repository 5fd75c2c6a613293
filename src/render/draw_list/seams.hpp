// Shows the cuts that have not come open, such as a slit or a star that is still in its hole. Their two sides
// touch, so without a line along them they would hardly be seen.
#pragma once

#include <map>

#include "render/draw_list/draw_list.hpp"

namespace kerf {

class Seams {
public:
    /// `alpha` interpolates the bodies as in DrawListBuilder.
    void add(std::span<const Body> bodies, double alpha, DrawList& draw_list);

private:
    using Edges = std::vector<std::array<glm::vec3, 2>>;

    std::map<std::shared_ptr<const Mesh>, Edges> edges_;  // These are kept from the last frame.
};

}  // namespace kerf
