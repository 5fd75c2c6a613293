// Copies a draft, darkens its CREVICES, and softens its jagged edges. A pixel is blended with its two neighbours along
// an edge, and a little with those across it. This is a cheap relative of FXAA, which a software renderer
// can afford.

uniform sampler2D u_ambient;

out vec4 o_color;

void main() {
    vec2 at = gl_FragCoord.xy / frame_size();
    vec4 pixel = textureLod(u_frame, at, 0.0);
    vec3 middle = pixel.rgb;
    // Pixels are shaded in squares of four, so the derivatives give two of the neighbours without a lookup.
    vec2 inward = 1.0 - 2.0 * vec2(ivec2(gl_FragCoord.xy) & 1);
    vec2 outward = -inward / frame_size();
    vec3 beside = middle + inward.x * dFdx(middle) + textureLod(u_frame, at + vec2(outward.x, 0.0), 0.0).rgb;
    vec3 upright = middle + inward.y * dFdy(middle) + textureLod(u_frame, at + vec2(0.0, outward.y), 0.0).rgb;
    float across_x = dot(abs(beside - 2.0 * middle), vec3(1.0));
    float across_y = dot(abs(upright - 2.0 * middle), vec3(1.0));
    vec3 along = mix(upright, beside, (across_y + 0.01) / (across_x + across_y + 0.02));
    vec3 blurred = 0.38 * middle + 0.19 * along + 0.06 * (beside + upright);
    vec3 color = mix(middle, blurred, smoothstep(0.1, 0.35, max(across_x, across_y)));
#ifdef CREVICES
    // Light in a crevice has bounced off its walls, so it takes their colour. The search is coarse, and would
    // blotch a smooth, pale surface, so such a surface has a low alpha and gets little of it.
    color *= mix(vec3(1.0), 0.3 + 0.3 * color, textureLod(u_ambient, at, 0.0).r * smoothstep(0.45, 0.9, pixel.a));
#endif
    o_color = vec4(color, 1.0);
}
