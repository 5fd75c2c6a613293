#include "io/export/exporter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include <mutex>
#include <utility>
#include "content/materials/bake_caps.hpp"
#include "io/image_file.hpp"
#include "library/geometry/channel_values.hpp"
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

// OBJ and 3MF have one set of UVs, and few programs read texture options from them. So each vertex gets the
// very UV at which its material looks up its colour.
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
    return {{std::move(vertices), std::move(model.mesh.triangles)},
            std::move(model.materials),
            {},
            {},
            {},
            {},
            model.space};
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
void bake_and_encode_caps(std::span<ExportedModel> pieces, std::string_view format,
                          const Progress& progress) {
    if (format == "stl" || format == "ply") return;
    std::mutex mutex;
    float done = 0.0F;
    parallel_for(pieces.size(), [&](std::size_t k) {
        pieces[k].model =
            bake_caps(std::move(pieces[k].model), [](const Image& image) { return encode_png(image); });
        const std::scoped_lock lock(mutex);
        report(progress, "Baking the cut faces", ++done / static_cast<float>(pieces.size()));
    });
}

void name_as_pieces(std::span<ExportedModel> pieces) {
    for (std::size_t k = 0; k < pieces.size(); ++k) pieces[k].name = piece_name(k, pieces.size());
}

// glTF is in metres. The other formats keep the model's unit.
void place_for(std::string_view format, ExportedModel& exported) {
    auto& [model, placement, name] = exported;
    if (format == "glb" && model.space.metres_per_unit) {
        const double scale = *std::exchange(model.space.metres_per_unit, 1.0);
        placement = glm::scale(glm::dmat4(1.0), glm::dvec3(scale)) * placement;
        model.space.origin *= scale;
    }
    if (placement != glm::dmat4(1.0)) transform(model.mesh, model.channels, placement);
    if (format == "obj" || format == "3mf") model = with_plain_uvs(std::move(model));
}

std::string format_of(const fs::path& file) {
    const std::string extension = extension_of(file);
    return extension.substr(extension.empty() ? 0 : 1);
}

}  // namespace

bool is_export_format(const fs::path& file) {
    return std::ranges::count(kExportFormats, format_of(file)) > 0;
}

void check_export_format(const fs::path& file) {
    if (!is_export_format(file))
        throw FileError(
            file, fmt::format("Kerf writes models that end in one of .{}", fmt::join(kExportFormats, ", .")));
}

void Exporter::add(const fs::path& file, Model model, FileTransaction& transaction) {
    check_export_format(file);
    ExportedModel exported{.model = std::move(model), .name = printable(file.stem().string())};
    bake_and_encode_caps({&exported, 1}, format_of(file), {});
    add_file(file, {&exported, 1}, transaction);
}

void Exporter::add_pieces(const fs::path& folder, std::string_view format, std::vector<ExportedModel> pieces,
                          FileTransaction& transaction, const Progress& progress) {
    name_as_pieces(pieces);
    bake_and_encode_caps(pieces, format, progress);
    for (std::size_t k = 0; k < pieces.size(); ++k) {
        report(progress, "Writing", static_cast<float>(k) / static_cast<float>(pieces.size()));
        ExportedModel piece = std::move(pieces[k]);
        add_file(piece_file(folder, k, pieces.size(), format), {&piece, 1}, transaction);
    }
}

void Exporter::add_pieces_as_nodes(const fs::path& file, std::vector<ExportedModel> pieces,
                                   FileTransaction& transaction, const Progress& progress) {
    name_as_pieces(pieces);
    bake_and_encode_caps(pieces, format_of(file), progress);
    report(progress, "Writing", 0.0F);
    add_file(file, pieces, transaction);
}

std::vector<std::string> Exporter::warnings() const {
    std::vector<std::string> lines;
    if (!dropped_.empty())
        lines.push_back(fmt::format("the pieces are written without {}", fmt::join(dropped_, "; ")));
    if (rounding_error_ > 0.0) {
        lines.push_back(fmt::format(
            "STL holds only seven digits, so this far from the origin a point may be off by {:.2g}. "
            "The other formats keep the shape",
            rounding_error_));
    }
    return lines;
}

void Exporter::add_file(const fs::path& file, std::span<ExportedModel> models, FileTransaction& transaction) {
    forget_unused_images();
    const std::string format = format_of(file);
    for (ExportedModel& each : models) place_for(format, each);
    const ImageEncoder encode = [this](const auto& image, bool needs_alpha) {
        return encoded(image, needs_alpha);
    };
    if (format == "glb") return transaction.add(file, write_glb(models, encode, dropped_));
    if (format == "3mf") return transaction.add(file, write_3mf(models, encode));
    const Model& model = models.front().model;
    if (format == "obj") return add_obj(file, model, transaction);
    if (format == "ply") return transaction.add(file, write_ply(model));
    rounding_error_ = std::max(rounding_error_, model.space.float_error(bounds_of(model.mesh)).value_or(0.0));
    transaction.add(file, write_stl(model));
}

void Exporter::add_obj(const fs::path& file, const Model& model, FileTransaction& transaction) {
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
    transaction.add(file, write_obj(model, groups, stem + ".mtl"));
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
