// Random numbers and smooth noise. Like solid_texture.glsl, this file is both GLSL and C++.

// Returns three random numbers from 0 to 1 for a cell. Integer arithmetic gives the same result on every
// device.
vec3 hash3(vec3 cell, float seed) {
    ivec3 whole = ivec3(cell) + 4096;
    uint bits = uint(whole.x) * 0x8da6b343u + uint(whole.y) * 0xd8163841u + uint(whole.z) * 0xcb1ab31fu +
                uint(seed) * 0x9e3779b9u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return vec3(float(int(bits >> 22u)), float(int((bits >> 12u) & 1023u)), float(int((bits >> 2u) & 1023u))) / 1023.0f;
}

// Turns a point about the origin, so that no grid lines up with the fruit's axis.
vec3 tilted(vec3 at) {
    return vec3(dot(at, vec3(0.8f, 0.36f, -0.48f)), dot(at, vec3(-0.6f, 0.48f, -0.64f)), dot(at, vec3(0.0f, 0.8f, 0.6f)));
}

vec3 noise_along_x(vec3 cell, float t) {
    return mix(hash3(cell, 0.0f), hash3(cell + vec3(1, 0, 0), 0.0f), t);
}

// Returns three smooth noises from 0 to 1, with features about one unit apart.
vec3 noise3_at(vec3 at) {
    at = tilted(at);
    vec3 c = floor(at);
    vec3 t = at - c;
    t = t * t * (3.0f - 2.0f * t);
    return mix(mix(noise_along_x(c, t.x), noise_along_x(c + vec3(0, 1, 0), t.x), t.y),
               mix(noise_along_x(c + vec3(0, 0, 1), t.x), noise_along_x(c + vec3(0, 1, 1), t.x), t.y), t.z);
}

float noise_at(vec3 at) {
    return noise3_at(at).x;
}
