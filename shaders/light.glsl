// The lighting: one warm key light with a shadow, and a sky that is cool above and takes the board's colour
// from below.

uniform sampler2DShadow u_shadow;
uniform vec3 u_eye;
uniform vec4 u_cut_plane;  // This is the plane of a cut that is being aimed.

const vec3 kKey = vec3(0.98, 0.9, 0.78);
const vec3 kSky = vec3(0.4, 0.43, 0.48);
const vec3 kBounce = vec3(0.24, 0.18, 0.13);

float key_visibility(vec3 at) {
#ifdef HIGH_QUALITY
    const int taps = 8;
    float sum = 0.0;
    for (int k = 0; k < taps; ++k) {
        float angle = 2.4 * float(k);
        vec2 offset = vec2(cos(angle), sin(angle)) * sqrt((float(k) + 0.5) / float(taps));
        sum += texture(u_shadow, at + vec3(offset * 0.0016, -0.0005));
    }
    return sum / float(taps);
#else
    return texture(u_shadow, at);
#endif
}

vec3 sky_light(vec3 normal) {
    return mix(kBounce, kSky, 0.5 + 0.5 * normal.y);
}

// Returns what a mirror sees: the sky, the board below a horizon, and two large windows. A rough surface sees all
// of that blurred, so the edges widen with roughness while the light in them stays the same.
vec3 environment(vec3 direction, float roughness) {
    float blur = 0.03 + roughness;
    direction = normalize(direction);
    vec3 light = mix(1.3 * kBounce, kSky, smoothstep(-blur, blur, direction.y));
    float left = smoothstep(0.86 - blur, 0.9 + 0.1 * blur, dot(direction, vec3(-0.66, 0.46, 0.59)));
    float right = smoothstep(0.9 - blur, 0.94 + 0.1 * blur, dot(direction, vec3(0.86, 0.36, 0.36)));
    return light + (1.5 * kKey * left + vec3(0.7, 0.8, 1.0) * right) / (1.0 + 4.0 * roughness);
}

// Returns the glow of the line in which the plane of a cut that is being aimed meets a surface.
vec3 aim_light(vec3 point, vec3 albedo) {
    float height = dot(u_cut_plane.xyz, point) - u_cut_plane.w;
    float line = 1.0 - smoothstep(1.0, 7.0, abs(height) / (fwidth(height) + 1e-9));
    return dot(u_cut_plane.xyz, u_cut_plane.xyz) * (vec3(0.5, 0.9, 1.2) * line * line + 0.22 * albedo);
}
