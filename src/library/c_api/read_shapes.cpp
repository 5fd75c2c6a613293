// The C functions that copy a shape's mesh and measures into the caller's buffers.
#include "kerf/measure.hpp"
#include "library/c_api/buffers.hpp"
#include "library/c_api/handles.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {
namespace {

// Returns the point of each vertex, and one vertex of each point.
std::pair<std::vector<Index>, std::vector<Index>> number_points(const Shape& shape) {
    const std::vector<Index>& welds = ShapeData::of(shape).welds;
    std::vector<Index> points(welds.size());
    std::vector<Index> vertices;
    vertices.reserve(welds.size());
    for (Index v = 0; v < welds.size(); ++v) {
        if (welds[v] != v) continue;
        points[v] = count_of(vertices);
        vertices.push_back(v);
    }
    for (Index v = 0; v < welds.size(); ++v) points[v] = points[welds[v]];
    return {std::move(points), std::move(vertices)};
}

// `get(k)` returns a position that is relative to the handle's origin.
template <class Get>
void write_positions(const kerf_shape& handle, const kerf_output* output, std::size_t count, const Get& get) {
    if (handle.origin == glm::dvec3(0.0) && required(output, "the output").type == KERF_FLOAT32)
        return write_items(output, count, get);
    write_items(output, count, [&](std::size_t k) { return glm::dvec3(get(k)) + handle.origin; });
}

// `number_of(vertex)` returns the index that is written for a vertex.
template <class NumberOf>
void write_triangles(const kerf_shape& handle, const kerf_output* output, const NumberOf& number_of) {
    const std::vector<Triangle>& triangles = handle.mesh().triangles;
    const auto corners = [&](std::size_t t) {
        const auto [a, b, c] = triangles[t].corners;
        return handle.is_clockwise ? glm::uvec3(number_of(a), number_of(c), number_of(b))
                                   : glm::uvec3(number_of(a), number_of(b), number_of(c));
    };
    if (required(output, "the output").type != KERF_INT64)
        return write_items(output, triangles.size(), corners);
    write_items(output, triangles.size(),
                [&](std::size_t t) { return glm::vec<3, std::int64_t>(corners(t)); });
}

template <class Number>
using Single = glm::vec<1, Number>;

void write_point_attribute(const kerf_shape& handle, kerf_attribute attribute, const kerf_output* output) {
    const Mesh& mesh = handle.mesh();
    const auto numbered = number_points(handle.shape());
    const std::vector<Index>& points = numbered.first;
    std::vector<Index> vertices = numbered.second;
    if (attribute == KERF_POINT_TRIANGLES)
        return write_triangles(handle, output, [&](Index v) { return points[v]; });
    if (attribute == KERF_POINT_POSITIONS)
        return write_positions(handle, output, vertices.size(),
                               [&](std::size_t p) { return mesh.vertices[vertices[p]].position; });
    for (const Triangle& triangle : mesh.triangles) {
        if (cut_number_of(triangle) != 0) continue;
        for (const Index corner : triangle.corners) vertices[points[corner]] = corner;
    }
    write_items(output, vertices.size(), [&](std::size_t p) { return Single<Index>(vertices[p]); });
}

void write_sources(const kerf_shape& handle, const kerf_output* output) {
    const std::vector<std::int32_t> sources = handle.source ? handle.source->sources_of(handle.shape())
                                                            : std::vector(handle.mesh().triangles.size(), -1);
    write_items(output, sources.size(), [&](std::size_t t) { return Single<std::int32_t>(sources[t]); });
}

void write_attribute(const kerf_shape& handle, kerf_attribute attribute, const kerf_output* output) {
    const std::vector<Vertex>& vertices = handle.mesh().vertices;
    const std::vector<Triangle>& triangles = handle.mesh().triangles;
    const auto per_vertex = [&](const auto& get) { write_items(output, vertices.size(), get); };
    const auto per_triangle = [&](const auto& get) { write_items(output, triangles.size(), get); };
    switch (attribute) {
        case KERF_POSITIONS:
            return write_positions(handle, output, vertices.size(),
                                   [&](std::size_t v) { return vertices[v].position; });
        case KERF_NORMALS: return per_vertex([&](std::size_t v) { return vertices[v].normal; });
        case KERF_UVS: return per_vertex([&](std::size_t v) { return vertices[v].uv; });
        case KERF_COLORS:
            return per_vertex([&](std::size_t v) { return glm::dvec4(vertices[v].color) / 255.0; });
        case KERF_TRIANGLES: return write_triangles(handle, output, [](Index v) { return v; });
        case KERF_MATERIALS:
            return per_triangle([&](std::size_t t) { return Single<std::uint16_t>(triangles[t].material); });
        case KERF_CUT_NUMBERS:
            return per_triangle(
                [&](std::size_t t) { return Single<std::size_t>(handle.shape().cut_number(t)); });
        case KERF_PARTS:
            return per_triangle(
                [&](std::size_t t) { return Single<std::size_t>(handle.shape().part_of(t)); });
        case KERF_SOURCE_TRIANGLES: return write_sources(handle, output);
        case KERF_POINT_POSITIONS:
        case KERF_POINT_TRIANGLES:
        case KERF_POINT_VERTICES: return write_point_attribute(handle, attribute, output);
        default: throw Error(std::to_string(attribute) + " is no kerf_attribute");
    }
}

// Writes `width` of each vertex's values, starting with value number `first`.
void write_values(const Channel& channel, std::size_t first, std::size_t width, const kerf_output* output) {
    const std::size_t count = channel.values.size() / channel.width;
    std::vector<double> numbers(count * width);
    for (std::size_t v = 0; v < count; ++v)
        std::copy_n(&channel.values[v * channel.width + first], width, &numbers[v * width]);
    write_numbers(numbers, width, output);
}

kerf_mass mass_of(const kerf_shape& handle) {
    const MassProperties properties = mass_properties(handle.shape());
    const PrincipalAxes principal = principal_axes(properties.inertia);
    kerf_mass mass{properties.volume, properties.area, {}, {}, {}, {}};
    for (int k = 0; k < 3; ++k) {
        mass.centre[k] = properties.centre[k] + handle.origin[k];
        mass.moments[k] = principal.moments[k];
        for (int j = 0; j < 3; ++j) {
            mass.axes[k][j] = principal.axes[k][j];
            mass.inertia[k][j] = properties.inertia[k][j];
        }
    }
    return mass;
}

}  // namespace
}  // namespace kerf

const char* kerf_repairs(const kerf_shape* shape) {
    return shape != nullptr ? shape->repairs.c_str() : "";
}

size_t kerf_vertex_count(const kerf_shape* shape) {
    return shape != nullptr ? shape->mesh().vertices.size() : 0;
}

size_t kerf_triangle_count(const kerf_shape* shape) {
    return shape != nullptr ? shape->mesh().triangles.size() : 0;
}

size_t kerf_part_count(const kerf_shape* shape) {
    return shape != nullptr && shape->repaired ? shape->repaired->part_count() : 0;
}

size_t kerf_point_count(const kerf_shape* shape) {
    if (shape == nullptr || !shape->repaired) return 0;
    std::size_t count = 0;
    for (kerf::Index v = 0; const kerf::Index weld : kerf::ShapeData::of(*shape->repaired).welds)
        count += weld == v++ ? 1U : 0U;
    return count;
}

kerf_status kerf_get_info(const kerf_shape* shape, kerf_info* info, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const glm::dvec3& origin = required(shape, "shape").origin;
        required(info, "info") = {{origin.x, origin.y, origin.z}, 0.0, 0.0, 0};
        if (!shape->repaired) return;
        info->model_size = shape->repaired->model_size();
        info->tolerance = shape->repaired->tolerance();
        info->cut_count = shape->repaired->cut_count();
    });
}

kerf_status kerf_count_edges(const kerf_shape* shape, size_t* open, size_t* non_manifold, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const EdgeCounts counts = count_edges(required(shape, "shape").mesh());
        required(open, "open") = counts.open;
        required(non_manifold, "non_manifold") = counts.non_manifold;
    });
}

kerf_status kerf_submeshes(const kerf_shape* shape, kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        kerf_result made{.submeshes = submeshes(required(shape, "shape").mesh())};
        for (auto& [material, indices] : made.submeshes) {
            for (std::size_t k = 0; k < indices.size() && shape->is_clockwise; k += 3)
                std::swap(indices[k + 1], indices[k + 2]);
        }
        return made;
    });
}

size_t kerf_submesh_count(const kerf_result* result) {
    return result != nullptr ? result->submeshes.size() : 0;
}

kerf_status kerf_get_submesh(const kerf_result* result, size_t index, kerf_submesh* submesh,
                             kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const auto& [material, indices] = item_at(required(result, "result").submeshes, index);
        required(submesh, "submesh") = {indices.data(), indices.size() / 3, material};
    });
}

kerf_status kerf_read(const kerf_shape* shape, kerf_attribute attribute, const kerf_output* items,
                      kerf_error* error) {
    return kerf::guarded(error,
                         [&] { kerf::write_attribute(kerf::required(shape, "shape"), attribute, items); });
}

kerf_status kerf_read_channel(const kerf_shape* shape, size_t channel, const kerf_output* values,
                              const kerf_output* weights, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const Channels& channels = required(shape, "shape").channels();
        if (channel >= channels.size())
            throw Error("channel " + std::to_string(channel) + " is out of range");
        const bool has_weights = channels[channel].kind == ChannelKind::Joints;
        write_values(channels[channel], 0, has_weights ? 4 : channels[channel].width, values);
        if (has_weights) write_values(channels[channel], 4, 4, &required(weights, "weights"));
    });
}

kerf_status kerf_measure(const kerf_shape* shape, kerf_mass* mass, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] { required(mass, "mass") = mass_of(required(shape, "shape")); });
}

kerf_status kerf_hull_points(const kerf_shape* shape, const kerf_output* points, size_t* count,
                             kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const std::vector<glm::vec3> hull =
            convex_hull_points(required(shape, "shape").mesh(), required(points, "points").count);
        required(count, "count") = hull.size();
        write_positions(*shape, points, hull.size(), [&](std::size_t k) { return hull[k]; });
    });
}
