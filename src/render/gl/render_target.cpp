#include "render/gl/render_target.hpp"

#include <algorithm>
#include <array>

#include "kerf/mesh.hpp"
#include "support/platform.hpp"

namespace kerf {
namespace {

void attach(GLenum place, const Renderbuffer& buffer, GLenum format, const glm::ivec2& size, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer.name());
}

void attach(GLenum place, const Texture& texture, GLint format, const glm::ivec2& size) {
    const bool is_depth = place == GL_DEPTH_ATTACHMENT;
    const GLenum color_type = format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_HALF_FLOAT;
    bind(TextureUnit::Plain, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                 is_depth ? GL_UNSIGNED_INT : color_type, nullptr);
    set_sampling(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, place, GL_TEXTURE_2D, texture.name(), 0);
}

void check_complete() {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Error("OpenGL cannot make a picture of this size");
}

}  // namespace

RenderTarget::RenderTarget(const glm::ivec2& size, int samples) : size_(size) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    samples = std::min(samples, most);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    if (samples > 0) {
        attach(GL_DEPTH_ATTACHMENT, depth_, GL_DEPTH_COMPONENT24, size, samples);
        attach(GL_COLOR_ATTACHMENT0, color_, GL_RGBA8, size, samples);
    } else {
        attach(GL_DEPTH_ATTACHMENT, depth_texture_, GL_DEPTH_COMPONENT24, size);
        attach(GL_COLOR_ATTACHMENT0, texture_, GL_RGBA8, size);
    }
    check_complete();
}

RenderTarget::RenderTarget(GLint format, const glm::ivec2& size) : size_(size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    attach(GL_COLOR_ATTACHMENT0, texture_, format, size);
    set_sampling(GL_TEXTURE_2D, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
    check_complete();
}

void RenderTarget::draw_into() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size_.x, size_.y);
}

void RenderTarget::copy_to(const RenderTarget* other, const glm::ivec2& size) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other == nullptr ? 0 : other->framebuffer_.name());
    // Chromium puts off clearing its canvas for each frame, and may then wipe a picture that was only copied.
    if (kIsWeb && other == nullptr) glClear(GL_COLOR_BUFFER_BIT);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                      size == size_ ? GL_NEAREST : GL_LINEAR);
}

void RenderTarget::copy_middle_to(const RenderTarget& other) const {
    const glm::ivec2 part =
        glm::min(size_, {size_.y * other.size_.x / other.size_.y, size_.x * other.size_.y / other.size_.x});
    const glm::ivec2 low = (size_ - part) / 2;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.framebuffer_.name());
    glBlitFramebuffer(low.x, low.y, low.x + part.x, low.y + part.y, 0, 0, other.size_.x, other.size_.y,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

void RenderTarget::resolve_into(const RenderTarget& other) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.framebuffer_.name());
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

Image RenderTarget::read() const {
    Image image(size_.x, size_.y);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
}

ShadowMap::ShadowMap(int side) : side_(side) {
    for (const int filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glSamplerParameteri(reader_.name(), static_cast<GLenum>(filter), GL_NEAREST);
    bind(TextureUnit::Shadow, depth_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    set_sampling(GL_TEXTURE_2D, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    const GLenum no_color = GL_NONE;
    glDrawBuffers(1, &no_color);
    glReadBuffer(GL_NONE);
    check_complete();
}

void ShadowMap::use() const {
    bind(TextureUnit::Shadow, depth_);
    bind(TextureUnit::ShadowDepth, depth_);
    glBindSampler(static_cast<GLuint>(TextureUnit::ShadowDepth), reader_.name());
}

void ShadowMap::clear() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glClear(GL_DEPTH_BUFFER_BIT);
}

void ShadowMap::copy_to(const ShadowMap& other) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.framebuffer_.name());
    glBlitFramebuffer(0, 0, side_, side_, 0, 0, side_, side_, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void ShadowMap::draw_into() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    // The outermost texels stay clear, so whatever lies beyond the map is lit.
    glViewport(1, 1, side_ - 2, side_ - 2);
}

}  // namespace kerf
