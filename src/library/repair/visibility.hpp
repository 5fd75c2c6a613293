// Measures by casting rays what can be seen of a model from outside, so that repair can stay out of sight.
#pragma once

#include <optional>
#include <span>

#include "library/geometry/bvh.hpp"

namespace kerf {

/// How much of a surface is seen from outside, averaged over all directions. Each side has at most its area.
struct Exposure {
    double front = 0.0;
    double back = 0.0;
};

/// The model is the mesh's triangles at the time of construction. They may be flipped later, and more may be
/// added, but none of them may be dropped. The mesh must outlive this.
class Visibility {
public:
    explicit Visibility(const Mesh& mesh) : mesh_(&mesh), triangle_count_(count_of(mesh.triangles)) {}

    [[nodiscard]] Exposure exposure(std::span<const Index> triangles);
    [[nodiscard]] Exposure model_exposure();

    /// Returns how much of a patch would show, in the units of Exposure. A patch does not show where it only
    /// hides the back of a face, since that is where the model was open.
    [[nodiscard]] double visible_area(std::span<const Corners> patch);
    /// Returns a depth behind a flat patch, along a unit direction. Nearly all that the patch would hide is
    /// nearer than that.
    [[nodiscard]] double hidden_depth(std::span<const Corners> patch, const glm::dvec3& inward);

private:
    struct Hit {
        double distance = 0.0;
        bool is_front = false;
    };

    void build_once();
    [[nodiscard]] std::optional<Hit> trace(const glm::dvec3& origin, const glm::dvec3& direction,
                                           bool any_will_do) const;
    template <class Visit>
    void for_each_ray(std::span<const Corners> surface, const Visit& visit);
    template <class Visit>
    void for_each_blocked_ray(std::span<const Corners> patch, const Visit& visit);

    const Mesh* mesh_;
    Index triangle_count_;
    std::optional<Bvh<glm::vec3>> tree_;  // It is built for the first ray, as a clean model needs none.
    double model_area_ = 0.0;
    double diagonal_ = 0.0;
    double lift_ = 0.0;  // A ray starts this far from its surface, so that it does not meet that surface.
    std::optional<Exposure> model_exposure_;
    std::size_t rays_cast_ = 0;
};

}  // namespace kerf
