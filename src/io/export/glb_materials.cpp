#include "io/export/glb_materials.hpp"

#include "io/gltf_buffer.hpp"

namespace kerf {
namespace {

template <class Entry>
int find_or_add(std::vector<Entry>& list, Entry entry) {
    const auto found = std::find(list.begin(), list.end(), entry);
    return found == list.end() ? add_entry(list, std::move(entry)) : static_cast<int>(found - list.begin());
}

template <class Vec>
std::vector<double> doubles_of(const Vec& vector) {
    std::vector<double> numbers(Vec::length());
    for (int k = 0; k < Vec::length(); ++k)
        numbers[static_cast<std::size_t>(k)] = static_cast<double>(vector[k]);
    return numbers;
}

}  // namespace

void GltfMaterialWriter::add_extension(tinygltf::ExtensionMap& to, const std::string& name,
                                       tinygltf::Value::Object data) {
    to[name] = tinygltf::Value(std::move(data));
    find_or_add(model_->extensionsUsed, name);
}

int GltfMaterialWriter::add_texture(const TextureMap& map, bool needs_alpha) {
    const std::string_view bytes = (*encode_)(map.image, needs_alpha);
    const auto [image, is_new] = images_.try_emplace(bytes.data(), static_cast<int>(model_->images.size()));
    if (is_new) {
        const int view = add_view(*model_, std::as_bytes(std::span(bytes)));
        model_->images.emplace_back().bufferView = view;
        model_->images.back().mimeType = is_jpeg(bytes) ? "image/jpeg" : "image/png";
    }
    tinygltf::Texture texture;
    texture.source = image->second;
    if (map.sampler != TextureSampler()) {
        tinygltf::Sampler sampler;
        sampler.wrapS = map.sampler.wrap_s;
        sampler.wrapT = map.sampler.wrap_t;
        if (map.sampler.min_filter != 0) sampler.minFilter = map.sampler.min_filter;
        if (map.sampler.mag_filter != 0) sampler.magFilter = map.sampler.mag_filter;
        texture.sampler = find_or_add(model_->samplers, std::move(sampler));
    }
    return find_or_add(model_->textures, std::move(texture));
}

template <class Reference>
void GltfMaterialWriter::refer_to(const TextureMap& map, Reference& reference, bool needs_alpha) {
    if (!map.image) return;
    reference.index = add_texture(map, needs_alpha);
    reference.texCoord = static_cast<int>(map.uv_set);
    if (map.transform == UvTransform()) return;
    add_extension(reference.extensions, "KHR_texture_transform",
                  {{"offset", value_of(map.transform.offset)},
                   {"rotation", value_of(map.transform.rotation)},
                   {"scale", value_of(map.transform.scale)}});
}

int GltfMaterialWriter::add(const Material& material) {
    const MetallicRoughness pbr = material.as_pbr();
    tinygltf::Material to;
    to.name = material.name;
    to.doubleSided = pbr.is_two_sided;
    to.alphaMode = std::array{"OPAQUE", "MASK", "BLEND"}.at(static_cast<std::size_t>(material.alpha_mode));
    if (material.alpha_mode == AlphaMode::Mask) to.alphaCutoff = static_cast<double>(material.alpha_cutoff);
    to.emissiveFactor = doubles_of(pbr.emissive);
    to.pbrMetallicRoughness.baseColorFactor = doubles_of(glm::vec4(material.color, material.opacity));
    to.pbrMetallicRoughness.metallicFactor = static_cast<double>(pbr.metallic);
    to.pbrMetallicRoughness.roughnessFactor = static_cast<double>(pbr.roughness);
    to.normalTexture.scale = static_cast<double>(pbr.normal_scale);
    to.occlusionTexture.strength = static_cast<double>(pbr.occlusion_strength);
    refer_to(material.texture, to.pbrMetallicRoughness.baseColorTexture,
             material.alpha_mode != AlphaMode::Opaque);
    refer_to(pbr.metallic_roughness_map, to.pbrMetallicRoughness.metallicRoughnessTexture);
    refer_to(pbr.normal_map, to.normalTexture);
    refer_to(pbr.occlusion_map, to.occlusionTexture);
    refer_to(pbr.emissive_map, to.emissiveTexture);
    if (pbr.is_unlit) add_extension(to.extensions, "KHR_materials_unlit", {});
    if (pbr.emissive_strength != 1.0F)
        add_extension(to.extensions, "KHR_materials_emissive_strength",
                      {{"emissiveStrength", value_of(pbr.emissive_strength)}});

    for (auto same = by_name_.lower_bound(to.name); same != by_name_.end() && same->first == to.name;
         ++same) {
        if (model_->materials[static_cast<std::size_t>(same->second)] == to) return same->second;
    }
    return by_name_.emplace(material.name, add_entry(model_->materials, std::move(to)))->second;
}

}  // namespace kerf
