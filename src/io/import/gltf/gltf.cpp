// Reads glTF 2.0 and GLB: the default scene becomes a rig, and the model is that rig at rest.
#include <fmt/ranges.h>

#include "io/import/converter.hpp"
#include "io/import/gltf/compression.hpp"
#include "io/import/gltf/materials.hpp"
#include "io/import/gltf/nodes.hpp"
#include "io/import/gltf/primitives.hpp"
#include "io/import/model_builder.hpp"
#include "io/import/readers.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// A small file can show one mesh any number of times, so the total is checked before any of it is made.
void check_shown_triangles(const tinygltf::Model& model, std::span<const int> shown) {
    double total = 0.0;
    for (const int index : shown) {
        const tinygltf::Node& node = entry(model.nodes, index, "node");
        if (node.mesh < 0) continue;
        double each = 0.0;
        for (const tinygltf::Primitive& primitive : entry(model.meshes, node.mesh, "mesh").primitives)
            each += static_cast<double>(triangle_count(primitive, model));
        // An instance of an empty mesh still takes memory, so it counts as one.
        total += std::max(1.0, each) * static_cast<double>(instance_count(node, model));
        check_triangle_count(total);
    }
}

// Returns the rig's nodes that show a node's mesh: the node itself, or else its instances, which are added.
std::vector<Index> add_instances(const tinygltf::Node& node, Index rig_node, AccessorReader& accessors,
                                 Rig& rig) {
    std::vector<Index> places;
    for (RigNode& instance : instance_nodes(node, rig_node, accessors)) {
        places.push_back(count_of(rig.nodes));
        instance.morph_weights = rig.nodes[rig_node].morph_weights;
        rig.nodes.push_back(std::move(instance));
    }
    return places.empty() ? std::vector{rig_node} : places;
}

Rig read_rig(GltfDocument& document, GltfMaterialReader& materials) {
    tinygltf::Model& source = document.model;
    AccessorReader accessors(source);
    Rig rig;
    const std::vector<Index> rig_nodes = read_nodes(source, accessors, rig);
    const std::vector<int> shown = shown_nodes(source);
    check_shown_triangles(source, shown);
    for (const int index : shown) {
        const tinygltf::Node& node = entry(source.nodes, index, "node");
        if (node.mesh < 0) continue;
        const Index skin = node.skin < 0
                               ? kNone
                               : static_cast<Index>(&entry(rig.skins, node.skin, "skin") - rig.skins.data());
        const std::vector<Index> places =
            add_instances(node, entry(rig_nodes, index, "node"), accessors, rig);
        for (tinygltf::Primitive& primitive : entry(source.meshes, node.mesh, "mesh").primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES) document.dropped.insert("points and lines");
            if (triangle_count(primitive, source) == 0) continue;
            decode_draco(primitive, source);
            for (const Index place : places)
                add_primitive(primitive, {.node = place, .skin = skin},
                              materials.number_of(primitive.material), accessors, rig, document.dropped);
        }
    }
    rig.clips = read_clips(document, rig_nodes, accessors);
    return rig;
}

// Rounding blurs the bounds of a pose that is far away, so the origin is chosen again from the nearer pose.
PosedMesh rest_pose_near_origin(Rig& rig) {
    constexpr int kMostRounds = 3;
    for (int round = 1;; ++round) {
        PosedMesh rest = rig.rest_pose();
        const Box bounds = bounds_of(rest.mesh);
        const glm::dvec3 shift = origin_for({bounds.low, bounds.high});
        if (shift == glm::dvec3(0.0) || round == kMostRounds) return rest;
        rig.origin += shift;
    }
}

Model model_of(GltfDocument document, const fs::path& file) {
    Model model;
    GltfMaterialReader materials(document, file, model);
    Rig rig = read_rig(document, materials);
    warn_of_dropped(std::exchange(document, {}).dropped, model);

    const bool can_move = !rig.clips.empty() || !rig.skins.empty();
    if (can_move) rig.add_joints_channel();
    PosedMesh rest = rest_pose_near_origin(rig);
    model.mesh = std::move(rest.mesh);
    model.channels = std::move(rest.channels);
    model.space = {rig.origin, 1.0};
    if (can_move) model.rig = std::make_shared<const Rig>(std::move(rig));
    return model;
}

// Assimp rounds every number to a float before Kerf sees it.
void warn_of_rounding(Model& model) {
    const std::optional<double> error = model.space.float_error(bounds_of(model.mesh));
    if (!error) return;
    model.warnings.push_back(
        fmt::format("it lies far from its origin, and this format is read to seven digits, so a point may be "
                    "off by {:.2g} of its units. "
                    "Move it near the origin, or export OBJ, PLY or glTF",
                    *error));
}

}  // namespace

std::optional<Model> read_gltf(std::string bytes, const fs::path& file) {
    std::optional<GltfDocument> document = parse_gltf(std::move(bytes), file.parent_path());
    if (!document) return std::nullopt;
    return model_of(std::move(*document), file);
}

Model read_converted(const fs::path& file, const Progress& progress) {
    std::optional<GltfDocument> document = parse_gltf(run_converter(file, progress), file.parent_path());
    if (!document) throw Error("the converter gave no glTF 2.0");
    const tinygltf::Value extras = document->model.asset.extras;
    for (const tinygltf::Value& name : field(extras, kConvertedDroppedField).Get<tinygltf::Value::Array>())
        document->dropped.insert(printable(name.Get<std::string>()));
    Model model = model_of(std::move(*document), file);
    const double metres = field(extras, kConvertedUnitField).GetNumberAsDouble();
    model.space.metres_per_unit = metres > 0.0 ? std::optional(metres) : std::nullopt;
    warn_of_rounding(model);
    return model;
}

}  // namespace kerf
