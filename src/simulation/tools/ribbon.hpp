// A ribbon of peel. It is made of the pieces that the blade has cut, one for each stride, and is skinned to a
// rod. Once it lies still it becomes an ordinary rigid body, in the shape that it has then.
#pragma once

#include "simulation/physics/rod.hpp"
#include "simulation/scene/scene.hpp"
#include "simulation/tools/peeler_blade.hpp"

namespace kerf {

class Ribbon {
public:
    Ribbon(const Body& fruit, const BladeSection& start, const BladeSize& size);

    /// Adds what the blade has cut from the fruit on its way to a section.
    void extend(const Body& fruit, const BladeSection& section, std::span<const Shape> pieces);
    /// The ribbon hangs from the fruit unless that is null.
    void step(const Body* fruit, double gravity, const Rod::SurfaceQuery& surfaces_near);

    [[nodiscard]] const Rod& rod() const { return rod_; }
    [[nodiscard]] Shown::Surface surface() const;
    /// The body has the volume that was taken from the fruit.
    [[nodiscard]] Body to_body() const;
    /// Returns the fruit's shape and collider, with the ribbon still growing from it.
    [[nodiscard]] std::pair<Shape, Collider> joined_to(const Body& fruit) const;

private:
    [[nodiscard]] Plane plane_at(std::size_t node) const;
    void add_piece(const Shape& piece);
    [[nodiscard]] std::vector<glm::dmat4> node_matrices(const glm::dmat4& from_world,
                                                        double thickening) const;
    [[nodiscard]] Mesh skinned(const std::vector<glm::dmat4>& matrices, bool has_end) const;
    [[nodiscard]] Mesh set_in_model(bool is_attached) const;
    [[nodiscard]] Collider hulls_of(const Mesh& mesh) const;

    ModelAssetPtr asset_;
    Looks looks_;
    glm::dmat4 model_to_body_;
    glm::dmat4 model_to_world_;  // The fruit had this matrix when the ribbon last hung from it.
    BladeSize size_;
    double tolerance_;
    Rod rod_;
    // These are the nodes and the links as they lay in the fruit, in its frame.
    std::vector<Pose> nodes_;
    std::vector<glm::dquat> links_;
    Mesh flat_;  // This is the ribbon as it lay in the fruit, without its end face.
    Channels channels_;
    std::vector<Triangle> end_face_;  // The next piece makes this an inner face.
    std::vector<double> along_;       // This is each vertex's place along the rod, counted in links.
    mutable std::optional<Shown::Surface> shown_;
};

/// Lets a ribbon fall. The scene must have room for one more body.
void drop_ribbon(Scene& scene, Ribbon ribbon);

}  // namespace kerf
