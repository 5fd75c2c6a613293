#include "io/import/gltf/primitives.hpp"

#include <numeric>

#include "io/import/model_builder.hpp"
#include "library/geometry/index_map.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// Hands out a primitive's attributes by name, and knows which nobody has asked for.
class PrimitiveAttributes {
public:
    PrimitiveAttributes(std::map<std::string, int> accessors, AccessorReader& reader)
        : unread_(std::move(accessors)), reader_(&reader) {}

    // Returns null if there is no such attribute.
    [[nodiscard]] const AccessorValues* take(const std::string& name) {
        const auto found = unread_.extract(name);
        return found.empty() ? nullptr : &reader_->values(found.mapped());
    }

    void report_unread(const std::string& kind, std::set<std::string>& dropped) const {
        for (const auto& [name, accessor] : unread_) dropped.insert(kind + " " + printable(name));
    }

private:
    std::map<std::string, int> unread_;
    AccessorReader* reader_;
};

// Returns three indices for each triangle. In a strip, every second triangle is listed backward.
std::vector<Index> triangle_list(std::vector<Index> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    std::vector<Index> list;
    for (std::size_t k = 2; k < indices.size(); ++k) {
        const bool is_fan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
        list.insert(list.end(), {indices[is_fan ? 0 : k - 2 + k % 2], indices[is_fan ? k - 1 : k - 1 - k % 2],
                                 indices[k]});
    }
    return list;
}

// Adds the triangles, and returns the element of the accessors that each new vertex is to be made from. Only
// the elements in use are taken, because primitives may share large accessors.
std::vector<Index> add_triangles(std::span<const Index> corners, bool shares_vertices, std::uint16_t material,
                                 Mesh& mesh) {
    std::vector<Index> elements;
    IndexMap<1> numbers;
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const Index vertex = shares_vertices ? numbers.intern({corners[k]}) : count_of(elements);
        if (vertex == elements.size()) elements.push_back(corners[k]);
        if (k % 3 == 0) mesh.triangles.push_back({{}, material});
        mesh.triangles.back().corners[k % 3] = count_of(mesh.vertices) + vertex;
    }
    return elements;
}

// In glTF, v runs downward.
glm::vec2 upward_uv(const glm::vec4& given) {
    return zero_unless_finite(glm::vec2(given.x, 1.0F - given.y));
}

void add_vertices(PrimitiveAttributes& attributes, const AccessorValues& positions,
                  std::span<const Index> elements, Mesh& mesh) {
    const AccessorValues* normals = attributes.take("NORMAL");
    const AccessorValues* uvs = attributes.take("TEXCOORD_0");
    const AccessorValues* colors = attributes.take("COLOR_0");
    for (const Index element : elements) {
        Vertex& vertex = mesh.vertices.emplace_back(Vertex{positions.at(element)});
        if (normals != nullptr) vertex.normal = zero_unless_finite(glm::vec3(normals->at(element)));
        if (uvs != nullptr) vertex.uv = upward_uv(uvs->at(element));
        if (colors == nullptr) continue;
        const glm::vec4 linear = zero_unless_finite(colors->at(element, glm::vec4(1.0F)));
        vertex.color = to_bytes({to_srgb(linear), linear.a});
    }
}

// Vertices of other primitives, which lack the attribute, get zeros.
template <class Convert>
void add_channel_values(const Channel& kind, PrimitiveAttributes& attributes, std::span<const Index> elements,
                        const Convert& convert, PosedMesh& bind_pose) {
    const AccessorValues* source = attributes.take(kind.name);
    Channels& channels = bind_pose.channels;
    auto channel = std::ranges::find(channels, kind.name, &Channel::name);
    if (channel == channels.end() && source == nullptr) return;
    if (channel == channels.end()) channel = channels.insert(channel, kind);
    channel->values.resize(bind_pose.mesh.vertices.size() * kind.width);
    if (source == nullptr) return;
    const std::span<float> room = std::span(channel->values).last(elements.size() * kind.width);
    for (std::size_t v = 0; v < elements.size(); ++v) {
        const auto value = convert(source->at(elements[v]));
        for (std::size_t k = 0; k < kind.width; ++k) room[v * kind.width + k] = value[static_cast<int>(k)];
    }
}

glm::vec4 unit_tangent(const glm::vec4& given) {
    return {normalize_or(zero_unless_finite(glm::vec3(given)), glm::vec3(0.0F)),
            given.w < 0.0F ? -1.0F : 1.0F};
}

std::vector<JointWeight> read_joint_weights(PrimitiveAttributes& attributes, std::span<const Index> elements,
                                            std::size_t joint_count) {
    std::vector<std::pair<const AccessorValues*, const AccessorValues*>> sets;
    while (const AccessorValues* joints = attributes.take(fmt::format("JOINTS_{}", sets.size()))) {
        const AccessorValues* weights = attributes.take(fmt::format("WEIGHTS_{}", sets.size()));
        if (weights == nullptr) throw Error("a primitive has joints but no weights");
        sets.emplace_back(joints, weights);
    }
    std::vector<JointWeight> result;
    if (joint_count == 0) return result;
    for (const Index element : elements) {
        for (const auto& [joints, weights] : sets) {
            for (int k = 0; k < 4; ++k) {
                const float joint = joints->at(element)[k];
                const float weight = weights->at(element)[k];
                const bool exists = joint >= 0.0F && joint < static_cast<float>(joint_count);
                if (weight > 0.0F && !exists)
                    throw Error(
                        fmt::format("a vertex follows joint {}, but its skin has {}", joint, joint_count));
                result.push_back(weight > 0.0F ? JointWeight{static_cast<Index>(joint), weight}
                                               : JointWeight());
            }
        }
    }
    return result;
}

MorphTarget read_morph_target(PrimitiveAttributes attributes, std::span<const Index> elements,
                              std::set<std::string>& dropped) {
    const auto offsets = [&](const char* name) {
        std::vector<glm::vec3> list;
        if (const AccessorValues* source = attributes.take(name)) {
            for (const Index element : elements)
                list.push_back(zero_unless_finite(glm::vec3(source->at(element))));
        }
        return list;
    };
    MorphTarget target{offsets("POSITION"), offsets("NORMAL"), offsets("TANGENT")};
    attributes.report_unread("the morphs of", dropped);
    return target;
}

void set_flat_normals(const RigPart& part, Mesh& mesh) {
    for (const Triangle& triangle : std::span(mesh.triangles).subspan(part.first_triangle)) {
        const glm::dvec3 normal = normalize_or(area_vector(corners_of(mesh, triangle)), glm::dvec3(0.0));
        for (const Index corner : triangle.corners) mesh.vertices[corner].normal = zero_unless_finite(normal);
    }
}

}  // namespace

std::size_t triangle_count(const tinygltf::Primitive& primitive, const tinygltf::Model& model) {
    const auto positions = primitive.attributes.find("POSITION");
    if (positions == primitive.attributes.end()) return 0;
    const std::size_t corners =
        entry(model.accessors, primitive.indices >= 0 ? primitive.indices : positions->second, "accessor")
            .count;
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) return corners / 3;
    const bool is_strip_or_fan =
        primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP || primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
    return is_strip_or_fan && corners > 2 ? corners - 2 : 0;
}

void add_primitive(const tinygltf::Primitive& primitive, RigPart part, std::uint16_t material,
                   AccessorReader& accessors, Rig& rig, std::set<std::string>& dropped) {
    Mesh& mesh = rig.bind_pose.mesh;
    PrimitiveAttributes attributes(primitive.attributes, accessors);
    const AccessorValues& positions = *attributes.take("POSITION");
    std::vector<Index> indices =
        primitive.indices >= 0 ? accessors.indices(primitive.indices) : std::vector<Index>(positions.count());
    if (primitive.indices < 0) std::iota(indices.begin(), indices.end(), Index{0});

    // Without normals, glTF asks for flat shading, so each triangle needs vertices of its own.
    const bool has_normals = primitive.attributes.contains("NORMAL");
    part.first_vertex = count_of(mesh.vertices);
    part.first_triangle = count_of(mesh.triangles);
    const std::vector<Index> elements =
        add_triangles(triangle_list(std::move(indices), primitive.mode), has_normals, material, mesh);
    add_vertices(attributes, positions, elements, mesh);
    if (!has_normals) set_flat_normals(part, mesh);
    part.end_vertex = count_of(mesh.vertices);
    part.end_triangle = count_of(mesh.triangles);

    add_channel_values({kTangentChannel, ChannelKind::Tangent, 4, {}}, attributes, elements, unit_tangent,
                       rig.bind_pose);
    for (std::size_t set = 1; set < kMaxUvSets; ++set)
        add_channel_values({uv_channel_name(set), ChannelKind::Linear, 2, {}}, attributes, elements,
                           upward_uv, rig.bind_pose);
    part.weights =
        read_joint_weights(attributes, elements, part.skin == kNone ? 0 : rig.skins[part.skin].size());
    for (const std::map<std::string, int>& target : primitive.targets)
        part.targets.push_back(read_morph_target({target, accessors}, elements, dropped));
    attributes.report_unread("the attribute", dropped);
    rig.parts.push_back(std::move(part));
}

}  // namespace kerf
