// Applies the light that ambient.frag has found. It averages a block of that picture, and leaves out the pixels that
// belong to another surface.

uniform sampler2D u_ambient;

out vec4 o_color;

void main() {
    float depth = 1.0 / nearness_at(gl_FragCoord.xy);
    ivec2 last = textureSize(u_ambient, 0) - 1;
    vec4 sum = vec4(1e-4);
    for (int k = 0; k < 16; ++k) {
        vec4 tap = texelFetch(u_ambient, clamp((ivec2(gl_FragCoord.xy) - 2) / 2 + ivec2(k & 3, k >> 2), ivec2(0), last), 0);
        sum += max(1.0 - abs(tap.a - depth) / (0.014 * depth), 0.0) * vec4(tap.rgb, 1.0);
    }
    vec4 frame = texelFetch(u_frame, ivec2(gl_FragCoord.xy), 0);
    // Even direct light is dimmed a little, since the window is wide. A guide's alpha of 0 keeps it as it is.
    float share = frame.a * (2.0 - frame.a);
    o_color = vec4(frame.rgb * sqrt(mix(vec3(1.0), sum.rgb / sum.w, 0.92 * share)), 1.0);
}
