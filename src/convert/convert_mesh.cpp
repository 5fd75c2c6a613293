// Converts one of Assimp's meshes, with its weights and morph targets.
#include <fmt/format.h>

#include "convert/convert.hpp"
#include "io/import/model_builder.hpp"
#include "library/geometry/channel_values.hpp"

namespace kerf {
namespace {

// Returns a channel with the glm vector that `get` gives for each vertex.
template <class Get>
Channel channel_of(std::string name, const aiMesh& source, const Get& get) {
    constexpr int kWidth = decltype(get(0))::length();
    Channel channel{std::move(name), ChannelKind::Linear, kWidth, {}};
    channel.values.reserve(kWidth * std::size_t{source.mNumVertices});
    for (Index v = 0; v < source.mNumVertices; ++v) {
        const auto value = zero_unless_finite(get(v));
        for (int k = 0; k < kWidth; ++k) channel.values.push_back(value[k]);
    }
    return channel;
}

// Without normals, glTF is shaded flat. Zeros have repair make smooth ones instead.
Channels read_attributes(const aiMesh& source) {
    Channels channels;
    channels.push_back(
        channel_of("POSITION", source, [&](Index v) { return vector_of(source.mVertices[v]); }));
    channels.push_back(channel_of("NORMAL", source, [&](Index v) {
        return source.HasNormals() ? vector_of(source.mNormals[v]) : glm::vec3(0.0F);
    }));
    for (unsigned set = 0; source.HasTextureCoords(set); ++set) {
        channels.push_back(channel_of(uv_channel_name(set), source, [&](Index v) {
            return glm::vec2(source.mTextureCoords[set][v].x, 1.0F - source.mTextureCoords[set][v].y);
        }));
    }
    for (unsigned set = 0; source.HasVertexColors(set); ++set) {
        channels.push_back(channel_of(fmt::format("COLOR_{}", set), source, [&](Index v) {
            const aiColor4D& color = source.mColors[set][v];
            return to_linear({color.r, color.g, color.b});
        }));
    }
    return channels;
}

// Each pair of channels holds four more joints of a vertex.
void add_weights(const aiMesh& source, Channels& channels) {
    constexpr std::size_t kMostJoints = 16;
    std::vector<std::vector<JointWeight>> weights(source.HasBones() ? source.mNumVertices : 0);
    std::size_t most = 0;
    for (Index bone = 0; bone < source.mNumBones; ++bone) {
        for (const aiVertexWeight& each :
             std::span(source.mBones[bone]->mWeights, source.mBones[bone]->mNumWeights)) {
            if (each.mVertexId >= weights.size()) throw Error("a bone moves a vertex that is not there");
            if (each.mWeight > 0.0F) weights[each.mVertexId].push_back({bone, each.mWeight});
            most = std::max(most, weights[each.mVertexId].size());
        }
    }
    for (std::vector<JointWeight>& list : weights)
        std::ranges::stable_sort(list, std::ranges::greater(), &JointWeight::weight);
    for (std::size_t first = 0; first < std::min(most, kMostJoints); first += 4) {
        const auto four = [&](auto member) {
            return [&, member](Index v) {
                glm::vec4 values(0.0F);
                for (std::size_t k = first; k < std::min(first + 4, weights[v].size()); ++k)
                    values[static_cast<int>(k - first)] = static_cast<float>(weights[v][k].*member);
                return values;
            };
        };
        channels.push_back(
            channel_of(fmt::format("JOINTS_{}", first / 4), source, four(&JointWeight::joint)));
        channels.push_back(
            channel_of(fmt::format("WEIGHTS_{}", first / 4), source, four(&JointWeight::weight)));
    }
}

// Assimp gives each target as a whole mesh, and glTF wants its difference from the base. Each adds two
// channels.
void add_morph_targets(const aiMesh& source, Channels& channels) {
    for (const aiAnimMesh* target : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
        const auto offsets = [&](const aiVector3D* moved, const aiVector3D* base) {
            return [=](Index v) {
                return moved == nullptr || base == nullptr || v >= target->mNumVertices
                           ? glm::vec3(0.0F)
                           : vector_of(moved[v] - base[v]);
            };
        };
        channels.push_back(channel_of("POSITION", source, offsets(target->mVertices, source.mVertices)));
        channels.push_back(channel_of("NORMAL", source, offsets(target->mNormals, source.mNormals)));
    }
}

std::vector<Index> triangle_corners(const aiMesh& source, std::set<std::string>& dropped) {
    Mesh mesh{std::vector<Vertex>(source.HasPositions() ? source.mNumVertices : 0), {}};
    for (std::size_t v = 0; v < mesh.vertices.size(); ++v)
        mesh.vertices[v].position = vector_of(source.mVertices[v]);
    validate(mesh);
    for (const aiFace& face : std::span(source.mFaces, source.HasFaces() ? source.mNumFaces : 0)) {
        if (face.mNumIndices < 3) dropped.insert("points and lines");
        add_face({face.mIndices, face.mNumIndices}, 0, mesh);
    }
    return index_array(mesh);
}

// Assimp gives each corner a vertex of its own. Those that agree in everything become one, which a clip then
// moves several times as fast.
Channels share_vertices(const Channels& channels, std::vector<Index>& corners) {
    const std::vector<Index> values = number_equal_values(channels);
    std::vector<Index> shared(values.size(), kNone);
    std::vector<Index> kept;
    for (Index& corner : corners) {
        Index& vertex = shared[values[corner]] = std::min(shared[values[corner]], count_of(kept));
        if (vertex == kept.size()) kept.push_back(corner);
        corner = vertex;
    }
    Channels result = empty_like(channels);
    append_copies(result, channels, kept);
    return result;
}

}  // namespace

int convert_mesh(const aiMesh& source, Conversion& conversion) {
    std::vector<Index> corners = triangle_corners(source, conversion.dropped);
    if (corners.empty()) return -1;
    Channels channels = read_attributes(source);
    add_weights(source, channels);
    const std::size_t first_target = channels.size();
    add_morph_targets(source, channels);
    channels = share_vertices(channels, corners);

    tinygltf::Mesh mesh;
    tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = static_cast<int>(source.mMaterialIndex);
    primitive.indices = add_index_accessor(conversion.gltf, corners);
    primitive.targets.resize(source.mNumAnimMeshes);
    for (std::size_t k = 0; k < channels.size(); ++k) {
        (k < first_target ? primitive.attributes
                          : primitive.targets[(k - first_target) / 2])[channels[k].name] =
            add_accessor(conversion.gltf, channels[k].values, static_cast<int>(channels[k].width));
    }
    // For an FBX, Assimp gives every target a weight of one.
    for (const aiAnimMesh* target : std::span(source.mAnimMeshes, source.mNumAnimMeshes))
        mesh.weights.push_back(conversion.is_fbx || !std::isfinite(target->mWeight)
                                   ? 0.0
                                   : static_cast<double>(target->mWeight));
    return add_entry(conversion.gltf.meshes, std::move(mesh));
}

}  // namespace kerf
