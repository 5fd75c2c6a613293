// Transforms a vertex of any mesh. With BENT, it is bent along the path first. With MAPPED, it also has a
// tangent and further UVs.

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
#ifdef MAPPED
layout(location = 4) in vec4 a_tangent;
layout(location = 5) in vec2 a_uv1;
layout(location = 6) in vec2 a_uv2;
layout(location = 7) in vec2 a_uv3;
#endif
// The vertices of a merged mesh or a curled peel have left their places, so each brings its own value for v_model.
layout(location = 8) in vec4 a_model;
layout(location = 9) in float a_cut_number;

uniform bool u_has_model_positions;
uniform float u_thickness;
// A slice is bowed into a parabola. This plane is 0 in its middle and 1 at an end, and the middle moves by u_bow.
uniform vec4 u_bow_plane;
uniform vec3 u_bow;
uniform mat4 u_model_to_world;
uniform mat3 u_normal_to_world;
uniform mat4 u_world_to_clip;
uniform mat4 u_world_to_shadow;
uniform float u_shadow_texel;
uniform vec2 u_exposures[8];  // Each holds the number of a cut, and the time at which it was made.
uniform int u_exposure_count;
uniform float u_clock;
uniform float u_browning;

out vec3 v_world;
out vec3 v_normal;
out vec4 v_model;  // This holds the position in the uncut model, and the thickness of the piece.
out vec3 v_shadow;
out vec2 v_uv;
out vec4 v_color;
out float v_browned;
#ifdef MAPPED
out vec4 v_tangent;
out vec2 v_uv1;
out vec4 v_uv23;
#endif

invariant gl_Position;

void main() {
    vec3 position = a_position;
    vec3 normal = a_normal;
#ifdef BENT
    bend(position, normal);
#endif
    float along = dot(u_bow_plane, vec4(position, 1.0));
    position += u_bow * (1.0 - along * along);
    normal += 2.0 * along * dot(u_bow, normal) * u_bow_plane.xyz;
    v_world = (u_model_to_world * vec4(position, 1.0)).xyz;
    v_normal = normalize(u_normal_to_world * normal);
    v_model = u_has_model_positions ? a_model : vec4(a_position, u_thickness);
    // Looking the shadow up a little off the surface keeps the surface from shadowing itself.
    v_shadow = (u_world_to_shadow * vec4(v_world + 2.0 * u_shadow_texel * v_normal, 1.0)).xyz * 0.5 + 0.5;
    v_uv = a_uv;
    v_color = vec4(to_linear(a_color.rgb), a_color.a);
    float seconds_bare = u_exposure_count > 0 ? 1e3 : 0.0;
    for (int k = 0; k < u_exposure_count; ++k) {
        if (a_cut_number >= u_exposures[k].x) seconds_bare = max(u_clock - u_exposures[k].y, 0.0);
    }
    v_browned = u_browning * (1.0 - exp(-seconds_bare / 70.0));
#ifdef MAPPED
    vec3 tangent = mat3(u_model_to_world) * a_tangent.xyz;
    v_tangent = vec4(tangent / max(length(tangent), 1e-18), a_tangent.w);
    v_uv1 = a_uv1;
    v_uv23 = vec4(a_uv2, a_uv3);
#endif
    gl_Position = u_world_to_clip * vec4(v_world, 1.0);
}
