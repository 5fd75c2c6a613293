#include "simulation/board/board_checks.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "content/materials/model_channels.hpp"
#include "library/geometry/mesh_utils.hpp"
#include "simulation/board/blob.hpp"

namespace kerf {
namespace {

void check_interior(const Interior& interior) {
    constexpr int kLongestSide = 1024;
    const DistanceField* field = interior.depths.get();
    require_in_board(field != nullptr && glm::clamp(field->size, 2, kLongestSide) == field->size &&
                         std::ssize(field->depths) == field->size.x * field->size.y * field->size.z &&
                         field->step > 0.0F,
                     "an interior has the wrong size");
    require_in_board(interior.texture.layers.size() <= kMaxLayers, "an interior has too many layers");
}

void check_material(const Material& material) {
    const MetallicRoughness pbr = material.as_pbr();
    for (const TextureMap& map : {material.texture, pbr.metallic_roughness_map, pbr.normal_map,
                                  pbr.occlusion_map, pbr.emissive_map}) {
        require_in_board(map.uv_set < kMaxUvSets, "a texture has no UVs");
        require_in_board(!map.image || (std::min(map.image->width, map.image->height) > 0 &&
                                        std::ssize(map.image->pixels) ==
                                            std::int64_t{map.image->width} * map.image->height),
                         "an image has the wrong size");
    }
    for (const Strands& strands : material.strands) {
        require_in_board(glm::clamp(strands.grid, 0, kMaxStrandGrid) == strands.grid,
                         "a skin has too many strands");
    }
    if (material.interior) check_interior(*material.interior);
}

void check_materials_of(const Mesh& mesh, const Materials& materials) {
    const auto is_known = [&](const Triangle& t) {
        return t.material == kCapMaterial || t.material < materials.skin.size();
    };
    require_in_board(std::ranges::all_of(mesh.triangles, is_known), "a triangle has no material");
}

// The renderer and the exporters know these channels by their names.
void check_channel_widths(const Channels& channels) {
    for (const Channel& channel : channels) {
        require_in_board(((channel.name != kTangentChannel && channel.name != kModelPositionChannel) ||
                          channel.width == 4) &&
                             (!channel.name.starts_with("TEXCOORD_") || channel.width == 2),
                         "a channel has the wrong width");
    }
}

void check_collider(const Collider& collider) {
    require_in_board(!collider.empty(), "a body has no collider");
    for (const ConvexHull& hull : collider) {
        for (const glm::vec3& corner : hull) validate(corner, "a corner of a collider");
    }
}

void check_anatomy(const Anatomy& anatomy, const Materials& materials) {
    constexpr std::size_t kMostMembranes = 32;
    for (const Seed& seed : anatomy.seeds) {
        for (const Mesh* mesh : {&seed.mesh, &seed.hollow()}) {
            require_in_board(!mesh->triangles.empty(), "a seed has no mesh");
            validate(*mesh);
        }
        check_materials_of(seed.mesh, materials);
    }
    require_in_board(anatomy.membranes.size() <= kMostMembranes && anatomy.skin_depth >= 0.0F &&
                         max_component(-anatomy.cavity.size()) < 0.0F,
                     "a fruit has a number that is out of range");
}

void check_part(const RigPart& part, const Rig& rig) {
    const Mesh& mesh = rig.bind_pose.mesh;
    require_in_board(part.node < rig.nodes.size() && part.first_vertex <= part.end_vertex &&
                         part.end_vertex <= mesh.vertices.size() &&
                         part.end_triangle <= mesh.triangles.size() &&
                         (part.skin == kNone ? part.weights.empty() : part.skin < rig.skins.size()),
                     "a part of a rig is out of range");
    for (const JointWeight& weight : part.weights)
        require_in_board(weight.joint < rig.skins[part.skin].size(), "a weight has no joint");
    for (const MorphTarget& target : part.targets) {
        require_in_board(std::max({target.positions.size(), target.normals.size(), target.tangents.size()}) <=
                             part.end_vertex - part.first_vertex,
                         "a morph target is too long");
    }
}

void check_curve(const KeyframeCurve& curve, const Rig& rig) {
    const std::size_t groups = curve.times.size() * (curve.blend == KeyBlend::CubicSpline ? 3 : 1);
    const std::size_t width = curve.property == NodeProperty::Rotation ? 4 : 3;
    const auto is_finite = [](float time) { return std::isfinite(time); };
    require_in_board(
        curve.node < rig.nodes.size() && groups > 0 && std::ranges::all_of(curve.times, is_finite) &&
            std::ranges::is_sorted(curve.times) &&
            (curve.property == NodeProperty::MorphWeights || curve.values.size() / groups == width),
        "a clip has keys that do not fit");
}

void check_body(const Body& body) {
    check_collider(*body.collider);
    check_materials_of(body.shape.mesh(), body.asset->materials);
    check_channel_widths(body.shape.channels());
    if (body.playback) check_materials_of(body.playback->rig().bind_pose.mesh, body.asset->materials);
    const Channel* velocities = find_channel(body.shape.channels(), kVelocityChannel);
    require_in_board(!body.is_frozen_pose || (velocities != nullptr && velocities->width == 3),
                     "a posed body has no velocities");
    require_in_board(body.water >= 0.0 && body.water <= 1.0, "a body holds too much water");
    const glm::dquat& rotation = body.motion.pose.rotation;
    require_in_board(body.mass >= 0.0 && std::abs(glm::length(rotation) - 1.0) < 0.01,
                     "a body has no mass or no rotation");
}

}  // namespace

void check_body_count(std::size_t count) {
    require_in_board(count <= kMaxBodies, fmt::format("it is past the limit of {} pieces", kMaxBodies));
}

void check_saved(const Rig& rig) {
    validate(rig.bind_pose.mesh);
    validate(rig.bind_pose.channels, rig.bind_pose.mesh.vertices.size());
    check_channel_widths(rig.bind_pose.channels);
    for (Index k = 0; k < rig.nodes.size(); ++k)
        require_in_board(rig.nodes[k].parent == kNone || rig.nodes[k].parent < k,
                         "a node precedes its parent");
    for (const std::vector<RigJoint>& skin : rig.skins) {
        for (const RigJoint& joint : skin)
            require_in_board(joint.node < rig.nodes.size(), "a joint has no node");
    }
    for (const RigPart& part : rig.parts) check_part(part, rig);
    for (const Clip& clip : rig.clips) {
        for (const KeyframeCurve& curve : clip.curves) check_curve(curve, rig);
    }
}

void check_saved(const ModelAsset& asset) {
    for (const Material& material : asset.materials.skin) check_material(material);
    check_material(asset.materials.cap);
    check_materials_of(asset.shape.mesh(), asset.materials);
    check_channel_widths(asset.shape.channels());
    check_collider(asset.collider);
    check_anatomy(*asset.anatomy, asset.materials);
    if (asset.unfilled_mesh) {
        validate(*asset.unfilled_mesh);
        check_materials_of(*asset.unfilled_mesh, asset.materials);
    }
    if (asset.rig) {
        check_saved(*asset.rig);
        check_materials_of(asset.rig->bind_pose.mesh, asset.materials);
    }
}

void check_saved(const Board& board) {
    for (const Body* body : bodies_held_by(board)) check_body(*body);
    for (const auto& [name, model] : board.filled_models)
        require_in_board(model.filled != nullptr, "an interior has no model");
    require_in_board(board.origin.kind != Origin::Kind::Chapter || board.origin.chapter >= 0,
                     "it names no chapter");
    require_in_board(board.cuts >= 0 && board.cuts < std::numeric_limits<int>::max() / 2 &&
                         std::isfinite(board.rail.t()) && board.camera.distance > 0.0 &&
                         board.home_camera.value_or(Camera()).distance > 0.0,
                     "a number is out of range");
}

}  // namespace kerf
