// The kitchen's light: a window on the left that casts shadows, a smaller one on the right, a lamp, and the glow of
// the room, which takes the board's colour from below.

uniform sampler2DShadow u_shadow;
uniform vec3 u_eye;
uniform vec4 u_cut_plane;  // This is the plane of a cut that is being aimed.
uniform vec2 u_board;      // This is half the board's size.

const vec3 kWindow = vec3(-0.66, 0.63, 0.41);
const vec3 kKey = vec3(1.1, 1.03, 0.92);
const vec3 kSky = vec3(0.45, 0.445, 0.45);
const vec3 kBounce = vec3(0.29, 0.21, 0.14);

// Returns 0 for a point at the height of the board but past its edge, and otherwise 1.
float has_ground(vec3 point) {
    return abs(point.y - 0.025) < 1e-5 && any(greaterThan(abs(point.xz), u_board)) ? 0.0 : 1.0;
}

float key_visibility(vec3 at) {
#ifdef HIGH_QUALITY
    const int taps = 8;
    float sum = 0.0;
    for (int k = 0; k < taps; ++k) {
        float angle = 2.4 * float(k);
        vec2 offset = vec2(cos(angle), sin(angle)) * sqrt((float(k) + 0.5) / float(taps));
        sum += texture(u_shadow, at + vec3(offset * 0.003, -0.0005));
    }
    return sum / float(taps);
#else
    return texture(u_shadow, at);
#endif
}

vec3 sky_light(vec3 normal) {
    return mix(kBounce, kSky, 0.5 + 0.5 * normal.y);
}

// Returns the brightness of the main window in a mirror: four panes, which roughness blurs into one spot.
float window_light(vec3 direction, float blur) {
    const vec3 right = normalize(cross(kWindow, vec3(0.0, 1.0, 0.0)));
    const vec3 up = cross(right, kWindow);
    vec2 at = abs(vec2(dot(direction, right), dot(direction, up)));
    vec2 inside = 1.0 - smoothstep(vec2(0.2, 0.25) - blur, vec2(0.2, 0.25) + 2.0 * blur, at);
    vec2 between_bars = 1.0 - max(1.0 - 9.0 * blur, 0.0) * (1.0 - smoothstep(0.0, 0.02 + blur, at));
    return step(0.0, dot(direction, kWindow)) * inside.x * inside.y * between_bars.x * between_bars.y / (1.0 + 22.0 * blur * blur);
}

// Roughness spreads a lamp's light over a wider disc.
float lamp_light(vec3 direction, vec3 to_lamp, float size, float blur) {
    float spread = size * size + blur * blur;
    float inside = max(1.0 - (1.0 - dot(direction, to_lamp)) / spread, 0.0);
    return inside * inside * size * size / spread;
}

// Returns the windows and the lamp as a mirror shows them. They are far brighter than the room.
vec3 mirrored_lights(vec3 direction, float blur, float visible) {
    float lamp = lamp_light(direction, normalize(vec3(-0.3, 0.72, -0.62)), 0.12, blur);
    float far_window = lamp_light(direction, normalize(vec3(0.9, 0.3, 0.2)), 0.2, blur);
    return 15.0 * (0.1 + 0.9 * visible) * window_light(direction, blur) * kKey + 9.0 * lamp * vec3(1.0, 0.95, 0.85) +
           3.5 * far_window * vec3(0.85, 0.92, 1.0);
}

// Returns the light that a clear film mirrors, such as juice or wax. `visible` tells whether the window is seen.
vec3 gloss_light(vec3 normal, vec3 to_eye, float blur, float visible) {
    vec3 direction = reflect(-to_eye, normal);
    float grazing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    grazing *= grazing;
    return (0.035 + 0.05 * grazing) * mirrored_lights(direction, blur, visible) +
           (0.02 + 0.6 * grazing * grazing) * sky_light(direction);
}

// A flat face mirrors the window either everywhere or nowhere. A photographer would move the light until only some
// bumps catch it, so this light stays a fixed angle from the mirror direction, on the window's side.
vec3 glints(vec3 plain, vec3 film, vec3 to_eye, float wet, float visible) {
    vec3 mirror = reflect(-to_eye, plain);
    vec3 aside = kWindow + 0.3 * cross(plain, kWindow) - mirror * dot(mirror, kWindow);
    vec3 to_lamp = normalize(mirror + aside * mix(0.52, 0.38, max(dot(mirror, kWindow), 0.0)) / (length(aside) + 0.05));
    vec3 direction = reflect(-to_eye, film);
    float grazing = 1.0 - max(dot(film, to_eye), 0.0);
    float sharp = 3.4 * lamp_light(direction, to_lamp, 0.11, 0.16 * (1.0 - wet));
    float sheen = 0.2 * lamp_light(direction, to_lamp, 0.1, 0.2) + 0.3 * lamp_light(direction, kWindow, 0.1, 0.25);
    return smoothstep(0.0, 0.7, wet) * ((0.45 + 0.55 * visible) * (sharp + sheen) * kKey + 0.08 * pow(grazing + 1e-4, 4.0));
}

// Returns what a metal mirrors besides the main window: the room, which is brighter on that side, and the board below a horizon.
vec3 environment(vec3 direction, float roughness) {
    float blur = 0.03 + roughness;
    direction = normalize(direction);
    vec3 light = mix(1.2 * kBounce, kSky * (1.2 - 0.75 * direction.x + 0.5 * direction.y), smoothstep(-blur, blur, direction.y));
    return light + 0.22 * mirrored_lights(direction, 0.06 + 0.8 * roughness * roughness, 0.5);
}

// Returns the glow of the line in which the plane of a cut that is being aimed meets a surface.
vec3 aim_light(vec3 point, vec3 albedo) {
    float height = dot(u_cut_plane.xyz, point) - u_cut_plane.w;
    float line = 1.0 - smoothstep(1.0, 7.0, abs(height) / (fwidth(height) + 1e-9));
    return dot(u_cut_plane.xyz, u_cut_plane.xyz) * (vec3(0.5, 0.9, 1.2) * line * line + 0.22 * albedo);
}
