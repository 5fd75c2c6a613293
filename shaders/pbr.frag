// Shades a metallic-roughness material, as appendix B of the glTF 2.0 specification defines it.

in vec3 v_world;
in vec3 v_normal;
in vec4 v_tangent;
in vec3 v_shadow;

uniform vec3 u_to_light;
uniform vec4 u_factors;   // This holds metalness, roughness, the normal map's scale and the occlusion's strength.
uniform vec4 u_emissive;  // This holds the emitted light, and 1 if the material is unlit.
uniform sampler2D u_metal_texture;
uniform sampler2D u_normal_texture;
uniform sampler2D u_occlusion_texture;
uniform sampler2D u_emissive_texture;
uniform Map u_metal_map;
uniform Map u_normal_map;
uniform Map u_occlusion_map;
uniform Map u_emissive_map;

out vec4 o_color;

// Without tangents, the directions of u and v are found from neighbouring pixels.
mat3 tangent_frame(vec3 normal, vec2 uv) {
    vec3 right = cross(dFdy(v_world), normal);
    vec3 up = cross(normal, dFdx(v_world));
    float turn = dot(dFdx(v_world), right) < 0.0 ? -1.0 : 1.0;
    vec3 tangent = turn * (right * dFdx(uv).x + up * dFdy(uv).x);
    vec3 bitangent = turn * (right * dFdx(uv).y + up * dFdy(uv).y);
    if (dot(v_tangent.xyz, v_tangent.xyz) > 0.01) {
        tangent = v_tangent.xyz - normal * dot(normal, v_tangent.xyz);
        bitangent = cross(normal, tangent) * sign(v_tangent.w);
    }
    return mat3(tangent / max(length(tangent), 1e-18), bitangent / max(length(bitangent), 1e-18), normal);
}

vec3 shading_normal() {
    vec3 normal = normalize(v_normal);
    if (u_normal_map.set >= 0) {
        vec3 tilt = 2.0 * look_up(u_normal_texture, u_normal_map).xyz - 1.0;
        normal = normalize(tangent_frame(normal, uv_of(u_normal_map)) * vec3(tilt.xy * u_factors.z, max(tilt.z, 1e-3)));
    }
    return gl_FrontFacing ? normal : -normal;
}

// Returns the key light's highlight without its Fresnel factor: the GGX distribution and Smith's masking.
float highlight(float roughness, float to_half, float to_light, float to_eye) {
    float alpha = max(roughness * roughness, 0.02);
    float spread = to_half * to_half * (alpha * alpha - 1.0) + 1.0;
    float masking = 0.5 / (mix(2.0 * to_light * to_eye, to_light + to_eye, alpha) + 1e-4);
    return alpha * alpha / (spread * spread) * masking;
}

vec3 fresnel(vec3 head_on, vec3 grazing, float cosine) {
    return mix(head_on, max(grazing, head_on), pow(clamp(1.0 - cosine, 1e-4, 1.0), 5.0));
}

// `share` is set to the part of the light that comes from the room.
vec3 lit(vec3 color, out float share) {
    vec4 packed_map = look_up(u_metal_texture, u_metal_map);
    float metallic = u_factors.x * packed_map.b;
    float roughness = u_factors.y * packed_map.g;
    float occlusion = mix(1.0, look_up(u_occlusion_texture, u_occlusion_map).r, u_factors.w);
    vec3 normal = shading_normal();
    vec3 to_eye = normalize(u_eye - v_world);
    vec3 halfway = normalize(u_to_light + to_eye);
    float facing_light = max(dot(normal, u_to_light), 0.0);
    float facing_eye = max(dot(normal, to_eye), 0.0);
    vec3 diffuse = 0.82 * color * (1.0 - metallic);
    vec3 head_on = mix(vec3(0.04), color, metallic);

    vec3 specular = fresnel(head_on, vec3(1.0), dot(halfway, to_eye)) *
                    highlight(roughness, max(dot(normal, halfway), 0.0), facing_light, facing_eye);
    vec3 direct = 0.8 * (diffuse + specular) * kKey * facing_light * key_visibility(v_shadow);
    vec3 light = occlusion * diffuse * (1.15 * sky_light(normal) + 0.16 * facing_eye);
    vec3 mirrored = mix(reflect(-to_eye, normal), normal, roughness * roughness);
    light += occlusion * fresnel(head_on, vec3(1.0 - roughness), facing_eye) * environment(mirrored, roughness);
    direct += u_emissive.rgb * to_linear(look_up(u_emissive_texture, u_emissive_map).rgb);
#ifdef DRAFT
    share = 0.8 - 0.4 * color.b;
#else
    share = min(peak_of(light) / peak_of(light + direct), kMostShare);
#endif
    return light + direct;
}

void main() {
    vec4 base = base_color();
    float share = 0.0;
    vec3 light = u_emissive.w > 0.5 ? base.rgb : tone_map(lit(base.rgb, share));
    o_color = vec4(to_srgb(min(light + aim_light(v_world, base.rgb), 1.0)), mix(share, base.a, u_alpha.z));
#ifdef CUT_OUT
    if (base.a < u_alpha.y) discard;
#endif
}
