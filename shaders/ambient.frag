// Finds how much of the room's light reaches each point, at half the frame's resolution. It walks outward in a few
// directions and keeps the highest horizon. Whatever raises the horizon hides the room, and sends its own colour
// instead. See Bavoil, Sainz and Dimitrov, "Image-Space Horizon-Based Ambient Occlusion", 2008.

out vec4 o_color;  // This holds the light, and the depth.

#ifdef HIGH_QUALITY
const int kDirections = 4;
#else
const int kDirections = 2;
#endif
const int kSteps = 7;
const float kReach = 0.15;

// Of two neighbours, the one that is nearer in depth lies on the same surface.
vec3 tangent_at(vec2 pixel, vec3 point, vec2 step) {
    vec3 ahead = point_at(pixel + step) - point;
    vec3 behind = point - point_at(pixel - step);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
    vec2 pixel = 2.0 * floor(gl_FragCoord.xy) + 0.5;
    vec2 inner = clamp(pixel, vec2(1.5), frame_size() - 1.5);
    vec3 point = point_at(inner);
    vec3 normal = normalize(cross(tangent_at(inner, point, vec2(1, 0)), tangent_at(inner, point, vec2(0, 1))));
    float pixels = kReach * frame_size().y / (2.0 * u_lens.x * max(-point.z, 0.6));
    // Each block of four by four pixels holds sixteen turns, so that averaging over the block removes the noise.
    ivec2 place = ivec2(gl_FragCoord.xy) & 3;
    float turn = (float(4 * ((place.x + place.y) & 3) + place.x) + fract(0.618 * u_frame_number)) / 16.0;
    float start = fract(float((place.y - place.x) & 3) / 4.0 + float(place.x) / 16.0 + 0.7549 * u_frame_number);
    vec3 light = vec3(1.0);
    for (int d = 0; d < kDirections; ++d) {
        float angle = 6.2832 * (float(d) + turn) / float(kDirections);
        float horizon = 0.0;
        for (int s = 0; s < kSteps; ++s) {
            float along = (float(s) + start) / float(kSteps);
            vec2 tap = clamp(inner + vec2(cos(angle), sin(angle)) * (2.0 + pixels * along * along * along), vec2(0.5), frame_size() - 0.5);
            vec3 offset = point_at(tap) - point;
            float range = length(offset) + 1e-5;
            // What is far nearer than its distance in the picture is more likely a thing in front than a wall.
            float rise = (dot(normal, offset) / range - 0.06) * (1.0 - smoothstep(0.25, 1.0, range / (kReach * (0.55 + along))));
            float raised = max(rise - horizon, 0.0);
            horizon += raised;
            light -= raised / float(kDirections) * (1.85 - 1.3 * to_linear(textureLod(u_frame, tap / frame_size(), 0.0).rgb));
        }
    }
    o_color = vec4(clamp(light, 0.0, 1.0), -point.z);
}
