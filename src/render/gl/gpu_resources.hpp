// Copies of meshes, images, paths and interiors on the GPU, and the cache that keeps them.
#pragma once

#include <map>
#include <memory>

#include "content/materials/model.hpp"
#include "render/gl/shader_program.hpp"
#include "simulation/rail/path_patch.hpp"

namespace kerf {

class GpuMesh {
public:
    /// The triangles of one material.
    struct Batch {
        std::uint16_t material = 0;
        std::size_t first = 0;
        std::size_t count = 0;
        glm::vec3 centre{0.0F};
    };

    /// The channels may be null.
    explicit GpuMesh(const Mesh& mesh, const Channels* channels = nullptr);

    [[nodiscard]] const std::vector<Batch>& batches() const { return batches_; }
    [[nodiscard]] bool has_sheets() const { return has_sheets_; }
    void draw(const Batch& batch, GLenum primitive = GL_TRIANGLES) const;
    void draw_all(GLenum primitive = GL_TRIANGLES) const {
        draw({0, 0, batches_.empty() ? 0 : batches_.back().first + batches_.back().count}, primitive);
    }

private:
    void add_cut_numbers(const Mesh& mesh);
    void add_channel(GLuint location, const Channel* channel);

    VertexArray array_;
    Buffer vertices_;
    Buffer indices_;
    std::vector<Buffer> channels_;
    std::vector<Batch> batches_;
    bool has_sheets_ = false;
};

/// The edges of a mesh, as lines.
class GpuWires {
public:
    explicit GpuWires(const Mesh& mesh);

    void draw() const { lines_.draw_all(GL_LINES); }

private:
    GpuMesh lines_;
};

/// The simplified copies of one mesh. Each is made when it is first needed.
class GpuMeshLevels {
public:
    explicit GpuMeshLevels(const Mesh& mesh) : mesh_(&mesh) {}

    /// Returns the coarsest copy that strays by less than `error`.
    [[nodiscard]] const GpuMesh& within(float error) const;

private:
    const Mesh* mesh_;
    mutable std::map<int, GpuMesh> levels_;  // The key is the binary logarithm of the error.
};

/// The hairs or sprinkles on the first material of a mesh.
class GpuStrands {
public:
    GpuStrands(const Mesh& mesh, const Material& skin) : mesh_(grow_strands(mesh, 0, skin.strands)) {}

    /// Draws a fraction of the strands, which is spread evenly.
    void draw(float fraction) const;

private:
    GpuMesh mesh_;
};

class GpuImage {
public:
    /// An image that is too large for the driver is halved until it fits.
    explicit GpuImage(const Image& image);
    [[nodiscard]] const Texture& texture() const { return texture_; }

private:
    Texture texture_;
};

class GpuPath {
public:
    explicit GpuPath(const Path& path);
    /// Overwrites the rows of the patch, or puts the path's own back if that is null.
    void show_patch(const Path& path, const std::shared_ptr<const PathPatch>& patch) const;
    void use(const ShaderProgram& program, const glm::vec3& shift) const;

private:
    Texture samples_;
    glm::vec4 measures_;
    mutable std::shared_ptr<const PathPatch> patch_;  // The texture holds this at the moment.
};

class GpuInterior {
public:
    explicit GpuInterior(const Interior& interior);
    [[nodiscard]] const std::string& glsl() const { return glsl_; }
    void use(const ShaderProgram& program) const;

private:
    std::string glsl_;
    Texture depths_;
    glm::vec4 to_solid_;
    glm::mat4 to_depths_;
};

/// Keeps a copy for no longer than its original lives. Originals never change, so no copy is ever stale.
template <class Original, class Copy>
class GpuCache {
public:
    template <class... More>
    const Copy& get(const std::shared_ptr<const Original>& original, const More&... more) {
        Entry& entry = entries_[original.get()];
        if (entry.original.expired()) entry = {original, std::make_unique<Copy>(*original, more...)};
        entry.is_in_use = true;
        return *entry.copy;
    }

    [[nodiscard]] bool has(const std::shared_ptr<const Original>& original) const {
        const auto found = entries_.find(original.get());
        return found != entries_.end() && !found->second.original.expired();
    }

    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.original.expired(); });
    }

    /// Drops the copies that have not been asked for since the last call.
    void sweep_unused() {
        std::erase_if(entries_, [](const auto& entry) { return !entry.second.is_in_use; });
        for (auto& [original, entry] : entries_) entry.is_in_use = false;
    }

    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        std::weak_ptr<const Original> original;
        std::unique_ptr<Copy> copy;
        bool is_in_use = false;
    };

    std::map<const Original*, Entry> entries_;
};

}  // namespace kerf
