// Shades a contact SHADOW, which multiplies the ground, or a DROP or a SPARK in the air.

in vec2 v_corner;
in vec3 v_world;
flat in vec4 v_color;
flat in vec3 v_across;
flat in vec3 v_along;

out vec4 o_color;

void main() {
    float inside = 1.0 - length(v_corner);
#if defined(SHADOW)
    // The shadow is wide and faint, but nearly black in its middle, where the body touches the ground.
    float strength = v_color.a * has_ground(v_world);
    float touching = smoothstep(0.6, 0.85, strength) * smoothstep(0.3, 0.8, inside);
    o_color = vec4(mix(vec3(1.0), v_color.rgb, strength * smoothstep(0.0, 0.85, inside)) * (1.0 - vec3(0.5, 0.62, 0.7) * touching), 1.0);
#elif defined(SPARK)
    o_color = vec4(v_color.rgb, v_color.a * smoothstep(0.0, 0.8, inside));
#else
    // A drop is a lens: it is dark on the window's side, under the glint, and gathers light on the other.
    vec2 to_window = normalize(vec2(dot(normalize(v_across), kWindow), dot(normalize(v_along), kWindow)) + 1e-4);
    float glint = 1.0 - smoothstep(0.12, 0.36, distance(v_corner, 0.45 * to_window));
    float gathered = smoothstep(-0.7, 0.8, -dot(v_corner, to_window));
    vec3 color = mix(0.55 * v_color.rgb * sqrt(v_color.rgb), mix(v_color.rgb, vec3(1.0, 0.95, 0.85), 0.3), gathered);
    float cover = smoothstep(0.0, 1.5 * fwidth(inside), inside) * mix(v_color.a * mix(0.8, 0.35, smoothstep(0.1, 0.5, inside)), 1.0, glint);
    o_color = vec4(mix(color, vec3(1.0), 0.9 * glint), cover);
#endif
}
