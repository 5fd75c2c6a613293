// Makes one line for each instance, as a strip that has the same width in pixels at any distance.

layout(location = 0) in vec3 a_from;
layout(location = 1) in vec3 a_to;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec3 a_width_hidden_end;

uniform mat4 u_world_to_clip;
uniform vec3 u_eye;
uniform vec2 u_pixels;
uniform float u_hidden;

out vec4 v_color;
// This is the distance from the line's middle and its half width, in pixels, each times w. Dividing by z undoes
// the perspective correction, which a width in pixels must not have.
out vec3 v_across;

// A line is drawn a little nearer than it is, so that the surface which it lies on does not hide it.
vec4 to_clip(vec3 point) {
    return u_world_to_clip * vec4(mix(point, u_eye, 0.003), 1.0);
}

// Moves an end that is behind the near plane along the line, up to that plane.
vec4 in_front(vec4 end, vec4 other) {
    float depth = end.z + end.w;
    return depth >= 0.0 ? end : mix(end, other, min(1.0, depth / (depth - other.z - other.w)));
}

void main() {
    float along = float(gl_VertexID >> 1);
    float side = float(gl_VertexID & 1) * 2.0 - 1.0;
    vec4 from = in_front(to_clip(a_from), to_clip(a_to));
    vec4 to = in_front(to_clip(a_to), to_clip(a_from));
    vec2 direction = normalize((to.xy / to.w - from.xy / from.w) * u_pixels + vec2(1e-9, 0.0));
    float half_width = a_width_hidden_end.x * u_pixels.y / 1440.0;
    float reach = side * (half_width + 0.5);
    gl_Position = mix(from, to, along);
    gl_Position.xy += vec2(-direction.y, direction.x) * reach * 2.0 / u_pixels * gl_Position.w;
    v_across = vec3(reach, half_width, 1.0) * gl_Position.w;
    v_color = a_color;
    v_color.a *= mix(1.0, a_width_hidden_end.y, u_hidden) * mix(1.0, a_width_hidden_end.z, along);
}
