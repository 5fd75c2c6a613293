// Shader programs, put together from the files in shaders/.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <map>
#include <string>
#include <vector>

#include "render/gl/gl_objects.hpp"
#include "support/files.hpp"

namespace kerf {

class ShaderProgram {
public:
    /// `captured` names vertex outputs for transform feedback. Throws Error with the compiler's log.
    ShaderProgram(const std::string& vertex, const std::string& fragment,
                  const std::vector<const char*>& captured = {});

    void use() const { glUseProgram(program_.name()); }

    /// These act on the program in use. A uniform that it lacks is ignored.
    void set(const char* name, int value) const;
    void set(const char* name, float value) const;
    void set(const char* name, const glm::vec2& value) const;
    void set(const char* name, const glm::vec3& value) const;
    void set(const char* name, const glm::vec4& value) const;
    void set(const char* name, const glm::mat3& value) const;
    void set(const char* name, const glm::mat4& value) const;

private:
    [[nodiscard]] GLint locate(const char* name) const { return glGetUniformLocation(program_.name(), name); }

    GlObject<GlKind::Program> program_;
};

enum class Shading {
    Flat,
    Plain,
    Textured,
    Strand,
    Interior,
    Pbr,
    PbrCutOut,
    CutOutDepth,
    Board,
    Counter,
    Wall
};

/// Compiles each program when it is first asked for.
class ShaderCache {
public:
    ShaderCache(fs::path folder, bool high_quality)
        : folder_(std::move(folder)), high_quality_(high_quality) {}

    /// `solid_glsl` is the GLSL of an interior.
    [[nodiscard]] const ShaderProgram& mesh(Shading shading, bool bent, const std::string& solid_glsl = "");
    /// Returns the program made of VERTEX.vert and FRAGMENT.frag. The second may use color.glsl and
    /// light.glsl.
    [[nodiscard]] const ShaderProgram& simple(const std::string& vertex, const std::string& fragment,
                                              const std::string& define = "");
    /// Returns the source of the vertex shader that all meshes share.
    [[nodiscard]] std::string mesh_vertex_source(bool bent, bool mapped = false) const;
    [[nodiscard]] std::string source(const std::string& define, const std::vector<std::string>& files) const;

private:
    fs::path folder_;
    bool high_quality_;
    std::map<std::tuple<Shading, bool, std::string>, ShaderProgram, std::less<>> mesh_programs_;
    std::map<std::string, ShaderProgram> simple_;
};

}  // namespace kerf
