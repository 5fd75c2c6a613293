#include "io/import/gltf/materials.hpp"

#include "io/image_file.hpp"
#include "io/import/model_builder.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

float fraction_of(double value) {
    return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

glm::vec4 color_of(std::span<const double> channels, glm::vec4 color) {
    for (std::size_t k = 0; k < std::min<std::size_t>(channels.size(), 4); ++k)
        color[static_cast<int>(k)] = fraction_of(channels[k]);
    return color;
}

// A value that glTF does not allow would be an error in OpenGL too, so it becomes the default.
TextureSampler sampler_of(const tinygltf::Sampler& source) {
    const auto wrap = [](int mode) {
        return mode == TextureSampler::kClampToEdge || mode == TextureSampler::kMirroredRepeat
                   ? mode
                   : TextureSampler::kRepeat;
    };
    const auto is_plain = [](int filter) {
        return filter == TINYGLTF_TEXTURE_FILTER_NEAREST || filter == TINYGLTF_TEXTURE_FILTER_LINEAR;
    };
    const bool has_mipmaps = source.minFilter >= TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST &&
                             source.minFilter <= TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    return {wrap(source.wrapS), wrap(source.wrapT),
            is_plain(source.minFilter) || has_mipmaps ? source.minFilter : 0,
            is_plain(source.magFilter) ? source.magFilter : 0};
}

}  // namespace

std::uint16_t GltfMaterialReader::number_of(int material) {
    const auto [found, is_new] = numbers_.try_emplace(std::max(material, -1));
    // glTF's default material is a rough metal. A model without materials looks better in Kerf's own finish.
    if (is_new)
        found->second =
            add_material(material < 0 ? Material{kDefaultMaterialName}
                                      : convert(entry(document_->model.materials, material, "material")),
                         *materials_);
    return found->second;
}

Material GltfMaterialReader::convert(const tinygltf::Material& source) {
    const tinygltf::PbrMetallicRoughness& factors = source.pbrMetallicRoughness;
    const glm::vec4 color = color_of(factors.baseColorFactor, glm::vec4(1.0F));
    Material material{printable(source.name), color, map_of(factors.baseColorTexture)};
    if (source.alphaMode == "MASK") material.alpha_mode = AlphaMode::Mask;
    if (source.alphaMode == "BLEND") material.alpha_mode = AlphaMode::Blend;
    material.opacity = color.a;
    material.alpha_cutoff = static_cast<float>(std::clamp(source.alphaCutoff, 0.0, 2.0));
    MetallicRoughness pbr{
        .metallic = fraction_of(factors.metallicFactor),
        .roughness = fraction_of(factors.roughnessFactor),
        .metallic_roughness_map = map_of(factors.metallicRoughnessTexture),
        .normal_map = map_of(source.normalTexture),
        .normal_scale = static_cast<float>(std::clamp(source.normalTexture.scale, -1e6, 1e6)),
        .occlusion_map = map_of(source.occlusionTexture),
        .occlusion_strength = fraction_of(source.occlusionTexture.strength),
        .emissive = color_of(source.emissiveFactor, glm::vec4(0.0F)),
        .emissive_map = map_of(source.emissiveTexture),
        .is_two_sided = source.doubleSided};
    read_extensions(source, material, pbr);
    material.pbr = std::move(pbr);
    return material;
}

void GltfMaterialReader::read_extensions(const tinygltf::Material& source, Material& material,
                                         MetallicRoughness& pbr) {
    for (const auto& [name, data] : source.extensions) {
        if (name == "KHR_materials_unlit") {
            pbr.is_unlit = true;
        } else if (name == "KHR_materials_emissive_strength") {
            pbr.emissive_strength = std::max(0.0F, number_or(field(data, "emissiveStrength"), 1.0F));
        } else if (name == "KHR_materials_pbrSpecularGlossiness") {
            // This older model has its own colour and texture, and is shown as the nearest non-metal.
            const glm::vec4 color =
                glm::clamp(vector_or(field(data, "diffuseFactor"), glm::vec4(1.0F)), 0.0F, 1.0F);
            const tinygltf::Value& diffuse = field(data, "diffuseTexture");
            material.color = color;
            material.opacity = color.a;
            material.texture =
                map_of(integer_or(field(diffuse, "index"), -1), integer_or(field(diffuse, "texCoord"), 0),
                       field(field(diffuse, "extensions"), "KHR_texture_transform"));
            pbr.metallic = 0.0F;
            pbr.roughness = std::clamp(1.0F - number_or(field(data, "glossinessFactor"), 1.0F), 0.3F, 1.0F);
            document_->dropped.insert("the specular part of " + name);
        } else {
            document_->dropped.insert(printable(name));
        }
    }
}

TextureMap GltfMaterialReader::map_of(int texture, int uv_set, const tinygltf::Value& transform) {
    if (texture < 0) return {};
    const tinygltf::Texture& source = entry(document_->model.textures, texture, "texture");
    uv_set = integer_or(field(transform, "texCoord"), uv_set);
    if (uv_set < 0 || uv_set >= static_cast<int>(kMaxUvSets)) {
        document_->dropped.insert(fmt::format("a texture on UV set {}", uv_set));
        return {};
    }
    const int image = source.source >= 0
                          ? source.source
                          : integer_or(field(extension(source.extensions, "EXT_texture_webp"), "source"), -1);
    // Without either, the picture is in a format that only another extension knows.
    if (image < 0) {
        for (const auto& [name, data] : source.extensions)
            document_->dropped.insert("the textures in " + printable(name));
        return {};
    }
    return {image_of(image),
            static_cast<std::size_t>(uv_set),
            {vector_or(field(transform, "offset"), glm::vec2(0.0F)),
             number_or(field(transform, "rotation"), 0.0F),
             vector_or(field(transform, "scale"), glm::vec2(1.0F))},
            source.sampler < 0 ? TextureSampler()
                               : sampler_of(entry(document_->model.samplers, source.sampler, "sampler"))};
}

std::shared_ptr<const Image> GltfMaterialReader::image_of(int image) {
    const GltfImageSource& source = entry(document_->images, image, "image");
    if (source.view < 0 && !source.uri.starts_with("data:")) return textures_.from_file(source.uri);
    return textures_.embedded(fmt::format("image {}", image), [&] {
        const auto decode = [](std::span<const unsigned char> bytes) {
            return decode_image({bytes.begin(), bytes.end()});
        };
        return source.view >= 0 ? decode(view_bytes(document_->model, source.view))
                                : decode(read_uri(source.uri, folder_));
    });
}

}  // namespace kerf
