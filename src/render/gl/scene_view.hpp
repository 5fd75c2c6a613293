// The matrices and directions that all passes of one frame share.
#pragma once

#include <glm/glm.hpp>
#include "render/draw_list/draw_list.hpp"
#include "render/gl/shader_program.hpp"

namespace kerf {

/// Small shifts of the camera and the light. Averaging over many gives smooth edges and soft shadows.
struct Jitter {
    glm::dvec2 pixel{0.0};
    glm::dvec2 light{0.0};
    int frame = 0;  ///< Each frame of an average has other noise.
};

struct SceneView {
    glm::mat4 world_to_clip{1.0F};
    glm::mat4 ground_to_clip{1.0F};
    glm::mat4 world_to_shadow{1.0F};
    glm::vec3 eye{0.0F};
    glm::vec3 to_light{0.0F};
    float shadow_texel = 0.0F;  ///< This is the width of a texel of the shadow map, in metres.
    float pixel = 0.0F;         ///< This is the width of a pixel at the camera's target, in metres.
    float shadow_width = 0.0F;  ///< This is the width of the whole shadow map, in metres.
    int frame = 0;
    float clock = 0.0F;

    /// Sets the uniforms that shaders/light.glsl needs.
    void light(const ShaderProgram& program) const;
};

[[nodiscard]] SceneView view_of(const DrawList& draw_list, const glm::ivec2& size, int shadow_side,
                                const Jitter& jitter);

}  // namespace kerf
