// The C functions that copy a shape's mesh and measures into the caller's buffers.
#include "kerf/measure.hpp"
#include "library/c_api/buffers.hpp"
#include "library/c_api/handles.hpp"

namespace kerf {
namespace {

// `get(k)` returns item k as a glm vector.
template <class Get>
void write_items(const kerf_output* output, std::size_t count, const Get& get) {
    const OutputBuffer buffer(output, count, decltype(get(0))::length());
    for (std::size_t item = 0; item < count; ++item) buffer.set(item, get(item));
}

void write_attribute(const kerf_shape& handle, kerf_attribute attribute, const kerf_output* output) {
    const std::vector<Vertex>& vertices = handle.shape.mesh().vertices;
    const std::vector<Triangle>& triangles = handle.shape.mesh().triangles;
    const auto per_vertex = [&](const auto& get) { write_items(output, vertices.size(), get); };
    const auto per_triangle = [&](const auto& get) { write_items(output, triangles.size(), get); };
    using Single = glm::vec<1, double>;
    switch (attribute) {
        case KERF_POSITIONS: return per_vertex([&](std::size_t v) { return vertices[v].position; });
        case KERF_NORMALS: return per_vertex([&](std::size_t v) { return vertices[v].normal; });
        case KERF_UVS: return per_vertex([&](std::size_t v) { return vertices[v].uv; });
        case KERF_COLORS:
            return per_vertex([&](std::size_t v) { return glm::dvec4(vertices[v].color) / 255.0; });
        case KERF_TRIANGLES:
            return per_triangle([&](std::size_t t) {
                const auto [a, b, c] = triangles[t].corners;
                return handle.is_clockwise ? glm::uvec3(a, c, b) : glm::uvec3(a, b, c);
            });
        case KERF_MATERIALS:
            return per_triangle([&](std::size_t t) { return Single(triangles[t].material); });
        case KERF_CUT_NUMBERS:
            return per_triangle(
                [&](std::size_t t) { return Single(static_cast<double>(handle.shape.cut_number(t))); });
        case KERF_PARTS:
            return per_triangle(
                [&](std::size_t t) { return Single(static_cast<double>(handle.shape.part_of(t))); });
        default: throw Error(std::to_string(attribute) + " is no kerf_attribute");
    }
}

// Writes `width` of each vertex's values, starting with value number `first`.
void write_values(const Channel& channel, std::size_t first, std::size_t width, const kerf_output* output) {
    const std::size_t count = channel.values.size() / channel.width;
    const OutputBuffer buffer(output, count, width);
    for (std::size_t v = 0; v < count; ++v) {
        for (std::size_t k = 0; k < width; ++k)
            buffer.set(v, k, channel.values[v * channel.width + first + k]);
    }
}

kerf_mass mass_of(const Shape& shape) {
    const MassProperties properties = mass_properties(shape);
    const PrincipalAxes principal = principal_axes(properties.inertia);
    kerf_mass mass{properties.volume, properties.area, {}, {}, {}};
    for (int k = 0; k < 3; ++k) {
        mass.centre[k] = properties.centre[k];
        mass.moments[k] = principal.moments[k];
        for (int j = 0; j < 3; ++j) mass.axes[k][j] = principal.axes[k][j];
    }
    return mass;
}

}  // namespace
}  // namespace kerf

const char* kerf_repairs(const kerf_shape* shape) {
    return shape != nullptr ? shape->repairs.c_str() : "";
}

size_t kerf_vertex_count(const kerf_shape* shape) {
    return shape != nullptr ? shape->shape.mesh().vertices.size() : 0;
}

size_t kerf_triangle_count(const kerf_shape* shape) {
    return shape != nullptr ? shape->shape.mesh().triangles.size() : 0;
}

size_t kerf_part_count(const kerf_shape* shape) {
    return shape != nullptr ? shape->shape.part_count() : 0;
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
        const Channels& channels = required(shape, "shape").shape.channels();
        if (channel >= channels.size())
            throw Error("channel " + std::to_string(channel) + " is out of range");
        const bool has_weights = channels[channel].kind == ChannelKind::Joints;
        write_values(channels[channel], 0, has_weights ? 4 : channels[channel].width, values);
        if (has_weights) write_values(channels[channel], 4, 4, &required(weights, "weights"));
    });
}

kerf_status kerf_measure(const kerf_shape* shape, kerf_mass* mass, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] { required(mass, "mass") = mass_of(required(shape, "shape").shape); });
}

kerf_status kerf_hull_points(const kerf_shape* shape, const kerf_output* points, size_t* count,
                             kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const std::vector<glm::vec3> hull =
            convex_hull_points(required(shape, "shape").shape.mesh(), required(points, "points").count);
        required(count, "count") = hull.size();
        write_items(points, hull.size(), [&](std::size_t k) { return hull[k]; });
    });
}
