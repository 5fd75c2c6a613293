// The figure is drawn in millimetres, flat in x and y, and is given its thickness and its scale afterwards.
#include "content/props/gingerbread.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "content/animation/rig.hpp"
#include "content/materials/solid_baker.hpp"
#include "content/props/surface_nets.hpp"
#include "library/geometry/segments.hpp"

namespace kerf {
namespace {

enum GingerbreadBone : Index { kTrunk, kHead, kLeftArm, kRightArm, kLeftLeg, kRightLeg, kBoneCount };
enum GingerbreadMaterial : std::uint16_t { kBiscuit, kIcing, kSweet, kCurrant };

constexpr double kHalfThickness = 11.0;
constexpr double kFigureScale = 0.001;  // This takes millimetres to metres.
constexpr float kCrustTile = 90.0F;

// A bone turns about `from`, and is surrounded by dough out to `radius`.
struct DoughBone {
    glm::dvec2 from;
    glm::dvec2 to;
    double radius;

    [[nodiscard]] double distance(const glm::dvec2& point) const {
        return glm::distance(closest_point(std::array{from, to}, point), point) - radius;
    }
};

constexpr std::array<DoughBone, kBoneCount> kBones{{{{0, 88}, {0, 118}, 31},
                                                    {{0, 172}, {0, 174}, 33},
                                                    {{26, 128}, {72, 116}, 16},
                                                    {{-26, 128}, {-72, 116}, 16},
                                                    {{17, 70}, {33, 18}, 18},
                                                    {{-17, 70}, {-33, 18}, 18}}};

// The limbs melt into the trunk, and the edge of the biscuit is rounded.
float dough_distance(const glm::dvec3& point) {
    constexpr double kMelt = 2.5;
    constexpr double kEdgeRadius = 9.0;
    double sum = 0.0;
    for (const DoughBone& bone : kBones) sum += std::exp(-bone.distance(point) / kMelt);
    const glm::dvec2 beyond =
        glm::dvec2(-kMelt * std::log(sum), std::abs(point.z) - kHalfThickness) + kEdgeRadius;
    return static_cast<float>(glm::length(glm::max(beyond, 0.0)) + std::min(max_component(beyond), 0.0) -
                              kEdgeRadius);
}

// The edge bakes darker than the middle.
Mesh make_dough() {
    Mesh mesh = surface_nets(dough_distance, {{-98, -10, -18}, {98, 218, 18}}, 4.0F);
    for (Vertex& vertex : mesh.vertices) {
        const float flatness = vertex.normal.z * vertex.normal.z;
        vertex.color = to_bytes({glm::mix(rgb(0x9A5322), rgb(0xC98140), flatness), 1.0F});
        // The shift along the normal keeps the texture from smearing on the rim.
        vertex.uv = (glm::vec2(vertex.position) + vertex.position.z * glm::vec2(vertex.normal)) / kCrustTile;
    }
    return mesh;
}

// Returns a layer of bubbles, whose sites are `size` millimetres apart.
TextureLayer pores(unsigned color, float size, float radius, float depth) {
    return {.pattern = Pattern::Dots,
            .color = {rgb(color)},
            .bump = -depth,
            .size = glm::vec3(size),
            .level = {radius, 0.3F * radius},
            .jitter = 1.0F,
            .share = 0.8F};
}

TextureLayer crumbs(unsigned color, float size, float height) {
    return {.pattern = Pattern::Mottle,
            .color = {rgb(color)},
            .opacity = 0.5F,
            .bump = height,
            .size = glm::vec3(size)};
}

Material crust() {
    constexpr int kPixels = 320;
    constexpr float kPixel = kCrustTile / kPixels;
    const SolidTexture texture{
        {crumbs(0xDCCFC2, 9.0F, 0.7F), crumbs(0xE8DCCC, 1.1F, 0.6F), pores(0xB09A88, 2.6F, 0.34F, 0.7F)}};
    std::vector<SolidPoint> points(std::size_t{kPixels} * kPixels);
    for (int k = 0; SolidPoint & point : points) {
        point.at = kPixel * glm::vec3(glm::ivec3(k % kPixels, k / kPixels, 0));
        ++k;
    }
    Image image(kPixels, kPixels);
    std::ranges::transform(sample_solid(texture, points, kPixel), image.pixels.begin(),
                           [](const SolidSample& sample) {
                               return to_bytes({sample.srgb, 0.4F + 0.5F * sample.bump});
                           });
    const TextureSampler mirrored{TextureSampler::kMirroredRepeat, TextureSampler::kMirroredRepeat};
    return {"biscuit",
            glm::vec3(1.0F),
            {.image = std::make_shared<const Image>(std::move(image)), .sampler = mirrored},
            0.12F,
            0.3F,
            0.0009F};
}

// No layer depends on depth, because a posed figure has left the distance field of its rest pose.
Material crumb(const Mesh& figure) {
    Interior interior;
    interior.texture.layers = {{.color = {rgb(0xD39C5A)}},
                               crumbs(0xB67A3C, 4.0F, 6.0F),
                               crumbs(0xEAC388, 0.7F, 3.5F),
                               pores(0x96602C, 1.2F, 0.5F, 3.0F),
                               pores(0x7A4820, 3.3F, 0.42F, 9.0F)};
    interior.texture.warp = {0.9F, 1.7F};
    interior.depths = std::make_shared<const DistanceField>(build_distance_field(figure));
    return {.name = kCapName,
            .gloss = 0.0F,
            .relief = 0.6F,
            .interior = std::make_shared<const Interior>(std::move(interior))};
}

// Returns a line of piping on the figure's front. A line of one point is a drop.
Mesh piping(const std::vector<glm::dvec2>& line, double radius, GingerbreadMaterial material) {
    const auto raised = [](const glm::dvec2& point) { return glm::dvec3(point, kHalfThickness); };
    Box bounds;
    for (const glm::dvec2& point : line) bounds.add(raised(point));
    const auto distance = [&](const glm::dvec3& point) {
        double nearest = glm::distance(raised(line[0]), point);
        for (std::size_t k = 1; k < line.size(); ++k)
            nearest = std::min(
                nearest,
                glm::distance(closest_point(std::array{raised(line[k - 1]), raised(line[k])}, point), point));
        return static_cast<float>(nearest - radius);
    };
    Mesh mesh = surface_nets(distance, bounds.expanded(static_cast<float>(2.1 * radius)),
                             static_cast<float>(std::min(0.8 * radius, 2.2)));
    for (Triangle& triangle : mesh.triangles) triangle.material = material;
    return mesh;
}

std::vector<glm::dvec2> zigzag_cuff(const DoughBone& limb) {
    const glm::dvec2 along = glm::normalize(limb.to - limb.from);
    std::vector<glm::dvec2> line;
    for (int k = -2; k <= 2; ++k)
        line.push_back(limb.to + along * (k % 2 == 0 ? -6.0 : -1.0) +
                       glm::dvec2(along.y, -along.x) * (k * (limb.radius - 5.5) / 2.0));
    return line;
}

Mesh make_figure() {
    Mesh mesh = make_dough();
    for (const DoughBone& limb : std::span(kBones).subspan(kLeftArm))
        append(mesh, piping(zigzag_cuff(limb), 2.2, kIcing));
    append(mesh, piping({{-15, 166}, {-10, 160}, {-4, 157}, {4, 157}, {10, 160}, {15, 166}}, 2.2, kIcing));
    for (const double x : {-11.0, 11.0}) append(mesh, piping({{x, 181}}, 4.2, kCurrant));
    for (const double y : {122.0, 104.0, 86.0}) append(mesh, piping({{0, y}}, 5.5, kSweet));
    transform(mesh, glm::scale(glm::dmat4(1.0), glm::dvec3(kFigureScale)));
    return mesh;
}

// A vertex follows each bone by how deep it lies in that bone's dough.
std::vector<JointWeight> weights_for(const Mesh& mesh) {
    constexpr double kSoftness = 4.0;
    std::vector<JointWeight> weights;
    for (const Vertex& vertex : mesh.vertices) {
        for (Index bone = 0; bone < kBoneCount; ++bone) {
            const double distance = kBones[bone].distance(glm::dvec2(vertex.position) / kFigureScale);
            weights.push_back({bone, static_cast<float>(std::exp(-distance / kSoftness))});
        }
    }
    return weights;
}

glm::dvec3 pivot_of(Index bone) {
    constexpr glm::dvec2 kNeck(0, 146);
    return glm::dvec3(bone == kHead ? kNeck : kBones[bone].from, 0.0) * kFigureScale;
}

// Samples one period of a motion. `value` takes the phase in radians.
KeyframeCurve periodic_curve(Index bone, NodeProperty property, double seconds,
                             const std::function<std::vector<double>(double)>& value) {
    constexpr int kKeys = 32;
    KeyframeCurve curve{bone, property, KeyBlend::Linear, {}, {}};
    for (int key = 0; key <= kKeys; ++key) {
        curve.times.push_back(static_cast<float>(seconds * key / kKeys));
        for (const double number : value(2.0 * std::numbers::pi * key / kKeys))
            curve.values.push_back(static_cast<float>(number));
    }
    return curve;
}

// A bone rocks by `swing` to either side of `middle`. Both are degrees about x, y and z.
struct Rocking {
    GingerbreadBone bone;
    glm::dvec3 swing;
    glm::dvec3 middle{0.0};
};

// The trunk rises by `hop` millimetres, twice in each period.
Clip rocking_clip(std::string name, double seconds, double hop, std::initializer_list<Rocking> bones) {
    Clip clip{std::move(name), {}};
    for (const Rocking& rocking : bones) {
        clip.curves.push_back(
            periodic_curve(rocking.bone, NodeProperty::Rotation, seconds, [&](double phase) {
                const glm::dquat turn(glm::radians(rocking.middle + rocking.swing * std::sin(phase)));
                return std::vector{turn.x, turn.y, turn.z, turn.w};
            }));
    }
    clip.curves.push_back(periodic_curve(kTrunk, NodeProperty::Translation, seconds, [&](double phase) {
        return std::vector{0.0, pivot_of(kTrunk).y + hop * kFigureScale * std::abs(std::sin(phase)), 0.0};
    }));
    return clip;
}

std::vector<Clip> make_clips() {
    return {rocking_clip("walk", 0.9, -3.0,
                         {{kTrunk, {0, 10, 2}},
                          {kHead, {0, -8, -4}},
                          {kLeftArm, {0, -32, 0}, {0, 0, -22}},
                          {kRightArm, {0, -32, 0}, {0, 0, 22}},
                          {kLeftLeg, {30, 0, 0}},
                          {kRightLeg, {-30, 0, 0}}}),
            rocking_clip("wave", 0.8, 0.0,
                         {{kHead, {0, 0, 6}, {0, 0, 5}},
                          {kLeftArm, {0, 0, 18}, {0, -15, 38}},
                          {kRightArm, {0, 0, 3}, {0, 0, 25}}}),
            rocking_clip("dance", 1.1, 14.0,
                         {{kTrunk, {0, 25, 10}},
                          {kHead, {0, 0, -14}},
                          {kLeftArm, {0, 0, 36}, {0, 0, 10}},
                          {kRightArm, {0, 0, 36}, {0, 0, -10}},
                          {kLeftLeg, {0, 0, 14}, {0, 0, 8}},
                          {kRightLeg, {0, 0, 14}, {0, 0, -8}}})};
}

Rig make_gingerbread_rig() {
    Rig rig{{make_figure(), {}}, {}, {{}}, {}, make_clips()};
    for (Index bone = 0; bone < kBoneCount; ++bone) {
        rig.nodes.push_back(bone == kTrunk ? RigNode{kNone, pivot_of(bone)}
                                           : RigNode{kTrunk, pivot_of(bone) - pivot_of(kTrunk)});
        rig.skins[0].push_back({bone, glm::translate(glm::dmat4(1.0), -pivot_of(bone))});
    }
    const Mesh& mesh = rig.bind_pose.mesh;
    rig.parts.push_back(
        {kTrunk, 0, count_of(mesh.vertices), 0, count_of(mesh.triangles), 0, weights_for(mesh)});
    constexpr std::array<const char*, kBoneCount> kNames{"trunk",     "head",     "left arm",
                                                         "right arm", "left leg", "right leg"};
    for (Index bone = 0; bone < kBoneCount; ++bone) rig.nodes[bone].name = kNames[bone];
    rig.add_joints_channel();
    return rig;
}

}  // namespace

Model make_gingerbread() {
    Model model;
    model.rig = std::make_shared<const Rig>(make_gingerbread_rig());
    PosedMesh rest = model.rig->rest_pose();
    model.mesh = std::move(rest.mesh);
    model.channels = std::move(rest.channels);
    model.materials.skin = {crust(),
                            {"icing", to_linear(rgb(0xFFF8EC)), {}, 0.5F},
                            {"sweet", to_linear(rgb(0xD8202C)), {}, 0.9F},
                            {"currant", to_linear(rgb(0x2A1712)), {}, 0.8F}};
    model.materials.cap = crumb(model.mesh);
    return model;
}

}  // namespace kerf
