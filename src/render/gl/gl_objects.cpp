#include "render/gl/gl_objects.hpp"

namespace kerf {

GLuint make_gl_object(GlKind kind) {
    GLuint name = 0;
    switch (kind) {
        case GlKind::Buffer: glGenBuffers(1, &name); break;
        case GlKind::VertexArray: glGenVertexArrays(1, &name); break;
        case GlKind::Texture: glGenTextures(1, &name); break;
        case GlKind::Sampler: glGenSamplers(1, &name); break;
        case GlKind::Framebuffer: glGenFramebuffers(1, &name); break;
        case GlKind::Renderbuffer: glGenRenderbuffers(1, &name); break;
        case GlKind::VertexShader: name = glCreateShader(GL_VERTEX_SHADER); break;
        case GlKind::FragmentShader: name = glCreateShader(GL_FRAGMENT_SHADER); break;
        case GlKind::Program: name = glCreateProgram(); break;
    }
    return name;
}

void free_gl_object(GlKind kind, GLuint name) {
    switch (kind) {
        case GlKind::Buffer: glDeleteBuffers(1, &name); break;
        case GlKind::VertexArray: glDeleteVertexArrays(1, &name); break;
        case GlKind::Texture: glDeleteTextures(1, &name); break;
        case GlKind::Sampler: glDeleteSamplers(1, &name); break;
        case GlKind::Framebuffer: glDeleteFramebuffers(1, &name); break;
        case GlKind::Renderbuffer: glDeleteRenderbuffers(1, &name); break;
        case GlKind::VertexShader:
        case GlKind::FragmentShader: glDeleteShader(name); break;
        case GlKind::Program: glDeleteProgram(name); break;
    }
}

void set_attribute(GLuint location, GLint components, GLenum type, std::size_t stride, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                          static_cast<GLsizei>(stride), buffer_offset(offset));
}

void bind(TextureUnit unit, const Texture& texture, GLenum target) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(target, texture.name());
}

void set_sampling(GLenum target, GLint shrunk, GLint enlarged, GLint wrap) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, shrunk);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, enlarged);
    for (const int axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target, static_cast<GLenum>(axis), wrap);
}

}  // namespace kerf
