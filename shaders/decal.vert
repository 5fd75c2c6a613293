// Makes a rectangle round one ellipse for each instance.

layout(location = 0) in vec3 a_centre;
layout(location = 1) in vec3 a_across;
layout(location = 2) in vec3 a_along;
layout(location = 3) in vec4 a_color;

uniform mat4 u_world_to_clip;
uniform mat4 u_ground_to_clip;
uniform mat4 u_world_to_shadow;

out vec2 v_corner;
out vec3 v_world;
out vec3 v_shadow;
flat out vec4 v_color;
flat out vec3 v_across;
flat out vec3 v_along;

void main() {
    v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    v_color = a_color;
    v_across = a_across;
    v_along = a_along;
#if defined(POOL) || defined(POOL_FIELD) || defined(POOL_SHINE)
    // A pool attracts its neighbours from beyond its own edge.
    v_across *= 1.6;
    v_along *= 1.6;
#endif
    v_world = a_centre + v_corner.x * v_across + v_corner.y * v_along;
#if defined(DROP) || defined(SPARK)
    v_shadow = vec3(0.0);
    gl_Position = u_world_to_clip * vec4(v_world, 1.0);
#else
    // The decal is lifted off the ground, by less than the ground is sunk.
    vec3 normal = abs(a_across.y) + abs(a_along.y) > 0.0 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    v_shadow = (u_world_to_shadow * vec4(v_world + 0.004 * normal, 1.0)).xyz * 0.5 + 0.5;
    gl_Position = u_ground_to_clip * vec4(v_world + 0.0002 * normal, 1.0);
#endif
}
