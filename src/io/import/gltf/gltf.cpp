// Reads glTF 2.0 and GLB: the default scene becomes a rig, and the model is that rig at rest.
#include <fmt/ranges.h>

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

// Extensions of materials and textures are reported where they are used. Lights and metadata are no part of a
// model.
void report_unknown_extensions(GltfDocument& document) {
    constexpr std::array kKnown{"KHR_materials_",
                                "KHR_texture_",
                                "EXT_texture_",
                                "KHR_lights_",
                                "KHR_xmp",
                                "KHR_mesh_quantization",
                                "KHR_draco_mesh_compression",
                                "EXT_meshopt_compression",
                                "EXT_mesh_gpu_instancing"};
    for (const std::string& name : document.model.extensionsUsed) {
        const bool is_known =
            std::ranges::any_of(kKnown, [&](const char* start) { return name.starts_with(start); });
        if (!is_known || name == "KHR_materials_variants") document.dropped.insert(printable(name));
    }
}

}  // namespace

Model read_gltf(std::string bytes, const fs::path& file) {
    std::optional<GltfDocument> document = parse_gltf(std::move(bytes), file.parent_path());
    if (!document) return read_with_assimp(file);
    Model model;
    GltfMaterialReader materials(*document, file, model);
    Rig rig = read_rig(*document, materials);
    report_unknown_extensions(*document);
    if (!document->dropped.empty())
        model.warnings.push_back(fmt::format("Kerf leaves out {}", fmt::join(document->dropped, "; ")));
    document.reset();

    PosedMesh rest = rig.rest_pose();
    model.mesh = std::move(rest.mesh);
    model.channels = std::move(rest.channels);
    if (!rig.clips.empty()) model.rig = std::make_shared<const Rig>(std::move(rig));
    return model;
}

}  // namespace kerf
