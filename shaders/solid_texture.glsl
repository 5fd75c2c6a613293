// The colour of a fruit at any point in or on it: layers of colour, each through a mask. docs/fruit.md
// describes a layer's fields, and solid_texture.hpp declares them. Lengths are in millimetres.
// This file is both GLSL and, through glm, C++. The window compiles it into a shader with a recipe's layers
// as constants, and src/content/materials/solid_formulas.hpp includes it to bake skins and exported caps. So
// it keeps to what the two languages share: no swizzles, and an f after each number.

const float kTurn = 6.2831853f;

// A draft draws features that are finer than this in their mean colour. The compiler then drops their noise.
#ifdef DRAFT
const float kFinestFeature = 1.5f;
#else
const float kFinestFeature = 0.0f;
#endif

// A point at which a colour is wanted. `blur` is the width of a pixel there.
struct SamplePoint {
    vec3 at;
    float depth;
    float blur;
    float radius;
    float angle;
};

// Goes smoothly from 0 at ends.x to 1 at ends.y. GLSL's smoothstep is undefined unless the ends are in order, but a
// recipe may reverse them, or make them equal for a hard edge.
float ramp(vec2 ends, float value) {
    float width = ends.y == ends.x ? 1e-6f : ends.y - ends.x;
    return smoothstep(0.0f, 1.0f, (value - ends.x) / width);
}

// Moves a point by noise that is warp.x high and warp.y wide, so that no line of the flesh is ruled.
vec3 warped(vec3 at, vec2 warp) {
    if (warp.x < 1.1f * kFinestFeature) return at;
    return at + warp.x * (2.0f * noise3_at(at / warp.y + 0.5f) - 1.0f);
}

// Undoes the bend of a curved fruit, so that its layers are described on a straight one.
SamplePoint sample_point(vec3 at, float bend, float depth, float blur) {
    if (bend != 0.0f) {
        float across = bend - at.x;
        at = vec3(bend - length(vec2(across, at.y)), bend * atan(at.y, across), at.z);
    }
    return SamplePoint(at, depth, blur, length(vec2(at.x, at.z)), atan(at.z, at.x + 1e-6f));
}

// Returns 1 where `inside` is positive, fading over `width` or a pixel, whichever is wider.
float edge(float inside, float width, float blur) {
    float half_width = 0.5f * max(width, blur) + 1e-4f;
    return smoothstep(-half_width, half_width, inside);
}

float within(float value, vec3 range, float blur) {
    float mask = 1.0f;
    if (range.x > -1e5f) mask *= edge(value - range.x, range.z, blur);
    if (range.y < 1e5f) mask *= edge(range.y - value, range.z, blur);
    return mask;
}

float region(TextureLayer layer, SamplePoint point, float edge_noise) {
    float radius = length(vec2(point.radius, point.at.y * layer.oval));
    if (layer.lobes.y != 0.0f) radius -= layer.lobes.y * cos(layer.lobes.x * point.angle) * point.radius / (radius + 1e-3f);
    return within(point.depth + edge_noise, layer.depth, point.blur) * within(radius + edge_noise, layer.radius, point.blur) *
           within(point.at.y + edge_noise, layer.height, point.blur);
}

float smallest(vec3 size) {
    return min(size.x, min(size.y, size.z));
}

// Returns the mask of the noise at `at`. `fineness` is the number of its finest features in one pixel.
float noise_mask(TextureLayer layer, vec3 at, float fineness) {
    float mask = ramp(layer.level, noise_at(at + layer.seed * 7.31f));
    // What is finer than a pixel would flicker, so it fades to its mean.
    float mean = clamp(1.25f - 0.75f * (layer.level.x + layer.level.y), 0.0f, 1.0f);
    return smallest(layer.size) < kFinestFeature ? mean : mix(mask, mean, smoothstep(0.6f, 1.6f, fineness));
}

float mottle(TextureLayer layer, SamplePoint point) {
    return noise_mask(layer, point.at / layer.size, point.blur / smallest(layer.size));
}

// With a count, the noise is drawn out along rays from the axis, and that many features go round.
float radial_mottle(TextureLayer layer, SamplePoint point) {
    float around = (layer.count / kTurn + 0.3f * point.radius / layer.size.x) / (point.radius + 1e-3f);
    vec3 at = vec3(point.at.x * around, point.at.y / layer.size.y + point.radius / layer.size.x, point.at.z * around);
    return noise_mask(layer, at, point.blur * max(1.0f / smallest(layer.size), around));
}

// Spokes are walls through the axis. Each is size.x wide plus a fraction of the gap between two, and its
// edges fade over size.y.
float spokes(TextureLayer layer, SamplePoint point, float edge_noise) {
    float place = (point.angle + layer.jitter * 0.1f * sin(3.0f * point.angle + 1.0f)) / kTurn * layer.count + 0.1f * layer.seed;
    float gap = kTurn * point.radius / layer.count;
    float away = abs(fract(place + 0.5f) - 0.5f) * gap + edge_noise * min(1.0f, gap / (4.0f * layer.ragged.x + 1e-3f));
    float half_width = 0.5f * (layer.size.x + layer.level.x * gap);
    return edge(half_width - away, layer.size.y, point.blur) * min(1.0f, 2.0f * half_width / (point.blur + 1e-4f));
}

// Returns the mask of an ellipsoid with the given half-axes, at an offset from its centre.
float grain(vec3 offset, vec3 size, float softness, float blur) {
    float reach = length(offset / size) + 1e-6f;
    float slope = length(offset / (size * size)) / reach + 1e-6f;
    return edge((1.0f - reach) / slope + 1e-6f, softness * smallest(size), blur) * min(1.0f, 3.0f * smallest(size) / (blur + 1e-4f));
}

// Specks are one grain in each cell of a tilted grid, at a random place and turn.
float specks(TextureLayer layer, SamplePoint point) {
    vec3 p = point.at + layer.seed * 3.7f;
    vec3 at = vec3(dot(p, vec3(0.6f, 0.64f, 0.48f)), dot(p, vec3(-0.8f, 0.48f, 0.36f)), dot(p, vec3(0.0f, -0.6f, 0.8f)));
    vec3 cell = floor(at / layer.spacing);
    vec3 random = hash3(cell, layer.seed);
    vec3 more = hash3(cell, layer.seed + 50.0f);
    float room = max(layer.spacing - 2.0f * max(layer.size.x, layer.size.y), 0.0f);
    vec3 offset = at - (cell + 0.5f) * layer.spacing - (random - 0.5f) * room;
    vec3 axis = normalize(vec3(more.x, more.y, fract(more.x * 17.0f + random.y)) - 0.499f);
    float along = dot(offset, axis);
    vec3 size = layer.size * (1.0f - layer.jitter * fract(random.z * 13.0f));
    return step(more.z, layer.share) * grain(vec3(along, length(offset - along * axis), 0.0f), size, layer.level.x, point.blur);
}

// Seeds are drop-shaped bodies in rows round the axis. They point at it, and lie on an oval `ring` wide.
float seeds(TextureLayer layer, SamplePoint point) {
    float row = floor(point.at.y / layer.spacing + 0.5f);
    float place = point.angle / kTurn * layer.count + 0.5f + layer.jitter * row * 0.37f;
    vec3 cell = vec3(mod(floor(place), layer.count), row, 0.0f);
    vec3 random = hash3(cell, layer.seed) - 0.5f;
    float y = row * layer.spacing + layer.jitter * random.y * max(layer.spacing - 2.0f * layer.size.y, 0.0f);
    float squared = layer.ring * layer.ring - y * y * layer.oval * layer.oval;
    float radius = sqrt(max(squared, 1.0f)) * (1.0f + 0.3f * layer.jitter * random.x);
    float gap = kTurn * radius / layer.count;
    float sideways = (fract(place) - 0.5f) * gap - layer.jitter * random.z * max(gap - 2.0f * layer.size.z, 0.0f);
    vec3 offset = vec3(point.radius - radius, point.at.y - y, sideways);
    float taper = clamp(1.0f + 0.4f * offset.x / layer.size.x, 0.4f, 1.2f);
    vec3 size = vec3(layer.size.x, layer.size.y * taper, layer.size.z * taper);
    float present = step(hash3(cell, layer.seed + 50.0f).x, layer.share) * step(1.6f * layer.size.z, gap);
    return present * grain(offset, size, layer.level.x, point.blur);
}

// Scales are staggered leaves that rise to a tip. The mask climbs from `level.x` of the way up to `level.y`.
float scales(TextureLayer layer, SamplePoint point) {
    float rows = point.at.y / layer.spacing;
    float up = fract(rows);
    float aside = abs(fract(point.angle / kTurn * layer.count + 0.5f * floor(rows)) - 0.5f) * 2.0f;
    float leaf = smoothstep(0.0f, 0.3f, 1.1f - 0.95f * up * up - aside) * smoothstep(0.0f, 0.07f, 1.0f - up);
    return leaf * ramp(layer.level, up);
}

// Returns a point's place in a grid of cells that runs round the axis (x), along it (y) and out from it (z). `oval` fans
// the grid out from the fruit's middle.
vec3 radial_place(TextureLayer layer, SamplePoint point) {
    float fan = layer.ring / (layer.ring + layer.oval * point.radius + 1e-3f);
    return vec3(point.angle / kTurn * layer.count, point.at.y * fan / layer.size.y, point.radius / layer.size.x + 0.5f);
}

// Returns the period of a layer's grid round the axis, its jitter, its seed, and how the period grows with each row.
vec4 grid_of(TextureLayer layer) {
    return vec4(layer.count > 0.0f ? layer.count : 4096.0f, layer.jitter, layer.seed, layer.count > 0.0f ? floor(layer.growth) : 0.0f);
}

// `found` holds the squared distances to the two nearest sites so far, and the nearest one's random number. 
vec3 with_site(vec3 found, vec4 grid, vec3 at, vec3 cell) {
    vec3 random = hash3(vec3(mod(cell.x + 0.5f, grid.x) - 0.25f, cell.y, cell.z), grid.z);
    vec3 offset = at - cell - 0.5f - 0.75f * grid.y * (random - 0.5f);
    float squared = dot(offset, offset);
    return vec3(min(squared, found.x), min(max(squared, found.x), found.y), squared < found.x ? fract(random.x * 37.0f + random.z * 11.0f) : found.z);
}

// Every other row is shifted by half a cell, as in a honeycomb. A row that lies farther out may hold more cells.
vec3 with_row(vec3 found, vec4 grid, vec3 at, float y, float z) {
    float period = grid.x + grid.w * z;
    at.x = at.x * (1.0f + grid.w / grid.x * z) + 0.5f * (y + z);
    grid.x = period;
    float x = floor(at.x - 0.5f);
    return with_site(with_site(found, grid, at, vec3(x, y, z)), grid, at, vec3(x + 1.0f, y, z));
}

// Searches the eight nearest of sites on a jittered grid. See Steven Worley, "A Cellular Texture Basis Function", 1996.
vec3 sites_near(vec3 at, vec4 grid) {
    vec3 c = floor(at - 0.5f);
    vec3 found = with_row(with_row(vec3(9.0f, 9.0f, 0.0f), grid, at, c.y, c.z), grid, at, c.y + 1.0f, c.z);
    return with_row(with_row(found, grid, at, c.y, c.z + 1.0f), grid, at, c.y + 1.0f, c.z + 1.0f);
}

vec3 nearest_sites(TextureLayer layer, SamplePoint point) {
    return sites_near(layer.count > 0.0f ? radial_place(layer, point) : tilted(point.at / layer.size), grid_of(layer));
}

// Cells measure the distance from a wall between two sites, and dots that from the nearest site.
float cells(TextureLayer layer, SamplePoint point, vec3 found) {
    bool is_dots = layer.pattern == Dots;
    float value = is_dots ? sqrt(found.x) : sqrt(found.y) - sqrt(found.x);
    float strength = layer.share < 1.0f ? max(1.0f - found.z / (layer.share + 1e-6f), 0.0f) : 1.0f;

    // The edge widens to a pixel, and cells that are smaller than one fade to the fraction that they cover.
    float fineness = point.blur / smallest(layer.size);
    float middle = 0.5f * (layer.level.x + layer.level.y);
    float width = max(abs(layer.level.y - layer.level.x), fineness);
    float outside = max(1.0f - middle, 0.0f);
    float mean = is_dots ? max(1.0f - 4.0f * middle * middle * middle, 0.0f) : outside * outside * outside;
    float rising = mix(edge(value - middle, width, 0.0f), mean, smoothstep(0.4f, 1.0f, fineness));
    float mean_strength = layer.share < 1.0f ? 0.5f * layer.share : 1.0f;
    strength = mix(strength, mean_strength, smoothstep(0.7f, 1.5f, fineness));
    // What shows of a cell is its wall or its dot, which is far finer than the cell.
    if (length(layer.size) < 3.3f * kFinestFeature) {
        rising = mean;
        strength = mean_strength;
    }
    return (layer.level.y < layer.level.x ? 1.0f - rising : rising) * strength;
}

// Returns how far a ragged layer's edges are moved at the point.
float edge_shift(TextureLayer layer, SamplePoint point) {
    vec3 at = point.at / layer.ragged.y;
    if (layer.ragged.x < 1.1f * kFinestFeature) return 0.0f;
    return layer.ragged.x * (1.3f * noise_at(at) + (kFinestFeature > 0.0f ? 0.35f : 0.7f * noise_at(at * 2.9f)) - 1.0f);
}

// Returns how much of the layer's colour shows at the point. solid_baker.cpp takes the same steps for many
// points at once, and solid_texture.cpp writes them out for the GPU. Tests hold the three together.
float coverage(TextureLayer layer, SamplePoint point) {
    float edge_noise = layer.ragged.x != 0.0f ? edge_shift(layer, point) : 0.0f;
    float mask = layer.opacity * region(layer, point, layer.pattern == Spokes ? 0.0f : edge_noise);
    if (layer.pattern == Mottle) return mask * (layer.count > 0.0f ? radial_mottle(layer, point) : mottle(layer, point));
    if (layer.pattern == Spokes) return mask * spokes(layer, point, edge_noise);
    if (layer.pattern == Specks) return mask * specks(layer, point);
    if (layer.pattern == Seeds) return mask * seeds(layer, point);
    if (layer.pattern == Scales) return mask * scales(layer, point);
    if (layer.pattern == Cells || layer.pattern == Dots) return mask * cells(layer, point, nearest_sites(layer, point));
    return mask;
}
