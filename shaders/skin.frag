// Shades a skin, which may be TEXTURED, or a STRAND that grows on it.

in vec3 v_world;
in vec3 v_normal;
in vec4 v_model;
in vec3 v_shadow;
in vec2 v_uv;
in vec4 v_color;

uniform sampler2D u_texture;
uniform vec3 u_to_light;
uniform vec3 u_color;
uniform vec4 u_finish;  // This holds gloss, fuzz, the height of bumps and translucency.
uniform float u_ripeness;

out vec4 o_color;

// Returns the linear colour, and the height of the bump.
vec4 surface() {
    // A multisampled pixel can lie outside its triangle, where the colours are extrapolated below zero.
    vec3 color = u_color * max(v_color.rgb, 0.0);
#ifdef TEXTURED
    vec4 texel = texture(u_texture, v_uv);
    // A fruit ripens on one side first, and green gives way to red.
    float ripeness = u_ripeness * (0.2 + 3.2 * abs(fract(dot(v_model.xyz, vec3(5.9, 3.3, 4.6)) + 6.4 * u_ripeness) - 0.5));
    return vec4(to_linear(texel.rgb) * color * (1.0 + ripeness * vec3(0.04, -0.17, -0.1)), texel.a);
#else
    return vec4(color, 0.0);
#endif
}

// A clear body is a lens. It gathers the window's light on its far side, and shows its pale core in its middle.
vec3 glassy_light(vec3 albedo, vec3 normal, vec3 to_eye, float through) {
    float facing_eye = max(dot(normal, to_eye), 0.0);
    float gathered = smoothstep(0.0, 0.75, -dot(normal - to_eye * facing_eye, u_to_light)) * facing_eye;
    vec3 deep = albedo * albedo / peak_of(albedo);
    float core = smoothstep(0.9, 1.0, dot(normal, normalize(to_eye + 0.2 * u_to_light)));
    return (0.25 + 0.75 * through) * (deep * (0.2 + 2.4 * gathered) + 0.22 * core * sqrt(albedo));
}

#ifdef DRAFT
// A draft has the same brightness as the finished picture, from fewer terms.
vec4 shaded(vec4 solid, vec3 plain, vec3 normal, vec3 to_eye, float visible) {
    float key = visible * max(dot(mix(normal, plain, 0.8 * u_finish.w), u_to_light), 0.0);
    float gloss = u_finish.x;
    float sunk = u_finish.w * (1.0 - smoothstep(0.6, 1.0, u_finish.w));
    vec3 light = solid.rgb * (0.66 * kKey * key + (0.86 + 0.45 * sunk + 0.3 * u_finish.y) * ground_occlusion(v_world, plain) * sky_light(normal));
    light += 1.1 * gloss * gloss_light(normal, to_eye, 0.02 + 0.9 * (1.0 - gloss) * (1.0 - gloss), visible);
    return vec4(to_srgb(tone_map(light + aim_light(v_world, solid.rgb))), 0.8 - 0.4 * solid.b);
}
#else
vec4 shaded(vec4 solid, vec3 plain, vec3 normal, vec3 to_eye, float visible) {
    float glass = smoothstep(0.6, 1.0, u_finish.w);
    vec3 albedo = mix(veiled(solid.rgb), solid.rgb, glass);
    float gloss = u_finish.x;
#ifdef TEXTURED
    // Arils have grown against one another, so their sides are partly flat.
    vec3 facet = normalize(cross(1e3 * dFdx(v_world), 1e3 * dFdy(v_world)) + 1e-12);
    plain = normalize(mix(plain, facet * sign(dot(facet, plain)), 0.55 * glass));
    // No wax is even, and that breaks up the highlights.
    normal = normalize(mix(normal, plain, glass) + 0.3 * (1.0 - gloss) * (noise3_at(v_model.xyz * 1500.0) - 0.5));
    gloss *= 0.86 + 0.22 * noise_at(v_model.xyz * 130.0 + 9.0 * u_ripeness);
#endif
    // Light spreads under the skin, so small bumps show in its highlights more than in its colour.
    vec3 matt = mix(normal, plain, 0.8 * u_finish.w);
    float key = visible * max(0.05 + 0.95 * dot(matt, u_to_light), 0.0);
    float rim = 1.0 - max(dot(plain, to_eye), 0.0);
    float through = max(key_through(v_shadow, 0.002 + 0.008 * u_finish.w), 0.8 * visible);

    vec3 deep = albedo * albedo / peak_of(albedo);
    vec3 direct = albedo * 0.64 * kKey * key * (1.0 - 0.8 * glass);
    // Light that has passed under the skin fills the edge of its shadow with a deeper shade.
    direct += deep * (0.04 + 0.2 * u_finish.w) * (1.0 - glass) * through * (1.0 - key);
    direct += glass * glassy_light(albedo, plain, to_eye, through);
    direct += u_finish.y * (0.03 + rim * rim) * 0.2 * sqrt(albedo) * (0.2 + visible);
    direct += min(1.4 * gloss, 1.0) * (0.35 + 0.65 * gloss) * gloss_light(normal, to_eye, 0.02 + 0.9 * (1.0 - gloss) * (1.0 - gloss), visible);
    // The room lights every bump from above, so relief shows in the shade too.
    float relief = max(1.0 + 1.1 * dot(matt - plain, vec3(-0.4, 0.9, 0.0)), 0.0);
    vec3 lit = 0.8 * albedo + 0.6 * u_finish.w * (1.0 - 1.4 * glass) * mix(albedo, deep, 0.85);
    return frame_pixel(direct + aim_light(v_world, albedo), relief * lit * sky_light(normal) * ground_occlusion(v_world, plain));
}
#endif

void main() {
    vec4 solid = surface();
    vec3 plain = normalize(v_normal);
#ifndef STRAND
    plain *= gl_FrontFacing ? 1.0 : -1.0;
    solid.rgb *= gl_FrontFacing ? 1.0 : 0.6;
#endif
#ifdef TEXTURED
    vec3 normal = bumped(v_world, plain, solid.w * u_finish.z);
#else
    vec3 normal = plain;
#endif
    float visible = key_visibility(v_shadow) * smoothstep(-0.1, 0.15, dot(plain, u_to_light));
    o_color = shaded(solid, plain, normal, normalize(u_eye - v_world), visible);
}
