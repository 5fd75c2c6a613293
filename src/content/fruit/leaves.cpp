#include "content/fruit/leaves.hpp"

#include "content/materials/image.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {
namespace {

constexpr Index kLeafRows = 7;

// The middle line of a leaf at one point. The leaf's upper side faces the fruit's axis.
struct LeafSection {
    glm::vec3 middle{0.0F};
    glm::vec3 upper{0.0F};
    glm::vec3 across{0.0F};
    float half_width = 0.0F;
    float thickness = 0.0F;
    glm::u8vec4 color{255};
    float along = 0.0F;  // This runs from 0 at the foot to 1 at the tip.
    float cup = 0.0F;    // The edges rise by this fraction of the half width.
};

// The section is a shallow trough. Its upper and lower sides have vertices of their own, for a sharp edge.
void add_section(const LeafSection& section, Mesh& mesh) {
    const auto add = [&](float side, float face) {
        const glm::vec3 offset =
            side == 0.0F ? section.upper * (face * section.thickness / 2.0F)
                         : section.half_width * (side * section.across + section.cup * section.upper);
        mesh.vertices.push_back(
            {section.middle + offset,
             glm::normalize(face * (section.upper - 1.8F * section.cup * side * section.across)),
             {0.5F + 0.5F * side, section.along},
             section.color});
    };
    for (const float side : {-1.0F, 0.0F, 1.0F}) add(side, 1.0F);
    for (const float side : {1.0F, 0.0F, -1.0F}) add(side, -1.0F);
}

// Joins the sections of one leaf, whose last one is a single point, and closes its foot.
void join_sections(Index first, Mesh& mesh) {
    mesh.triangles.insert(mesh.triangles.end(),
                          {{{first, first + 4, first + 1}}, {{first + 2, first + 1, first + 4}}});
    for (Index row = 0; row < kLeafRows; ++row) {
        for (const Index k : {0U, 1U, 3U, 4U}) {
            const Index here = first + 6 * row + k;
            mesh.triangles.push_back({{here, here + 1, here + 6}});
            if (row + 1 < kLeafRows) mesh.triangles.push_back({{here + 1, here + 7, here + 6}});
        }
    }
}

// Holds the numbers of one leaf of a spiral. Angles are in radians.
struct Leaf {
    glm::vec2 foot{0.0F};  // This is a UV of the fruit's profile.
    float length = 0.0F;
    float width = 0.0F;
    float lean = 0.0F;
    float curl = 0.0F;
    float sway = 0.0F;  // The tip turns this far to one side.
    float shade = 1.0F;
};

Leaf leaf_of(const Leaves& leaves, int number) {
    // Each leaf is turned on from the last by the golden angle, as on most plants.
    constexpr float kGoldenTurn = 0.381966F;
    const glm::vec3 random = hash_of({number, leaves.count, 0}, 0.0F) - 0.5F;
    const glm::vec3 more = hash_of({number, leaves.count, 1}, 0.0F) - 0.5F;
    const auto of = [&](const glm::vec2& pair) {
        return glm::mix(pair.x, pair.y,
                        static_cast<float>(number) / static_cast<float>(std::max(leaves.count - 1, 1)));
    };
    return {{kGoldenTurn * static_cast<float>(number) + 0.03F * more.x, of(leaves.along)},
            of(leaves.length) * (1.0F + 0.3F * random.z),
            of(leaves.width) * (1.0F + 0.25F * more.z),
            glm::radians(of(leaves.lean) + 14.0F * random.x),
            glm::radians(of(leaves.curl) * (1.0F + 1.2F * random.y)),
            0.9F * more.y,
            1.0F + 0.2F * random.z};
}

// A bract lies along the skin for the first part of its length, and its lean then counts from the skin.
void add_leaf(const Leaves& leaves, const Leaf& leaf, const Profile& profile, Mesh& mesh) {
    const glm::vec3 out(std::cos(Profile::angle(leaf.foot.x)), 0.0F, -std::sin(Profile::angle(leaf.foot.x)));
    const glm::vec3 up(0, 1, 0);
    const auto on_skin = [&](float v, float height) {
        return out * profile.point(v).x + up * profile.point(v).y +
               height * leaves.thickness * profile.normal({leaf.foot.x, v});
    };
    const bool is_bract = leaves.hug > 0.0F;
    glm::vec3 at = on_skin(leaf.foot.y, -1.5F);
    float skin_lean = 0.0F;
    const Index first = count_of(mesh.vertices);
    for (Index row = 0; row <= kLeafRows; ++row) {
        const float t = static_cast<float>(row) / kLeafRows;
        const float free = std::max(t - leaves.hug, 0.0F) / (1.0F - leaves.hug);
        if (is_bract && free == 0.0F) {
            const float v = std::min(leaf.foot.y + t * leaf.length / profile.length(), 0.96F);
            const glm::vec3 normal = profile.normal({leaf.foot.x, v});
            at = on_skin(v, 1.5F * std::sqrt(t / leaves.hug) - 0.9F);
            skin_lean = std::atan2(-normal.y, glm::dot(normal, out));
        }
        const float lean =
            skin_lean + (is_bract ? std::sqrt(free) : 1.0F) * leaf.lean + leaf.curl * free * free;
        const glm::vec3 upper = std::sin(lean) * up - std::cos(lean) * out;
        const glm::vec3 along = glm::normalize(std::cos(lean) * up + std::sin(lean) * out +
                                               leaf.sway * free * free * glm::cross(up, out));
        const float outline = (1.0F - t * std::sqrt(t)) * (0.8F + 1.1F * t * (1.0F - t));
        const float half_width = outline * leaf.width / 2.0F;
        const float cup =
            is_bract ? std::min(0.6F * half_width / glm::dot(at, out) + 0.1F * free, 0.5F) : 0.38F;
        const glm::vec3 color =
            glm::mix(leaves.color.srgb, leaves.tip.srgb, glm::smoothstep(0.25F + 0.4F * leaves.hug, 0.9F, t));
        add_section({at, upper, glm::cross(along, upper), half_width, outline * leaves.thickness,
                     to_bytes({color * leaf.shade, 1.0F}), t, cup},
                    mesh);
        at += along * (leaf.length / kLeafRows);
    }
    join_sections(first, mesh);
}

}  // namespace

Mesh make_leaves(const Leaves& leaves, const Profile& profile) {
    Mesh mesh;
    for (int number = 0; number < leaves.count; ++number)
        add_leaf(leaves, leaf_of(leaves, number), profile, mesh);
    return mesh;
}

// Streaks run along a leaf, and its edges and tip have dried. Alpha holds the relief.
Material leaf_material() {
    Image image(64, 64);
    for (int k = 0; k < image.width * image.height; ++k) {
        const glm::ivec2 pixel(k % image.width, k / image.width);
        const glm::vec2 uv = (glm::vec2(pixel) + 0.5F) / 64.0F;
        const float streak = smooth_noise({24.0F * uv.x, 2.5F * uv.y, 0.0F});
        const float blotch = smooth_noise({5.0F * uv.x, 13.0F * uv.y, 7.0F});
        const float rim = std::max(std::abs(2.0F * uv.x - 1.0F), uv.y * uv.y) + 0.2F * (blotch - 0.5F);
        const glm::vec3 color = glm::mix(glm::vec3(0.86F + 0.1F * streak + 0.05F * blotch),
                                         glm::vec3(0.84F, 0.66F, 0.5F), glm::smoothstep(0.8F, 1.05F, rim));
        image.at(pixel.x, pixel.y) = to_bytes({color, 0.6F * streak + 0.4F * blotch});
    }
    Material leaf{kLeafName, glm::vec3(1.0F), {std::make_shared<const Image>(std::move(image))}, 0.42F,
                  0.3F,      0.0004F};
    leaf.texture.sampler = {TextureSampler::kClampToEdge, TextureSampler::kClampToEdge};
    leaf.translucency = 0.3F;
    return leaf;
}

}  // namespace kerf
