// Converts Assimp's materials to the nearest metallic-roughness ones. A texture in a file of its own is only
// named.
#include "convert/convert.hpp"
#include "io/import/model_builder.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

class MaterialConverter {
public:
    MaterialConverter(const aiMaterial& source, Conversion& conversion, std::map<std::string, int>& textures)
        : source_(&source), conversion_(&conversion), textures_(&textures) {}

    // Engines let a texture replace its colour, where glTF would multiply the two.
    [[nodiscard]] tinygltf::Material convert() {
        tinygltf::Material to;
        aiString name;
        source_->Get(AI_MATKEY_NAME, name);
        to.name = name.length == 0 ? "material" : printable(name.C_Str());
        tinygltf::PbrMetallicRoughness& pbr = to.pbrMetallicRoughness;
        const std::string color_file =
            refer_to({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}, pbr.baseColorTexture);
        // Assimp's stand-in for no material is grey, which would dim vertex colours.
        pbr.baseColorFactor = color_file.empty() && to.name != kDefaultMaterialName
                                  ? color(AI_MATKEY_COLOR_DIFFUSE, 1.0F)
                                  : std::vector(3, 1.0);
        pbr.metallicFactor = fraction(AI_MATKEY_METALLIC_FACTOR, 0.0F);
        pbr.roughnessFactor =
            std::max(fraction(AI_MATKEY_ROUGHNESS_FACTOR, kPlainRoughness), kLeastRoughness);
        refer_to({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}, to.normalTexture);
        refer_to({aiTextureType_AMBIENT_OCCLUSION}, to.occlusionTexture);
        const bool has_glow_map =
            !refer_to({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}, to.emissiveTexture).empty();
        to.emissiveFactor = has_glow_map ? std::vector(3, 1.0) : color(AI_MATKEY_COLOR_EMISSIVE, 0.0F);
        to.doubleSided = fraction(AI_MATKEY_TWOSIDED, 0.0F) > 0.0;

        // Some exporters write an opacity of zero for every material, so that counts as none given.
        const double opacity = fraction(AI_MATKEY_OPACITY, 1.0F);
        pbr.baseColorFactor.push_back(opacity > 0.0 ? opacity : 1.0);
        if (!color_file.empty() && file_of(aiTextureType_OPACITY) == color_file) to.alphaMode = "MASK";
        if (pbr.baseColorFactor.back() < 1.0) to.alphaMode = "BLEND";
        report_other_maps();
        return to;
    }

private:
    static constexpr float kPlainRoughness = 0.75F;
    static constexpr double kLeastRoughness = 0.3;  // A shininess that is converted would else make mirrors.

    [[nodiscard]] static double clamped(float value) {
        return value > 0.0F ? std::min(static_cast<double>(value), 1.0) : 0.0;
    }

    [[nodiscard]] double fraction(const char* key, unsigned type, unsigned index, float value) const {
        source_->Get(key, type, index, value);
        return clamped(value);
    }

    [[nodiscard]] std::vector<double> color(const char* key, unsigned type, unsigned index,
                                            float grey) const {
        aiColor3D value(grey);
        source_->Get(key, type, index, value);
        return {clamped(value.r), clamped(value.g), clamped(value.b)};
    }

    [[nodiscard]] std::string file_of(aiTextureType type) const {
        aiString path;
        source_->GetTexture(type, 0, &path);
        return path.C_Str();
    }

    // Uses the first of these maps that the material has. Returns its file's name, or nothing.
    template <class Reference>
    std::string refer_to(std::initializer_list<aiTextureType> types, Reference& reference) {
        const auto type =
            std::ranges::find_if(types, [&](aiTextureType each) { return !file_of(each).empty(); });
        if (type == types.end()) return "";
        reference.index = texture_of(*used_files_.insert(file_of(*type)).first);
        source_->Get(AI_MATKEY_UVWSRC(*type, 0), reference.texCoord);
        reference.texCoord = std::max(reference.texCoord, 0);
        aiUVTransform given;
        source_->Get(AI_MATKEY_UVTRANSFORM(*type, 0), given);
        const UvTransform transform = UvTransform::from_upward({given.mTranslation.x, given.mTranslation.y},
                                                               {given.mScaling.x, given.mScaling.y});
        if (given.mRotation != 0.0F) conversion_->dropped.insert("the rotation of a texture");
        reference.extensions["KHR_texture_transform"] = tinygltf::Value(
            tinygltf::Value::Object{{"offset", value_of(zero_unless_finite(transform.offset))},
                                    {"scale", value_of(zero_unless_finite(transform.scale))}});
        return file_of(*type);
    }

    [[nodiscard]] int texture_of(const std::string& file) {
        tinygltf::Model& gltf = conversion_->gltf;
        if (const auto found = textures_->find(file); found != textures_->end()) return found->second;
        tinygltf::Image image;
        // An embedded picture without a height is a whole file, whose width is its number of bytes.
        if (const aiTexture* inside = conversion_->scene->GetEmbeddedTexture(file.c_str());
            inside != nullptr && inside->mHeight == 0 && inside->mWidth > 0) {
            image.bufferView =
                add_view(gltf, {reinterpret_cast<const std::byte*>(inside->pcData), inside->mWidth});
        } else {
            image.uri = printable(file);
        }
        tinygltf::Texture texture;
        texture.source = add_entry(gltf.images, std::move(image));
        return (*textures_)[file] = add_entry(gltf.textures, std::move(texture));
    }

    void report_other_maps() const {
        for (int k = aiTextureType_DIFFUSE; k <= AI_TEXTURE_TYPE_MAX; ++k) {
            const auto type = static_cast<aiTextureType>(k);
            if (source_->GetTextureCount(type) > 1)
                conversion_->dropped.insert("the upper layers of textures");
            if (!file_of(type).empty() && !used_files_.contains(file_of(type)))
                conversion_->dropped.insert("maps other than colour, normals, occlusion and glow");
        }
    }

    const aiMaterial* source_;
    Conversion* conversion_;
    std::map<std::string, int>* textures_;
    std::set<std::string> used_files_;
};

}  // namespace

void convert_materials(Conversion& conversion) {
    std::map<std::string, int> textures;
    check_material_count(conversion.scene->mNumMaterials);
    for (const aiMaterial* source : std::span(conversion.scene->mMaterials, conversion.scene->mNumMaterials))
        conversion.gltf.materials.push_back(MaterialConverter(*source, conversion, textures).convert());
}

}  // namespace kerf
