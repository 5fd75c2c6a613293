// Has Assimp read the file, and finds its axes and its unit.
#include "convert/convert.hpp"

#include <assimp/config.h>

#include <assimp/Importer.hpp>

#include "convert/collada_text.hpp"
#include "convert/fbx_bytes.hpp"
#include "io/import/converter.hpp"
#include "io/import/model_builder.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// An FBX says which of its axes point right, up and to the front. Those become x, y and z.
glm::dmat4 fbx_axes(const aiMetadata& settings) {
    glm::dmat3 matrix(0.0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = row;
        std::int32_t sign = 1;
        settings.Get(name, axis);
        settings.Get(name + "Sign", sign);
        matrix[std::clamp(axis, 0, 2)][row++] = sign < 0 ? -1.0 : 1.0;
    }
    return glm::determinant(matrix) == 0.0 ? glm::dmat4(1.0) : glm::dmat4(matrix);
}

// An FBX gives its unit in centimetres. The type of that number depends on Assimp's version.
double fbx_metres(const aiMetadata& settings) {
    float as_float = 0.0F;
    double as_double = 0.0;
    settings.Get("UnitScaleFactor", as_float);
    settings.Get("UnitScaleFactor", as_double);
    return (as_double + static_cast<double>(as_float)) / 100.0;
}

// Post-processing is off, because Assimp triangulates some concave polygons wrongly, and loses weights when
// it joins vertices. glTF 1.0 is read from its file, since it names buffers beside that.
const aiScene& read_scene(Assimp::Importer& importer, const fs::path& file, std::string_view bytes) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const std::string kind = extension_of(file);
    const aiScene* scene =
        kind == ".fbx" || kind == ".dae"
            ? importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, kind.substr(1).c_str())
            : importer.ReadFile(file.string(), 0);
    if (scene == nullptr || scene->mRootNode == nullptr) throw Error(printable(importer.GetErrorString()));
    double triangles = 0.0;
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        for (const aiFace& face : std::span(mesh->mFaces, mesh->HasFaces() ? mesh->mNumFaces : 0))
            triangles += std::max(face.mNumIndices, 2U) - 2;
    }
    check_triangle_count(triangles);
    return *scene;
}

tinygltf::Value extras_of(double metres, const std::set<std::string>& dropped) {
    tinygltf::Value::Array names;
    for (const std::string& name : dropped) names.emplace_back(name);
    const LengthUnit* unit = find_unit(metres);
    return tinygltf::Value(tinygltf::Value::Object{
        {kConvertedUnitField, tinygltf::Value(unit != nullptr ? unit->metres : metres)},
        {kConvertedDroppedField, tinygltf::Value(std::move(names))}});
}

}  // namespace

std::string convert_to_glb(const fs::path& file) {
    Conversion conversion{.is_fbx = extension_of(file) == ".fbx"};
    std::string bytes = read_file(file);
    if (!bytes.starts_with("Kaydara")) bytes = to_utf8(std::move(bytes));
    if (conversion.is_fbx) {
        check_fbx_size(bytes);
        make_node_names_unique(bytes);
        if (has_morphs_at_rest(bytes))
            conversion.dropped.insert("the weights that blend shapes have at rest");
    } else if (extension_of(file) == ".dae") {
        bytes = tidy_collada(std::move(bytes), conversion);
    }
    Assimp::Importer importer;
    const aiScene& scene = *(conversion.scene = &read_scene(importer, file, bytes));

    // Assimp scales the root of a COLLADA file to metres. That is taken back, as Kerf keeps a file's unit.
    // The root of an FBX has no transform of its own, though some versions of Assimp put the axes there.
    glm::dmat4 root = matrix_of(scene.mRootNode->mTransformation);
    double metres = 1.0;
    if (conversion.is_fbx && scene.mMetaData != nullptr) {
        root = fbx_axes(*scene.mMetaData);
        metres = names_its_unit(bytes) ? fbx_metres(*scene.mMetaData) : 0.0;
    } else if (extension_of(file) == ".dae") {
        metres = glm::length(root[0]);
        root = glm::dmat4x3(root) / metres;
    }
    if (!(metres >= 0.0 && metres < 1e12) || !std::isfinite(root[0][0]))
        throw Error("its unit has no usable length");
    convert_materials(conversion);
    convert_clips(convert_nodes(root, conversion), conversion);
    if (conversion.gltf.meshes.empty()) throw Error("the model has no faces");
    conversion.gltf.asset.extras = extras_of(metres, conversion.dropped);
    importer.FreeScene();
    return glb_bytes(std::move(conversion.gltf));
}

}  // namespace kerf
