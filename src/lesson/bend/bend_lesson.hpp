// The lesson on bending: four steps, of which the first is shown on the scene's own track and mesh.
#pragma once

#include "lesson/bend/bend_variants.hpp"
#include "lesson/page.hpp"
#include "simulation/rail/rail.hpp"

namespace kerf {

inline constexpr std::size_t kBendSteps = 4;

class BendLesson {
public:
    /// Makes this the rail whose bounds are shown. The comparisons have a track of their own, and are made
    /// once.
    void follow(const Rail& rail);

    [[nodiscard]] Page page(std::size_t step, double progress, const Rail& rail, const Camera& camera) const;
    [[nodiscard]] const Box& bounds() const { return bounds_; }

private:
    void show_vertex(double progress, const Rail& rail, Page& page) const;
    void show_side_by_side(const std::vector<BendVariant>& variants, std::size_t step, Page& page) const;

    std::shared_ptr<const Mesh> straight_mesh_;
    Box bounds_;  // These are the bounds of the path.
    std::array<std::vector<BendVariant>, 3> comparisons_ = compare_bending_methods();
};

}  // namespace kerf
