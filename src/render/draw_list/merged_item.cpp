#include "render/draw_list/merged_item.hpp"

#include <algorithm>
#include <glm/gtc/matrix_inverse.hpp>

#include "library/geometry/mesh_utils.hpp"

namespace kerf {
namespace {

struct MergedMesh {
    Mesh mesh;
    Channels channels{{kModelPositionChannel, ChannelKind::Linear, 4, {}}};
};

// Returns the values that were added. Vertices of earlier bodies that lack the channel get zeros.
std::span<float> append_channel(const Channel& channel, std::size_t first_vertex, Channels& channels) {
    auto merged = std::ranges::find(channels, channel.name, &Channel::name);
    if (merged == channels.end())
        merged = channels.insert(merged, {channel.name, channel.kind, channel.width, {}});
    merged->values.resize(first_vertex * channel.width);
    merged->values.insert(merged->values.end(), channel.values.begin(), channel.values.end());
    return std::span(merged->values).last(channel.values.size());
}

void append_shaded_channels(const DrawItem& item, MergedMesh& merged) {
    const std::size_t first_vertex = merged.mesh.vertices.size();
    for (std::size_t set = 1; set < kMaxUvSets; ++set) {
        if (const Channel* uvs = find_channel(*item.channels, uv_channel_name(set)))
            append_channel(*uvs, first_vertex, merged.channels);
    }
    const Channel* tangents = find_channel(*item.channels, kTangentChannel);
    if (tangents == nullptr) return;
    const std::span<float> values = append_channel(*tangents, first_vertex, merged.channels);
    for (std::size_t k = 0; k < values.size(); k += tangents->width) {
        const glm::vec3 turned =
            glm::mat3(item.model_to_world) * glm::vec3(values[k], values[k + 1], values[k + 2]);
        std::ranges::copy(std::array{turned.x, turned.y, turned.z}, values.subspan(k).begin());
    }
}

void append_in_world_space(const DrawItem& item, MergedMesh& merged) {
    if (!item.channels->empty()) append_shaded_channels(item, merged);
    const auto first_vertex = static_cast<Index>(merged.mesh.vertices.size());
    for (Triangle triangle : item.mesh->triangles) {
        for (Index& corner : triangle.corners) corner += first_vertex;
        merged.mesh.triangles.push_back(triangle);
    }
    // The shader normalises the normals, so they need only be of a size that float32 can square.
    const glm::dmat3 inverse_transpose = glm::inverseTranspose(glm::dmat3(item.model_to_world));
    const glm::mat3 normal_to_world(inverse_transpose / glm::length(inverse_transpose[0]));
    std::vector<float>& model_positions = merged.channels.front().values;
    for (const Vertex& vertex : item.mesh->vertices) {
        const glm::vec3& position = vertex.position;
        model_positions.insert(model_positions.end(), {position.x, position.y, position.z, item.thickness});
        merged.mesh.vertices.push_back({item.model_to_world * glm::vec4(position, 1.0F),
                                        normal_to_world * vertex.normal, vertex.uv, vertex.color});
    }
}

}  // namespace

bool can_merge(const Body& body) {
    const Materials& materials = body.asset->materials;
    const bool has_strands = !materials.skin.empty() && !materials.skin.front().strands.empty();
    return !has_model_positions(body.shape.channels()) &&
           std::ranges::none_of(body.shape.mesh().triangles, [&](const Triangle& triangle) {
               return materials[triangle.material].alpha_mode == AlphaMode::Blend ||
                      (has_strands && triangle.material == 0);
           });
}

DrawItem merged_item_of(std::span<const Body* const> bodies) {
    const auto merged = std::make_shared<MergedMesh>();
    for (const Body* body : bodies)
        append_in_world_space(draw_item_of(*body, body->model_to_world()), *merged);
    for (Channel& channel : merged->channels)
        channel.values.resize(merged->mesh.vertices.size() * channel.width);
    const ModelAssetPtr& asset = bodies.front()->asset;
    return {.mesh = {merged, &merged->mesh},
            .materials = {asset, &asset->materials},
            .channels = {merged, &merged->channels},
            .is_merged = true,
            .looks = bodies.front()->looks,
            .is_cut = true};
}

}  // namespace kerf
