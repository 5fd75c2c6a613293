#include "render/gl/material_binder.hpp"

namespace kerf {

bool needs_pbr_shader(const Material& material) {
    return material.pbr || material.alpha_mode != AlphaMode::Opaque ||
           material.texture.transform != UvTransform();
}

const Sampler& MaterialBinder::sampler_for(const TextureSampler& wanted) {
    const auto [entry, is_new] =
        samplers_.try_emplace({wanted.wrap_s, wanted.wrap_t, wanted.min_filter, wanted.mag_filter});
    if (!is_new) return entry->second;
    const GLuint name = entry->second.name();
    const GLint usual_min_filter = high_quality_ ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wanted.wrap_s);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wanted.wrap_t);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                        wanted.min_filter == 0 ? usual_min_filter : wanted.min_filter);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, wanted.mag_filter == 0 ? GL_LINEAR : wanted.mag_filter);
    // The bias sharpens textures. The aliasing that it adds goes when frames are averaged.
    set_detail_bias(name, -0.6F);
    return entry->second;
}

void MaterialBinder::bind_map(const TextureMap& map, TextureUnit unit, const std::string& uniform,
                              const ShaderProgram& program) {
    program.set((uniform + ".set").c_str(), map.image ? static_cast<int>(map.uv_set) : -1);
    if (!map.image) return;
    program.set((uniform + ".transform").c_str(), map.transform.matrix());
    bind(unit, images_.get(map.image).texture());
    glBindSampler(static_cast<GLuint>(unit), sampler_for(map.sampler).name());
}

void MaterialBinder::bind_base_color(const Material& material, const ShaderProgram& program) {
    program.set("u_color", material.color);
    program.set("u_alpha", glm::vec3(material.opacity,
                                     material.alpha_mode == AlphaMode::Mask ? material.alpha_cutoff : 0.0F,
                                     material.alpha_mode == AlphaMode::Blend ? 1.0F : 0.0F));
    bind_map(material.texture, TextureUnit::Color, "u_color_map", program);
}

void MaterialBinder::bind_pbr(const MetallicRoughness& pbr, const ShaderProgram& program) {
    program.set("u_factors",
                glm::vec4(pbr.metallic, pbr.roughness, pbr.normal_scale, pbr.occlusion_strength));
    program.set("u_emissive", glm::vec4(pbr.emissive * pbr.emissive_strength, pbr.is_unlit ? 1.0F : 0.0F));
    bind_map(pbr.metallic_roughness_map, TextureUnit::Metal, "u_metal_map", program);
    bind_map(pbr.normal_map, TextureUnit::Normal, "u_normal_map", program);
    bind_map(pbr.occlusion_map, TextureUnit::Occlusion, "u_occlusion_map", program);
    bind_map(pbr.emissive_map, TextureUnit::Emissive, "u_emissive_map", program);
}

}  // namespace kerf
