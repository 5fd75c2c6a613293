// Draws pools of juice as metaballs. With POOL_FIELD, each adds a smooth hill and its slope to a field. With POOL,
// juice is shaded where the sum is high enough, so pools that lie close together join.

in vec2 v_corner;
in vec3 v_world;
in vec3 v_shadow;
flat in vec4 v_color;
flat in vec3 v_across;
flat in vec3 v_along;

uniform sampler2D u_field;  // This holds the slope per millimetre, and the height.

out vec4 o_color;

// A hill has this height at its own pool's edge.
const float kShore = 0.37;

// The hill is a little uneven, so that no pool is an exact ellipse.
vec4 hill() {
    vec3 waves = sin(v_world * 230.0 + 1.7 * sin(v_world.zxy * 170.0 + v_world.yzx * 110.0));
    float uneven = 1.0 + 0.16 * (waves.x + waves.y + waves.z);
    float root = max(1.0 - dot(v_corner, v_corner), 0.0);
    vec3 outward = v_corner.x * v_across / dot(v_across, v_across) + v_corner.y * v_along / dot(v_along, v_along);
    return has_ground(v_world) * uneven * root * vec4(-0.004 * outward, root);
}

void main() {
#ifdef POOL_FIELD
    o_color = hill();
#else
    vec4 field = texelFetch(u_field, ivec2(gl_FragCoord.xy), 0);
    float steepness = length(field.xyz) + 1e-4;
    float millimetres_in = (field.w - kShore) / steepness;
    float pixel = 1000.0 * length(fwidth(v_world));
    float cover = smoothstep(-0.4 * pixel, 0.4 * pixel, millimetres_in);

    // The surface rounds off over the last two millimetres, and that rim catches the glints.
    float rim = 1.0 - smoothstep(0.0, max(2.2, 1.6 * pixel), millimetres_in);
    vec3 outward = -field.xyz / steepness;
    vec3 ground = abs(v_across.y) + abs(v_along.y) > 0.0 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    vec3 normal = normalize(ground + (0.75 * rim * rim + 0.4 * min(steepness, 0.25)) * outward);
    vec3 to_eye = normalize(u_eye - v_world);
    float visible = key_visibility(v_shadow);
    vec3 shine = glints(ground, normal, to_eye, 1.0, visible) + 0.07 * smoothstep(0.0, 0.4, dot(normal - ground, -to_eye));

    // The rim is a lens, which is dark on the window's side and gathers light on the other.
    float lens = rim * dot(outward, kWindow);
    vec3 juice = pow(v_color.rgb, vec3(1.45 + 0.9 * lens)) * (0.66 + 0.24 * max(visible, ground.z) - 0.3 * lens - 0.08 * rim);
    float opacity = cover * mix(0.3 + 0.3 * ground.z + 0.14 * smoothstep(kShore, 1.3, field.w), 0.62, rim);
    // Each of the pools over this pixel draws its own part of the whole.
    float part = min(hill().w / (field.w + 1e-5), 1.0);
    float alpha = 1.0 - pow(1.0 - opacity, part);
    o_color = vec4(alpha * juice + part * cover * min(shine, 0.8), alpha);
#endif
}
