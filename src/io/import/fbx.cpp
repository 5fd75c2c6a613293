// Reads FBX through Assimp, whose tree of nodes, meshes and materials becomes one Model.
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "io/image_file.hpp"
#include "io/import/model_builder.hpp"
#include "io/import/readers.hpp"
#include "io/import/referenced_files.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// An FBX says which of its axes point right, up and to the front. Those become x, y and z.
glm::dmat4 axis_conversion(const aiScene& scene) {
    if (scene.mMetaData == nullptr) return glm::dmat4(1.0);
    glm::dmat3 matrix(0.0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = row;
        std::int32_t sign = 1;
        scene.mMetaData->Get(name, axis);
        scene.mMetaData->Get(name + "Sign", sign);
        matrix[std::clamp(axis, 0, 2)][row++] = sign < 0 ? -1.0 : 1.0;
    }
    return glm::determinant(matrix) == 0.0 ? glm::dmat4(1.0) : glm::dmat4(matrix);
}

glm::dmat4 matrix_of(const aiNode& node) {
    return glm::transpose(glm::make_mat4(node.mTransformation[0]));
}

struct PlacedMesh {
    const aiMesh* mesh = nullptr;
    glm::dmat4 matrix{1.0};
};

std::vector<PlacedMesh> find_placed_meshes(const aiScene& scene, const glm::dmat4& root_matrix) {
    std::vector<PlacedMesh> placed;
    std::vector<std::pair<const aiNode*, glm::dmat4>> pending{{scene.mRootNode, root_matrix}};
    double triangles = 0.0;
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const auto [node, matrix] = pending[next];
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            if (index >= scene.mNumMeshes) throw Error("a node names a mesh that is not there");
            const aiMesh* mesh = scene.mMeshes[index];
            triangles += std::max(static_cast<double>(mesh->mNumFaces), mesh->mNumVertices / 3.0);
            check_triangle_count(triangles);
            placed.push_back({mesh, matrix});
        }
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            pending.emplace_back(child, matrix * matrix_of(*child));
    }
    return placed;
}

Image embedded_image(const aiTexture& texture) {
    if (texture.mHeight == 0)
        return decode_image({reinterpret_cast<const char*>(texture.pcData), texture.mWidth});
    Image image(static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight));
    const aiTexel* texel = texture.pcData;
    for (int y = image.height; y-- > 0;) {
        for (int x = 0; x < image.width; ++x, ++texel)
            image.at(x, y) = {texel->r, texel->g, texel->b, texel->a};
    }
    return image;
}

Material material_of(const aiScene& scene, unsigned index, TextureLoader& textures) {
    if (index >= scene.mNumMaterials) throw Error("a mesh names a material that is not there");
    const aiMaterial& source = *scene.mMaterials[index];
    aiString name;
    source.Get(AI_MATKEY_NAME, name);
    Material material{printable(name.C_Str())};
    aiColor3D color(1.0F, 1.0F, 1.0F);
    // Assimp's stand-in for no material is grey, which would dim vertex colours.
    if (material.name != kDefaultMaterialName) source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    material.color = glm::clamp(zero_unless_finite(glm::vec3(color.r, color.g, color.b)), 0.0F, 1.0F);
    aiString path;
    if (source.GetTexture(aiTextureType_DIFFUSE, 0, &path) != AI_SUCCESS) return material;

    const aiTexture* inside = scene.GetEmbeddedTexture(path.C_Str());
    material.texture.image = inside == nullptr
                                 ? textures.from_file(path.C_Str())
                                 : textures.embedded(path.C_Str(), [&] { return embedded_image(*inside); });
    aiUVTransform given;
    source.Get(AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), given);
    material.texture.transform = UvTransform::from_upward({given.mTranslation.x, given.mTranslation.y},
                                                          {given.mScaling.x, given.mScaling.y});
    // Exporters write black beside a texture to mean that only the texture counts.
    if (material.color == glm::vec3(0.0F)) material.color = glm::vec3(1.0F);
    return material;
}

glm::vec3 vector_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

Mesh mesh_of(const aiMesh& source, std::uint16_t material) {
    Mesh mesh{std::vector<Vertex>(source.HasPositions() ? source.mNumVertices : 0), {}};
    for (std::size_t v = 0; v < mesh.vertices.size(); ++v) {
        Vertex& vertex = mesh.vertices[v];
        vertex.position = vector_of(source.mVertices[v]);
        if (source.HasNormals()) vertex.normal = zero_unless_finite(vector_of(source.mNormals[v]));
        if (source.HasTextureCoords(0))
            vertex.uv = zero_unless_finite(vector_of(source.mTextureCoords[0][v]));
        if (!source.HasVertexColors(0)) continue;
        const aiColor4D& color = source.mColors[0][v];
        vertex.color = to_bytes({zero_unless_finite(glm::vec3(color.r, color.g, color.b)), 1.0F});
    }
    validate(mesh);
    for (const aiFace& face : std::span(source.mFaces, source.HasFaces() ? source.mNumFaces : 0))
        add_face({face.mIndices, face.mNumIndices}, material, mesh);
    return mesh;
}

bool has_further_maps(const aiMaterial* material) {
    return std::ranges::any_of(
        std::array{aiTextureType_NORMALS, aiTextureType_HEIGHT, aiTextureType_EMISSIVE, aiTextureType_OPACITY,
                   aiTextureType_SPECULAR, aiTextureType_SHININESS},
        [&](aiTextureType type) { return material->GetTextureCount(type) > 0; });
}

void warn_of_what_is_dropped(const aiScene& scene, Model& model) {
    const bool has_maps =
        std::ranges::any_of(std::span(scene.mMaterials, scene.mNumMaterials), has_further_maps);
    if (!has_maps && !scene.HasAnimations()) return;
    model.warnings.push_back(std::string(has_maps ? "maps other than the colour" : "") +
                             (has_maps && scene.HasAnimations() ? ", and " : "") +
                             (scene.HasAnimations() ? "clips" : "") +
                             " are not read from this format; export glTF 2.0 to keep them");
}

}  // namespace

Model read_with_assimp(const fs::path& file) {
    Assimp::Importer importer;
    // Post-processing is off, because Assimp triangulates some concave polygons wrongly.
    const aiScene* scene = importer.ReadFile(file.string(), 0);
    if (scene == nullptr || scene->mRootNode == nullptr) throw Error(printable(importer.GetErrorString()));
    // The root of an FBX has no transform of its own, though some versions of Assimp put the axes there.
    const std::vector<PlacedMesh> placed = find_placed_meshes(
        *scene, extension_of(file) == ".fbx" ? axis_conversion(*scene) : matrix_of(*scene->mRootNode));

    std::map<unsigned, std::uint16_t> materials;
    for (const PlacedMesh& each : placed) materials[each.mesh->mMaterialIndex] = 0;
    check_material_count(materials.size());
    Model model;
    TextureLoader textures(file, model.warnings);
    for (auto& [index, id] : materials)
        id = add_material(material_of(*scene, index, textures), model.materials);
    for (const auto& [source, matrix] : placed) {
        Mesh mesh = mesh_of(*source, materials[source->mMaterialIndex]);
        if (matrix != glm::dmat4(1.0)) transform(mesh, matrix);
        append(model.mesh, mesh);
    }
    warn_of_what_is_dropped(*scene, model);
    return model;
}

}  // namespace kerf
