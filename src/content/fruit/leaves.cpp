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
};

// The section is a shallow trough. Its upper and lower sides have vertices of their own, for a sharp edge.
void add_section(const LeafSection& section, Mesh& mesh) {
    constexpr float kCup = 0.38F;

    const auto add = [&](float side, float face) {
        const glm::vec3 offset = side == 0.0F
                                     ? section.upper * (face * section.thickness / 2.0F)
                                     : section.half_width * (side * section.across + kCup * section.upper);
        mesh.vertices.push_back({section.middle + offset,
                                 glm::normalize(face * (section.upper - 0.7F * side * section.across)),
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

void add_leaf(const Leaves& leaves, const Profile& profile, int number, Mesh& mesh) {
    // Each leaf is turned on from the last by the golden angle, as on most plants.
    constexpr float kGoldenTurn = 0.381966F;
    const glm::vec3 random = hash_of({number, leaves.count, 0}, 0.0F) - 0.5F;
    const auto of = [&](const glm::vec2& pair) {
        return glm::mix(pair.x, pair.y,
                        static_cast<float>(number) / static_cast<float>(std::max(leaves.count - 1, 1)));
    };
    const glm::vec2 uv(kGoldenTurn * static_cast<float>(number), of(leaves.along));
    const glm::vec3 out(std::cos(Profile::angle(uv.x)), 0.0F, -std::sin(Profile::angle(uv.x)));
    const glm::vec3 up(0, 1, 0);
    glm::vec3 at = out * profile.point(uv.y).x + up * profile.point(uv.y).y -
                   1.5F * leaves.thickness * profile.normal(uv);
    const Index first = count_of(mesh.vertices);
    for (Index row = 0; row <= kLeafRows; ++row) {
        const float t = static_cast<float>(row) / kLeafRows;
        const float lean =
            glm::radians(of(leaves.lean) + 10.0F * random.x + of(leaves.curl) * (1.0F + random.y) * t * t);
        const glm::vec3 along = std::cos(lean) * up + std::sin(lean) * out;
        const glm::vec3 upper = std::sin(lean) * up - std::cos(lean) * out;
        const float outline = (1.0F - t * std::sqrt(t)) * (0.8F + 1.1F * t * (1.0F - t));
        const glm::vec3 color =
            glm::mix(leaves.color.srgb, leaves.tip.srgb, glm::smoothstep(0.25F, 0.85F, t));
        add_section({at, upper, glm::cross(along, upper), outline * of(leaves.width) / 2.0F,
                     outline * leaves.thickness, to_bytes({color * (1.0F + 0.25F * random.z), 1.0F}), t},
                    mesh);
        at += along * (of(leaves.length) * (1.0F + 0.25F * random.z) / kLeafRows);
    }
    join_sections(first, mesh);
}

}  // namespace

Mesh make_leaves(const Leaves& leaves, const Profile& profile) {
    Mesh mesh;
    for (int number = 0; number < leaves.count; ++number) add_leaf(leaves, profile, number, mesh);
    return mesh;
}

}  // namespace kerf
