#include "render/gl/render_passes.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kerf {
namespace {

Model make_speck(const Material& material) {
    const glm::vec3 up(0, 1, 0);
    return {{{{{0, 0, 0}, up}, {{1e-3F, 0, 0}, up}, {{0, 0, -1e-3F}, up}}, {{{0, 1, 2}}}}, {{material}}, {}};
}

Shading shading_of(const DrawItem& item, const Material& material) {
    if (item.ground == Ground::Board || item.ground == Ground::Railway) return Shading::Board;
    if (item.ground == Ground::Counter) return Shading::Counter;
    if (item.ground == Ground::Wall) return Shading::Wall;
    if (material.interior) return Shading::Interior;
    if (material.alpha_mode == AlphaMode::Mask) return Shading::PbrCutOut;
    if (needs_pbr_shader(material)) return Shading::Pbr;
    return material.texture.image ? Shading::Textured : Shading::Plain;
}

// A glTF material says itself whether its back is drawn. Other formats do not, so there every sheet has two
// sides.
bool is_two_sided(const DrawItem& item, const GpuMesh& mesh, const Material& material) {
    return material.pbr ? material.pbr->is_two_sided : item.two_sided || mesh.has_sheets();
}

void set_exposures(const std::vector<Exposure>& exposures, const ShaderProgram& program) {
    const std::size_t count = std::min(exposures.size(), kMaxExposures);
    program.set("u_exposure_count", static_cast<int>(count));
    for (std::size_t k = 0; k < count; ++k)
        program.set(("u_exposures[" + std::to_string(k) + "]").c_str(),
                    glm::vec2(exposures[k].first_cut, seconds_at(exposures[k].step)));
}

void enable(GLenum feature, bool on) {
    (on ? glEnable : glDisable)(feature);
}

}  // namespace

RenderPasses::RenderPasses(const fs::path& shaders, bool high_quality)
    : programs_(shaders, high_quality), shadow_(high_quality ? 2048 : 1024), materials_(high_quality) {}

bool RenderPasses::upload(const DrawList& draw_list) {
    materials_.images().sweep();
    interiors_.sweep();
    bool has_new = false;
    for (const DrawItem& item : draw_list.items) {
        has_new = has_new || !meshes_.has(item.mesh);
        static_cast<void>(meshes_.get(item.mesh, item.channels.get()));
        if (item.path) paths_.get(item.path).show_patch(*item.path, item.patch);
    }

    // The history of undo keeps old meshes alive, which must not fill the GPU.
    meshes_.sweep_unused();
    strands_.sweep_unused();
    wires_.sweep_unused();
    coarse_meshes_.sweep_unused();
    paths_.sweep_unused();
    return has_new;
}

const GpuMesh& RenderPasses::mesh_of(const DrawItem& item) {
    constexpr float kErrorInPixels = 2.0F;  // The simplifier stays well within its bound.
    constexpr std::size_t kFewTriangles = 200;
    if (!is_draft_ || !item.may_simplify || item.wire || item.mesh->triangles.size() < kFewTriangles)
        return meshes_.get(item.mesh, item.channels.get());
    // A model that is shown smaller than it is keeps the level of its full size.
    const float scale = std::max(glm::length(item.model_to_world[0]), 1.0F);
    return coarse_meshes_.get(item.mesh).within(kErrorInPixels * view_.pixel / scale);
}

const ShaderProgram& RenderPasses::start(const DrawItem& item, Shading shading,
                                         const std::string& solid_glsl) {
    const ShaderProgram& program = programs_.mesh(shading, item.path != nullptr, solid_glsl);
    program.use();
    program.set("u_model_to_world", item.model_to_world);
    program.set("u_world_to_clip", item.ground == Ground::No ? view_.world_to_clip : view_.ground_to_clip);
    program.set("u_bow_plane", item.bow_plane);
    program.set("u_bow", item.bow);
    if (item.path) paths_.get(item.path).use(program, item.shift);
    enable(GL_CULL_FACE, !item.two_sided && !mesh_of(item).has_sheets());
    if (shading == Shading::Flat) return program;
    const glm::dmat3 normal_to_world = glm::transpose(glm::inverse(glm::dmat3(item.model_to_world)));
    program.set("u_normal_to_world", glm::mat3(normal_to_world / glm::length(normal_to_world[0])));
    program.set("u_has_model_positions", item.channels && has_model_positions(*item.channels) ? 1 : 0);
    program.set("u_thickness", item.thickness);
    program.set("u_ripeness", item.looks.ripeness);
    program.set("u_exposure_count", 0);
    view_.light(program);
    if (item.ground != Ground::No) program.set("u_backdrop", backdrop_);
    return program;
}

void RenderPasses::draw_shadow(const DrawItem& item, const glm::mat4& world_to_clip) {
    const GpuMesh& mesh = mesh_of(item);
    for (const GpuMesh::Batch& batch : mesh.batches()) {
        const Material& material = (*item.materials)[batch.material];
        const bool is_opaque = material.alpha_mode == AlphaMode::Opaque;
        const ShaderProgram& program = start(item, is_opaque ? Shading::Flat : Shading::CutOutDepth);
        program.set("u_world_to_clip", world_to_clip);
        if (!is_opaque) materials_.bind_base_color(material, program);
        if (material.pbr) glDisable(GL_CULL_FACE);  // It may be open towards the light.
        mesh.draw(batch);
    }
}

void RenderPasses::draw_shadows(std::span<const DrawItem> items, const ShadowMap& map) {
    map.draw_into();
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 2.0F);
    // The viewport leaves out the map's border, so the matrix grows to hit the same texels as the lookup.
    const float inset = static_cast<float>(map.side()) / static_cast<float>(map.side() - 2);
    const glm::mat4 world_to_clip = glm::scale(glm::mat4(1.0F), {inset, inset, 1.0F}) * view_.world_to_shadow;
    for (const DrawItem& item : items) {
        if (item.ground == Ground::No || item.ground == Ground::Board) draw_shadow(item, world_to_clip);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

// While the driver compiles a fruit's flesh in the background, a plain colour stands in.
const ShaderProgram& RenderPasses::start_flesh(const DrawItem& item, const Material& material) {
    const GpuInterior& interior = interiors_.get(material.interior);
    if (!waits_for_shaders_ &&
        !programs_.is_ready(programs_.mesh(Shading::Interior, item.path != nullptr, interior.glsl()))) {
        was_complete_ = false;
        const ShaderProgram& plain = start(item, Shading::Plain);
        plain.set("u_color", to_linear(material.interior->at(material.interior->centre, 1.0F).srgb));
        return plain;
    }
    const ShaderProgram& program = start(item, Shading::Interior, interior.glsl());
    interior.use(program);
    program.set("u_browning", material.browning);
    set_exposures(item.looks.exposures, program);
    return program;
}

void RenderPasses::draw_batch(const DrawItem& item, const GpuMesh::Batch& batch, const glm::vec4& cut_plane) {
    const GpuMesh& mesh = mesh_of(item);
    const Material& material = (*item.materials)[batch.material];
    const Shading shading = shading_of(item, material);
    const ShaderProgram& program =
        shading == Shading::Interior ? start_flesh(item, material) : start(item, shading);
    if (shading != Shading::Interior) materials_.bind_base_color(material, program);
    if (needs_pbr_shader(material)) materials_.bind_pbr(material.as_pbr(), program);
    program.set("u_finish", glm::vec4(material.gloss, material.fuzz, material.relief, material.translucency));
    program.set("u_cut_plane", item.shows_cut_plane ? cut_plane : glm::vec4(0.0F, 0.0F, 0.0F, 1.0F));
    const bool two_sided = is_two_sided(item, mesh, material);
    const bool is_blended = material.alpha_mode == AlphaMode::Blend;
    enable(GL_CULL_FACE, is_blended || !two_sided);
    // The far side of a blended surface must be drawn before its near side.
    if (is_blended && two_sided) {
        glCullFace(GL_FRONT);
        mesh.draw(batch);
        glCullFace(GL_BACK);
    }
    mesh.draw(batch);
}

void RenderPasses::draw_opaque(const DrawItem& item, const glm::vec4& cut_plane) {
    for (const GpuMesh::Batch& batch : mesh_of(item).batches()) {
        if ((*item.materials)[batch.material].alpha_mode != AlphaMode::Blend)
            draw_batch(item, batch, cut_plane);
    }
}

// Blended surfaces are drawn from far to near, by their middles. Where one is fully opaque it hides what lies
// behind it, because many models mark a whole texture as blended for the sake of a few soft edges.
void RenderPasses::draw_blended(const DrawList& draw_list) {
    std::vector<std::tuple<float, const DrawItem*, const GpuMesh::Batch*>> batches;
    for (const DrawItem& item : draw_list.items) {
        for (const GpuMesh::Batch& batch : mesh_of(item).batches()) {
            if ((*item.materials)[batch.material].alpha_mode != AlphaMode::Blend) continue;
            batches.emplace_back(
                -glm::distance(glm::vec3(item.model_to_world * glm::vec4(batch.centre, 1.0F)), view_.eye),
                &item, &batch);
        }
    }
    std::ranges::stable_sort(batches, {}, [](const auto& entry) { return std::get<0>(entry); });
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (const auto& [nearness, item, batch] : batches) draw_opaque_depth(*item, *batch);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
    for (const auto& [nearness, item, batch] : batches) draw_batch(*item, *batch, draw_list.cut_plane);
}

void RenderPasses::draw_opaque_depth(const DrawItem& item, const GpuMesh::Batch& batch) {
    constexpr float kOpaque = 0.99F;
    const Material& material = (*item.materials)[batch.material];
    const ShaderProgram& program = start(item, Shading::CutOutDepth);
    materials_.bind_base_color(material, program);
    program.set("u_alpha", glm::vec3(material.opacity, kOpaque, 0.0F));
    enable(GL_CULL_FACE, !is_two_sided(item, mesh_of(item), material));
    mesh_of(item).draw(batch);
}

void RenderPasses::draw_wires(const DrawList& draw_list) {
    // The lines are moved a little towards the eye, or the faces that they lie on would hide half of them.
    const glm::mat4 nearer = glm::translate(glm::mat4(1.0F), {0.0F, 0.0F, -2e-4F}) * view_.world_to_clip;
    for (const DrawItem& item : draw_list.items) {
        // With more triangles than this, the lines would only blacken the mesh.
        constexpr std::size_t kMaxWireTriangles = 150'000;
        if (!item.wire || item.mesh->triangles.size() > kMaxWireTriangles) continue;
        const ShaderProgram& program = start(item, Shading::Flat);
        program.set("u_world_to_clip", nearer);
        program.set("u_flat", glm::vec4(0.03F, 0.04F, 0.06F, 0.3F));
        wires_.get(item.mesh).draw();
    }
}

void RenderPasses::draw_strands(const DrawItem& item) {
    const std::vector<Material>& skin = item.materials->skin;
    if (skin.empty() || skin.front().strands.empty() || item.path || item.is_merged) return;
    const Strands& kind = skin.front().strands.front();
    const ShaderProgram& program = start(item, Shading::Strand);
    program.set("u_color", glm::vec3(1.0F));
    program.set("u_finish",
                glm::vec4(kind.shape == StrandShape::Rod ? 0.3F : 0.0F, skin.front().fuzz, 0.0F, 0.0F));
    program.set("u_cut_plane", glm::vec4(0.0F, 0.0F, 0.0F, 1.0F));
    enable(GL_CULL_FACE, kind.shape == StrandShape::Rod);
    strands_.get(item.mesh, skin.front())
        .draw(is_draft_ ? std::min(0.001F * kind.width / view_.pixel, 1.0F) : 1.0F);
}

// Most faces in a heap are hidden, and flesh is slow to shade. With its depth drawn first, only what shows is
// shaded.
void RenderPasses::draw_flesh_depth(const DrawItem& item) {
    const GpuMesh& mesh = mesh_of(item);
    start(item, Shading::Flat);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (const GpuMesh::Batch& batch : mesh.batches()) {
        if ((*item.materials)[batch.material].interior) mesh.draw(batch);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

// Clears the target, and draws the merged items into it.
void RenderPasses::draw_merged(const DrawList& draw_list, const RenderTarget& target, const ShadowMap& map) {
    target.draw_into();
    map.use();
    glClearColor(backdrop_.r, backdrop_.g, backdrop_.b, 0.0F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const DrawItem& item : draw_list.items) {
        if (item.is_merged) draw_flesh_depth(item);
    }
    for (const DrawItem& item : draw_list.items) {
        if (item.is_merged) draw_opaque(item, draw_list.cut_plane);
    }
}

// This and the next function leave all shadows in the shadow map, and the merged items in the target.
void RenderPasses::start_frame(const DrawList& draw_list, const RenderTarget& target) {
    shadow_.clear();
    draw_shadows(draw_list.items, shadow_);
    draw_merged(draw_list, target, shadow_);
}

void RenderPasses::start_frame_from_layer(const DrawList& draw_list, const RenderTarget& target) {
    if (!layer_ || layer_->picture().size() != target.size()) layer_.emplace(target.size(), shadow_.side());
    if (layer_->update(draw_list)) {
        layer_->shadow().clear();
        draw_shadows(layer_->still_items(), layer_->shadow());
        draw_merged(draw_list, layer_->picture(), layer_->shadow());
    }
    layer_->shadow().copy_to(shadow_);
    draw_shadows(layer_->moving_items(), shadow_);
    layer_->picture().resolve_into(target);
}

void RenderPasses::render(const DrawList& draw_list, const RenderTarget& target, const Jitter& jitter,
                          bool is_draft) {
    view_ = view_of(draw_list, target.size(), shadow_.side(), jitter);
    is_draft_ = is_draft;
    was_complete_ = true;
    programs_.use_drafts(is_draft);
    backdrop_ = glm::vec4(draw_list.backdrop, std::clamp(2.4 * draw_list.camera.distance, 3.5, 5.9));
    decals_.sum_pools(draw_list, view_, target.size(), programs_);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    if (is_draft && SleeperLayer::is_worthwhile(draw_list)) {
        start_frame_from_layer(draw_list, target);
    } else {
        if (is_draft) layer_.reset();
        start_frame(draw_list, target);
    }
    if (!was_complete_) layer_.reset();

    target.draw_into();
    shadow_.use();
    for (const DrawItem& item : draw_list.items) {
        if (!item.is_merged) draw_opaque(item, draw_list.cut_plane);
    }
    for (const DrawItem& item : draw_list.items) draw_strands(item);

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    decals_.draw_on_ground(draw_list, view_, is_draft, programs_);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    draw_blended(draw_list);
    draw_wires(draw_list);
    decals_.draw_in_air(draw_list, view_, programs_);
    guides_.draw(draw_list, view_.world_to_clip, target.size(), programs_);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
}

bool RenderPasses::warm_up(const Material& material, int samples, bool is_draft) {
    const std::string no_flesh;
    const std::string& flesh = material.interior ? interiors_.get(material.interior).glsl() : no_flesh;
    programs_.use_drafts(is_draft);
    const ShaderProgram& program = programs_.mesh(shading_of({}, material), false, flesh);
    if (warm_.contains(&program)) return false;
    if (!programs_.is_ready(program)) return true;
    warm_.insert(&program);
    const std::vector<Decal> speck{{glm::vec3(0.0F), {1e-3F, 0.0F, 0.0F}, {0.0F, 0.0F, -1e-3F}}};
    render({{}, {draw_item_of(make_speck(material))}, speck, speck, speck, speck, {}},
           RenderTarget({16, 16}, samples), {}, is_draft);
    return true;
}

}  // namespace kerf
