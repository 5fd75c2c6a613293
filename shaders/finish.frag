// Darkens a frame's crevices and blurs its background, both from its depth. The result is blended into the running
// average. Lengths are in units of the camera's distance from its target.

uniform sampler2D u_frame;
uniform sampler2D u_scene_depth;
uniform float u_frame_number;
uniform vec3 u_lens;  // This holds the tangent of half the field of view, the near plane, and the widest blur.

out vec4 o_color;

#ifdef HIGH_QUALITY
const int kTaps = 16;
#else
const int kTaps = 4;
#endif

vec2 frame_size() {
    return vec2(textureSize(u_frame, 0));
}

// Returns the point that a pixel shows, in the camera's frame. The far plane is taken to be infinitely far.
vec3 point_at(vec2 pixel) {
    pixel = floor(pixel) + 0.5;
    float depth = u_lens.y / (1.0001 - textureLod(u_scene_depth, pixel / frame_size(), 0.0).r);
    return depth * vec3(u_lens.x * (2.0 * pixel - frame_size()) / frame_size().y, -1.0);
}

// The taps lie on a spiral that fills the unit disc. Each frame has another.
vec2 tap(int k, vec2 turn) {
    float angle = 2.39996 * float(k);
    vec2 direction = cos(angle) * turn + sin(angle) * vec2(-turn.y, turn.x);
    return direction * sqrt((float(k) + fract(0.5 + 0.618 * u_frame_number)) / float(kTaps));
}

// Returns how much of the sky is hidden. Opposite taps cancel on a flat surface, so no normal is needed.
float occlusion(vec3 point, vec2 turn) {
    const float reach = 0.022;
    float pixels = reach * frame_size().y / (2.0 * u_lens.x * max(-point.z, 0.7));
    float sum = 0.0;
    for (int k = 0; k < kTaps; ++k) {
        vec2 offset = tap(k, turn);
        offset *= 1.5 / length(offset) + pixels * length(offset);
        vec3 one = point_at(gl_FragCoord.xy + offset) - point;
        vec3 other = point_at(gl_FragCoord.xy - offset) - point;
        float fold = dot(normalize(one) + normalize(other), -normalize(point));
        sum += max(fold - 0.08, 0.0) * (1.0 - smoothstep(0.8 * reach, 2.6 * reach, max(length(one), length(other))));
    }
    vec2 margin = min(gl_FragCoord.xy, frame_size() - gl_FragCoord.xy);
    return min(1.4 * sum / float(kTaps), 0.85) * smoothstep(0.3 * pixels, pixels, min(margin.x, margin.y));
}

// All that is near the target stays sharp.
float blur_radius(vec3 point) {
    return u_lens.z * frame_size().y * max(1.0 + 1.1 / point.z, 0.0);
}

// A tap counts only if its own blur reaches this pixel, so that sharp things do not bleed into the background.
vec3 blurred(vec3 point, vec2 turn) {
    vec4 sum = vec4(texelFetch(u_frame, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
    for (int k = 0; k < kTaps; ++k) {
        vec2 offset = blur_radius(point) * tap(k, turn);
        vec2 pixel = gl_FragCoord.xy + offset;
        float weight = step(0.7 * length(offset), blur_radius(point_at(pixel)));
        sum += weight * vec4(textureLod(u_frame, pixel / frame_size(), 0.0).rgb, 1.0);
    }
    return sum.rgb / sum.w;
}

void main() {
    float angle = 6.2832 * (fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) + 0.2929 * u_frame_number);
    vec2 turn = vec2(cos(angle), sin(angle));
    vec3 point = point_at(gl_FragCoord.xy);
    vec3 color = blurred(point, turn);
    // Light in a crevice has bounced off its walls, so it takes their colour.
    color *= mix(vec3(1.0), vec3(0.62, 0.5, 0.42) * color, occlusion(point, turn));
    o_color = vec4(color, 1.0 / (u_frame_number + 1.0));
}
