// Renders a draw list once, pass by pass: shadows, opaque meshes, pools and contact shadows, blended
// meshes, wireframes, drops and guides.
#pragma once

#include <optional>
#include <set>
#include <span>

#include "render/draw_list/draw_list.hpp"
#include "render/gl/decal_pass.hpp"
#include "render/gl/guide_pass.hpp"
#include "render/gl/material_binder.hpp"
#include "render/gl/render_target.hpp"
#include "render/gl/scene_view.hpp"
#include "render/gl/sleeper_layer.hpp"

namespace kerf {

class RenderPasses {
public:
    RenderPasses(const fs::path& shaders, bool high_quality);

    /// Sends new meshes to the GPU. Returns whether there were any.
    bool upload(const DrawList& draw_list);
    /// A draft has coarser meshes, and leaves out some of the hairs that are thinner than a pixel.
    void render(const DrawList& draw_list, const RenderTarget& target, const Jitter& jitter, bool is_draft);
    /// Draws a speck of the material and of each kind of decal, off screen. Drivers compile a shader on first
    /// use, and that pause should not fall on the first cut. Returns whether there was anything to do.
    bool warm_up(const Material& material, int samples, bool is_draft);
    /// Unless it waits, a frame leaves out the flesh whose shader is still being compiled, and is not
    /// complete.
    void wait_for_shaders(bool waits) { waits_for_shaders_ = waits; }
    [[nodiscard]] bool was_complete() const { return was_complete_; }

    [[nodiscard]] ShaderCache& programs() { return programs_; }
    [[nodiscard]] std::size_t upload_count() const {
        return meshes_.size() + materials_.image_count() + paths_.size() + interiors_.size();
    }

private:
    const ShaderProgram& start(const DrawItem& item, Shading shading, const std::string& solid_glsl = "");
    const ShaderProgram& start_flesh(const DrawItem& item, const Material& material);
    [[nodiscard]] const GpuMesh& mesh_of(const DrawItem& item);
    void draw_shadow(const DrawItem& item, const glm::mat4& world_to_clip);
    void draw_shadows(std::span<const DrawItem> items, const ShadowMap& map);
    void draw_flesh_depth(const DrawItem& item);
    void draw_merged(const DrawList& draw_list, const RenderTarget& target, const ShadowMap& map);
    void start_frame(const DrawList& draw_list, const RenderTarget& target);
    void start_frame_from_layer(const DrawList& draw_list, const RenderTarget& target);
    void draw_batch(const DrawItem& item, const GpuMesh::Batch& batch, const glm::vec4& cut_plane);
    void draw_opaque(const DrawItem& item, const glm::vec4& cut_plane);
    void draw_blended(const DrawList& draw_list);
    void draw_opaque_depth(const DrawItem& item, const GpuMesh::Batch& batch);
    void draw_wires(const DrawList& draw_list);
    void draw_strands(const DrawItem& item);

    ShaderCache programs_;
    ShadowMap shadow_;
    std::optional<SleeperLayer> layer_;

    DecalPass decals_;
    GuidePass guides_;
    SceneView view_;
    bool is_draft_ = false;
    bool waits_for_shaders_ = true;
    bool was_complete_ = true;
    glm::vec4 backdrop_{
        0.0F};  // This holds the colour, and the distance at which the ground has faded into it.
    std::set<const ShaderProgram*> warm_;
    GpuCache<Mesh, GpuMesh> meshes_;
    GpuCache<Mesh, GpuMeshLevels> coarse_meshes_;
    GpuCache<Mesh, GpuStrands> strands_;
    GpuCache<Mesh, GpuWires> wires_;
    MaterialBinder materials_;
    GpuCache<Path, GpuPath> paths_;
    GpuCache<Interior, GpuInterior> interiors_;
};

}  // namespace kerf
