#include "render/gl/shader_program.hpp"

#include <array>

#include "content/materials/solid_texture.hpp"

namespace kerf {
namespace {

constexpr GLsizei kLogLength = 4096;

constexpr std::array<std::pair<const char*, TextureUnit>, 9> kSamplerUniforms{
    {{"u_texture", TextureUnit::Color},
     {"u_shadow", TextureUnit::Shadow},
     {"u_frame_samples", TextureUnit::FrameSamples},
     {"u_depths", TextureUnit::Depths},
     {"u_metal_texture", TextureUnit::Metal},
     {"u_normal_texture", TextureUnit::Normal},
     {"u_occlusion_texture", TextureUnit::Occlusion},
     {"u_emissive_texture", TextureUnit::Emissive},
     {"u_scene_depth", TextureUnit::SceneDepth}}};

void attach(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, kLogLength> log{};
    if (compiled == 0) glGetShaderInfoLog(shader, kLogLength, nullptr, log.data());
    glDeleteShader(shader);  // The shader lives on for as long as the program does.
    if (compiled == 0) throw Error(std::string("a shader does not compile: ") + log.data());
}

}  // namespace

ShaderProgram::ShaderProgram(const std::string& vertex, const std::string& fragment,
                             const std::vector<const char*>& captured) {
    attach(program_.name(), GL_VERTEX_SHADER, vertex);
    attach(program_.name(), GL_FRAGMENT_SHADER, fragment);
    glTransformFeedbackVaryings(program_.name(), static_cast<GLsizei>(captured.size()), captured.data(),
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program_.name());
    GLint linked = 0;
    glGetProgramiv(program_.name(), GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, kLogLength> log{};
        glGetProgramInfoLog(program_.name(), kLogLength, nullptr, log.data());
        throw Error(std::string("a shader does not link: ") + log.data());
    }
    use();
    for (const auto& [name, unit] : kSamplerUniforms) set(name, static_cast<int>(unit));
}

void ShaderProgram::set(const char* name, int value) const {
    glUniform1i(locate(name), value);
}

void ShaderProgram::set(const char* name, float value) const {
    glUniform1f(locate(name), value);
}

void ShaderProgram::set(const char* name, const glm::vec2& value) const {
    glUniform2f(locate(name), value.x, value.y);
}

void ShaderProgram::set(const char* name, const glm::vec3& value) const {
    glUniform3f(locate(name), value.x, value.y, value.z);
}

void ShaderProgram::set(const char* name, const glm::vec4& value) const {
    glUniform4f(locate(name), value.x, value.y, value.z, value.w);
}

void ShaderProgram::set(const char* name, const glm::mat3& value) const {
    glUniformMatrix3fv(locate(name), 1, GL_FALSE, &value[0].x);
}

void ShaderProgram::set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(locate(name), 1, GL_FALSE, &value[0].x);
}

std::string ShaderCache::source(const std::string& define, const std::vector<std::string>& files) const {
    std::string text =
        std::string(kGlslVersion) + "\n" + kGlslPrecision + (high_quality_ ? "#define HIGH_QUALITY\n" : "");
    if (!define.empty()) text += "#define " + define + "\n";
    for (const std::string& file : files) text += read_file(folder_ / file);
    return text;
}

std::string ShaderCache::mesh_vertex_source(bool bent, bool mapped) const {
    return source(bent ? "BENT" : "", {}) + (mapped ? "#define MAPPED\n" : "") +
           read_file(folder_ / "color.glsl") + read_file(folder_ / "bend.glsl") +
           read_file(folder_ / "mesh.vert");
}

const ShaderProgram& ShaderCache::mesh(Shading shading, bool bent, const std::string& solid_glsl) {
    if (const auto found = mesh_programs_.find(std::tie(shading, bent, solid_glsl));
        found != mesh_programs_.end())
        return found->second;
    const auto lit = [&](const char* define, const char* file) {
        return source(define, {"color.glsl", "light.glsl", file});
    };
    std::string fragment;
    switch (shading) {
        case Shading::Flat: fragment = source("", {"flat.frag"}); break;
        case Shading::Plain: fragment = lit("", "mesh.frag"); break;
        case Shading::Textured: fragment = lit("TEXTURED", "mesh.frag"); break;
        case Shading::Strand: fragment = lit("STRAND", "mesh.frag"); break;
        case Shading::Interior:
            fragment = source("INTERIOR", {"color.glsl", "light.glsl"}) + texture_layer_glsl() +
                       read_file(folder_ / "solid_texture.glsl") + solid_glsl +
                       read_file(folder_ / "mesh.frag");
            break;
        case Shading::Pbr:
        case Shading::PbrCutOut:
            fragment = source(shading == Shading::Pbr ? "" : "CUT_OUT",
                              {"color.glsl", "light.glsl", "material.glsl", "pbr.frag"});
            break;
        case Shading::CutOutDepth:
            fragment = source("", {"color.glsl", "material.glsl", "cutout.frag"});
            break;
        case Shading::Board: fragment = lit("BOARD", "ground.frag"); break;
        case Shading::Counter: fragment = lit("COUNTER", "ground.frag"); break;
        case Shading::Wall: fragment = lit("WALL", "ground.frag"); break;
    }
    const bool mapped =
        shading == Shading::Pbr || shading == Shading::PbrCutOut || shading == Shading::CutOutDepth;
    return mesh_programs_.try_emplace({shading, bent, solid_glsl}, mesh_vertex_source(bent, mapped), fragment)
        .first->second;
}

const ShaderProgram& ShaderCache::simple(const std::string& vertex, const std::string& fragment,
                                         const std::string& define) {
    if (const auto found = simple_.find(fragment + define); found != simple_.end()) return found->second;
    return simple_
        .try_emplace(fragment + define, source(define, {vertex + ".vert"}),
                     source(define, {"color.glsl", "light.glsl", fragment + ".frag"}))
        .first->second;
}

}  // namespace kerf
