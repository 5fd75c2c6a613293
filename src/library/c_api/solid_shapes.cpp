// The C functions that make tools, unite a shape, and cover it with convex hulls.
#include "kerf/solid.hpp"
#include "library/c_api/buffers.hpp"
#include "library/c_api/handles.hpp"

namespace kerf {
namespace {

ConvexOptions convex_options(const kerf_convex_options* given) {
    ConvexOptions options;
    if (given == nullptr) return options;
    if (given->max_error != 0.0) options.max_error = given->max_error;
    if (given->max_parts != 0) options.max_parts = given->max_parts;
    if (given->max_points != 0) options.max_points = given->max_points;
    return options;
}

}  // namespace
}  // namespace kerf

kerf_status kerf_unite(const kerf_shape* shape, kerf_shape** united, kerf_error* error) {
    using namespace kerf;
    return make_handle(united, error, [&] {
        const kerf_shape& parts = required(shape, "shape");
        return parts.with(unite(parts.shape()));
    });
}

kerf_status kerf_ball_tool(const double centre[3], double radius, int32_t segments, kerf_shape** tool,
                           kerf_error* error) {
    using namespace kerf;
    return make_handle(tool, error, [&] {
        const glm::dvec3 middle = required_point(centre, "centre");
        const glm::dvec3 origin = origin_for({middle - radius, middle + radius});
        return kerf_shape{ball_tool(middle - origin, radius, segments), {}, origin};
    });
}

kerf_status kerf_box_tool(const double low[3], const double high[3], kerf_shape** tool, kerf_error* error) {
    using namespace kerf;
    return make_handle(tool, error, [&] {
        const std::array corners{required_point(low, "low"), required_point(high, "high")};
        const glm::dvec3 origin = origin_near(corners);
        return kerf_shape{box_tool(corners[0] - origin, corners[1] - origin), {}, origin};
    });
}

kerf_status kerf_cylinder_tool(const double from[3], const double to[3], double radius, int32_t segments,
                               kerf_shape** tool, kerf_error* error) {
    using namespace kerf;
    return make_handle(tool, error, [&] {
        const std::array ends{required_point(from, "from"), required_point(to, "to")};
        const glm::dvec3 origin = origin_near(ends);
        return kerf_shape{cylinder_tool(ends[0] - origin, ends[1] - origin, radius, segments), {}, origin};
    });
}

kerf_status kerf_stroke_tool(const kerf_stroke* stroke, double depth, kerf_shape** tool, kerf_error* error) {
    using namespace kerf;
    return make_handle(tool, error, [&] {
        const glm::dvec3 origin = origin_near(stroke_of(stroke, glm::dvec3(0.0)).points);
        return kerf_shape{stroke_tool(stroke_of(stroke, origin), depth), {}, origin};
    });
}

kerf_status kerf_convex_parts(const kerf_shape* shape, const kerf_convex_options* options,
                              kerf_result** result, kerf_error* error) {
    using namespace kerf;
    return make_handle(result, error, [&] {
        kerf_result made{.hulls = convex_parts(required(shape, "shape").shape(), convex_options(options))};
        for (ConvexPart& hull : made.hulls) {
            made.exact_points.push_back(exact_points(hull.points, shape->origin));
            for (std::array<std::uint32_t, 3>& corners : hull.triangles) {
                if (shape->is_clockwise) std::swap(corners[1], corners[2]);
            }
        }
        return made;
    });
}

size_t kerf_hull_count(const kerf_result* result) {
    return result != nullptr ? result->hulls.size() : 0;
}

kerf_status kerf_get_hull(const kerf_result* result, size_t index, kerf_hull* hull, kerf_error* error) {
    using namespace kerf;
    return guarded(error, [&] {
        const auto& [points, triangles, gap] = item_at(required(result, "result").hulls, index);
        required(hull, "hull") = {&result->exact_points[index].front().x, points.size(),
                                  triangles.empty() ? nullptr : triangles.front().data(), triangles.size(),
                                  gap};
    });
}
