// Fades a line out over the last pixel on each side.

in vec4 v_color;
in vec3 v_across;

out vec4 o_color;

void main() {
    vec2 across = v_across.xy / v_across.z;
    o_color = vec4(v_color.rgb, v_color.a * clamp(across.y + 0.5 - abs(across.x), 0.0, 1.0));
}
