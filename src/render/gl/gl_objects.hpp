// Wraps OpenGL's objects, so that each is freed with its owner.
#pragma once

#include "render/gl/opengl.hpp"

#include <cstddef>
#include <span>
#include <utility>

namespace kerf {

enum class GlKind {
    Buffer,
    VertexArray,
    Texture,
    Sampler,
    Framebuffer,
    Renderbuffer,
    VertexShader,
    FragmentShader,
    Program
};

[[nodiscard]] GLuint make_gl_object(GlKind kind);
void free_gl_object(GlKind kind, GLuint name);

template <GlKind kKind>
class GlObject {
public:
    GlObject() : name_(make_gl_object(kKind)) {}
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { free_gl_object(kKind, name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_;
};

using Buffer = GlObject<GlKind::Buffer>;
using VertexArray = GlObject<GlKind::VertexArray>;
using Texture = GlObject<GlKind::Texture>;
using Sampler = GlObject<GlKind::Sampler>;
using Framebuffer = GlObject<GlKind::Framebuffer>;
using Renderbuffer = GlObject<GlKind::Renderbuffer>;

template <class T>
void fill_buffer(GLenum target, const Buffer& buffer, std::span<const T> items,
                 GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

/// OpenGL takes offsets into buffers as pointers.
[[nodiscard]] inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

/// Points an attribute of the bound vertex array at the bound buffer. Bytes are read as 0 to 1.
void set_attribute(GLuint location, GLint components, GLenum type, std::size_t stride, std::size_t offset);

/// Each kind of texture has a unit of its own, so that a sampler is set once. Plain has no sampler object,
/// and serves render targets and uploads.
enum class TextureUnit : GLint {
    Plain,
    Color,
    Shadow,
    FrameSamples,
    Depths,
    Metal,
    Normal,
    Occlusion,
    Emissive,
    SceneDepth,
    ShadowDepth,
    Ambient
};

void bind(TextureUnit unit, const Texture& texture, GLenum target = GL_TEXTURE_2D);
/// Sets the filters and the wrap mode of the bound texture.
void set_sampling(GLenum target, GLint shrunk, GLint enlarged, GLint wrap);

}  // namespace kerf
