// Renders a draw list once, pass by pass: shadows, opaque meshes, the ground with its stains, blended
// meshes, wireframes, drops and guides.
#pragma once

#include <set>

#include "render/draw_list/draw_list.hpp"
#include "render/gl/decal_pass.hpp"
#include "render/gl/guide_pass.hpp"
#include "render/gl/material_binder.hpp"
#include "render/gl/render_target.hpp"

namespace kerf {

/// Small shifts of the camera and the light. Averaging over many gives smooth edges and soft shadows.
struct Jitter {
    glm::dvec2 pixel{0.0};
    glm::dvec2 light{0.0};
};

class RenderPasses {
public:
    RenderPasses(const fs::path& shaders, bool high_quality);

    /// Sends new meshes to the GPU. Returns whether there were any.
    bool upload(const DrawList& draw_list);
    void render(const DrawList& draw_list, const RenderTarget& target, const Jitter& jitter);
    /// Draws an invisible speck with a cap's shader. Drivers compile on first use, and that pause should not
    /// fall on the first cut. Returns whether there was anything to do.
    bool warm_up(const Material& cap, const RenderTarget& target);

    [[nodiscard]] ShaderCache& programs() { return programs_; }
    [[nodiscard]] std::size_t upload_count() const {
        return meshes_.size() + materials_.image_count() + paths_.size() + interiors_.size();
    }

private:
    struct View {
        glm::mat4 world_to_clip{1.0F};
        glm::mat4 ground_to_clip{1.0F};
        glm::mat4 world_to_shadow{1.0F};
        glm::vec3 eye{0.0F};
        glm::vec3 to_light{0.0F};
        float shadow_texel = 0.0F;
    };

    [[nodiscard]] View view_of(const Camera& camera, const glm::ivec2& size, const Jitter& jitter) const;
    const ShaderProgram& start(const DrawItem& item, Shading shading, const std::string& solid_glsl = "");
    [[nodiscard]] const GpuMesh& mesh_of(const DrawItem& item) {
        return meshes_.get(item.mesh, item.channels.get());
    }
    void draw_shadow(const DrawItem& item, const glm::mat4& world_to_clip);
    void draw_shadows(const DrawList& draw_list);
    void draw_batch(const DrawItem& item, const GpuMesh::Batch& batch, const glm::vec4& cut_plane);
    void draw_opaque(const DrawItem& item, const glm::vec4& cut_plane);
    void draw_blended(const DrawList& draw_list);
    void draw_opaque_depth(const DrawItem& item, const GpuMesh::Batch& batch);
    void draw_wires(const DrawList& draw_list);
    void draw_table(const Camera& camera);

    ShaderCache programs_;
    ShadowMap shadow_;
    DrawItem table_;
    DecalPass decals_;
    GuidePass guides_;
    View view_;
    std::set<std::string> warm_;
    GpuCache<Mesh, GpuMesh> meshes_;
    MaterialBinder materials_;
    GpuCache<Path, GpuPath> paths_;
    GpuCache<Interior, GpuInterior> interiors_;
};

}  // namespace kerf
