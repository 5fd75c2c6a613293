#include "render/gl/shader_program.hpp"

#include <array>

#include "content/materials/solid_texture.hpp"

namespace kerf {
namespace {

constexpr GLsizei kLogLength = 4096;

constexpr std::array<std::pair<const char*, TextureUnit>, 11> kSamplerUniforms{
    {{"u_texture", TextureUnit::Color},
     {"u_shadow", TextureUnit::Shadow},
     {"u_frame_samples", TextureUnit::FrameSamples},
     {"u_depths", TextureUnit::Depths},
     {"u_metal_texture", TextureUnit::Metal},
     {"u_normal_texture", TextureUnit::Normal},
     {"u_occlusion_texture", TextureUnit::Occlusion},
     {"u_emissive_texture", TextureUnit::Emissive},
     {"u_scene_depth", TextureUnit::SceneDepth},
     {"u_shadow_depth", TextureUnit::ShadowDepth},
     {"u_ambient", TextureUnit::Ambient}}};

void attach(GLuint program, GLuint shader, const std::string& source) {
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

// A browser may put a prefix before the name.
bool has_extension(std::string_view ending) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint k = 0; k < static_cast<GLuint>(count); ++k) {
        if (std::string_view(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, k))).ends_with(ending))
            return true;
    }
    return false;
}

}  // namespace

ShaderProgram::ShaderProgram(const std::string& vertex, const std::string& fragment,
                             const std::vector<const char*>& captured) {
    attach(program_.name(), vertex_.name(), vertex);
    attach(program_.name(), fragment_.name(), fragment);
    glTransformFeedbackVaryings(program_.name(), static_cast<GLsizei>(captured.size()), captured.data(),
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program_.name());
}

bool ShaderProgram::is_compiled() const {
    constexpr GLenum kCompletionStatus = 0x91B1;  // KHR_parallel_shader_compile defines this.
    GLint is_complete = 1;
    if (!is_linked_) glGetProgramiv(program_.name(), kCompletionStatus, &is_complete);
    return is_complete != 0;
}

void ShaderProgram::check_link() const {
    GLint linked = 0;
    glGetProgramiv(program_.name(), GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    std::string message = "a shader does not compile: ";
    std::array<char, kLogLength> log{};
    for (const GLuint shader : {vertex_.name(), fragment_.name()}) {
        glGetShaderInfoLog(shader, kLogLength, nullptr, log.data());
        message += log.data();
    }
    glGetProgramInfoLog(program_.name(), kLogLength, nullptr, log.data());
    throw Error(message + log.data());
}

void ShaderProgram::use() const {
    if (!is_linked_) check_link();
    glUseProgram(program_.name());
    if (std::exchange(is_linked_, true)) return;
    for (const auto& [name, unit] : kSamplerUniforms) set(name, static_cast<int>(unit));
}

GLint ShaderProgram::locate(std::string_view name) const {
    if (const auto found = locations_.find(name); found != locations_.end()) return found->second;
    const std::string key(name);
    return locations_[key] = glGetUniformLocation(program_.name(), key.c_str());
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

ShaderCache::ShaderCache(fs::path folder, bool high_quality)
    : folder_(std::move(folder)),
      high_quality_(high_quality),
      compiles_in_background_(has_extension("_parallel_shader_compile")) {}

std::string ShaderCache::source(const std::string& define, const std::vector<std::string>& files) const {
    std::string text =
        std::string(kGlslVersion) + "\n" + kGlslPrecision + (high_quality_ ? "#define HIGH_QUALITY\n" : "");
    if (is_draft_) text += "#define DRAFT\n";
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
    if (const auto found = mesh_programs_.find(std::tie(shading, is_draft_, bent, solid_glsl));
        found != mesh_programs_.end())
        return found->second;
    const auto lit = [&](const char* define, const char* file) {
        return source(define, {"color.glsl", "noise.glsl", "light.glsl", file});
    };
    std::string fragment;
    switch (shading) {
        case Shading::Flat: fragment = source("", {"flat.frag"}); break;
        case Shading::Plain: fragment = lit("", "skin.frag"); break;
        case Shading::Textured: fragment = lit("TEXTURED", "skin.frag"); break;
        case Shading::Strand: fragment = lit("STRAND", "skin.frag"); break;
        case Shading::Interior:
            fragment = source("", {"color.glsl", "noise.glsl", "light.glsl"}) + texture_layer_glsl() +
                       read_file(folder_ / "solid_texture.glsl") + solid_glsl +
                       read_file(folder_ / "flesh.frag");
            break;
        case Shading::Pbr:
        case Shading::PbrCutOut:
            fragment = source(shading == Shading::Pbr ? "" : "CUT_OUT",
                              {"color.glsl", "noise.glsl", "light.glsl", "material.glsl", "pbr.frag"});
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
    return mesh_programs_
        .try_emplace({shading, is_draft_, bent, solid_glsl}, mesh_vertex_source(bent, mapped), fragment)
        .first->second;
}

const ShaderProgram& ShaderCache::simple(const std::string& vertex, const std::string& fragment,
                                         const std::string& define) {
    const std::pair key(is_draft_, fragment + define);
    if (const auto found = simple_.find(key); found != simple_.end()) return found->second;
    return simple_
        .try_emplace(
            key, source(define, {vertex + ".vert"}),
            source(define, {"color.glsl", "noise.glsl", "light.glsl", "depth.glsl", fragment + ".frag"}))
        .first->second;
}

}  // namespace kerf
