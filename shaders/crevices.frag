// Finds the crevices of a draft, at a fifth of its resolution. On a flat surface, opposite taps are as much nearer
// as farther, so no normal is needed.

out vec4 o_color;

float fold(vec2 pixel, float nearness, vec2 offset) {
    float one = nearness_at(pixel + offset) - nearness;
    float other = nearness_at(pixel - offset) - nearness;
    float width = length(offset) * 2.0 * u_lens.x / frame_size().y * nearness;
    float slope = (one + other) / width;
    // A step that is far higher than it is wide is the outline of something in front.
    return clamp(0.75 * slope - 0.14, 0.0, 1.0) * (1.0 - smoothstep(0.02, 0.07, max(one, other) / nearness));
}

void main() {
    vec2 pixel = floor(gl_FragCoord.xy * frame_size() / ceil(frame_size() / 5.0)) + 0.5;
    float nearness = nearness_at(pixel);
    float unit = frame_size().y / 720.0 * min(nearness, 1.5);
    float sum = fold(pixel, nearness, unit * vec2(0.0, 5.0)) + fold(pixel, nearness, unit * vec2(8.0, 3.0)) +
                fold(pixel, nearness, unit * vec2(-12.0, 10.0));
    vec2 margin = min(pixel, frame_size() - pixel);
    o_color = vec4(0.44 * sum * smoothstep(8.0, 20.0, min(margin.x, margin.y) / unit));
}
