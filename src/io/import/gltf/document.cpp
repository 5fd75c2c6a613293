#include "io/import/gltf/document.hpp"

#include <utility>
#include "io/import/gltf/compression.hpp"
#include "io/import/model_builder.hpp"
#include "io/import/referenced_files.hpp"
#include "io/json/json.hpp"
#include "support/bytes.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

struct GlbChunks {
    std::string_view json;
    std::string_view binary;
};

// A GLB is a header of 12 bytes and then chunks, each of which starts with its length and its type.
GlbChunks split_glb(std::string_view bytes) {
    constexpr std::size_t kJsonStart = 20;
    constexpr std::size_t kChunkHeader = 8;
    const std::size_t promised = read_bytes<std::uint32_t>(bytes, 8);
    const std::size_t json_end = kJsonStart + read_bytes<std::uint32_t>(bytes, 12);
    if (std::max(promised, json_end) > bytes.size()) {
        throw Error(fmt::format(
            "the header promises more than the {} bytes that the file holds; is it cut off?", bytes.size()));
    }
    std::string_view json = bytes.substr(kJsonStart, json_end - kJsonStart);
    while (json.ends_with('\0')) json.remove_suffix(1);
    const std::size_t aligned_end = (json_end + 3) / 4 * 4;
    return {json, bytes.substr(std::min(aligned_end + kChunkHeader, bytes.size()))};
}

Json take_list(Json& root, const char* name) {
    Json list = root.contains(name) && root[name].is_array() ? std::move(root[name]) : Json::array();
    root.erase(name);
    return list;
}

// tinygltf refuses indices that have no buffer view, which is how Draco's are stored. They get an empty view.
void give_indices_a_view(Json& root) {
    if (!root.contains("meshes") || !root.contains("bufferViews")) return;
    const std::size_t empty_view = root["bufferViews"].size();
    root["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 0U}});
    for (const Json& mesh : root["meshes"]) {
        for (const Json& primitive : mesh.value("primitives", Json::array())) {
            const Json index = primitive.value("indices", Json());
            if (index.is_number_unsigned() && root.contains("accessors") && index < root["accessors"].size())
                root["accessors"][index.get<std::size_t>()].emplace("bufferView", empty_view);
        }
    }
}

// tinygltf spends kilobytes on each material, so their number is checked first.
void check_used_materials(const Json& root) {
    std::set<Json> used;
    for (const Json& mesh : root.value("meshes", Json::array())) {
        for (const Json& primitive : mesh.value("primitives", Json::array()))
            used.insert(primitive.value("material", Json()));
    }
    check_material_count(used.size());
}

tinygltf::Model parse_with_tinygltf(const Json& root) {
    const std::string text = root.dump();
    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(), count_of(text), "",
                                                  tinygltf::NO_REQUIRE)) {
        std::string_view lines = error;
        throw Error("this is no valid glTF: " + printable(take_line(lines)));
    }
    return model;
}

std::vector<unsigned char> read_buffer(const Json& buffer, std::string_view glb_chunk,
                                       const fs::path& folder) {
    // meshopt's decoder fills such a buffer, so there is nothing to read.
    for (const std::string name : kMeshoptExtensions) {
        if (buffer.value(Json::json_pointer("/extensions/" + name + "/fallback"), false)) return {};
    }
    const std::string uri = buffer.value("uri", "");
    try {
        return uri.empty() ? std::vector<unsigned char>(glb_chunk.begin(), glb_chunk.end())
                           : read_uri(uri, folder);
    } catch (const Error& error) {
        throw Error("the buffer " + path_in_quotes(uri) + " cannot be read: " + error.what());
    }
}

// Extensions of materials and textures are reported where they are used. Lights and metadata are no part of a
// model.
bool is_known_extension(const std::string& name) {
    constexpr std::array kKnown{"KHR_materials_",
                                "KHR_texture_",
                                "EXT_texture_",
                                "KHR_lights_",
                                "KHR_xmp",
                                "KHR_mesh_quantization",
                                "KHR_draco_mesh_compression",
                                "EXT_mesh_gpu_instancing"};
    return std::ranges::count(kMeshoptExtensions, name) > 0 ||
           std::ranges::any_of(kKnown, [&](const char* start) { return name.starts_with(start); });
}

// Tells whether some geometry has no plain bytes, so that only an extension can supply them.
bool lacks_plain_geometry(const Json& root, bool has_glb_chunk) {
    const Json none = Json::array();
    const auto list = [&](const char* name) -> const Json& {
        return root.contains(name) ? root[name] : none;
    };
    const Json& buffers = list("buffers");
    for (std::size_t k = has_glb_chunk ? 1 : 0; k < buffers.size(); ++k) {
        if (!buffers[k].contains("uri")) return true;
    }
    return std::ranges::any_of(list("accessors"), [](const Json& accessor) {
        return !accessor.contains("bufferView") && !accessor.contains("sparse");
    });
}

// An extension that changes how the geometry is stored cannot be left out, whether or not the file says so.
void refuse_unknown_compression(const Json& root, bool has_glb_chunk) {
    const auto used = root.value("extensionsUsed", std::set<std::string>());
    const auto required = root.value("extensionsRequired", std::set<std::string>());
    const auto has = [&](const char* name) { return used.contains(name) || required.contains(name); };
    const bool is_explained =
        has("KHR_draco_mesh_compression") || std::ranges::any_of(kMeshoptExtensions, has);
    const bool is_packed = !is_explained && lacks_plain_geometry(root, has_glb_chunk);
    for (const std::string& name : required.empty() && is_packed ? used : required) {
        if (!is_known_extension(name) &&
            (is_packed || lower_case(name).find("compress") != std::string::npos))
            throw Error(
                fmt::format("its geometry needs the extension {}, which Kerf does not read. Export it "
                            "without compression",
                            in_quotes(name)));
    }
}

// Buffers and images are kept from tinygltf. It would look for their files less forgivingly, decode every
// picture whether it is used or not, and refuse the whole model for a fault in a camera or a light.
GltfDocument load_document(Json root, std::string_view glb_chunk, const fs::path& folder) {
    refuse_unknown_compression(root, !glb_chunk.empty());
    check_used_materials(root);
    const Json buffers = take_list(root, "buffers");
    GltfDocument document;
    for (const Json& image : take_list(root, "images"))
        document.images.push_back({image.value("uri", ""), image.value("bufferView", -1)});
    root.erase("cameras");
    root.erase("extensions");
    give_indices_a_view(root);
    document.model = parse_with_tinygltf(root);
    for (const Json& buffer : buffers) {
        document.model.buffers.emplace_back().data =
            read_buffer(buffer, std::exchange(glb_chunk, {}), folder);
    }
    decode_meshopt_views(document.model);
    for (const std::string& name : document.model.extensionsUsed) {
        if (!is_known_extension(name) || name == "KHR_materials_variants")
            document.dropped.insert(printable(name));
    }
    return document;
}

}  // namespace

std::optional<GltfDocument> parse_gltf(std::string bytes, const fs::path& folder) {
    const bool is_binary = bytes.starts_with("glTF");
    if (is_binary && read_bytes<std::uint32_t>(bytes, 4) == 1) return std::nullopt;
    const GlbChunks chunks = is_binary ? split_glb(bytes) : GlbChunks{};
    Json root = parse_json(is_binary ? std::string(chunks.json) : std::move(bytes));
    if (!root.is_object() || !root.contains("asset"))
        throw Error("this is no glTF model: it has no 'asset' field");
    if (root.contains("meshes") && root["meshes"].is_object()) return std::nullopt;
    try {
        return load_document(std::move(root), chunks.binary, folder);
    } catch (const Json::exception&) {
        throw Error(
            "this is no valid glTF: a mesh, an accessor, a buffer or an image has a field of the wrong type");
    }
}

std::vector<unsigned char> read_uri(const std::string& uri, const fs::path& folder) {
    if (!uri.starts_with("data:")) {
        const std::optional<fs::path> file = find_referenced_file(folder, uri);
        if (!file) throw Error("the file is missing");
        const std::string bytes = read_file(*file);
        return {bytes.begin(), bytes.end()};
    }
    // tinygltf decodes only the media types that it knows, so the type is replaced.
    std::vector<unsigned char> bytes;
    std::string type;
    if (!tinygltf::DecodeDataURI(
            &bytes, type, "data:application/octet-stream;base64," + uri.substr(uri.find(',') + 1), 0, false))
        throw Error("its data is not in base64");
    return bytes;
}

std::span<const unsigned char> buffer_bytes(const tinygltf::Model& model, int buffer, std::size_t offset,
                                            std::size_t length) {
    const std::span<const unsigned char> bytes = entry(model.buffers, buffer, "buffer").data;
    if (offset > bytes.size() || length > bytes.size() - offset)
        throw Error("a buffer view promises more bytes than its buffer holds; is the file cut off?");
    return bytes.subspan(offset, length);
}

std::span<const unsigned char> view_bytes(const tinygltf::Model& model, int view) {
    const tinygltf::BufferView& found = entry(model.bufferViews, view, "buffer view");
    return buffer_bytes(model, found.buffer, found.byteOffset, found.byteLength);
}

const tinygltf::Value& field(const tinygltf::Value& object, const std::string& name) {
    return extension(object.Get<tinygltf::Value::Object>(), name);
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value absent;
    const auto found = extensions.find(name);
    return found == extensions.end() ? absent : found->second;
}

int integer_or(const tinygltf::Value& value, int fallback) {
    return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

float number_or(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(std::clamp(value.GetNumberAsDouble(), -1e18, 1e18))
                            : fallback;
}

}  // namespace kerf
