// Light adds up in linear colour. These are cheap fits of the sRGB curve, each the other's inverse to 1%.

vec3 to_linear(vec3 srgb) {
    return srgb * srgb * (0.7 + 0.3 * srgb);
}

vec3 to_srgb(vec3 linear) {
    vec3 root = sqrt(max(linear, 0.0));
    return root * (1.15 - 0.15 * root);
}

float peak_of(vec3 color) {
    return max(color.r, max(color.g, color.b)) + 1e-5;
}

// Some light is turned back at a rough surface before any pigment has coloured it.
vec3 veiled(vec3 albedo) {
    return 0.985 * albedo + 0.015 * dot(albedo, vec3(0.4, 0.45, 0.15)) + 0.002;
}

// Leaves dim colours alone, and rolls each channel off by itself. So a bright orange turns yellow and then white,
// as it does in a camera.
vec3 tone_map(vec3 light) {
    const float knee = 0.68;
    vec3 over = max(light - knee, 0.0);
    return min(light, knee) + 1.06 * (1.0 - knee) * over / (over + 1.06 * (1.0 - knee));
}
