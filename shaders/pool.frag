// Draws pools of juice as metaballs. With POOL_FIELD, each adds a smooth hill and its slope to a field. Juice lies
// where the sum is high enough, so pools that are close together join. With POOL it filters the ground's colour, and
// with POOL_SHINE its reflections are added.

in vec2 v_corner;
in vec3 v_world;
in vec3 v_shadow;
flat in vec4 v_color;  // This holds the colour, and the time at which the juice landed.
flat in vec3 v_across;
flat in vec3 v_along;

uniform sampler2D u_field;  // This holds the slope per millimetre, and the height.

out vec4 o_color;

// A hill has this height at its own pool's edge.
const float kShore = 0.37;

// This is a cheap likeness of a sine whose period is one.
vec3 wave(vec3 x) {
    vec3 t = 2.0 * fract(x) - 1.0;
    return 4.0 * t * (abs(t) - 1.0);
}

// The hill is uneven, and more so along the wood's grain, so that no pool is an ellipse.
vec4 hill() {
    vec3 waves = wave(v_world * vec3(33.0, 53.0, 83.0) + 0.33 * wave(v_world.zxy * 49.0 + v_world.yzx * 27.0));
    float uneven = 1.0 + 0.22 * (waves.x + waves.y + waves.z);
    float root = max(1.0 - dot(v_corner, v_corner), 0.0);
    vec3 outward = v_corner.x * v_across / dot(v_across, v_across) + v_corner.y * v_along / dot(v_along, v_along);
    return has_ground(v_world) * uneven * root * vec4(-0.004 * outward, root);
}

// Returns 0 for fresh juice and 1 for dry. A drop dries in about half a minute, and a pool in three.
float dryness() {
    float lifetime = min(20.0 + 5000.0 * length(v_across), 200.0);
    return clamp((u_clock - v_color.a) / lifetime, 0.0, 1.0);
}

void main() {
#ifdef POOL_FIELD
    o_color = hill();
#else
    vec4 field = texelFetch(u_field, ivec2(gl_FragCoord.xy), 0);
    // Each of the pools over this pixel draws its own part of the whole.
    float part = min(hill().w / (field.w + 1e-5), 1.0);
    float steepness = length(field.xyz) + 1e-4;
    float dry = dryness();
    float millimetres_in = (field.w - kShore - 0.8 * dry * dry) / steepness;
    float pixel = 1000.0 * length(fwidth(v_world));
    float cover = smoothstep(-0.4 * pixel, 0.4 * pixel, millimetres_in) * (1.0 - smoothstep(0.7, 1.0, dry));

    // The surface rounds off over the last millimetre or two, and that rim is a lens.
    float rim = 1.0 - smoothstep(0.0, max(1.6, 1.6 * pixel), millimetres_in);
    vec3 outward = -field.xyz / steepness;
#ifdef POOL
    // The juice soaks into the ground a little beyond its edge, and leaves a faint mark when it has dried.
    float soaked = smoothstep(0.16, kShore + 0.05, field.w);
    vec3 tint = sqrt(v_color.rgb / peak_of(v_color.rgb));
    vec3 filtered = mix(vec3(1.0), vec3(0.9, 0.86, 0.8) * (0.72 + 0.28 * tint), soaked * mix(1.0, 0.16, dry));
    filtered *= mix(vec3(1.0), mix(vec3(0.95), tint, 0.2) * (1.0 - 0.2 * rim * (0.3 + dot(outward, kWindow))), cover);
    o_color = vec4(0.502 * mix(vec3(1.0), filtered, part), 1.0);
    if (part < 0.02) discard;
#else
    vec3 ground = abs(v_across.y) + abs(v_along.y) > 0.0 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    vec3 ripple = noise3_at(v_world * vec3(160.0, 400.0, 400.0)) - 0.5;
    vec3 normal = normalize(ground + (0.55 * rim * rim + 0.25 * min(steepness, 0.3)) * outward + 0.1 * ripple);
    vec3 shine = glints(ground, normal, normalize(u_eye - v_world), 0.0, key_visibility(v_shadow));
    o_color = vec4(part * cover * min(1.3 * shine, 0.9), 1.0);
#endif
#endif
}
