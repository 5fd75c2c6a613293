#include "render/gl/scene_view.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include "library/geometry/mesh_utils.hpp"

namespace kerf {
namespace {

// Scaling about the eye changes depth and nothing else. The ground sinks a little that way, so that a flat
// part which lies on it is always drawn over it, even when the physics lets that part in by a hair.
glm::dmat4 sunk_from(const glm::dvec3& eye) {
    constexpr double kSinkMetres = 0.0006;
    constexpr double kMostStretch = 0.01;
    const double stretch = 1.0 + std::min(kMostStretch, kSinkMetres / std::max(std::abs(eye.y), kSinkMetres));
    return glm::translate(glm::scale(glm::translate(glm::dmat4(1.0), eye), glm::dvec3(stretch)), -eye);
}

}  // namespace

void SceneView::light(const ShaderProgram& program) const {
    program.set("u_world_to_shadow", world_to_shadow);
    program.set("u_shadow_texel", shadow_texel);
    program.set("u_shadow_width", shadow_width);
    program.set("u_frame_number", static_cast<float>(frame));
    program.set("u_clock", clock);
    program.set("u_eye", eye);
    program.set("u_to_light", to_light);
}

SceneView view_of(const DrawList& draw_list, const glm::ivec2& size, int shadow_side, const Jitter& jitter) {
    const Camera& camera = draw_list.camera;
    const glm::dvec3 window =
        glm::normalize(glm::dvec3(-0.72, 0.64, 0.27));  // shaders/light.glsl has the same.
    const glm::dvec3 across = perpendicular(window);
    const glm::dvec3 to_light =
        glm::normalize(window + jitter.light.x * across + jitter.light.y * glm::cross(window, across));
    const double reach = 0.62 * camera.distance + 0.05;
    const glm::dmat4 light_view = glm::lookAt(camera.target, camera.target - to_light, {0.0, 0.0, -1.0});
    const glm::dmat4 nudge = glm::translate(glm::dmat4(1.0), {2.0 * jitter.pixel / glm::dvec2(size), 0.0});
    const double aspect = static_cast<double>(size.x) / size.y;
    const glm::dmat4 world_to_clip = nudge * camera.world_to_clip(aspect);
    return {world_to_clip,
            world_to_clip * sunk_from(camera.eye()),
            glm::ortho(-reach, reach, -reach, reach, -3.0 * reach, 6.0 * reach) * light_view,
            camera.eye(),
            to_light,
            static_cast<float>(2.0 * reach / shadow_side),
            static_cast<float>(2.0 * Camera::kTanHalfFovY * view_top(aspect) * camera.distance / size.y),
            static_cast<float>(2.0 * reach),
            jitter.frame,
            draw_list.clock};
}

}  // namespace kerf
