// A peeler's blade, as a solid that is swept along just under a surface. All lengths are in metres, in the
// frame of the body that is being peeled.
#pragma once

#include "library/geometry/mesh_query.hpp"
#include "simulation/scene/body.hpp"

namespace kerf {

struct BladeSize {
    double width = 0.0;
    double depth = 0.0;
    double stride = 0.0;  ///< The blade moves this far for each cut.
    /// A straight blade leaves facets. A thick skin needs a curved one, which follows the surface.
    bool is_curved = false;
};

[[nodiscard]] BladeSize blade_size_for(const Body& body);

/// The blade at one place. In its frame, x runs across the blade, y out of the surface, and z ahead.
struct BladeSection {
    Pose frame;
    /// These run from -x to +x. The edge lies under the surface, and the top above it.
    std::vector<glm::dvec2> edge{};
    std::vector<glm::dvec2> top{};

    [[nodiscard]] glm::dvec3 normal() const { return frame.rotation * glm::dvec3(0, 1, 0); }
    [[nodiscard]] glm::dvec3 ahead() const { return frame.rotation * glm::dvec3(0, 0, 1); }
    [[nodiscard]] glm::dvec3 place(const glm::dvec2& point) const {
        return frame.position + frame.rotation * glm::dvec3(point, 0.0);
    }
};

/// Returns the solid that the blade passes through between two sections.
[[nodiscard]] Shape swept_blade(const BladeSection& from, const BladeSection& to);

/// The surface that the blade follows. It stays as it is during a stroke, so passes that overlap go no
/// deeper.
class SkinGuide {
public:
    SkinGuide(Mesh surface, const BladeSize& size) : surface_(std::move(surface)), size_(size) {}
    SkinGuide(const SkinGuide&) = delete;
    SkinGuide& operator=(const SkinGuide&) = delete;
    ~SkinGuide() = default;

    [[nodiscard]] const Mesh& surface() const { return surface_; }
    /// Returns the nearest point of the surface, or the point itself if the surface is far away.
    [[nodiscard]] glm::dvec3 nearest(const glm::dvec3& point);
    /// Returns the plane of the nearest triangle, if that is within reach.
    [[nodiscard]] std::optional<Plane> tangent_plane(const glm::dvec3& point, double reach);
    /// Lays the blade on a point of the surface. The two directions need be right only roughly.
    [[nodiscard]] BladeSection section_at(const glm::dvec3& point, glm::dvec3 normal,
                                          const glm::dvec3& ahead);
    /// Moves the blade one stride, turning as far as it can toward a direction. Returns nothing where the
    /// surface bends so sharply that the blade would pass through itself.
    [[nodiscard]] std::optional<BladeSection> advanced(const BladeSection& from, const glm::dvec3& wanted);

private:
    [[nodiscard]] BladeSection section_in(const Pose& frame);

    Mesh surface_;
    MeshQuery query_{surface_};
    BladeSize size_;
};

/// Returns the turn that takes y to a unit vector, and z as near to another direction as it can.
[[nodiscard]] glm::dquat frame_with(const glm::dvec3& y, const glm::dvec3& z);

}  // namespace kerf
