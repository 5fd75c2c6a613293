#include "simulation/board/board_checks.hpp"

#include <algorithm>
#include "content/materials/model_channels.hpp"
#include "library/geometry/shape_invariants.hpp"
#include "library/geometry/validate.hpp"

namespace kerf {
namespace {

void require_in_board(bool holds, std::string_view fault) {
    if (!holds) throw Error("the board is not valid: " + std::string(fault));
}

void check_saved(const Material& material) {
    const MetallicRoughness pbr = material.as_pbr();
    for (const TextureMap& map : {material.texture, pbr.metallic_roughness_map, pbr.normal_map,
                                  pbr.occlusion_map, pbr.emissive_map}) {
        require_in_board(map.uv_set < kMaxUvSets, "a texture has no UVs");
        require_in_board(
            !map.image || (map.image->width > 0 && std::ssize(map.image->pixels) ==
                                                       std::int64_t{map.image->width} * map.image->height),
            "an image has the wrong size");
    }
    for (const Strands& strands : material.strands)
        require_in_board(max_component(strands.grid) <= kMaxStrandGrid, "a skin has too many strands");
    if (!material.interior) return;
    const std::shared_ptr<const DistanceField>& field = material.interior->depths;
    require_in_board(
        field && glm::all(glm::greaterThan(field->size, glm::ivec3(1))) &&
            std::ssize(field->depths) == std::int64_t{field->size.x} * field->size.y * field->size.z,
        "an interior has the wrong size");
}

void check_saved(const Mesh& mesh, const Materials& materials) {
    validate_indices(mesh);
    const auto is_known = [&](const Triangle& t) {
        return t.material == kCapMaterial || t.material < materials.skin.size();
    };
    require_in_board(std::ranges::all_of(mesh.triangles, is_known), "a triangle has no material");
}

}  // namespace

void check_saved(const ShapeData& shape) {
    const std::string fault = find_broken_index(shape);
    require_in_board(fault.empty(), fault);
}

void check_saved(const ModelAsset& asset) {
    for (const Material& material : asset.materials.skin) check_saved(material);
    check_saved(asset.materials.cap);
    check_saved(asset.shape.mesh(), asset.materials);
    if (asset.unfilled_mesh) check_saved(*asset.unfilled_mesh, asset.materials);
    if (asset.rig) check_saved(asset.rig->bind_pose.mesh, asset.materials);
}

void check_saved(const Body& body) {
    require_in_board(body.collider && !body.collider->empty(), "a body has no collider");
    check_saved(body.shape.mesh(), body.asset->materials);
}

}  // namespace kerf
