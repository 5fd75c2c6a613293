#include "io/export/exporter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <mutex>
#include <utility>
#include "content/materials/bake_caps.hpp"
#include "io/export/writers.hpp"
#include "io/image_file.hpp"
#include "library/geometry/index_map.hpp"
#include "support/file_transaction.hpp"
#include "support/parallel.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// Makes a name safe to write as one word on one line, whatever the model's file held.
std::string one_word(std::string_view name) {
    std::string word = printable(name);
    std::ranges::replace_if(
        word, [](char c) { return c == ' ' || c == '#' || c == '\\'; }, '_');
    return word.empty() ? "material" : word;
}

// An OBJ has one set of UVs, and few programs read its texture options. So each vertex gets the very UV at
// which its material looks up its colour.
Model with_plain_uvs(Model model) {
    const auto is_plain = [](const Material& m) {
        return m.texture.uv_set == 0 && m.texture.transform == UvTransform();
    };
    if (std::ranges::all_of(model.materials.skin, is_plain)) return model;
    std::vector<Vertex> vertices;
    IndexMap<2> numbers;
    for (Triangle& triangle : model.mesh.triangles) {
        const TextureMap& map = model.materials[triangle.material].texture;
        for (Index& corner : triangle.corners) {
            const Index original = std::exchange(corner, numbers.intern({corner, triangle.material}));
            if (corner < vertices.size()) continue;
            const glm::vec2 uv =
                uv_at(model.mesh, find_channel(model.channels, uv_channel_name(map.uv_set)), original);
            vertices.emplace_back(model.mesh.vertices[original]).uv =
                map.transform.matrix() * glm::vec3(uv, 1.0F);
        }
    }
    return {{std::move(vertices), std::move(model.mesh.triangles)}, std::move(model.materials), {}};
}

std::vector<MaterialGroup> group_by_material(const Mesh& mesh, const Materials& materials) {
    std::vector<MaterialGroup> groups;
    std::set<std::string> names;
    for (auto& [id, list] : submeshes(mesh)) {
        std::string name = one_word(materials[id].name);
        while (!names.insert(name).second) name += fmt::format("_{}", id);
        groups.push_back({&materials[id], name, std::move(list), {}});
    }
    return groups;
}

// Baking and encoding take nearly all of an export's time, so they run on every core.
void bake_and_encode_caps(std::span<GlbNode> nodes, const Progress& progress) {
    std::mutex mutex;
    float done = 0.0F;
    parallel_for(nodes.size(), [&](std::size_t k) {
        nodes[k].model =
            bake_caps(std::move(nodes[k].model), [](const Image& image) { return encode_png(image); });
        const std::scoped_lock lock(mutex);
        report(progress, "Baking the cut faces", ++done / static_cast<float>(nodes.size()));
    });
}

std::vector<GlbNode> named_as_pieces(std::vector<Model> pieces) {
    std::vector<GlbNode> nodes;
    nodes.reserve(pieces.size());
    for (Model& piece : pieces) nodes.push_back({piece_name(nodes.size(), pieces.size()), std::move(piece)});
    return nodes;
}

}  // namespace

bool is_export_format(const fs::path& file) {
    return std::set<std::string>{".obj", ".glb", ".stl", ".ply"}.contains(extension_of(file));
}

void check_export_format(const fs::path& file) {
    if (!is_export_format(file))
        throw FileError(file, "Kerf writes models that end in .obj, .glb, .stl or .ply");
}

void Exporter::add(const fs::path& file, Model model, FileTransaction& transaction) {
    check_export_format(file);
    const std::string kind = extension_of(file);
    if (kind == ".stl") return transaction.add(file, write_stl(model.mesh));
    if (kind == ".ply") return transaction.add(file, write_ply(model.mesh));
    GlbNode node{printable(file.stem().string()), bake_caps(std::move(model))};
    if (kind == ".glb") return add_glb(file, {&node, 1}, transaction);
    add_obj(file, with_plain_uvs(std::move(node.model)), transaction);
}

void Exporter::add_pieces(const fs::path& folder, std::string_view format, std::vector<Model> pieces,
                          FileTransaction& transaction, const Progress& progress) {
    std::vector<GlbNode> nodes = named_as_pieces(std::move(pieces));
    if (format == "obj" || format == "glb") bake_and_encode_caps(nodes, progress);
    for (std::size_t k = 0; k < nodes.size(); ++k) {
        report(progress, "Writing", static_cast<float>(k) / static_cast<float>(nodes.size()));
        add(piece_file(folder, k, nodes.size(), format), std::move(nodes[k].model), transaction);
    }
}

void Exporter::add_pieces_as_nodes(const fs::path& file, std::vector<Model> pieces,
                                   FileTransaction& transaction, const Progress& progress) {
    std::vector<GlbNode> nodes = named_as_pieces(std::move(pieces));
    bake_and_encode_caps(nodes, progress);
    report(progress, "Writing", 0.0F);
    add_glb(file, nodes, transaction);
}

void Exporter::add_glb(const fs::path& file, std::span<const GlbNode> nodes, FileTransaction& transaction) {
    forget_unused_images();
    transaction.add(file, write_glb(nodes, [this](const auto& image, bool needs_alpha) {
                        return encoded(image, needs_alpha);
                    }));
}

void Exporter::add_obj(const fs::path& file, const Model& model, FileTransaction& transaction) {
    forget_unused_images();
    std::vector<MaterialGroup> groups = group_by_material(model.mesh, model.materials);
    const std::string stem = one_word(file.stem().string());
    for (MaterialGroup& group : groups) {
        const std::shared_ptr<const Image>& image = group.material->texture.image;
        if (!image) continue;
        // File names are made here, and never taken from a model.
        std::string& name = file_names_[image];
        if (name.empty()) {
            const std::string_view bytes = encoded(image, group.material->alpha_mode != AlphaMode::Opaque);
            name =
                fmt::format("{}-texture-{}.{}", stem, &group - groups.data(), is_jpeg(bytes) ? "jpg" : "png");
            transaction.add(file.parent_path() / name, bytes);
        }
        group.image_file = name;
    }
    transaction.add(file, write_obj(model.mesh, groups, stem + ".mtl"));
    transaction.add(file.parent_path() / (stem + ".mtl"), write_mtl(groups));
}

std::string_view Exporter::encoded(const std::shared_ptr<const Image>& image, bool needs_alpha) {
    if (!image->file.empty()) return image->file;
    std::string& png = encoded_[image][needs_alpha ? 1 : 0];
    if (png.empty()) png = encode_png(*image, needs_alpha);
    return png;
}

// A baked cap texture serves only one model, so its PNG need not be kept.
void Exporter::forget_unused_images() {
    std::erase_if(encoded_, [](const auto& entry) { return entry.first.expired(); });
}

std::string piece_name(std::size_t piece, std::size_t count) {
    const std::size_t digits = std::max<std::size_t>(3, std::to_string(count - 1).size());
    return fmt::format("piece-{:0{}}", piece, digits);
}

fs::path piece_file(const fs::path& folder, std::size_t piece, std::size_t count, std::string_view format) {
    return folder / fmt::format("{}.{}", piece_name(piece, count), format);
}

}  // namespace kerf
