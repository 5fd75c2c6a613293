// Copies a frame, and softens its jagged edges. A pixel is blended with its two neighbours along an edge, and a
// little with those across it. This is a cheap relative of FXAA, which a software renderer can afford.

uniform sampler2D u_frame;

out vec4 o_color;

void main() {
    vec2 at = gl_FragCoord.xy / vec2(textureSize(u_frame, 0));
    vec3 middle = textureLod(u_frame, at, 0.0).rgb;
    vec3 left = textureLodOffset(u_frame, at, 0.0, ivec2(-1, 0)).rgb;
    vec3 right = textureLodOffset(u_frame, at, 0.0, ivec2(1, 0)).rgb;
    vec3 below = textureLodOffset(u_frame, at, 0.0, ivec2(0, -1)).rgb;
    vec3 above = textureLodOffset(u_frame, at, 0.0, ivec2(0, 1)).rgb;
    float across_x = dot(abs(left + right - 2.0 * middle), vec3(1.0));
    float across_y = dot(abs(below + above - 2.0 * middle), vec3(1.0));
    vec3 along = mix(below + above, left + right, (across_y + 0.01) / (across_x + across_y + 0.02));
    vec3 blurred = 0.38 * middle + 0.19 * along + 0.06 * (left + right + below + above);
    o_color = vec4(mix(middle, blurred, smoothstep(0.1, 0.35, max(across_x, across_y))), 1.0);
}
