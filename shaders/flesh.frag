// Shades the flesh of a cut face, whose colour comes from its place in the uncut fruit.

in vec3 v_world;
in vec3 v_normal;
in vec4 v_model;  // This holds the position in the uncut model, and the thickness of the piece.
in vec3 v_shadow;
in float v_browned;

uniform sampler3D u_depths;
uniform vec4 u_to_solid;  // This holds the solid texture's centre and scale.
uniform mat4 u_to_depths;
uniform vec3 u_to_light;
uniform vec4 u_finish;  // This holds wetness, nothing, how roughly it breaks, and translucency.

out vec4 o_color;

const float kRelief = 0.00012;  // A bump of one is this many metres high.

struct Flesh {
    vec3 albedo;
    float height;
    float wet;
    float clarity;  // Pith and seeds have none.
};

vec3 in_solid(vec3 in_model) {
    return (in_model - u_to_solid.xyz) * u_to_solid.w;
}

// Returns an orthonormal frame of the surface, from how a position changes between pixels.
mat3 frame_of(vec3 position) {
    vec3 right = normalize(1e3 * dFdx(position) + 1e-12);
    vec3 normal = normalize(cross(right, 1e3 * dFdy(position)) + 1e-12);
    return mat3(right, cross(normal, right), normal);
}

// The eye sees into clear flesh. So the texture is also read at points along the refracted ray, each more blurred than
// the last, and seeds and membranes show through from below. A draft reads only the surface.
Flesh flesh_at(vec3 refracted, float blur) {
#if defined(DRAFT)
    const int steps = 1;
#elif defined(HIGH_QUALITY)
    int steps = u_finish.w > 0.2 ? 3 : 1;
#else
    int steps = u_finish.w > 0.2 ? 2 : 1;
#endif
    vec3 inward = frame_of(v_model.xyz) * (refracted * frame_of(v_world));
    float reach = min(4.5 * u_finish.w, 1000.0 * v_model.w);
    Flesh flesh;
    vec3 below = vec3(0.0);
    for (int k = 0; k < steps; ++k) {
        float sunk = k == 0 ? 0.0 : reach * (float(k) - 0.8 * fract(0.5 + 0.618 * u_frame_number)) / float(max(steps - 1, 1));
        vec3 point = k == 0 ? v_model.xyz : v_model.xyz + inward * sunk / u_to_solid.w;
        float depth = textureLod(u_depths, (u_to_depths * vec4(point, 1.0)).xyz, 0.0).r * u_to_solid.w;
        float wet;
        vec4 solid = sample_solid(in_solid(point), depth, blur + 0.22 * sunk, wet);
        if (k == 0) flesh = Flesh(to_linear(solid.rgb), solid.w, wet, 0.0);
        if (k > 0 || steps == 1) below += to_linear(solid.rgb) / float(max(steps - 1, 1));
    }
    flesh.clarity = u_finish.w * flesh.wet * flesh.wet * smoothstep(0.02, 0.14, peak_of(flesh.albedo));
    flesh.albedo = mix(flesh.albedo, below, 0.34 * flesh.clarity);
    flesh.wet *= u_finish.x;
    return flesh;
}

// Flesh browns unevenly, and first where it is torn.
vec3 browned(vec3 albedo, float unevenness) {
    return albedo * mix(vec3(1.0), vec3(0.72, 0.46, 0.24), v_browned * (0.45 + 0.9 * unevenness));
}

// Light that has travelled through flesh comes out in a deeper shade. Pale flesh turns it warm.
vec3 scattered(vec3 albedo) {
    float peak = peak_of(albedo);
    return albedo * (0.8 + 0.2 * albedo / peak) * mix(vec3(1.0, 1.0, 0.5), vec3(1.0, 0.86, 0.62), min(2.0 * albedo.b, 1.0) * albedo.r / peak);
}

void main() {
    vec3 plain = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 to_eye = normalize(u_eye - v_world);
    vec3 point = in_solid(v_model.xyz);
    float blur = max(length(dFdx(point)), length(dFdy(point)));
    Flesh flesh = flesh_at(refract(-to_eye, plain, 0.75), blur);
#ifdef DRAFT
    const vec3 wave = vec3(0.0);
#else
    // No cut is quite flat, so the face has slow waves.
    vec3 wave = noise3_at(point / 5.0 + 9.0) - 0.5;
#endif
    vec3 albedo = veiled(browned(flesh.albedo, 0.5 + 0.35 * wave.x + 0.04 * flesh.height));
    vec3 normal = normalize(bumped(v_world, plain, flesh.height * kRelief) + (0.22 + 1.1 * u_finish.z) * wave);
    vec3 film = normal;
#ifndef DRAFT
    // The knife tears the cells, and the juice lies unevenly on them.
    vec3 torn = (noise3_at(point / 0.7) - 0.5) * (1.0 - smoothstep(0.3, 0.8, blur));
    film = normalize(normal + 0.18 * flesh.wet * torn);
    albedo *= 1.0 + 0.07 * torn.x + 0.1 * wave.y;
#endif

    // Dry flesh shows its relief as any matt surface does. In clear flesh each bump glows on its far side instead.
    float facing = dot(plain, u_to_light);
    float visible = key_visibility(v_shadow) * smoothstep(-0.1, 0.15, facing);
    float tilt = dot(normal - plain, u_to_light) * (1.0 - 0.5 * u_finish.w - 1.4 * flesh.clarity);
    float key = visible * max(0.12 + 0.88 * facing + tilt, 0.0);
    float through = max(key_through(v_shadow, 0.002 + 0.009 * u_finish.w), visible);
    float sunk = 0.25 + 0.75 * flesh.clarity;
    vec3 deep = scattered(albedo);
    vec3 direct = kKey * (albedo * 0.5 * key * (1.0 - 0.7 * sunk) + deep * sunk * through * (0.26 - 0.12 * key));

    // Light from behind passes through a thin slice, though not through its pith.
    float behind = 0.25 + 1.5 * smoothstep(-0.2, 0.6, -facing);
    float passing = max(1.0 - v_model.w / (0.008 + 0.024 * flesh.clarity), 0.0);
    direct += kKey * deep * passing * passing * passing * behind * sunk;
    // In the shade, all light has come a long way through the flesh, and has lost more of its green.
    direct += 0.15 * (1.0 - through) * sunk * deep * vec3(1.0, 0.7 + 0.3 * min(albedo.g * 1.3, 1.0), 0.45);

    // Bumps that are smaller than a pixel would sparkle like salt, so they widen the glint instead.
    float rough = 0.3 * (1.0 - flesh.wet) + 0.2 * smoothstep(0.2, 0.7, blur);
    direct += smoothstep(0.0, 0.8, flesh.wet) * glints(plain, film, to_eye, rough, visible);
    vec3 ambient = mix(albedo, deep, 0.6 * flesh.clarity) * sky_light(normal) * ground_occlusion(v_world, plain) * (1.15 - 0.35 * flesh.clarity + 0.9 * albedo.b * (1.0 - 0.7 * key) + 0.8 * tilt) * vec3(1.04, 1.0, 0.92);
    o_color = vec4(frame_pixel(direct + aim_light(v_world, albedo), ambient).rgb, kFleshAlpha + 0.05 * (u_finish.z > 0.0 ? -u_finish.z : flesh.clarity));
}
