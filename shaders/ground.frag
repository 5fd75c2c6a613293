// Shades the BOARD, the COUNTER or the WALL. They fill most of the picture, so this shader is kept short.

in vec3 v_world;
in vec3 v_normal;
in vec3 v_shadow;
in vec2 v_uv;

uniform sampler2D u_texture;
uniform vec3 u_to_light;
uniform vec4 u_backdrop;  // This holds the backdrop's colour, and the distance at which the ground has faded into it.

out vec4 o_color;

// Returns how much light gets past the window's bars, whose soft shadows fall beside the board.
float past_bars() {
    vec2 on_window = v_world.zy - kWindow.zy / kWindow.x * v_world.x;
    vec2 from_bar = abs(fract(on_window / vec2(0.62, 0.98) + vec2(0.04, 0.02)) - 0.5);
    vec2 open = clamp(from_bar * vec2(16.0, 22.0) - 0.25, 0.0, 1.0);
    open = open * open * (3.0 - 2.0 * open);
    vec2 aside = on_window - vec2(-0.3, 0.3);
    return open.x * open.y * clamp(1.35 - dot(aside, aside * vec2(2.2, 0.75)), 0.0, 1.0);
}

void main() {
    float key = key_visibility(v_shadow);
#if defined(BOARD)
    vec3 light = 0.84 * kKey * key * max(dot(v_normal, u_to_light), 0.0) + vec3(1.02, 0.9, 0.8) * sky_light(v_normal);
#elif defined(COUNTER)
    vec3 light = 0.5 * kKey * key * (0.6 + 0.4 * past_bars()) + kSky * vec3(1.05, 1.0, 0.97);
#else
    vec3 light = 0.5 * kKey * key * (0.25 + 0.75 * past_bars()) + kSky * (0.8 + min(2.0 * v_world.y, 0.25));
#endif
    // The picture is in sRGB, so the light is brought to that scale.
    vec3 color = texture(u_texture, v_uv).rgb * sqrt(light);
#ifdef BOARD
    // The fibres are used again, much smaller, for a close look.
    color *= mix(vec3(1.07), vec3(0.94, 0.9, 0.85), texture(u_texture, v_uv * vec2(7.0, 3.3)).a);
#else
    float far = min(dot(v_world, v_world) / (u_backdrop.w * u_backdrop.w), 1.0);
    color = mix(color, u_backdrop.rgb, far * (2.0 - far));
#endif
    o_color = vec4(color, 1.0);
}
