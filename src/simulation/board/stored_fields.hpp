// The name under which each member of a board's parts is stored. These names are the file format: a member
// may be renamed in the code, but its name here must stay.
#pragma once

#include "library/shape/plain_shape.hpp"
#include "simulation/board/blob_codec.hpp"
#include "simulation/board/piece_mesh.hpp"
#include "simulation/scene/scene.hpp"

namespace kerf {

[[nodiscard]] constexpr auto names_of(ChannelKind /*unused*/) {
    return std::array{"linear", "direction", "tangent", "joints"};
}

[[nodiscard]] constexpr auto names_of(AlphaMode /*unused*/) {
    return std::array{"opaque", "mask", "blend"};
}

[[nodiscard]] constexpr auto names_of(NodeProperty /*unused*/) {
    return std::array{"translation", "rotation", "scale", "morph-weights"};
}

[[nodiscard]] constexpr auto names_of(KeyBlend /*unused*/) {
    return std::array{"step", "linear", "cubic-spline"};
}

[[nodiscard]] constexpr auto names_of(Origin::Kind /*unused*/) {
    return std::array{"blank", "scene", "model", "chapter"};
}

/// The order of a quaternion's numbers in memory depends on how glm is configured.
template <>
struct Stored<glm::dquat> {
    using Form = glm::dvec4;
    static Form to_form(const glm::dquat& turn) { return {turn.x, turn.y, turn.z, turn.w}; }
    static glm::dquat from_form(const Form& form) { return {form.w, form.x, form.y, form.z}; }
};

template <>
struct Stored<Color> {
    using Form = glm::vec3;
    static Form to_form(const Color& color) { return color.srgb; }
    static Color from_form(const Form& form) { return {form}; }
};

/// A mesh as one array for each attribute.
struct MeshArrays {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::u8vec4> colors;
    std::vector<std::uint32_t> corners;
    std::vector<std::uint16_t> materials;
};

template <>
struct Stored<Mesh> {
    using Form = MeshArrays;
    static Form to_form(const Mesh& mesh);
    static Mesh from_form(const Form& form);
};

template <>
struct Stored<Shape> {
    using Form = PlainShape;
    static Form to_form(const Shape& shape) { return to_plain(shape); }
    static Shape from_form(Form form) { return from_plain(std::move(form)); }
};

/// An image that came from a PNG or JPEG is stored as that file, which is far smaller than its pixels.
struct StoredImage {
    int width = 0;
    int height = 0;
    std::vector<glm::u8vec4> pixels{};
    std::vector<std::uint8_t> file{};
};

template <>
struct Stored<Image> {
    using Form = StoredImage;
    static Form to_form(const Image& image);
    static Image from_form(Form form);
};

struct WeightArrays {
    std::vector<std::uint32_t> joints;
    std::vector<float> weights;
};

template <>
struct Stored<std::vector<JointWeight>> {
    using Form = WeightArrays;
    static Form to_form(const std::vector<JointWeight>& weights);
    static std::vector<JointWeight> from_form(const Form& form);
};

struct StoredPlayback {
    std::shared_ptr<const Rig> rig;
    std::string clip;
    double time = 0.0;
    double speed = 1.0;
};

template <>
struct Stored<Playback> {
    using Form = StoredPlayback;
    static Form to_form(const Playback& playback) {
        return {playback.shared_rig(), playback.clip().name, playback.time(), playback.speed()};
    }
    static Playback from_form(const Form& form);
};

// Meshes

void stored_fields(auto& each, Is<MeshArrays> auto& mesh) {
    each("positions", mesh.positions);
    each("normals", mesh.normals);
    each("uvs", mesh.uvs);
    each("colors", mesh.colors);
    each("corners", mesh.corners);
    each("materials", mesh.materials);
}

void stored_fields(auto& each, Is<Channel> auto& channel) {
    each("name", channel.name);
    each("kind", channel.kind);
    each("width", channel.width);
    each("values", channel.values);
}

void stored_fields(auto& each, Is<PlainShape> auto& shape) {
    each("mesh", shape.mesh);
    each("channels", shape.channels);
    each("welds", shape.welds);
    each("sheets", shape.sheets);
    each("diagonals", shape.diagonals);
    each("cut_numbers", shape.cut_numbers);
    each("bonds", shape.bonds);
    each("cut_count", shape.cut_count);
    each("tolerance", shape.tolerance);
    each("model_low", shape.model_bounds.low);
    each("model_high", shape.model_bounds.high);
}

void stored_fields(auto& each, Is<PieceMesh> auto& piece) {
    stored_fields(each, piece.shape);
    each("model_vertices", piece.model_vertices);
}

// Materials

void stored_fields(auto& each, Is<StoredImage> auto& image) {
    each("width", image.width);
    each("height", image.height);
    each("pixels", image.pixels);
    each("file", image.file);
}

void stored_fields(auto& each, Is<TextureMap> auto& map) {
    each("image", map.image);
    each("uv_set", map.uv_set);
    each("offset", map.transform.offset);
    each("rotation", map.transform.rotation);
    each("scale", map.transform.scale);
    each("wrap_s", map.sampler.wrap_s);
    each("wrap_t", map.sampler.wrap_t);
    each("min_filter", map.sampler.min_filter);
    each("mag_filter", map.sampler.mag_filter);
}

void stored_fields(auto& each, Is<MetallicRoughness> auto& pbr) {
    each("metallic", pbr.metallic);
    each("roughness", pbr.roughness);
    each("metallic_roughness_map", pbr.metallic_roughness_map);
    each("normal_map", pbr.normal_map);
    each("normal_scale", pbr.normal_scale);
    each("occlusion_map", pbr.occlusion_map);
    each("occlusion_strength", pbr.occlusion_strength);
    each("emissive", pbr.emissive);
    each("emissive_strength", pbr.emissive_strength);
    each("emissive_map", pbr.emissive_map);
    each("unlit", pbr.is_unlit);
    each("two_sided", pbr.is_two_sided);
}

/// A layer's fields have the names that they have in a recipe.
void stored_fields(auto& each, Is<TextureLayer> auto& layer) {
    for_each_field(layer, [&](const char* name, auto& member, auto... /*limits*/) { each(name, member); });
}

void stored_fields(auto& each, Is<DistanceField> auto& field) {
    each("origin", field.origin);
    each("step", field.step);
    each("size", field.size);
    each("depths", field.depths);
}

void stored_fields(auto& each, Is<Interior> auto& interior) {
    each("layers", interior.texture.layers);
    each("bend", interior.texture.bend);
    each("warp", interior.texture.warp);
    each("depths", interior.depths);
    each("centre", interior.centre);
    each("scale", interior.scale);
}

void stored_fields(auto& each, Is<Strands> auto& strands) {
    each("shape", strands.shape);
    each("colors", strands.colors);
    each("spacing", strands.spacing);
    each("length", strands.length);
    each("width", strands.width);
    each("lift", strands.lift);
    each("scatter", strands.scatter);
    each("height", strands.height);
    each("grid", strands.grid);
}

void stored_fields(auto& each, Is<Material> auto& material) {
    each("name", material.name);
    each("color", material.color);
    each("texture", material.texture);
    each("gloss", material.gloss);
    each("fuzz", material.fuzz);
    each("relief", material.relief);
    each("interior", material.interior);
    each("pbr", material.pbr);
    each("alpha_mode", material.alpha_mode);
    each("opacity", material.opacity);
    each("alpha_cutoff", material.alpha_cutoff);
    each("strands", material.strands);
    each("translucency", material.translucency);
    each("browning", material.browning);
}

// Fruit

void stored_fields(auto& each, Is<Seed> auto& seed) {
    each("mesh", seed.mesh);
    each("chamber", seed.chamber);
}

void stored_fields(auto& each, Is<Anatomy> auto& anatomy) {
    each("seeds", anatomy.seeds);
    each("seeds_are_eaten", anatomy.are_seeds_eaten);
    each("skin_depth", anatomy.skin_depth);
    each("peels_in_strips", anatomy.peels_in_strips);
    each("membranes", anatomy.membranes);
    each("water", anatomy.water);
    each("cavity_low", anatomy.cavity.low);
    each("cavity_high", anatomy.cavity.high);
    each("softness", anatomy.softness);
    each("bracts", anatomy.has_bracts);
}

// Rigs

void stored_fields(auto& each, Is<RigNode> auto& node) {
    each("parent", node.parent);
    each("translation", node.translation);
    each("rotation", node.rotation);
    each("scale", node.scale);
    each("matrix", node.matrix);
    each("morph_weights", node.morph_weights);
    each("name", node.name);
}

void stored_fields(auto& each, Is<RigJoint> auto& joint) {
    each("node", joint.node);
    each("inverse_bind", joint.inverse_bind);
}

void stored_fields(auto& each, Is<WeightArrays> auto& weights) {
    each("joints", weights.joints);
    each("weights", weights.weights);
}

void stored_fields(auto& each, Is<MorphTarget> auto& target) {
    each("positions", target.positions);
    each("normals", target.normals);
    each("tangents", target.tangents);
}

void stored_fields(auto& each, Is<RigPart> auto& part) {
    each("node", part.node);
    each("first_vertex", part.first_vertex);
    each("end_vertex", part.end_vertex);
    each("first_triangle", part.first_triangle);
    each("end_triangle", part.end_triangle);
    each("skin", part.skin);
    each("weights", part.weights);
    each("targets", part.targets);
}

void stored_fields(auto& each, Is<KeyframeCurve> auto& curve) {
    each("node", curve.node);
    each("property", curve.property);
    each("blend", curve.blend);
    each("times", curve.times);
    each("values", curve.values);
}

void stored_fields(auto& each, Is<Clip> auto& clip) {
    each("name", clip.name);
    each("curves", clip.curves);
}

void stored_fields(auto& each, Is<Rig> auto& rig) {
    each("mesh", rig.bind_pose.mesh);
    each("channels", rig.bind_pose.channels);
    each("nodes", rig.nodes);
    each("skins", rig.skins);
    each("parts", rig.parts);
    each("clips", rig.clips);
    each("origin", rig.origin);
}

void stored_fields(auto& each, Is<StoredPlayback> auto& playback) {
    each("rig", playback.rig);
    each("clip", playback.clip);
    each("time", playback.time);
    each("speed", playback.speed);
}

// The scene

void stored_fields(auto& each, Is<Plane> auto& plane) {
    each("normal", plane.normal);
    each("distance", plane.distance);
}

void stored_fields(auto& each, Is<Blade> auto& blade) {
    each("eye", blade.eye);
    each("from", blade.from);
    each("to", blade.to);
    each("plane", blade.plane);
}

void stored_fields(auto& each, Is<Stroke> auto& stroke) {
    each("points", stroke.points);
    each("along", stroke.along);
    each("eye", stroke.eye);
    each("closed", stroke.closed);
    each("width", stroke.width);
}

void stored_fields(auto& each, Is<Stain> auto& stain) {
    each("centre", stain.centre);
    each("stretch", stain.stretch);
    each("radius", stain.radius);
    each("color", stain.color);
    each("on_wall", stain.is_on_wall);
    each("run", stain.run);
    each("landed", stain.landed);
}

void stored_fields(auto& each, Is<Exposure> auto& exposure) {
    each("first_cut", exposure.first_cut);
    each("step", exposure.step);
}

void stored_fields(auto& each, Is<Camera> auto& camera) {
    each("target", camera.target);
    each("yaw", camera.yaw);
    each("pitch", camera.pitch);
    each("distance", camera.distance);
}

void stored_fields(auto& each, Is<Origin> auto& origin) {
    each("kind", origin.kind);
    each("name", origin.name);
    each("chapter", origin.chapter);
}

void stored_fields(auto& each, Is<FilledModel> auto& model) {
    each("model", model.filled);
    each("interior", model.interior);
}

}  // namespace kerf
