// The C functions that make shapes from the caller's buffers.
#include <limits>

#include "kerf/skin.hpp"
#include "library/c_api/buffers.hpp"
#include "library/c_api/handles.hpp"

namespace kerf {
namespace {

// Calls `set(vertex, numbers)` for every vertex, if the buffer is given.
template <class Set>
void read_attribute(const kerf_input& input, std::size_t width, const char* name,
                    std::vector<Vertex>& vertices, const Set& set) {
    if (input.count == 0) return;
    const InputBuffer buffer(input, width, name);
    buffer.require_size(vertices.size(), "vertices");
    const std::vector<double> numbers = buffer.numbers();
    for (std::size_t v = 0; v < vertices.size(); ++v) set(vertices[v], &numbers[v * width]);
}

void set_color(Vertex& vertex, const double* color) {
    for (int k = 0; k < 4; ++k) {
        if (!(color[k] >= 0.0 && color[k] <= 1.0))
            throw Error("colors must lie from 0 to 1; for bytes, use KERF_UNORM8");
    }
    vertex.color = glm::make_vec4(color) * 255.0 + 0.5;
}

// Floats are taken as they are, so that they come back exactly. Only the vertices of triangles decide the
// origin.
std::vector<Vertex> read_vertices(const kerf_mesh& mesh, std::span<const Triangle> triangles,
                                  glm::dvec3& origin) {
    const std::vector<glm::dvec3> positions =
        InputBuffer(mesh.positions, 3, "positions").points(glm::dvec3(0.0));
    BoxOf<glm::dvec3> bounds;
    for (const Triangle& triangle :
         mesh.positions.type == KERF_FLOAT32 ? std::span<const Triangle>() : triangles) {
        for (const Index corner : triangle.corners) {
            if (corner < positions.size()) bounds.add(positions[corner]);
        }
    }
    origin = origin_for(bounds);
    std::vector<Vertex> vertices(positions.size());
    for (std::size_t v = 0; v < vertices.size(); ++v) vertices[v].position = narrowed(positions[v] - origin);
    read_attribute(mesh.normals, 3, "normals", vertices,
                   [](Vertex& v, const double* at) { v.normal = narrowed(glm::make_vec3(at)); });
    read_attribute(mesh.uvs, 2, "uvs", vertices, [](Vertex& v, const double* at) {
        v.uv = {narrowed(at[0]), narrowed(at[1])};
    });
    read_attribute(mesh.colors, 4, "colors", vertices, set_color);
    return vertices;
}

std::vector<Triangle> read_triangles(const kerf_mesh& mesh, bool is_clockwise) {
    const std::vector<Index> indices = InputBuffer(mesh.triangles, 3, "triangles").whole_numbers(kNone);
    const std::size_t count =
        (indices.empty() ? InputBuffer(mesh.positions, 3, "positions").size() : indices.size()) / 3;
    if (indices.empty() && mesh.positions.count % 3 != 0)
        throw Error("without triangles, the number of positions must be a multiple of three");
    if (mesh.materials.count > 0)
        InputBuffer(mesh.materials, 1, "materials").require_size(count, "triangles");
    const std::vector<std::uint16_t> materials = read_materials(mesh.materials, "materials");
    std::vector<Triangle> triangles(count);
    for (Index t = 0; t < count; ++t) {
        auto& [corners, material, flags] = triangles[t];
        for (Index k = 0; k < 3; ++k) corners[k] = indices.empty() ? 3 * t + k : indices[3 * t + k];
        if (is_clockwise) std::swap(corners[1], corners[2]);
        if (!materials.empty()) material = materials[t];
    }
    return triangles;
}

Channel read_channel(const kerf_channel& given, std::size_t number, std::size_t vertices) {
    const std::string name = "channel " + (given.name != nullptr ? given.name : std::to_string(number));
    if (given.kind < KERF_LINEAR || given.kind > KERF_JOINTS) throw Error(name + " is of no known kind");
    const std::size_t weight_count = given.kind == KERF_JOINTS ? 4 : 0;
    if (weight_count > 0 && given.width != 4) throw Error(name + " needs a width of 4");
    const InputBuffer values(given.values, given.width, name);
    const InputBuffer weights(given.weights, 4, "the weights of " + name);
    values.require_size(vertices, "vertices");
    if (weight_count > 0) weights.require_size(vertices, "vertices");

    Channel channel{given.name != nullptr ? given.name : "",
                    static_cast<ChannelKind>(given.kind),
                    given.width + weight_count,
                    {}};
    const std::vector<double> own = values.numbers();
    const std::vector<double> of_weights = weights.numbers();
    channel.values.reserve(vertices * channel.width);
    for (std::size_t v = 0; v < vertices; ++v) {
        for (std::size_t k = 0; k < given.width; ++k)
            channel.values.push_back(narrowed(own[v * given.width + k]));
        for (std::size_t k = 0; k < weight_count; ++k)
            channel.values.push_back(narrowed(of_weights[4 * v + k]));
    }
    return channel;
}

Channels read_channels(const kerf_channel* given, std::size_t count, std::size_t vertices) {
    Channels channels;
    for (std::size_t c = 0; c < count; ++c)
        channels.push_back(read_channel((&required(given, "channels"))[c], c, vertices));
    return channels;
}

kerf_shape copy_of(const kerf_mesh& given, std::uint32_t flags) {
    if (flags >= 2 * KERF_MERGE_FLAT_FACES) throw Error("the flags have a bit that Kerf does not know");
    const auto has = [flags](std::uint32_t flag) { return (flags & flag) != 0; };
    kerf_shape copy{.repaired = std::nullopt, .is_clockwise = has(KERF_CLOCKWISE)};
    Channels channels = read_channels(given.channels, given.channel_count, given.positions.count);
    Mesh mesh{{}, read_triangles(given, copy.is_clockwise)};
    mesh.vertices = read_vertices(given, mesh.triangles, copy.origin);
    validate_indices(mesh);
    copy.source = std::make_shared<const SourceMesh>(
        std::move(mesh), std::move(channels),
        PrepareOptions{!has(KERF_KEEP_HOLES), !has(KERF_KEEP_WINDING), !has(KERF_MAKE_NO_UVS),
                       read_materials(given.translucent_materials, "translucent_materials"),
                       has(KERF_MERGE_FLAT_FACES)});
    return copy;
}

kerf_shape repair_of(const kerf_shape& given) {
    if (given.repaired) return given;
    const SourceMesh& source = *given.source;
    Repairs repairs;
    kerf_shape made = given.with(prepare(source.mesh(), source.channels(), source.options(), &repairs));
    if (!source.channels().empty())
        made.source = std::make_shared<const SourceMesh>(source.mesh(), Channels(), source.options());
    for (const std::string& phrase : describe(repairs)) made.repairs += phrase + "\n";
    return made;
}

std::vector<glm::mat4> read_matrices(const kerf_input* input, const glm::dvec3& origin) {
    const std::vector<double> numbers =
        InputBuffer(required(input, "joint_matrices"), 16, "joint_matrices").numbers();
    std::vector<glm::mat4> matrices(numbers.size() / 16);
    for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
        const glm::dmat4 matrix = between_origins(matrix_at(&numbers[16 * joint]), origin, origin);
        for (int k = 0; k < 16; ++k) matrices[joint][k / 4][k % 4] = narrowed(matrix[k / 4][k % 4]);
    }
    return matrices;
}

std::vector<glm::vec3> read_vectors(const kerf_input& input, const char* name, const glm::dvec3& origin) {
    const std::vector<glm::dvec3> given = InputBuffer(input, 3, name).points(origin);
    std::vector<glm::vec3> vectors(given.size());
    for (std::size_t k = 0; k < given.size(); ++k) vectors[k] = narrowed(given[k]);
    return vectors;
}

// Makes a handle to what `change` makes of a shape.
template <class Change>
kerf_status changed_shape(const kerf_shape* shape, kerf_shape** out, kerf_error* error,
                          const Change& change) {
    return make_handle(out, error, [&] {
        const kerf_shape& old = required(shape, "shape");
        return old.with(change(old.shape()));
    });
}

}  // namespace
}  // namespace kerf

const char* kerf_version() {
    return KERF_VERSION;
}

kerf_status kerf_prepare(const kerf_mesh* mesh, uint32_t flags, kerf_shape** shape, kerf_error* error) {
    return kerf::make_handle(
        shape, error, [&] { return kerf::repair_of(kerf::copy_of(kerf::required(mesh, "mesh"), flags)); });
}

kerf_status kerf_copy_mesh(const kerf_mesh* mesh, uint32_t flags, kerf_shape** unrepaired,
                           kerf_error* error) {
    return kerf::make_handle(unrepaired, error,
                             [&] { return kerf::copy_of(kerf::required(mesh, "mesh"), flags); });
}

kerf_status kerf_repair(const kerf_shape* unrepaired, kerf_shape** shape, kerf_error* error) {
    return kerf::make_handle(shape, error,
                             [&] { return kerf::repair_of(kerf::required(unrepaired, "shape")); });
}

kerf_status kerf_copy_shape(const kerf_shape* shape, kerf_shape** copy, kerf_error* error) {
    return kerf::make_handle(copy, error, [&] { return kerf::required(shape, "shape"); });
}

void kerf_free_shape(kerf_shape* shape) {
    delete shape;
}

kerf_status kerf_with_positions(const kerf_shape* shape, const kerf_input* positions,
                                const kerf_input* normals, kerf_shape** moved, kerf_error* error) {
    using namespace kerf;
    return changed_shape(shape, moved, error, [&](const Shape& old) {
        return with_source_positions(old).with_positions(
            read_vectors(required(positions, "positions"), "positions", shape->origin),
            read_vectors(normals != nullptr ? *normals : kerf_input{}, "normals", glm::dvec3(0.0)));
    });
}

kerf_status kerf_with_channels(const kerf_shape* shape, const kerf_channel* channels, size_t channel_count,
                               kerf_shape** changed, kerf_error* error) {
    using namespace kerf;
    return changed_shape(shape, changed, error, [&](const Shape& old) {
        Channels given = read_channels(channels, channel_count, old.mesh().vertices.size());
        if (const Channel* unmoved = find_source_positions(old.channels())) given.push_back(*unmoved);
        return old.with_channels(std::move(given));
    });
}

kerf_status kerf_pose(const kerf_shape* shape, const kerf_input* joint_matrices, kerf_shape** posed,
                      kerf_error* error) {
    using namespace kerf;
    return changed_shape(shape, posed, error, [&](const Shape& old) {
        return pose(with_source_positions(old), read_matrices(joint_matrices, shape->origin));
    });
}

kerf_status kerf_unpose(const kerf_shape* shape, const kerf_input* joint_matrices, kerf_shape** unposed,
                        kerf_error* error) {
    using namespace kerf;
    return changed_shape(shape, unposed, error, [&](const Shape& old) {
        return unpose(old, read_matrices(joint_matrices, shape->origin));
    });
}
