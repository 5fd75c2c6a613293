// Shades the BOARD, the COUNTER or the WALL. They fill most of the picture, so a draft of them is kept short.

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

// Knives have left one straight mark in each cell of a turned grid. Returns the mark's light side less its dark one.
float knife_marks(vec2 at, float pixel, float angle) {
    const vec2 cell_size = vec2(70.0, 9.0);
    at = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * at / cell_size;
    at.x += 0.37 * floor(at.y);
    vec3 random = hash3(vec3(floor(at), 10.0 * angle), 3.0);
    vec2 inside = fract(at) - 0.5;
    float aside = (inside.y - (random.x - 0.5) * inside.x - 0.4 * (random.y - 0.5)) * cell_size.y;
    float width = max(0.14, pixel);
    float line = aside / width * exp(-aside * aside / (width * width)) * 0.14 / width;
    return line * smoothstep(0.0, 0.2, 0.5 * random.y - abs(inside.x)) * smoothstep(0.45, 1.0, random.z);
}

// Returns what a close look adds to the wood: open pores, fine fibres and the marks of knives.
vec3 close_grain() {
    vec3 at = 1000.0 * v_world;
    float pixel = length(fwidth(at)) * 0.5;
    vec3 fibres = noise3_at(at * vec3(0.09, 2.4, 2.4));
    float bands = noise_at(at * vec3(0.008, 0.3, 0.3));
    float pores = smoothstep(0.8 - 0.2 * bands, 0.95, noise_at(at * vec3(0.35, 3.7, 3.7)));
    float dark = (0.16 * (fibres.x - 0.5) + 0.4 * pores - 0.025) * (1.0 - smoothstep(0.3, 0.9, pixel));
    float marks = knife_marks(at.xz, pixel, 1.2) + knife_marks(at.xz, pixel, 1.9) + knife_marks(at.xz, pixel, 0.7);
    return 1.0 - dark * vec3(0.85, 1.0, 1.1) + 0.5 * marks * step(0.9, v_normal.y);
}

void main() {
    float key = key_visibility(v_shadow);
#if defined(BOARD)
    vec3 direct = 0.74 * kKey * key * max(dot(v_normal, u_to_light), 0.0);
    vec3 ambient = vec3(0.95, 0.92, 0.9) * sky_light(v_normal);
#elif defined(COUNTER)
    vec3 direct = 0.43 * kKey * key * (0.6 + 0.4 * past_bars());
    vec3 ambient = kSky;
#else
    vec3 direct = 0.4 * kKey * key * (0.25 + 0.75 * past_bars());
    vec3 ambient = kSky * (1.0 + min(2.0 * v_world.y, 0.25));
#endif
    // The picture is in sRGB, so the light is brought to that scale.
    vec3 color = texture(u_texture, v_uv).rgb * sqrt(direct + ambient);
#ifdef DRAFT
    const float share = 0.0;  // The ground of a draft has contact shadows, and needs no crevices.
#else
    float share = min(ambient.g / (direct.g + ambient.g), kMostShare);
#endif
#if !defined(BOARD)
    float far = min(dot(v_world, v_world) / (u_backdrop.w * u_backdrop.w), 1.0);
    color = mix(color, u_backdrop.rgb, far * (2.0 - far));
#else
    // Oiled wood has a dull sheen, which is stronger at a low angle and towards the window.
#ifdef DRAFT
    float sheen = 0.004 + 0.01 * key;
#else
    float toward = 0.5 + 0.5 * dot(reflect(normalize(v_world - u_eye), v_normal), kWindow);
    vec3 grain = close_grain();
    color *= grain;
    float sheen = (0.004 + 0.05 * key * toward * toward * toward) * grain.g * grain.g;
#endif
    color += sheen * vec3(0.75, 1.0, 1.5);
#endif
    o_color = vec4(color, share);
}
