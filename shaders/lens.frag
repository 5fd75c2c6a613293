// Blurs what is out of focus and darkens the corners a little, as a lens does. The result is blended into the running
// average.

uniform float u_background_blur;

out vec4 o_color;

#ifdef HIGH_QUALITY
const int kTaps = 16;
#else
const int kTaps = 4;
#endif

// The user must see what is being cut, so a zone round the target stays sharp, and what is nearer blurs less.
float blur_radius(vec2 pixel) {
    float nearness = nearness_at(pixel);
    return u_background_blur * frame_size().y * max(max(0.96 - nearness, 0.5 * min(nearness - 1.14, 0.6)), 0.0);
}

void main() {
    float radius = blur_radius(gl_FragCoord.xy);
    float turn = dither();
    vec3 middle = texelFetch(u_frame, ivec2(gl_FragCoord.xy), 0).rgb;
    vec4 sum = 0.1 * vec4(middle * middle, 1.0);
    for (int k = 0; k < kTaps; ++k) {
        vec2 offset = radius * spiral(k, kTaps, turn);
        vec2 pixel = gl_FragCoord.xy + offset;
        vec3 color = textureLod(u_frame, pixel / frame_size(), 0.0).rgb;
        // A tap counts only if its own blur reaches this pixel, so that sharp things do not bleed into the background.
        sum += step(0.7 * length(offset), blur_radius(pixel)) * vec4(color * color, 1.0);
    }
    vec2 off_centre = (gl_FragCoord.xy - 0.5 * frame_size()) / length(frame_size());
    float vignette = 1.0 - min(50.0 * u_background_blur, 1.0) * 0.7 * dot(off_centre, off_centre);
    o_color = vec4(sqrt(sum.rgb / sum.w * vignette), 1.0 / (u_frame_number + 1.0));
}
