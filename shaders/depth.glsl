// Reads a frame's depth. Lengths are in units of the camera's distance from its target.

uniform sampler2D u_frame;
uniform sampler2D u_scene_depth;
uniform vec3 u_lens;  // This holds the tangent of half the field of view, the near plane, and that unit in metres.

vec2 frame_size() {
    return vec2(textureSize(u_frame, 0));
}

// Returns one over the depth, which changes linearly across a flat surface. The far plane is taken to be infinitely far.
float nearness_at(vec2 pixel) {
    return (1.0001 - textureLod(u_scene_depth, pixel / frame_size(), 0.0).r) / u_lens.y;
}

// Returns the point that a pixel shows, in the camera's frame.
vec3 point_at(vec2 pixel) {
    pixel = floor(pixel) + 0.5;
    return vec3(u_lens.x * (2.0 * pixel - frame_size()) / frame_size().y, -1.0) / nearness_at(pixel);
}
