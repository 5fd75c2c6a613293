// Copies a draft, darkens its crevices, and softens its jagged edges. A pixel is blended with its two neighbours along an edge, and a
// little with those across it. This is a cheap relative of FXAA, which a software renderer can afford.

uniform sampler2D u_ambient;

out vec4 o_color;

void main() {
    vec2 at = gl_FragCoord.xy / frame_size();
    vec4 pixel = textureLod(u_frame, at, 0.0);
    vec3 middle = pixel.rgb;
    vec3 left = textureLodOffset(u_frame, at, 0.0, ivec2(-1, 0)).rgb;
    vec3 right = textureLodOffset(u_frame, at, 0.0, ivec2(1, 0)).rgb;
    vec3 below = textureLodOffset(u_frame, at, 0.0, ivec2(0, -1)).rgb;
    vec3 above = textureLodOffset(u_frame, at, 0.0, ivec2(0, 1)).rgb;
    float across_x = dot(abs(left + right - 2.0 * middle), vec3(1.0));
    float across_y = dot(abs(below + above - 2.0 * middle), vec3(1.0));
    vec3 along = mix(below + above, left + right, (across_y + 0.01) / (across_x + across_y + 0.02));
    vec3 blurred = 0.38 * middle + 0.19 * along + 0.06 * (left + right + below + above);
    vec3 color = mix(middle, blurred, smoothstep(0.1, 0.35, max(across_x, across_y)));
    // Light in a crevice has bounced off its walls, so it takes their colour.
    float hidden = textureLod(u_ambient, at, 0.0).r * min(2.0 * pixel.a, 1.0);
    o_color = vec4(color * mix(vec3(1.0), 0.3 + 0.3 * color, hidden), 1.0);
}
