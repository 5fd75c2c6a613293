// Bends a vertex along a path, so that moving t uploads nothing. src/library/bend/path_bend.cpp does the same on
// the CPU and explains it; a test holds the two together.

// Each frame has three texels: position, side and up. On a rigid path their w are FrameSample's rates. On others the
// side and up are a CrossSection's, and the three w make the tangent.
uniform sampler2D u_frame_samples;
uniform vec4 u_path;  // This holds the path's steps, its length, 1 if it is closed, and 1 if it is rigid.
uniform vec3 u_shift;

const int kSamplesPerRow = 256;
const float kLeastStretch = 0.01;

mat3x4 frame_sample(int row) {
    ivec2 first = ivec2(row % kSamplesPerRow * 3, row / kSamplesPerRow);
    return mat3x4(texelFetch(u_frame_samples, first, 0), texelFetch(u_frame_samples, first + ivec2(1, 0), 0),
                  texelFetch(u_frame_samples, first + ivec2(2, 0), 0));
}

vec3 bend_rigidly(vec3 normal, mat3x4 frame, vec3 tangent, vec2 lever) {
    float stretch = max(1.0 + lever.x * frame[0].w + lever.y * frame[1].w, kLeastStretch);
    float along = normal.z + frame[2].w * (lever.y * normal.x - lever.x * normal.y);
    return stretch * (normal.x * frame[1].xyz + normal.y * frame[2].xyz) + along * tangent;
}

vec3 bend_by_sections(vec3 normal, mat3x4 frame, vec3 tangent, vec3 drift) {
    vec3 along = tangent + drift;
    along += tangent * max(kLeastStretch - dot(along, tangent), 0.0);
    return mat3(cross(frame[2].xyz, along), cross(along, frame[1].xyz), cross(frame[1].xyz, frame[2].xyz)) * normal;
}

void bend(inout vec3 position, inout vec3 normal) {
    vec3 at = position + u_shift;
    bool closed = u_path.z > 0.5;
    bool rigid = u_path.w > 0.5;
    float within = closed ? mod(at.z, u_path.y) : clamp(at.z, 0.0, u_path.y);
    float beyond = closed ? 0.0 : at.z - within;
    float place = within / u_path.y * u_path.x;
    int row = int(clamp(place, 0.0, u_path.x - 1.0));
    mat3x4 from = frame_sample(row);
    mat3x4 change = frame_sample(row + 1) - from;
    mat3x4 frame = from + (place - float(row)) * change;
    vec3 tangent = rigid ? cross(frame[1].xyz, frame[2].xyz) : vec3(frame[0].w, frame[1].w, frame[2].w);
    position = frame[0].xyz + at.x * frame[1].xyz + at.y * frame[2].xyz + beyond * tangent;

    vec2 lever = beyond == 0.0 ? at.xy : vec2(0.0);
    vec3 drift = (lever.x * change[1].xyz + lever.y * change[2].xyz) * (u_path.x / u_path.y);
    normal = normalize(rigid ? bend_rigidly(normal, frame, tangent, lever) : bend_by_sections(normal, frame, tangent, drift));
}
