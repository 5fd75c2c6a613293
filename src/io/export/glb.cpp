// Writes binary glTF with tinygltf. Each mesh becomes a node, and all share their materials and textures.
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "io/export/glb_materials.hpp"
#include "io/export/glb_skeleton.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

// Writes the attributes of some of a model's vertices.
class AttributeWriter {
public:
    AttributeWriter(const Model& source, std::vector<Index> vertices, tinygltf::Model& model)
        : source_(&source), vertices_(std::move(vertices)), model_(&model) {}

    // A primitive must have every set of UVs that its material uses, and all sets before that.
    [[nodiscard]] std::map<std::string, int> add_all(std::size_t uv_sets) const {
        std::map<std::string, int> attributes{{"POSITION", add_positions()},
                                              {"NORMAL", add([&](Index v) { return normal(v); })}};
        for (std::size_t set = 0; set < uv_sets; ++set) {
            const Channel* channel = find_channel(source_->channels, uv_channel_name(set));
            // In glTF, v runs downward.
            attributes[uv_channel_name(set)] = add([&](Index v) {
                return glm::vec2(0, 1) + glm::vec2(1, -1) * uv_at(source_->mesh, channel, v);
            });
        }
        if (any_vertex([&](Index v) { return vertex(v).color != Vertex().color; }))
            attributes["COLOR_0"] =
                add([&](Index v) { return glm::convertSRGBToLinear(glm::vec4(vertex(v).color) / 255.0F); });
        const Channel* tangents = find_channel(source_->channels, kTangentChannel);
        if (tangents != nullptr && any_vertex([&](Index v) { return values_at(*tangents, v)[3] != 0.0F; }))
            attributes[kTangentChannel] = add([&](Index v) { return tangent(*tangents, v); });
        if (has_skin(*source_)) add_joints(*find_channel(source_->channels, kJointsChannel), attributes);
        return attributes;
    }

private:
    [[nodiscard]] const Vertex& vertex(Index v) const { return source_->mesh.vertices[v]; }
    [[nodiscard]] glm::vec3 normal(Index v) const {
        return vertex(v).normal == glm::vec3(0.0F) ? glm::vec3(0, 1, 0) : vertex(v).normal;
    }

    template <class Test>
    [[nodiscard]] bool any_vertex(const Test& test) const {
        return std::ranges::any_of(vertices_, test);
    }

    // glTF demands unit length, which a file's own tangents do not always have.
    [[nodiscard]] glm::vec4 tangent(const Channel& channel, Index v) const {
        const std::span<const float> values = values_at(channel, v);
        return {normalize_or(glm::dvec3(values[0], values[1], values[2]), perpendicular(normal(v))),
                values[3] < 0.0F ? -1.0F : 1.0F};
    }

    template <class Get>
    [[nodiscard]] int add(const Get& get) const {
        constexpr int kWidth = decltype(get(0))::length();
        std::vector<float> values;
        values.reserve(kWidth * vertices_.size());
        for (const Index v : vertices_) {
            const auto value = get(v);
            for (int k = 0; k < kWidth; ++k) values.push_back(value[k]);
        }
        static_assert(TINYGLTF_TYPE_VEC2 == 2 && TINYGLTF_TYPE_VEC4 == 4, "A vector's type is its width.");
        return add_accessor(*model_, values, kWidth);
    }

    void add_joints(const Channel& channel, std::map<std::string, int>& attributes) const {
        std::vector<std::uint16_t> joints;
        joints.reserve(4 * vertices_.size());
        for (const Index v : vertices_) {
            for (const float joint : values_at(channel, v).first(4))
                joints.push_back(static_cast<std::uint16_t>(joint));
        }
        attributes["JOINTS_0"] = add_joints_accessor(*model_, joints);
        attributes["WEIGHTS_0"] = add([&](Index v) { return glm::make_vec4(&values_at(channel, v)[4]); });
    }

    [[nodiscard]] int add_positions() const {
        const int index = add([&](Index v) { return vertex(v).position; });
        BoxOf<glm::dvec3> bounds;
        for (const Index v : vertices_) bounds.add(vertex(v).position);
        model_->accessors.back().minValues = {bounds.low.x, bounds.low.y, bounds.low.z};
        model_->accessors.back().maxValues = {bounds.high.x, bounds.high.y, bounds.high.z};
        return index;
    }

    const Model* source_;
    std::vector<Index> vertices_;
    tinygltf::Model* model_;
};

std::size_t uv_sets_needed(const Material& material, const Channels& channels) {
    const MetallicRoughness pbr = material.as_pbr();
    std::size_t last = std::max({material.texture.uv_set, pbr.metallic_roughness_map.uv_set,
                                 pbr.normal_map.uv_set, pbr.occlusion_map.uv_set, pbr.emissive_map.uv_set});
    for (std::size_t set = last + 1; set < kMaxUvSets; ++set)
        last = find_channel(channels, uv_channel_name(set)) != nullptr ? set : last;
    return last + 1;
}

// Each material gets only its own vertices, because readers copy them once for each.
tinygltf::Primitive add_primitive(const Model& source, Submesh submesh, GltfMaterialWriter& materials,
                                  tinygltf::Model& model) {
    std::vector<Index> vertices;
    IndexMap<1> numbers;
    for (Index& corner : submesh.indices) {
        const Index original = std::exchange(corner, numbers.intern({corner}));
        if (corner == vertices.size()) vertices.push_back(original);
    }
    const Material& material = source.materials[submesh.material];
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes = AttributeWriter(source, std::move(vertices), model)
                               .add_all(uv_sets_needed(material, source.channels));
    primitive.indices = add_index_accessor(model, submesh.indices);
    primitive.material = materials.add(material);
    return primitive;
}

// A skinned mesh is placed by its joints. Any other gets the origin as its node's translation, which is a
// double.
void add_mesh(const std::string& name, const Model& source, int skin, GltfMaterialWriter& materials,
              tinygltf::Model& model) {
    tinygltf::Mesh mesh;
    mesh.name = name;
    for (Submesh& submesh : submeshes(source.mesh))
        mesh.primitives.push_back(add_primitive(source, std::move(submesh), materials, model));
    add_node(model, {.translation = skin < 0 ? source.space.origin : glm::dvec3(0.0), .name = name}, -1);
    model.nodes.back().mesh = add_entry(model.meshes, std::move(mesh));
    model.nodes.back().skin = skin;
}

bool share_a_skeleton(const ExportedModel& a, const ExportedModel& b) {
    return has_skin(b.model) && a.model.rig == b.model.rig && a.model.pose == b.model.pose &&
           a.placement == b.placement;
}

}  // namespace

std::string write_glb(std::span<const ExportedModel> nodes, const ImageEncoder& encode,
                      std::set<std::string>& dropped) {
    tinygltf::Model model = empty_gltf();
    GltfMaterialWriter materials(model, encode);
    GltfClipWriter clips(model, dropped);
    for (auto first = nodes.begin(); first != nodes.end();) {
        if (!has_skin(first->model)) {
            if (first->model.rig) dropped.insert("their skin and clips");
            add_mesh(first->name, first->model, -1, materials, model);
            ++first;
            continue;
        }
        const std::span pieces(first, std::find_if_not(first, nodes.end(), [&](const ExportedModel& other) {
                                   return share_a_skeleton(*first, other);
                               }));
        const auto of_this_rig = std::ranges::count(nodes, first->model.rig,
                                                    [](const ExportedModel& each) { return each.model.rig; });
        const GltfSkeleton skeleton(pieces, of_this_rig == std::ssize(pieces), model);
        clips.add(first->model, skeleton);
        for (const ExportedModel& piece : pieces)
            add_mesh(piece.name, skeleton.unposed(piece.model), skeleton.skin(), materials, model);
        first += std::ssize(pieces);
    }
    return glb_bytes(std::move(model));
}

}  // namespace kerf
