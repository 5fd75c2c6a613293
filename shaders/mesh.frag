// Shades a skin, a STRAND that grows on it, or the INTERIOR flesh of a cap, whose colour comes from its place in the
// uncut fruit.

in vec3 v_world;
in vec3 v_normal;
in vec4 v_model;  // This holds the position in the uncut model, and the thickness of the piece.
in vec3 v_shadow;
in vec2 v_uv;
in vec4 v_color;

uniform vec3 u_to_light;
uniform vec3 u_color;
uniform vec3 u_finish;  // This holds gloss, fuzz and the height of bumps.

out vec4 o_color;

// Tilts the normal by the slope of a height, measured between neighbouring pixels. See Morten Mikkelsen,
// "Bump Mapping Unparametrized Surfaces on the GPU", 2010.
vec3 bumped(vec3 normal, float height) {
    vec3 right = cross(dFdy(v_world), normal);
    vec3 up = cross(normal, dFdx(v_world));
    float area = dot(dFdx(v_world), right);
    vec3 slope = (dFdx(height) * right + dFdy(height) * up) * area / (area * area + 1e-30);
    return normalize(normal - slope / (1.0 + length(slope)));
}

#ifdef INTERIOR
uniform sampler3D u_depths;
uniform vec4 u_to_solid;  // This holds the solid texture's centre and scale.
uniform mat4 u_to_depths;

// Light that enters flesh comes out nearby, in a deeper shade. Pale flesh turns it warm.
vec3 scattered(vec3 albedo) {
    float peak = max(albedo.r, max(albedo.g, albedo.b)) + 1e-4;
    return albedo * sqrt(albedo / peak) * mix(vec3(1.0), vec3(1.0, 0.78, 0.6), min(2.0 * albedo.b, 1.0) * albedo.r / peak);
}

vec3 shade(vec3 plain, vec3 to_eye, float visible) {
    vec3 point = (v_model.xyz - u_to_solid.xyz) * u_to_solid.w;
    float depth = textureLod(u_depths, (u_to_depths * vec4(v_model.xyz, 1.0)).xyz, 0.0).r * u_to_solid.w;
    float blur = max(length(dFdx(point)), length(dFdy(point)));
    float wet;
    vec4 solid = sample_solid(point, depth, blur, wet);
    vec3 albedo = to_linear(solid.rgb);
    vec3 normal = bumped(plain, solid.w * u_finish.z);
    wet *= u_finish.x;

    // Scattering evens out the light on a face, and fills its shadows. Each wet bump glows on its far side.
    float facing = dot(plain, u_to_light);
    float tilt = dot(normal - plain, u_to_light);
    float key = visible * max(0.25 + 0.75 * facing, 0.0);
    vec3 light = albedo * (0.5 * kKey * key + (0.84 + 0.7 * albedo.b) * sky_light(normal) + (0.85 - 0.3 * wet) * tilt * (0.5 + 0.5 * visible));
    float glow = 0.38 - 0.32 * key + 0.3 * wet * max(-tilt, 0.0);
    float through = exp(-v_model.w / 0.006) * (0.45 + 1.3 * max(0.3 - facing, 0.0));
    light += scattered(albedo) * (glow + through * (0.3 + wet));

    // The film of juice follows the relief and has slow ripples of its own. 
    vec3 ripple = noise3_at(point / 2.6 + 9.0) - 0.5;
    vec3 film = normalize(normal + 0.3 * ripple * (1.0 - smoothstep(1.5, 4.0, blur)));
    return light + glints(plain, film, to_eye, wet, visible) + aim_light(v_world, albedo);
}
#else
uniform sampler2D u_texture;

// Returns the linear colour, and the height of the bump.
vec4 surface() {
    // A multisampled pixel can lie outside its triangle, where the colours are extrapolated below zero.
    vec3 color = u_color * max(v_color.rgb, 0.0);
#ifdef TEXTURED
    vec4 texel = texture(u_texture, v_uv);
    return vec4(to_linear(texel.rgb) * color, texel.a);
#else
    return vec4(color, 0.0);
#endif
}

vec3 shade(vec3 plain, vec3 to_eye, float visible) {
    vec4 solid = surface();
#ifdef STRAND
    vec3 albedo = solid.rgb;
#else
    vec3 albedo = gl_FrontFacing ? solid.rgb : 0.6 * solid.rgb;
#endif
#ifdef TEXTURED
    vec3 normal = bumped(plain, solid.w * u_finish.z);
#else
    vec3 normal = plain;
#endif
    float key = visible * max(dot(normal, u_to_light), 0.0);
    float facing_eye = max(dot(plain, to_eye), 0.0);
    vec3 light = albedo * (0.8 * kKey * key + 0.76 * sky_light(normal) + 0.07 * facing_eye);
    light += albedo * albedo * vec3(0.1, 0.07, 0.05) * (1.0 - key);
    light += u_finish.y * (1.0 - facing_eye) * (1.0 - facing_eye) * 0.16 * sqrt(albedo) * (0.4 + visible);
    float gloss = u_finish.x;
    light += min(1.4 * gloss, 1.0) * gloss_light(normal, to_eye, 0.015 + 0.55 * (1.0 - gloss) * (1.0 - gloss), visible);
    return light + aim_light(v_world, albedo);
}
#endif

void main() {
#ifdef STRAND
    vec3 plain = normalize(v_normal);
#else
    vec3 plain = normalize(gl_FrontFacing ? v_normal : -v_normal);
#endif
    float visible = key_visibility(v_shadow) * smoothstep(-0.05, 0.2, dot(plain, u_to_light));
    o_color = vec4(to_srgb(tone_map(shade(plain, normalize(u_eye - v_world), visible))), 1.0);
}
