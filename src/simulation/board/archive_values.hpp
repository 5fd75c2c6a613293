// Tells cereal how to store the plain values of a board. Each function names all members of its struct, so a
// new member does not compile until it is stored too. That changes the format, and needs a new version.
#pragma once

#include <bit>
#include <cereal/archives/binary.hpp>
#include <cereal/types/deque.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include "io/image_file.hpp"
#include "library/geometry/shape_data.hpp"
#include "simulation/scene/scene.hpp"

namespace glm {

template <length_t kLength, class T>
void serialize(auto& archive, vec<kLength, T>& vector) {
    for (length_t k = 0; k < kLength; ++k) archive(vector[k]);
}

void serialize(auto& archive, dmat4& matrix) {
    archive(matrix[0], matrix[1], matrix[2], matrix[3]);
}

void serialize(auto& archive, dquat& rotation) {
    archive(rotation.w, rotation.x, rotation.y, rotation.z);
}

}  // namespace glm

namespace kerf {

static_assert(std::endian::native == std::endian::little,
              "Boards store numbers as little-endian machines do.");

template <class Archive>
inline constexpr bool kIsReading = std::is_same_v<Archive, cereal::BinaryInputArchive>;

/// Stores a list of values that have no padding as one block, which is far quicker than one by one.
template <class Archive, class T>
void store_block(Archive& archive, std::vector<T>& values) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::uint64_t count = values.size();
    archive(count);
    if constexpr (kIsReading<Archive>) values.resize(static_cast<std::size_t>(count));
    archive(cereal::binary_data(values.data(), values.size() * sizeof(T)));
}

/// A size has 64 bits in the file, whatever it has in memory.
template <class Archive>
void store_size(Archive& archive, std::size_t& size) {
    std::uint64_t wide = size;
    archive(wide);
    if constexpr (kIsReading<Archive>) size = static_cast<std::size_t>(wide);
}

void serialize(auto& archive, Box& value) {
    auto& [low, high] = value;
    archive(low, high);
}

void serialize(auto& archive, Plane& value) {
    auto& [normal, distance] = value;
    archive(normal, distance);
}

void serialize(auto& archive, Mesh& value) {
    auto& [vertices, triangles] = value;
    store_block(archive, vertices);
    store_block(archive, triangles);
}

void serialize(auto& archive, Channel& value) {
    auto& [name, kind, width, values] = value;
    archive(name, kind, values);
    store_size(archive, width);
}

void serialize(auto& archive, SourceModelInfo& value) {
    auto& [tolerance, bounds, reach] = value;
    archive(tolerance, bounds, reach);
}

void serialize(auto& archive, Shell& value) {
    auto& [first_vertex, end_vertex, first_triangle, end_triangle, kind] = value;
    archive(first_vertex, end_vertex, first_triangle, end_triangle, kind);
}

void serialize(auto& archive, Contact& value) {
    auto& [shell, other, witnesses, is_nested] = value;
    archive(shell, other, is_nested);
    store_block(archive, witnesses);
}

void serialize(auto& archive, ShapeData& value) {
    auto& [mesh, links, channels, shells, contacts, cut_count, source_info] = value;
    archive(mesh, links, channels, shells, contacts, source_info);
    store_size(archive, cut_count);
}

void serialize(auto& archive, Color& value) {
    auto& [srgb] = value;
    archive(srgb);
}

void serialize(auto& archive, SolidTexture& value) {
    auto& [layers, bend, warp] = value;
    archive(layers, bend, warp);
}

void serialize(auto& archive, DistanceField& value) {
    auto& [origin, step, size, depths] = value;
    archive(origin, step, size, depths);
}

void serialize(auto& archive, Interior& value) {
    auto& [texture, depths, centre, scale] = value;
    archive(texture, depths, centre, scale);
}

void serialize(auto& archive, TextureSampler& value) {
    auto& [wrap_s, wrap_t, min_filter, mag_filter] = value;
    archive(wrap_s, wrap_t, min_filter, mag_filter);
}

void serialize(auto& archive, UvTransform& value) {
    auto& [offset, rotation, scale] = value;
    archive(offset, rotation, scale);
}

void serialize(auto& archive, TextureMap& value) {
    auto& [image, uv_set, transform, sampler] = value;
    archive(image, transform, sampler);
    store_size(archive, uv_set);
}

void serialize(auto& archive, MetallicRoughness& value) {
    auto& [metallic, roughness, metal_map, normal_map, normal_scale, occlusion_map, occlusion_strength,
           emissive, emissive_strength, emissive_map, is_unlit, is_two_sided] = value;
    archive(metallic, roughness, metal_map, normal_map, normal_scale, occlusion_map, occlusion_strength,
            emissive, emissive_strength, emissive_map, is_unlit, is_two_sided);
}

void serialize(auto& archive, Strands& value) {
    auto& [shape, colors, spacing, length, width, lift, scatter, height, grid] = value;
    archive(shape, colors, spacing, length, width, lift, scatter, height, grid);
}

void serialize(auto& archive, Material& value) {
    auto& [name, color, texture, gloss, fuzz, relief, interior, pbr, alpha_mode, opacity, alpha_cutoff,
           strands] = value;
    archive(name, color, texture, gloss, fuzz, relief, interior, pbr, alpha_mode, opacity, alpha_cutoff,
            strands);
}

void serialize(auto& archive, Materials& value) {
    auto& [skin, cap] = value;
    archive(skin, cap);
}

void serialize(auto& archive, KeyframeCurve& value) {
    auto& [node, property, blend, times, values] = value;
    archive(node, property, blend, times, values);
}

void serialize(auto& archive, Clip& value) {
    auto& [name, curves] = value;
    archive(name, curves);
}

void serialize(auto& archive, RigNode& value) {
    auto& [parent, translation, rotation, scale, matrix, morph_weights] = value;
    archive(parent, translation, rotation, scale, matrix, morph_weights);
}

void serialize(auto& archive, RigJoint& value) {
    auto& [node, inverse_bind] = value;
    archive(node, inverse_bind);
}

void serialize(auto& archive, MorphTarget& value) {
    auto& [positions, normals, tangents] = value;
    store_block(archive, positions);
    store_block(archive, normals);
    store_block(archive, tangents);
}

void serialize(auto& archive, RigPart& value) {
    auto& [node, first_vertex, end_vertex, first_triangle, end_triangle, skin, weights, targets] = value;
    archive(node, first_vertex, end_vertex, first_triangle, end_triangle, skin, targets);
    store_block(archive, weights);
}

void serialize(auto& archive, PosedMesh& value) {
    auto& [mesh, channels] = value;
    archive(mesh, channels);
}

void serialize(auto& archive, Rig& value) {
    auto& [bind_pose, nodes, skins, parts, clips] = value;
    archive(bind_pose, nodes, skins, parts, clips);
}

void serialize(auto& archive, Pose& value) {
    auto& [position, rotation] = value;
    archive(position, rotation);
}

void serialize(auto& archive, MotionState& value) {
    auto& [pose, velocity, angular_velocity, asleep] = value;
    archive(pose, velocity, angular_velocity, asleep);
}

void serialize(auto& archive, Stroke& value) {
    auto& [points, along, eye, closed, width] = value;
    archive(points, along, eye, closed, width);
}

void serialize(auto& archive, Blade& value) {
    auto& [eye, from, to, plane] = value;
    archive(eye, from, to, plane);
}

void serialize(auto& archive, Stain& value) {
    auto& [centre, stretch, radius, color, is_on_wall, run] = value;
    archive(centre, stretch, radius, color, is_on_wall, run);
}

void serialize(auto& archive, Camera& value) {
    auto& [target, yaw, pitch, distance] = value;
    archive(target, yaw, pitch, distance);
}

void serialize(auto& archive, Origin& value) {
    auto& [kind, name, chapter] = value;
    archive(kind, name, chapter);
}

void serialize(auto& archive, Knot& value) {
    auto& [position, in, out, roll] = value;
    archive(position, in, out, roll);
}

void serialize(auto& archive, RailSettings& value) {
    auto& [visible, model, offset, scale, forward, up, fit, playing, speed, spacing, railway] = value;
    archive(visible, model, offset, scale, forward, up, fit, playing, speed, spacing, railway);
}

void serialize(auto& archive, ScaledTrack& track) {
    archive(track.closed, track.frames, track.knots, track.scales);
}

void serialize(auto& archive, TextureLayer& layer) {
    for_each_field(layer, [&](const char* /*name*/, auto& member, auto... /*limits*/) { archive(member); });
}

/// An image that came from a PNG or JPEG is stored as that file, which is far smaller than its pixels.
template <class Archive>
void serialize(Archive& archive, Image& image) {
    archive(image.file);
    if (image.file.empty()) {
        archive(image.width, image.height);
        store_block(archive, image.pixels);
    } else if constexpr (kIsReading<Archive>) {
        image = decode_image(std::move(image.file));
    }
}

}  // namespace kerf
