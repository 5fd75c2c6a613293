// Off-screen framebuffers: colour targets and the shadow map.
#pragma once

#include <glm/vec2.hpp>

#include "content/materials/image.hpp"
#include "render/gl/gl_objects.hpp"

namespace kerf {

class RenderTarget {
public:
    /// A multisampled target can only be resolved into another. One without samples is also two textures.
    RenderTarget(const glm::ivec2& size, int samples);
    /// Makes a target without depth, whose colours have the given format. Lookups blend its pixels.
    [[nodiscard]] static RenderTarget flat(const glm::ivec2& size, GLint format) { return {format, size}; }

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] const Texture& texture() const { return texture_; }
    [[nodiscard]] const Texture& depth_texture() const { return depth_texture_; }
    void draw_into() const;
    /// Copies the picture to another target, or to the window if `other` is null, and stretches it to `size`.
    void copy_to(const RenderTarget* other, const glm::ivec2& size) const;
    /// Fills another target with as much of the picture's middle as has that target's proportions.
    void copy_middle_to(const RenderTarget& other) const;
    /// Copies the picture and its depth to a target of the same size that has no samples.
    void resolve_into(const RenderTarget& other) const;
    [[nodiscard]] Image read() const;

private:
    RenderTarget(GLint format, const glm::ivec2& size);

    glm::ivec2 size_;
    Framebuffer framebuffer_;
    Texture texture_;
    Texture depth_texture_;
    Renderbuffer color_;
    Renderbuffer depth_;
};

class ShadowMap {
public:
    explicit ShadowMap(int side);

    [[nodiscard]] int side() const { return side_; }
    /// Keeps what the map holds, so that more can be added.
    void draw_into() const;
    void clear() const;
    /// The other map must be of the same size.
    void copy_to(const ShadowMap& other) const;
    /// Binds the map twice: to be compared with, and to be read.
    void use() const;

private:
    int side_;
    Framebuffer framebuffer_;
    Texture depth_;
    Sampler reader_;
};

}  // namespace kerf
