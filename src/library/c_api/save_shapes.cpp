// The C functions that turn a shape into bytes and back. One list of fields serves both ways.
#include <cstring>

#include "library/c_api/handles.hpp"
#include "library/shape/plain_shape.hpp"

namespace kerf {
namespace {

constexpr std::string_view kShapeMark = "kerf shape " KERF_VERSION "\n";

struct SavedShape {
    glm::dvec3 origin{0.0};
    bool is_clockwise = false;
    std::string repairs;
    Mesh source;
    Channels source_channels;
    PrepareOptions options;
    PlainShape shape;  // This has no triangles if the shape is not repaired.
};

class ShapeWriter {
public:
    void copy(const void* from, std::size_t size) { bytes.append(static_cast<const char*>(from), size); }
    void flag(bool value) { bytes += value ? '1' : '0'; }
    void size(const auto& list) {
        const std::size_t count = list.size();
        copy(&count, sizeof count);
    }

    std::string bytes{kShapeMark};
};

class ShapeReader {
public:
    explicit ShapeReader(std::string_view bytes) : rest_(bytes) {
        if (!rest_.starts_with(kShapeMark))
            throw Error("these bytes are no shape that this version of Kerf has saved");
        rest_.remove_prefix(kShapeMark.size());
    }

    void copy(void* to, std::size_t size) {
        require(size <= rest_.size());
        rest_.remove_prefix(rest_.copy(static_cast<char*>(to), size));
    }
    void flag(bool& value) {
        char letter = '0';
        copy(&letter, 1);
        value = letter == '1';
    }
    template <class List>
    void size(List& list) {
        using Item = typename List::value_type;
        std::size_t count = 0;
        copy(&count, sizeof count);
        require(count <=
                rest_.size() / (std::is_trivially_copyable_v<Item> ? sizeof(Item) : 3 * sizeof count));
        list.resize(count);
    }

private:
    static void require(bool is_there) {
        if (!is_there) throw Error("the bytes of the shape are cut off");
    }

    std::string_view rest_;
};

template <class Value>
void transfer(auto& stream, Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        stream.flag(value);
    } else if constexpr (std::is_trivially_copyable_v<Value>) {
        stream.copy(&value, sizeof value);
    } else if constexpr (std::is_same_v<Value, Channels>) {
        stream.size(value);
        for (Channel& channel : value) {
            transfer(stream, channel.name);
            transfer(stream, channel.kind);
            transfer(stream, channel.width);
            transfer(stream, channel.values);
        }
    } else {
        stream.size(value);
        if (!value.empty()) stream.copy(value.data(), value.size() * sizeof value[0]);
    }
}

void transfer_all(auto& stream, SavedShape& saved) {
    const auto each = [&](auto&... fields) { (transfer(stream, fields), ...); };
    PrepareOptions& options = saved.options;
    PlainShape& shape = saved.shape;
    each(saved.origin, saved.is_clockwise, saved.repairs, saved.source.vertices, saved.source.triangles,
         saved.source_channels);
    each(options.fill_holes, options.turn_faces, options.make_uvs, options.translucent_materials,
         options.merge_flat_faces);
    each(shape.mesh.vertices, shape.mesh.triangles, shape.channels, shape.welds, shape.sheets,
         shape.diagonals, shape.cut_numbers, shape.bonds, shape.cut_count, shape.tolerance,
         shape.model_bounds);
}

}  // namespace
}  // namespace kerf

kerf_status kerf_save(const kerf_shape* shape, kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        const auto& [repaired, source, origin, is_clockwise, repairs] = required(shape, "shape");
        SavedShape saved{
            origin, is_clockwise, repairs, {}, {}, {}, repaired ? to_plain(*repaired) : PlainShape()};
        if (source)
            std::tie(saved.source, saved.source_channels, saved.options) =
                std::tie(source->mesh(), source->channels(), source->options());
        ShapeWriter writer;
        transfer_all(writer, saved);
        return kerf_result{.bytes = std::move(writer.bytes)};
    });
}

const void* kerf_result_bytes(const kerf_result* result) {
    return result != nullptr ? result->bytes.data() : nullptr;
}

size_t kerf_result_size(const kerf_result* result) {
    return result != nullptr ? result->bytes.size() : 0;
}

kerf_status kerf_load(const void* bytes, size_t size, kerf_shape** shape, kerf_error* error) {
    using namespace kerf;
    return make_handle(shape, error, [&] {
        ShapeReader reader({&required(static_cast<const char*>(bytes), "bytes"), size});
        SavedShape saved;
        transfer_all(reader, saved);
        validate(saved.source);
        validate(saved.source_channels, saved.source.vertices.size());
        return kerf_shape{
            saved.shape.mesh.triangles.empty() ? std::nullopt
                                               : std::optional(from_plain(std::move(saved.shape))),
            std::make_shared<const SourceMesh>(std::move(saved.source), std::move(saved.source_channels),
                                               std::move(saved.options)),
            saved.origin, saved.is_clockwise, std::move(saved.repairs)};
    });
}
