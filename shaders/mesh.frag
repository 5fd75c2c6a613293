// Shades a skin, or with INTERIOR the flesh of a cap, whose colour comes from its place in the uncut fruit.

in vec3 v_world;
in vec3 v_normal;
in vec3 v_model;
in vec3 v_shadow;
in vec2 v_uv;
in vec4 v_color;

uniform vec3 u_to_light;
uniform vec3 u_color;
uniform vec3 u_finish;  // This holds gloss, fuzz, and the height of bumps.

out vec4 o_color;

// A cap is flat, so a broad highlight would veil all of it. A tight one glitters on its bumps instead.
#ifdef INTERIOR
const float kTranslucency = 0.45;
const float kGlitter = 9.0;
#else
const float kTranslucency = 0.06;
const float kGlitter = 1.0;
#endif

// A multisampled pixel can lie outside its triangle, where the colours are extrapolated below zero.
vec3 vertex_color() {
    return max(v_color.rgb, 0.0);
}

#if defined(INTERIOR)
uniform sampler3D u_depths;
uniform vec4 u_to_solid;  // This holds the solid texture's centre and scale.
uniform mat4 u_to_depths;


vec4 surface() {
    vec3 point = (v_model - u_to_solid.xyz) * u_to_solid.w;
    float depth = textureLod(u_depths, (u_to_depths * vec4(v_model, 1.0)).xyz, 0.0).r * u_to_solid.w;
    float blur = max(length(dFdx(point)), length(dFdy(point)));
    vec4 solid = sample_solid(point, depth, blur);
    return vec4(to_linear(solid.rgb), solid.w);
}
#elif defined(TEXTURED)
uniform sampler2D u_texture;

vec4 surface() {
    vec4 texel = texture(u_texture, v_uv);
    return vec4(to_linear(texel.rgb) * u_color * vertex_color(), texel.a);
}
#else
vec4 surface() {
    return vec4(u_color * vertex_color(), 0.0);
}
#endif

// Tilts the normal by the slope of a height, measured between neighbouring pixels. See Morten Mikkelsen,
// "Bump Mapping Unparametrized Surfaces on the GPU", 2010.
vec3 bumped(vec3 normal, float height) {
    vec3 right = cross(dFdy(v_world), normal);
    vec3 up = cross(normal, dFdx(v_world));
    float area = dot(dFdx(v_world), right);
    vec3 slope = (dFdx(height) * right + dFdy(height) * up) * area / (area * area + 1e-30);
    return normalize(normal - slope / (1.0 + length(slope)));
}

// Returns the specular light: a sharp highlight inside a broad one, and the sky mirrored at grazing angles.
vec3 shine(vec3 normal, vec3 to_eye, float visible) {
    float gloss = u_finish.x;
    float off = 1.0 - max(dot(normal, normalize(u_to_light + to_eye)), 0.0);
    float sharp = 1.0 / (1.0 + off * mix(15.0, 170.0, gloss * gloss) * kGlitter);
    float broad = 1.0 / (1.0 + off * 9.0);
    float grazing = 1.0 - max(dot(normal, to_eye), 0.0);
    float fresnel = 0.03 + 0.45 * grazing * grazing * grazing * grazing;
    return gloss * (kKey * visible * (0.8 * sharp * sharp + 0.04 * broad * broad / kGlitter) + fresnel * sky_light(reflect(-to_eye, normal)));
}

void main() {
    vec4 solid = surface();
    vec3 albedo = gl_FrontFacing ? solid.rgb : 0.6 * solid.rgb;
    vec3 plain = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 normal = bumped(plain, solid.w * u_finish.z);
    vec3 to_eye = normalize(u_eye - v_world);
    float visible = key_visibility(v_shadow) * smoothstep(-0.05, 0.2, dot(plain, u_to_light));

    // Light that goes into flesh comes out nearby, in a deeper shade: it softens bumps and fills shadows.
    float key = visible * max(dot(mix(normal, plain, kTranslucency), u_to_light), 0.0);
    float fill = 0.16 * max(dot(normal, to_eye), 0.0);
    vec3 light = albedo * (0.82 - 0.2 * kTranslucency) * (kKey * key + sky_light(normal) + fill);
    light += albedo * albedo * kTranslucency * 0.4 * (1.0 - key);
    float rim = 1.0 - max(dot(plain, to_eye), 0.0);
    light += u_finish.y * rim * rim * 0.3 * sqrt(albedo) * (0.4 + visible);
    light += shine(normal, to_eye, visible);

    light += aim_light(v_world, albedo);
    o_color = vec4(to_srgb(tone_map(light)), 1.0);
}
