// How a surface looks: a colour and a texture, with either Kerf's own finish or glTF's metallic-roughness
// model.
#pragma once

#include <glm/mat3x3.hpp>
#include <memory>
#include <optional>
#include <string>

#include "content/materials/distance_field.hpp"
#include "content/materials/image.hpp"
#include "content/materials/solid_baker.hpp"
#include "content/materials/solid_texture.hpp"
#include "content/materials/strands.hpp"

namespace kerf {

/// A solid material. Pieces keep their model's coordinates, so a position on any cap is a place in the
/// uncut fruit, and both faces of a cut match by construction.
struct Interior {
    SolidTexture texture;
    std::shared_ptr<const DistanceField> depths;  ///< The distances are in the model's units.
    /// A point of the model is at (point - centre) * scale in the texture.
    glm::vec3 centre{0.0F};
    float scale = 1000.0F;

    [[nodiscard]] SolidPoint in_texture(const glm::vec3& point) const {
        return {(point - centre) * scale, depths->at(point) * scale};
    }

    /// `blur` is the width of a pixel, in the model's units.
    [[nodiscard]] SolidSample at(const glm::vec3& point, float blur) const {
        const SolidPoint place = in_texture(point);
        return sample_solid(texture, place.at, place.depth, blur * scale);
    }
};

/// The values are OpenGL's constants, which glTF uses too. A filter of zero leaves the choice to the viewer.
struct TextureSampler {
    static constexpr int kRepeat = 0x2901;
    static constexpr int kClampToEdge = 0x812F;
    static constexpr int kMirroredRepeat = 0x8370;

    int wrap_s = kRepeat;
    int wrap_t = kRepeat;
    int min_filter = 0;
    int mag_filter = 0;

    bool operator==(const TextureSampler&) const = default;
};

/// Scales, turns and then shifts UVs. The numbers are glTF's, whose v runs downward where Kerf's runs upward.
struct UvTransform {
    glm::vec2 offset{0.0F};
    float rotation = 0.0F;  ///< The angle is in radians.
    glm::vec2 scale{1.0F};

    /// Takes the offset and the scale of a format whose v runs upward.
    [[nodiscard]] static UvTransform from_upward(const glm::vec2& offset, const glm::vec2& scale) {
        return {{offset.x, 1.0F - offset.y - scale.y}, 0.0F, scale};
    }

    /// Returns the matrix that does this to Kerf's UVs.
    [[nodiscard]] glm::mat3 matrix() const {
        const glm::mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
        const glm::vec2 turn(std::cos(rotation), std::sin(rotation));
        return flip *
               glm::mat3(scale.x * turn.x, -scale.x * turn.y, 0, scale.y * turn.y, scale.y * turn.x, 0,
                         offset.x, offset.y, 1) *
               flip;
    }

    bool operator==(const UvTransform&) const = default;
};

/// An image, and how it is laid on a surface.
struct TextureMap {
    std::shared_ptr<const Image> image{};
    std::size_t uv_set = 0;
    UvTransform transform{};
    TextureSampler sampler{};
};

/// The parts of a glTF material beyond its base colour. Each factor multiplies its map.
struct MetallicRoughness {
    float metallic = 1.0F;
    float roughness = 1.0F;
    TextureMap metallic_roughness_map{};  ///< Blue holds the metalness, and green the roughness.
    TextureMap normal_map{};
    float normal_scale = 1.0F;
    TextureMap occlusion_map{};
    float occlusion_strength = 1.0F;
    glm::vec3 emissive{0.0F};
    float emissive_strength = 1.0F;
    TextureMap emissive_map{};
    bool is_unlit = false;
    bool is_two_sided = false;
};

enum class AlphaMode { Opaque, Mask, Blend };

struct Material {
    std::string name;
    glm::vec3 color{1.0F};  ///< This linear colour multiplies the texture and the vertices' colours.
    TextureMap texture{};
    float gloss = 0.3F;
    float fuzz = 0.0F;
    /// If this is not zero, the texture's alpha is a bump map, and this is its height in metres. With an
    /// interior, it tells how roughly that breaks, from 0 to 1.
    float relief = 0.0F;
    /// If set, this takes the place of the colour and the texture.
    std::shared_ptr<const Interior> interior{};
    /// If set, this takes the place of the gloss, the fuzz and the relief.
    std::optional<MetallicRoughness> pbr{};
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float opacity = 1.0F;       ///< This multiplies the alpha of the texture and of the vertices.
    float alpha_cutoff = 0.5F;  ///< With AlphaMode::Mask, the surface is absent where its alpha is lower.

    std::vector<Strands> strands{};
    float translucency = 0.0F;  ///< Light sinks in deeply at 1, as in pulp or an aril.
    float browning = 0.0F;      ///< An interior that has long been bare is this brown.

    /// Returns `pbr`, or else the nearest equivalent of Kerf's own finish.
    [[nodiscard]] MetallicRoughness as_pbr() const {
        return pbr.value_or(MetallicRoughness{.metallic = 0.0F, .roughness = 1.0F - 0.75F * gloss});
    }
};

}  // namespace kerf
