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
    /// Starts to compile. `captured` names vertex outputs for transform feedback.
    ShaderProgram(const std::string& vertex, const std::string& fragment,
                  const std::vector<const char*>& captured = {});

    /// Asks a driver that compiles in the background whether it has finished.
    [[nodiscard]] bool is_compiled() const;
    /// The first use waits for the compiler. Throws Error with its log.
    void use() const;

    /// These act on the program in use. A uniform that it lacks is ignored.
    void set(const char* name, int value) const;
    void set(const char* name, float value) const;
    void set(const char* name, const glm::vec2& value) const;
    void set(const char* name, const glm::vec3& value) const;
    void set(const char* name, const glm::vec4& value) const;
    void set(const char* name, const glm::mat3& value) const;
    void set(const char* name, const glm::mat4& value) const;

private:
    void check_link() const;
    [[nodiscard]] GLint locate(std::string_view name) const;

    GlObject<GlKind::VertexShader> vertex_;
    GlObject<GlKind::FragmentShader> fragment_;
    GlObject<GlKind::Program> program_;
    mutable bool is_linked_ = false;
    mutable std::map<std::string, GLint, std::less<>> locations_;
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
    ShaderCache(fs::path folder, bool high_quality);

    /// Each program has a second, cheaper form for drafts. This chooses the form that is returned from now
    /// on.
    void use_drafts(bool is_draft) { is_draft_ = is_draft; }
    /// Tells whether using the program will not have to wait for a compiler that works in the background.
    [[nodiscard]] bool is_ready(const ShaderProgram& program) const {
        return !compiles_in_background_ || program.is_compiled();
    }

    /// `solid_glsl` is the GLSL of an interior.
    [[nodiscard]] const ShaderProgram& mesh(Shading shading, bool bent, const std::string& solid_glsl = "");
    /// Returns the program made of VERTEX.vert and FRAGMENT.frag. The second may use color.glsl, noise.glsl,
    /// light.glsl and depth.glsl.
    [[nodiscard]] const ShaderProgram& simple(const std::string& vertex, const std::string& fragment,
                                              const std::string& define = "");
    /// Returns the source of the vertex shader that all meshes share.
    [[nodiscard]] std::string mesh_vertex_source(bool bent, bool mapped = false) const;
    [[nodiscard]] std::string source(const std::string& define, const std::vector<std::string>& files) const;

private:
    fs::path folder_;
    bool high_quality_;
    bool compiles_in_background_;
    bool is_draft_ = false;
    std::map<std::tuple<Shading, bool, bool, std::string>, ShaderProgram, std::less<>> mesh_programs_;
    std::map<std::pair<bool, std::string>, ShaderProgram> simple_;
};

}  // namespace kerf
