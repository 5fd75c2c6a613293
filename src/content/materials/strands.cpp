#include "content/materials/strands.hpp"

#include <algorithm>
#include <numbers>
#include "content/materials/image.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {
namespace {

constexpr float kMetres = 0.001F;

struct StrandRoot {
    const Strands* kind = nullptr;
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
    glm::vec3 cell{0.0F};  // This seeds the strand's random numbers.
    float order = 0.0F;
};

float signed_area(const glm::vec2& a, const glm::vec2& b, const glm::vec2& c) {
    return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2.0F;
}

// Each cell of the grid has one candidate, which is kept with a chance in proportion to the cell's real area.
void find_roots(const std::array<Vertex, 3>& corners, const Strands& kind, float seed,
                std::vector<StrandRoot>& roots) {
    const auto& [a, b, c] = corners;
    const glm::vec2 grid = kind.grid;
    const float whole = signed_area(a.uv, b.uv, c.uv);
    if (whole == 0.0F) return;
    const float area = glm::length(glm::cross(b.position - a.position, c.position - a.position)) / 2.0F;
    const float chance = area / std::abs(whole * grid.x * grid.y) / std::pow(kind.spacing * kMetres, 2.0F);
    const glm::ivec2 low = glm::clamp(glm::min(a.uv, glm::min(b.uv, c.uv)), 0.0F, 1.0F) * grid;
    const glm::ivec2 high = glm::clamp(glm::max(a.uv, glm::max(b.uv, c.uv)), 0.0F, 1.0F) * grid;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::vec3 cell(x, y, seed);
            const glm::vec3 random = hash_of(cell, 0.0F);
            const glm::vec2 uv = (glm::vec2(cell) + glm::vec2(random)) / grid;
            const glm::vec3 weights = glm::vec3(signed_area(uv, b.uv, c.uv), signed_area(a.uv, uv, c.uv),
                                                signed_area(a.uv, b.uv, uv)) /
                                      whole;
            const glm::vec3 position = glm::mat3(a.position, b.position, c.position) * weights;
            const bool is_in_range =
                position.y >= kind.height.x * kMetres && position.y <= kind.height.y * kMetres;
            if (max_component(-weights) > 0.0F || random.z > chance || !is_in_range) continue;
            const glm::vec3 normal =
                normalize_or(glm::mat3(a.normal, b.normal, c.normal) * weights, glm::vec3(0, 1, 0));
            roots.push_back({&kind, position, normal, cell, hash_of(cell, 1.0F).x});
        }
    }
}

// Returns the direction along the skin in which a strand lies. Without scatter, that is towards the fruit's
// top.
glm::vec3 heading_of(const StrandRoot& root, float random) {
    const glm::vec3 side = normalize_or(glm::cross(glm::vec3(0, 1, 0), root.normal), glm::vec3(1, 0, 0));
    const float angle = root.kind->scatter * std::numbers::pi_v<float> * (2.0F * random - 1.0F);
    return std::cos(angle) * glm::cross(root.normal, side) + std::sin(angle) * side;
}

// A hair is a ribbon that tapers to a point. It has the skin's normal, so that it is lit like the skin under
// it.
void add_hair(const StrandRoot& root, const glm::u8vec4& color, Mesh& mesh) {
    constexpr float kSegmentLength = 5.0F;
    const Strands& kind = *root.kind;
    const glm::vec3 random = hash_of(root.cell, 2.0F);
    const int segments = std::clamp(static_cast<int>(kind.length / kSegmentLength), 1, 4);
    const float step = kind.length * kMetres * (0.4F + 0.6F * random.y) / static_cast<float>(segments);
    const float lift = glm::radians(kind.lift) * (0.2F + 1.3F * random.z * random.z);
    glm::vec3 direction = std::cos(lift) * heading_of(root, random.x) + std::sin(lift) * root.normal;
    const glm::vec3 across = normalize_or(
        glm::cross(direction, root.normal + 2.0F * hash_of(root.cell, 3.0F) - 1.0F), root.normal);
    glm::vec3 at = root.position;
    for (int k = 0; k < segments; ++k) {
        const glm::vec3 half = across * (kind.width * kMetres * (0.5F - 0.08F * static_cast<float>(k)));
        const Index first = count_of(mesh.vertices);
        mesh.vertices.insert(mesh.vertices.end(),
                             {{at - half, root.normal, {}, color}, {at + half, root.normal, {}, color}});
        mesh.triangles.push_back({{first, first + 1, first + 2}});
        if (k + 1 < segments) mesh.triangles.push_back({{first + 1, first + 3, first + 2}});
        at += step * direction;
        // It wanders, and curves back towards the skin.
        direction =
            glm::normalize(direction + 0.6F * (hash_of(root.cell, 4.0F + static_cast<float>(k)) - 0.5F) -
                           0.17F * root.normal);
    }
    mesh.vertices.push_back({at, root.normal, {}, color});
}

// A rod is a six-sided capsule that lies half sunk in the skin.
void add_rod(const StrandRoot& root, const glm::u8vec4& color, Mesh& mesh) {
    constexpr Index kSides = 6;
    const glm::vec3 random = hash_of(root.cell, 2.0F);
    const float lift = glm::radians(root.kind->lift) * random.z;
    const glm::vec3 axis = std::cos(lift) * heading_of(root, random.x) + std::sin(lift) * root.normal;
    const glm::vec3 side = normalize_or(glm::cross(axis, root.normal), glm::vec3(perpendicular(axis)));
    const float radius = root.kind->width * kMetres / 2.0F;
    const glm::vec3 half = axis * (root.kind->length * kMetres * (0.3F + 0.2F * random.y));
    const glm::vec3 middle = root.position + 0.6F * radius * root.normal;
    const Index first = count_of(mesh.vertices);
    for (Index k = 0; k < kSides; ++k) {
        const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(k) / kSides;
        const glm::vec3 out = std::cos(angle) * side + std::sin(angle) * glm::cross(axis, side);
        for (const glm::vec3& end : {middle - half, middle + half})
            mesh.vertices.push_back({end + radius * out, out, {}, color});
        const Index here = first + 2 * k;
        const Index next = first + 2 * ((k + 1) % kSides);
        const Index tip = first + 2 * kSides;
        mesh.triangles.insert(mesh.triangles.end(), {{{here, next, next + 1}},
                                                     {{here, next + 1, here + 1}},
                                                     {{tip, next, here}},
                                                     {{tip + 1, here + 1, next + 1}}});
    }
    for (const float sign : {-1.0F, 1.0F})
        mesh.vertices.push_back({middle + sign * (half + 0.6F * radius * axis), sign * axis, {}, color});
}

}  // namespace

Mesh grow_strands(const Mesh& mesh, std::uint16_t material, std::span<const Strands> kinds) {
    std::vector<StrandRoot> roots;
    for (const Triangle& triangle : mesh.triangles) {
        if (triangle.material != material) continue;
        const auto [a, b, c] = triangle.corners;
        for (std::size_t k = 0; k < kinds.size(); ++k)
            find_roots({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, kinds[k],
                       static_cast<float>(k), roots);
    }
    std::ranges::stable_sort(roots, {}, &StrandRoot::order);
    Mesh grown;
    for (const StrandRoot& root : roots) {
        const std::vector<Color>& colors = root.kind->colors;
        const auto pick = static_cast<std::size_t>(1023.0F * hash_of(root.cell, 9.0F).x);
        const glm::u8vec4 color =
            to_bytes({colors.empty() ? glm::vec3(1.0F) : colors[pick % colors.size()].srgb, 1.0F});
        (root.kind->shape == StrandShape::Hair ? add_hair : add_rod)(root, color, grown);
    }
    return grown;
}

}  // namespace kerf
