// Gives a material's numbers and textures to a shader program.
#pragma once

#include "render/gl/gpu_resources.hpp"

namespace kerf {

/// Tells whether the material needs the metallic-roughness shader, which alone knows alpha and texture
/// options.
[[nodiscard]] bool needs_pbr_shader(const Material& material);

class MaterialBinder {
public:
    explicit MaterialBinder(bool high_quality) : high_quality_(high_quality) {}

    /// Sets the colour, the alpha and the colour's texture.
    void bind_base_color(const Material& material, const ShaderProgram& program);
    /// Sets everything else that pbr.frag reads.
    void bind_pbr(const MetallicRoughness& pbr, const ShaderProgram& program);

    [[nodiscard]] GpuCache<Image, GpuImage>& images() { return images_; }
    [[nodiscard]] std::size_t image_count() const { return images_.size(); }

private:
    void bind_map(const TextureMap& map, TextureUnit unit, const std::string& uniform,
                  const ShaderProgram& program);
    [[nodiscard]] const Sampler& sampler_for(const TextureSampler& wanted);

    bool high_quality_;
    GpuCache<Image, GpuImage> images_;
    std::map<std::array<int, 4>, Sampler> samplers_;  // Two materials may sample one image in different ways.
};

}  // namespace kerf
