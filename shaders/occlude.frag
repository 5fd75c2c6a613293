// Applies the light that ambient.frag has found, and gives cut flesh the edges that its flat faces lack.

uniform sampler2D u_ambient;
uniform float u_fray;

out vec4 o_color;

// Averages a block of the ambient light, and leaves out the pixels that belong to another surface.
vec3 ambient_at(vec2 pixel) {
    float depth = 1.0 / nearness_at(pixel);
    ivec2 last = textureSize(u_ambient, 0) - 1;
    vec4 sum = vec4(1e-4);
    for (int k = 0; k < 16; ++k) {
        vec4 tap = texelFetch(u_ambient, clamp((ivec2(pixel) - 2) / 2 + ivec2(k & 3, k >> 2), ivec2(0), last), 0);
        sum += max(1.0 - abs(tap.a - depth) / (0.014 * depth), 0.0) * vec4(tap.rgb, 1.0);
    }
    return sum.rgb / sum.w;
}

vec4 frame_at(vec2 pixel) {
    return textureLod(u_frame, (floor(pixel) + 0.5) / frame_size(), 0.0);
}

// Returns how far the surface falls away on either side of a pixel. That is 0 on a flat face, and negative in a fold.
float convexity(vec2 pixel, vec2 offset) {
    float nearness = nearness_at(pixel);
    float width = (length(offset) + 0.1) * 2.0 * u_lens.x / frame_size().y * nearness;
    return (2.0 * nearness - nearness_at(pixel + offset) - nearness_at(pixel - offset)) / width;
}

// Returns -1 for brittle flesh, 1 for clear flesh, and 0 for plain flesh or anything else.
float clarity_of(float alpha) {
    return alpha > kMostShare + 0.01 ? (alpha - kFleshAlpha) / 0.05 : 0.0;
}

// A knife tears cells, so no real edge is ruled. Pixels on and beside flesh are fetched from a little way off.
vec2 frayed(vec2 pixel, float millimetre) {
    float amount = 0.0;
    for (int k = 0; k < 4; ++k) {
        float alpha = frame_at(pixel + 1.6 * millimetre * spiral(k, 4, 0.618 * u_frame_number)).a;
        float clarity = clarity_of(alpha);
        amount += step(kMostShare + 0.01, alpha) * (0.12 + max(0.22 * clarity, -0.8 * clarity));
    }
    float reach = ceil(2.5 * millimetre);
    float bend = abs(convexity(pixel, vec2(reach, 0.0))) + abs(convexity(pixel, vec2(0.0, reach)));
    amount *= 0.3 + 0.95 * smoothstep(0.05, 0.5, bend);
    vec3 at = vec3(pixel / millimetre, 0.0);
    vec2 noise = 0.7 * noise3_at(at / 1.5).xy + 1.1 * noise3_at(at / 5.0).xy - 0.9;
    return floor(pixel + u_fray * amount * millimetre * noise) + 0.5;
}

// Light leaves clear flesh most where it is thin, which is near an edge.
float thinness(vec2 pixel, float millimetre) {
    float sum = 0.0;
    for (int k = 0; k < 3; ++k)
        sum += smoothstep(0.1, 0.9, convexity(pixel, floor(5.0 * millimetre * spiral(k, 3, 0.618 * u_frame_number) + 0.5)));
    return sum / 3.0;
}

void main() {
    float millimetre = 0.001 * frame_size().y / (2.0 * u_lens.x * u_lens.z);
    vec2 pixel = frayed(gl_FragCoord.xy, millimetre);
    vec4 frame = frame_at(pixel);
    float clarity = max(clarity_of(frame.a), 0.0);
    vec3 color = frame.rgb * (1.0 + clarity * thinness(pixel, millimetre) * vec3(0.2, 0.24, 0.1) * (2.2 - 1.8 * peak_of(frame.rgb)));
    // Even direct light is dimmed a little, since the window is wide. A guide's alpha of 0 keeps it as it is.
    float share = frame.a > kMostShare + 0.01 ? 0.85 : frame.a * (2.0 - frame.a);
    // What clear flesh loses in a crevice is the pale light of its surface, so it turns deeper and not grey.
    vec3 hidden = (1.0 - ambient_at(pixel)) * 0.92 * share * (1.0 - 0.3 * clarity * color / peak_of(color));
    o_color = vec4(color * sqrt(1.0 - hidden), 1.0);
}
