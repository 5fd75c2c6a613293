// Looks up a material's maps. Each has its own set of UVs and its own transform.

in vec2 v_uv;
in vec2 v_uv1;
in vec4 v_uv23;
in vec4 v_color;

// A map's set of UVs is negative if the material lacks that map.
struct Map {
    int set;
    mat3 transform;
};

uniform sampler2D u_texture;
uniform Map u_color_map;
uniform vec3 u_color;
uniform vec3 u_alpha;  // This holds the opacity, the cutoff, and 1 if the surface is blended.

vec2 uv_of(Map map) {
    vec2 uv = map.set <= 0 ? v_uv : map.set == 1 ? v_uv1 : map.set == 2 ? v_uv23.xy : v_uv23.zw;
    return (map.transform * vec3(uv, 1.0)).xy;
}

vec4 look_up(sampler2D image, Map map) {
    return map.set < 0 ? vec4(1.0) : texture(image, uv_of(map));
}

// Returns the linear colour and the alpha. A multisampled pixel can lie outside its triangle, where the vertices'
// colours are extrapolated, so they are clamped.
vec4 base_color() {
    vec4 texel = look_up(u_texture, u_color_map);
    return vec4(to_linear(texel.rgb) * u_color, texel.a * u_alpha.x) * clamp(v_color, 0.0, 1.0);
}
