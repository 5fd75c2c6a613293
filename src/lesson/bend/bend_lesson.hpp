// The lesson on bending: four steps, of which the first is shown on the scene's own track and mesh.
#pragma once

#include "lesson/bend/bend_variants.hpp"
#include "lesson/page.hpp"
#include "simulation/rail/rail.hpp"

namespace kerf {

inline constexpr std::size_t kBendSteps = 4;

class BendLesson {
public:
    explicit BendLesson(const Rail& rail);

    [[nodiscard]] bool is_about(const Rail& rail) const { return rail.straight_mesh() == straight_mesh_; }
    [[nodiscard]] Page page(std::size_t step, double progress, const Rail& rail, const Camera& camera) const;
    [[nodiscard]] const Box& bounds() const { return bounds_; }

private:
    void show_vertex(double progress, const Rail& rail, Page& page) const;
    void show_side_by_side(const std::vector<BendVariant>& variants, std::size_t step, Page& page) const;

    std::shared_ptr<const Mesh> straight_mesh_;
    Box bounds_;  // These are the bounds of the path.
    std::array<std::vector<BendVariant>, 3> comparisons_;
};

}  // namespace kerf
