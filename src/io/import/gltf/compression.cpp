#include "io/import/gltf/compression.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "io/gltf_buffer.hpp"
#include "io/import/model_builder.hpp"

namespace kerf {
namespace {

struct MeshoptView {
    std::string mode;
    std::string filter;
    std::size_t count = 0;
    std::size_t stride = 0;

    // meshoptimizer asserts these conditions, so a damaged file must not reach it.
    [[nodiscard]] bool is_valid() const {
        if (mode == "TRIANGLES" || mode == "INDICES")
            return filter.empty() && (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
        if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256) return false;
        return filter.empty() || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
               (filter == "QUATERNION" && stride == 8);
    }

    // The first byte of packed attributes names their format. meshoptimizer reads the second one since 0.23.
    [[nodiscard]] bool is_too_new(std::span<const unsigned char> packed) const {
        constexpr unsigned char kSecondFormat = 0xA1;
        return filter == "COLOR" || (MESHOPTIMIZER_VERSION < 230 && mode == "ATTRIBUTES" && !packed.empty() &&
                                     packed[0] == kSecondFormat);
    }

    [[nodiscard]] std::vector<unsigned char> decode(std::span<const unsigned char> packed) const {
        constexpr std::size_t kBestRatio = 256;  // The format cannot pack bytes more tightly than this.
        if (!is_valid() || count > kBestRatio * packed.size() / stride)
            throw Error("a meshopt buffer is damaged");
        check_triangle_count(static_cast<double>(count) / 3.0);
        std::vector<unsigned char> plain(count * stride);
        using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
        Decoder decoder = meshopt_decodeVertexBuffer;
        if (mode == "TRIANGLES") decoder = meshopt_decodeIndexBuffer;
        if (mode == "INDICES") decoder = meshopt_decodeIndexSequence;
        if (decoder(plain.data(), count, stride, packed.data(), packed.size()) != 0)
            throw Error("a meshopt buffer is damaged");
        if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(plain.data(), count, stride);
        if (filter == "QUATERNION") meshopt_decodeFilterQuat(plain.data(), count, stride);
        if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(plain.data(), count, stride);
        return plain;
    }
};

std::size_t size_field(const tinygltf::Value& object, const char* name) {
    return static_cast<std::size_t>(std::max(0, integer_or(field(object, name), 0)));
}

// The accessor, and not the Draco data, says whether integers stand for fractions.
std::vector<float> draco_values(draco::Mesh& mesh, int id, const tinygltf::Accessor& accessor) {
    const int index = id < 0 ? -1 : mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
    const int width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
    if (index < 0 || width < 1 || mesh.num_points() == 0) throw Error("the Draco data lacks an attribute");
    draco::PointAttribute& attribute = *mesh.attribute(index);
    attribute.set_normalized(accessor.normalized);
    std::vector<float> values(std::size_t{mesh.num_points()} * static_cast<std::size_t>(width));
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        if (!attribute.ConvertValue(attribute.mapped_index(point), static_cast<std::int8_t>(width),
                                    &values[point.value() * static_cast<std::size_t>(width)]))
            throw Error("the Draco data is damaged");
    }
    return values;
}

}  // namespace

void decode_meshopt_views(tinygltf::Model& model) {
    for (tinygltf::BufferView& view : model.bufferViews) {
        const auto name = std::ranges::find_if(kMeshoptExtensions, [&](const char* each) {
            return extension(view.extensions, each).IsObject();
        });
        if (name == kMeshoptExtensions.end()) continue;
        const tinygltf::Value& packed = extension(view.extensions, *name);
        const auto& filter = field(packed, "filter").Get<std::string>();
        const MeshoptView layout{field(packed, "mode").Get<std::string>(), filter == "NONE" ? "" : filter,
                                 size_field(packed, "count"), size_field(packed, "byteStride")};
        const std::span<const unsigned char> bytes =
            buffer_bytes(model, integer_or(field(packed, "buffer"), -1), size_field(packed, "byteOffset"),
                         size_field(packed, "byteLength"));
        if (layout.is_too_new(bytes)) {
            if (!entry(model.buffers, view.buffer, "buffer").data.empty()) continue;  // It has a plain copy.
            throw Error(
                fmt::format("it uses a newer form of {} than this build of Kerf reads. Pack it with "
                            "EXT_meshopt_compression, as 'gltfpack -c' does",
                            *name));
        }
        std::vector<unsigned char> plain = layout.decode(bytes);
        view.buffer = static_cast<int>(model.buffers.size());
        view.byteOffset = 0;
        model.buffers.emplace_back().data = std::move(plain);
    }
}

void decode_draco(tinygltf::Primitive& primitive, tinygltf::Model& model) {
    const auto packed = primitive.extensions.extract("KHR_draco_mesh_compression");
    if (packed.empty()) return;
    const std::span<const unsigned char> bytes =
        view_bytes(model, integer_or(field(packed.mapped(), "bufferView"), -1));
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    draco::Mesh mesh;
    if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh); !status.ok())
        throw Error("the Draco data is damaged: " + status.error_msg_string());
    check_triangle_count(mesh.num_faces());

    model.buffers.emplace_back();
    for (auto& [name, accessor] : primitive.attributes) {
        const tinygltf::Value& id = field(field(packed.mapped(), "attributes"), name);
        if (!id.IsInt()) continue;
        const tinygltf::Accessor declared = entry(model.accessors, accessor, "accessor");
        accessor = add_accessor(model, draco_values(mesh, id.GetNumberAsInt(), declared), declared.type);
    }
    std::vector<Index> corners;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh.face(face)) corners.push_back(point.value());
    }
    primitive.indices = add_index_accessor(model, corners);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

}  // namespace kerf
