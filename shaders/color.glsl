// Light adds up in linear colour. These are cheap fits of the sRGB curve, each the other's inverse to 1%.

vec3 to_linear(vec3 srgb) {
    return srgb * srgb * (0.7 + 0.3 * srgb);
}

vec3 to_srgb(vec3 linear) {
    vec3 root = sqrt(max(linear, 0.0));
    return root * (1.15 - 0.15 * root);
}

// Leaves dim colours alone, so that fruit stays saturated, and rolls bright ones off towards white.
vec3 tone_map(vec3 light) {
    const float knee = 0.72;
    float peak = max(light.r, max(light.g, light.b)) + 1e-6;
    float over = max(peak - knee, 0.0);
    float shown = min(peak, knee) + (1.0 - knee) * over / (over + 1.0 - knee);
    return mix(light * (shown / peak), vec3(shown), over / (over + 12.0));
}
