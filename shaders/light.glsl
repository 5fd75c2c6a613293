// The kitchen's light: a window on the left that casts shadows, a smaller one on the right, a lamp, and the glow of
// the room, which takes the board's colour from below.

uniform sampler2DShadow u_shadow;
uniform sampler2D u_shadow_depth;
uniform float u_shadow_width;  // The shadow map is this many metres wide, and 4.5 times as deep.
uniform float u_frame_number;
uniform float u_clock;
uniform vec3 u_eye;
uniform vec4 u_cut_plane;  // This is the plane of a cut that is being aimed.
uniform vec2 u_board;      // This is half the board's size.

const vec3 kWindow = vec3(-0.72, 0.64, 0.27);
const vec3 kKey = vec3(1.4, 1.35, 1.27);
const vec3 kSky = vec3(0.37, 0.365, 0.365);
const vec3 kBounce = vec3(0.2, 0.15, 0.105);

// Returns 0 for a point at the height of the board but past its edge, and otherwise 1.
float has_ground(vec3 point) {
    return abs(point.y - 0.025) < 1e-5 && any(greaterThan(abs(point.xz), u_board)) ? 0.0 : 1.0;
}

// Returns a number from 0 to 1 that differs as much as it can between neighbouring pixels and between frames. See
// Jorge Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare", 2014.
float dither() {
    // The pattern is turned and shifted in each frame, or its stripes would show in the average.
    vec2 pixel = mod(u_frame_number, 2.0) < 1.0 ? gl_FragCoord.xy : vec2(gl_FragCoord.y, 4096.0 - gl_FragCoord.x);
    return fract(52.98 * fract(dot(pixel + 5.588 * u_frame_number, vec2(0.06711, 0.00584))));
}

// Returns point k of a spiral that fills the unit disc, turned by a fraction of a circle.
vec2 spiral(int k, int count, float turn) {
    float angle = 2.39996 * float(k) + 6.2832 * turn;
    return vec2(cos(angle), sin(angle)) * sqrt((float(k) + 0.5) / float(count));
}

// A shadow is sharp where its body touches the ground, and softer the farther that body is. See Randima Fernando,
// "Percentage-Closer Soft Shadows", 2005.
float key_visibility(vec3 at) {
#ifdef DRAFT
    return texture(u_shadow, at);
#else
#ifdef HIGH_QUALITY
    const int taps = 8;
#else
    const int taps = 2;
#endif
    // A depth of one widens the shadow by this fraction of the map, and a surface may slope by the second.
    const float spread = 4.5 * 0.13;
    const float slope = 0.36;
    float turn = dither();
    float reach = min(0.014 / u_shadow_width, 0.03);
    vec2 blockers = vec2(0.0);
    for (int k = 0; k < taps; ++k) {
        vec2 offset = reach * spiral(k, taps, turn);
        offset *= length(offset) / reach;
        float gap = at.z - textureLod(u_shadow_depth, at.xy + offset, 0.0).r;
        if (gap > slope * length(offset)) blockers += vec2(gap, 1.0);
    }
    float radius = clamp(spread * blockers.x / max(blockers.y, 1.0), 0.001, reach);
    float sum = 0.0;
    for (int k = 0; k < taps; ++k) {
        vec2 offset = radius * spiral(k, taps, turn + 0.37);
        sum += texture(u_shadow, at + vec3(offset, -slope * length(offset)));
    }
    return sum / float(taps);
#endif
}

// Returns how much of the window's light reaches a point through matter in which it travels `metres` on average.
// The shadow map tells how much lies in the way.
float key_through(vec3 at, float metres) {
#ifdef DRAFT
    return 0.0;
#else
#ifdef HIGH_QUALITY
    const int taps = 6;
#else
    const int taps = 2;
#endif
    float turn = dither();
    float sum = 0.0;
    for (int k = 0; k < taps; ++k) {
        float path = -log(1.0 - 0.97 * (float(k) + fract(7.0 * turn)) / float(taps)) * metres / u_shadow_width;
        sum += texture(u_shadow, at + path * vec3(0.5 * spiral(k, taps, turn), -1.0 / 4.5));
    }
    return sum / float(taps);
#endif
}

vec3 sky_light(vec3 normal) {
    return mix(kBounce, kSky, 0.5 + 0.5 * normal.y) * (1.0 - 0.25 * normal.x + 0.15 * normal.z);
}

// The ground under a body lies in that body's own shadow, so little light comes back up from it.
float ground_occlusion(vec3 point, vec3 normal) {
    return 1.0 - 0.62 * (1.0 - smoothstep(-0.6, 0.45, normal.y)) * clamp(1.2 - 8.0 * point.y, 0.0, 1.0);
}

// Returns the brightness of the main window in a mirror. Roughness blurs it into a wide spot.
float window_light(vec3 direction, float blur) {
    const vec3 right = normalize(cross(kWindow, vec3(0.0, 1.0, 0.0)));
    const vec3 up = cross(right, kWindow);
    vec2 at = abs(vec2(dot(direction, right), dot(direction, up)));
    vec2 inside = 1.0 - smoothstep(vec2(0.2, 0.26) - blur, vec2(0.2, 0.26) + 2.0 * blur, at);
    return smoothstep(0.0, 0.5, dot(direction, kWindow)) * inside.x * inside.y / (1.0 + 14.0 * blur * blur);
}

// Roughness spreads a lamp's light over a wider disc.
float lamp_light(vec3 direction, vec3 to_lamp, float size, float blur) {
    float spread = size * size + blur * blur;
    float inside = max(1.0 - (1.0 - dot(direction, to_lamp)) / spread, 0.0);
    return inside * inside * size * size / spread;
}

// A draft mirrors only the main window, as a round spot.
vec3 mirrored_window(vec3 direction, float blur, float visible) {
    return 24.0 * (0.06 + 0.94 * visible) * lamp_light(direction, kWindow, 0.22, blur) * kKey;
}

// Returns the windows and the lamp as a mirror shows them. They are far brighter than the room.
vec3 mirrored_lights(vec3 direction, float blur, float visible) {
    float lamp = lamp_light(direction, normalize(vec3(-0.3, 0.72, -0.62)), 0.16, blur);
    float far_window = lamp_light(direction, normalize(vec3(0.8, 0.45, 0.4)), 0.26, blur);
    return 16.0 * (0.06 + 0.94 * visible) * window_light(direction, blur) * kKey + 6.0 * lamp * vec3(1.0, 0.95, 0.85) +
           1.5 * far_window * vec3(1.0, 0.92, 0.72);
}

// Returns the light that a clear film mirrors, such as juice or wax. `visible` tells whether the window is seen.
vec3 gloss_light(vec3 normal, vec3 to_eye, float blur, float visible) {
    vec3 direction = reflect(-to_eye, normal);
    float grazing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    grazing *= grazing;
#ifdef DRAFT
    return 0.035 * (mirrored_window(direction, blur, visible) + kSky) + 0.2 * grazing * grazing * max(direction.y + 0.6, 0.0) * kSky;
#else
    float toward = max(dot(direction, kWindow), 0.0);
    toward *= toward * toward;
    return (0.035 + 0.05 * grazing) * (mirrored_lights(direction, blur, visible) + 1.6 * visible * toward * sqrt(toward)) +
           (0.025 + 0.45 * grazing * grazing) * smoothstep(-0.9, 0.3, direction.y) * sky_light(direction);
#endif
}

// A flat face mirrors the window either everywhere or nowhere. A photographer would move the light until only some
// bumps catch it, so this light stays a fixed angle from the mirror direction, on the window's side.
vec3 glints(vec3 plain, vec3 film, vec3 to_eye, float blur, float visible) {
#ifdef DRAFT
    float catching = max(dot(film - plain, kWindow) * 5.0 - 0.6, 0.0);
    return vec3(min(catching * catching, 0.5) * (0.15 + 0.85 * visible) * max(1.0 - 5.0 * blur, 0.0) + 0.008);
#else
    vec3 mirror = reflect(-to_eye, plain);
    vec3 aside = kWindow + 0.3 * cross(plain, kWindow) - mirror * dot(mirror, kWindow);
    vec3 to_lamp = normalize(mirror + aside * mix(0.5, 0.42, max(dot(mirror, kWindow), 0.0)) / (length(aside) + 0.05));
    vec3 direction = reflect(-to_eye, film);
    float grazing = 1.0 - max(dot(film, to_eye), 0.0);
    grazing *= grazing;
    float sharp = 1.05 * lamp_light(direction, to_lamp, 0.1, blur) + 0.13 * lamp_light(direction, to_lamp, 0.2, blur);
    float sheen = 0.22 * lamp_light(direction, kWindow, 0.14, 0.14 + blur);
    return (0.15 + 0.85 * visible) * (sharp + sheen) * kKey + (0.012 + 0.35 * grazing * grazing) * sky_light(direction);
#endif
}

// Returns what a metal mirrors besides the main window: the room, which is brighter on that side, and the board below a horizon.
vec3 environment(vec3 direction, float roughness) {
    float blur = 0.03 + roughness;
    direction = normalize(direction);
    vec3 light = mix(1.6 * kBounce, kSky * (1.45 - 0.9 * direction.x + 0.6 * direction.y), smoothstep(-blur, blur, direction.y));
    return light + 0.22 * mirrored_lights(direction, 0.06 + 0.8 * roughness * roughness, 0.5);
}

// Returns the glow of the line in which the plane of a cut that is being aimed meets a surface.
vec3 aim_light(vec3 point, vec3 albedo) {
    float height = dot(u_cut_plane.xyz, point) - u_cut_plane.w;
    float line = 1.0 - smoothstep(1.0, 7.0, abs(height) / (fwidth(height) + 1e-9));
    return dot(u_cut_plane.xyz, u_cut_plane.xyz) * (vec3(0.5, 0.9, 1.2) * line * line + 0.22 * albedo);
}

// Tilts the normal by the slope of a height, measured between neighbouring pixels. See Morten Mikkelsen,
// "Bump Mapping Unparametrized Surfaces on the GPU", 2010.
vec3 bumped(vec3 point, vec3 normal, float height) {
    vec3 right = cross(dFdy(point), normal);
    vec3 up = cross(normal, dFdx(point));
    float area = dot(dFdx(point), right);
    vec3 slope = (dFdx(height) * right + dFdy(height) * up) * area / (area * area + 1e-30);
    return normalize(normal - slope / (1.0 + length(slope)));
}

// A pixel's alpha is the share of its light that a crevice can hide. Higher values stand for cut flesh,
// and run from brittle at kFleshAlpha - 0.05 to clear at 1.
const float kMostShare = 0.88;
const float kFleshAlpha = 0.95;

vec4 frame_pixel(vec3 direct, vec3 ambient) {
    return vec4(to_srgb(tone_map(direct + ambient)), min(peak_of(ambient) / peak_of(direct + ambient), kMostShare));
}
