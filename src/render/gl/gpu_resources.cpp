#include "render/gl/gpu_resources.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include "render/draw_list/draw_list.hpp"
#include "render/draw_list/simplified_mesh.hpp"

namespace kerf {

GpuMesh::GpuMesh(const Mesh& mesh, const Channels* channels)
    : has_sheets_(std::ranges::any_of(mesh.triangles, is_sheet)) {
    std::vector<Index> indices;
    for (const auto& [material, corners] : submeshes(mesh)) {
        Box bounds;  // A few corners give the middle well enough for sorting.
        for (std::size_t k = 0; k < corners.size(); k += 1 + corners.size() / 64)
            bounds.add(mesh.vertices[corners[k]].position);
        batches_.push_back({material, indices.size(), corners.size(), bounds.centre()});
        indices.insert(indices.end(), corners.begin(), corners.end());
    }
    glBindVertexArray(array_.name());
    fill_buffer<Vertex>(GL_ARRAY_BUFFER, vertices_, mesh.vertices);
    fill_buffer<Index>(GL_ELEMENT_ARRAY_BUFFER, indices_, indices);
    set_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    set_attribute(1, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal));
    set_attribute(2, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv));
    set_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));
    add_cut_numbers(mesh);
    if (channels == nullptr) return;
    // The locations are those of shaders/mesh.vert. An attribute that is left out reads as zero.
    constexpr GLuint kTangentLocation = 4;
    constexpr GLuint kModelPositionLocation = 8;
    add_channel(kTangentLocation, find_channel(*channels, kTangentChannel));
    for (GLuint set = 1; set < kMaxUvSets; ++set)
        add_channel(kTangentLocation + set, find_channel(*channels, uv_channel_name(set)));
    add_channel(kModelPositionLocation, find_channel(*channels, kModelPositionChannel));
}

// The faces of different cuts share no vertices, so each vertex has one number.
void GpuMesh::add_cut_numbers(const Mesh& mesh) {
    constexpr GLuint kCutNumberLocation = 9;
    Channel numbers{"", ChannelKind::Linear, 1, {}};
    for (const Triangle& triangle : mesh.triangles) {
        if (cut_number_of(triangle) == 0) continue;
        numbers.values.resize(mesh.vertices.size());
        for (const Index corner : triangle.corners) numbers.values[corner] = cut_number_of(triangle);
    }
    if (!numbers.values.empty()) add_channel(kCutNumberLocation, &numbers);
}

void GpuMesh::add_channel(GLuint location, const Channel* channel) {
    if (channel == nullptr) return;
    fill_buffer<float>(GL_ARRAY_BUFFER, channels_.emplace_back(), channel->values);
    set_attribute(location, static_cast<GLint>(channel->width), GL_FLOAT, 0, 0);
}

void GpuMesh::draw(const Batch& batch, GLenum primitive) const {
    glBindVertexArray(array_.name());
    glDrawElements(primitive, static_cast<GLsizei>(batch.count), GL_UNSIGNED_INT,
                   buffer_offset(batch.first * sizeof(Index)));
}

namespace {

// Each triangle becomes the six indices a, b, b, c, c, a, which are its three edges when they are read in
// pairs.
Mesh with_edges_for_indices(const Mesh& mesh) {
    Mesh edges{mesh.vertices, {}};
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = triangle.corners;
        edges.triangles.insert(edges.triangles.end(), {{{a, b, b}}, {{c, c, a}}});
    }
    return edges;
}

}  // namespace

GpuWires::GpuWires(const Mesh& mesh) : lines_(with_edges_for_indices(mesh)) {}

const GpuMesh& GpuMeshLevels::within(float error) const {
    const int level = std::ilogb(error);
    if (!levels_.contains(level)) levels_.try_emplace(level, simplified(*mesh_, std::ldexp(1.0F, level)));
    return levels_.at(level);
}

void GpuStrands::draw(float fraction) const {
    for (GpuMesh::Batch batch : mesh_.batches()) {
        batch.count = 3 * static_cast<std::size_t>(fraction * static_cast<float>(batch.count) / 3.0F);
        mesh_.draw(batch);
    }
}

GpuImage::GpuImage(const Image& image) {
    GLint longest_side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest_side);
    Image smaller;
    const Image* fitting = &image;
    for (; std::max(fitting->width, fitting->height) > longest_side; fitting = &smaller)
        smaller = halved(*fitting);
    bind(TextureUnit::Plain, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, fitting->width, fitting->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 fitting->pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
}

namespace {

constexpr std::size_t kSamplesPerRow = 256;  // This must match shaders/bend.glsl.

// Returns a sample of `source` in the form that the shader expects for `path`. A patch has no sections, and
// gets only their `scale`.
FrameSample texels_of(const Path& path, const Path& source, std::size_t k, float scale = 1.0F) {
    if (path.is_rigid()) return source.samples()[k];
    const glm::vec4& tangent = source.tangents()[k];
    return {{glm::vec3(source.samples()[k].position), tangent.x},
            {scale * source.section(k).side, tangent.y},
            {scale * source.section(k).up, tangent.z}};
}

void write_samples(std::size_t first, std::span<const FrameSample> samples) {
    for (std::size_t count = 0; !samples.empty(); first += count, samples = samples.subspan(count)) {
        count = std::min(samples.size(), kSamplesPerRow - first % kSamplesPerRow);
        glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(3 * (first % kSamplesPerRow)),
                        static_cast<GLint>(first / kSamplesPerRow), static_cast<GLsizei>(3 * count), 1,
                        GL_RGBA, GL_FLOAT, samples.data());
    }
}

// Writes the rows that a patch covers, either its own or the path's.
void write_patch(const Path& path, const PathPatch& patch, bool is_own) {
    const std::size_t steps = path.samples().size() - 1;
    std::vector<FrameSample> samples(patch.rows.samples().size());
    for (std::size_t k = 0; k < samples.size(); ++k) {
        const std::size_t row = patch.first_row + k - (patch.first_row + k > steps ? steps : 0);
        samples[k] = is_own ? texels_of(path, patch.rows, k, glm::length(path.section(row).up))
                            : texels_of(path, path, row);
    }
    // On a closed path the last row is the first again, and the patch may go on from there.
    const std::size_t to_end = steps - patch.first_row;
    write_samples(patch.first_row, std::span(samples).first(std::min(samples.size(), to_end + 1)));
    if (path.closed() && samples.size() > to_end) write_samples(0, std::span(samples).subspan(to_end));
}

}  // namespace

void GpuPath::show_patch(const Path& path, const std::shared_ptr<const PathPatch>& patch) const {
    const std::shared_ptr<const PathPatch> old = std::exchange(patch_, patch);
    if (old == patch) return;
    bind(TextureUnit::FrameSamples, samples_);
    if (old) write_patch(path, *old, false);
    if (patch) write_patch(path, *patch, true);
}

GpuPath::GpuPath(const Path& path)
    : measures_(path.samples().size() - 1, path.length(), path.closed() ? 1 : 0, path.is_rigid() ? 1 : 0) {
    std::vector<FrameSample> table(path.samples().size());
    for (std::size_t k = 0; k < table.size(); ++k) table[k] = texels_of(path, path, k);
    const std::size_t rows = table.size() / kSamplesPerRow + 1;
    table.resize(rows * kSamplesPerRow);
    bind(TextureUnit::FrameSamples, samples_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * kSamplesPerRow, static_cast<GLsizei>(rows), 0, GL_RGBA,
                 GL_FLOAT, table.data());
    set_sampling(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
}

void GpuPath::use(const ShaderProgram& program, const glm::vec3& shift) const {
    bind(TextureUnit::FrameSamples, samples_);
    program.set("u_path", measures_);
    program.set("u_shift", shift);
}

GpuInterior::GpuInterior(const Interior& interior)
    : glsl_(solid_texture_glsl(interior.texture)),
      to_solid_(interior.centre, interior.scale),
      to_depths_(1.0F) {
    const DistanceField& field = *interior.depths;
    // A node lies in the middle of its texel.
    to_depths_ = glm::translate(glm::scale(to_depths_, 1.0F / (glm::vec3(field.size) * field.step)),
                                0.5F * field.step - field.origin);
    bind(TextureUnit::Depths, depths_, GL_TEXTURE_3D);
    glTexImage3D(GL_TEXTURE_3D, 0, kBlendedFloatFormat, field.size.x, field.size.y, field.size.z, 0, GL_RED,
                 GL_FLOAT, field.depths.data());
    set_sampling(GL_TEXTURE_3D, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
}

void GpuInterior::use(const ShaderProgram& program) const {
    bind(TextureUnit::Depths, depths_, GL_TEXTURE_3D);
    program.set("u_to_solid", to_solid_);
    program.set("u_to_depths", to_depths_);
}

}  // namespace kerf
