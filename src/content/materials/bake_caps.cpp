#include "content/materials/bake_caps.hpp"

#include <algorithm>
#include <cmath>

#include "library/geometry/disjoint_sets.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf {
namespace {

constexpr float kPixelsAcrossModel = 640.0F;
constexpr int kMargin = 2;  // This many pixels keep texture filtering from reaching the neighbouring cap.

// One cap, or a stretch of a curved one that faces roughly one way, and the rectangle that it takes in the
// texture atlas.
struct Chart {
    std::vector<Index> vertices;
    std::vector<Corners> triangles;
    glm::vec3 origin{0.0F};
    glm::vec3 across{0.0F};
    glm::vec3 up{0.0F};
    BoxOf<glm::vec2> bounds;
    glm::ivec2 corner{0};
    glm::ivec2 size{0};

    [[nodiscard]] glm::vec2 flatten(const glm::vec3& point) const {
        return {glm::dot(point - origin, across), glm::dot(point - origin, up)};
    }
};

// Caps have vertices of their own, so each is a set of connected vertices.
std::vector<Chart> find_charts(const Mesh& mesh, float pixel) {
    DisjointSets sets(mesh.vertices.size());
    for (const auto& [corners, material, flags] : mesh.triangles) {
        if (material == kCapMaterial) sets.join(corners);
    }
    const SetLabels labels = std::move(sets).labels();
    std::vector<std::vector<Corners>> triangles(labels.count);
    for (const Triangle& triangle : mesh.triangles) {
        if (triangle.material == kCapMaterial)
            triangles[labels.of[triangle.corners[0]]].push_back(corners_of(mesh, triangle));
    }
    std::vector<Chart> charts;
    for (std::vector<Index>& vertices : labels.members()) {
        if (vertices.size() < 3) continue;
        const Vertex& first = mesh.vertices[vertices.front()];
        Chart& chart = charts.emplace_back();
        chart.triangles = std::move(triangles[labels.of[vertices.front()]]);
        glm::dvec3 facing(0.0);
        for (const Corners& corners : chart.triangles) facing += area_vector(corners);
        const glm::vec3 normal = normalize_or(facing, glm::dvec3(first.normal));
        chart.origin = first.position;
        chart.across = perpendicular(normal);
        chart.up = glm::cross(normal, chart.across);
        for (const Index v : vertices) chart.bounds.add(chart.flatten(mesh.vertices[v].position));
        chart.bounds = chart.bounds.expanded(kMargin * pixel);
        chart.size = glm::ceil(chart.bounds.size() / pixel);
        chart.vertices = std::move(vertices);
    }
    return charts;
}

// Packs the charts in rows, tallest first, and returns the side of a square that holds them.
int pack(std::vector<Chart>& charts) {
    std::ranges::stable_sort(charts, {}, [](const Chart& chart) { return -chart.size.y; });
    double area = 0.0;
    int width = 0;
    for (const Chart& chart : charts) {
        area += chart.size.x * chart.size.y;
        width = std::max(width, chart.size.x);
    }
    width = std::max(width, static_cast<int>(1.15 * std::sqrt(area)));
    glm::ivec2 cursor(0);
    glm::ivec2 used(0);
    for (Chart& chart : charts) {
        if (cursor.x + chart.size.x > width) cursor = {0, used.y};
        chart.corner = cursor;
        cursor.x += chart.size.x;
        used = glm::max(used, chart.corner + chart.size);
    }
    return max_component(used);
}

// Returns for each pixel how far the cap lies above the chart's plane. A pixel in the margin takes the height
// of the nearest edge.
std::vector<float> heights_of(const Chart& chart, float pixel) {
    const glm::dvec3 normal = glm::cross(chart.across, chart.up);
    std::vector<float> heights(static_cast<std::size_t>(chart.size.x) *
                               static_cast<std::size_t>(chart.size.y));
    std::vector<double> distances(heights.size(), kMargin + 1.0);
    for (const Corners& corners : chart.triangles) {
        Corners flat{};
        glm::dvec3 above(0.0);
        BoxOf<glm::dvec3> box;
        for (Index k = 0; k < 3; ++k) {
            box.add(flat[k] = glm::dvec3((chart.flatten(corners[k]) - chart.bounds.low) / pixel - 0.5F, 0.0));
            above[static_cast<int>(k)] = glm::dot(corners[k] - glm::dvec3(chart.origin), normal);
        }
        if (max_component(glm::abs(above)) < 0.1 * static_cast<double>(pixel)) continue;
        const glm::ivec2 low = glm::max(glm::ivec2(box.low) - kMargin, 0);
        const glm::ivec2 high = glm::min(glm::ivec2(box.high) + kMargin + 1, chart.size - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const auto at = static_cast<std::size_t>(y) * static_cast<std::size_t>(chart.size.x) +
                                static_cast<std::size_t>(x);
                const glm::dvec3 nearest = closest_point(flat, {x, y, 0.0});
                if (glm::distance(nearest, {x, y, 0.0}) >= distances[at]) continue;
                distances[at] = glm::distance(nearest, {x, y, 0.0});
                heights[at] = static_cast<float>(glm::dot(barycentric(flat, nearest), above));
            }
        }
    }
    return heights;
}

void draw(const Chart& chart, const Interior& interior, float pixel, Image& image) {
    const std::vector<float> heights = heights_of(chart, pixel);
    auto height = heights.begin();
    std::vector<SolidPoint> row(static_cast<std::size_t>(chart.size.x));
    for (int y = 0; y < chart.size.y; ++y) {
        for (int x = 0; SolidPoint & point : row) {
            const glm::vec2 flat = chart.bounds.low + (glm::vec2(x++, y) + 0.5F) * pixel;
            point = interior.in_texture(chart.origin + flat.x * chart.across + flat.y * chart.up +
                                        *height++ * glm::cross(chart.across, chart.up));
        }
        for (int x = 0;
             const SolidSample& sample : sample_solid(interior.texture, row, pixel * interior.scale))
            image.at(chart.corner.x + x++, chart.corner.y + y) = to_bytes({sample.srgb, 1.0F});
    }
}

}  // namespace

Model bake_caps(Model model, const std::function<std::string(const Image&)>& encode) {
    if (!model.materials.cap.interior) return model;
    const Interior& interior = *model.materials.cap.interior;
    const float pixel =
        interior.depths->step * static_cast<float>(max_component(interior.depths->size)) / kPixelsAcrossModel;
    Mesh in_place = model.mesh;
    const Channel* places = find_channel(model.channels, kModelPositionChannel);
    for (Index v = 0; v < in_place.vertices.size(); ++v)
        in_place.vertices[v].position = model_position_at(model.mesh, places, v);
    std::vector<Chart> charts = find_charts(in_place, pixel);
    if (charts.empty()) return model;
    const int side = pack(charts);
    Image image(side, side);
    for (const Chart& chart : charts) {
        draw(chart, interior, pixel, image);
        for (const Index v : chart.vertices) {
            const glm::vec2 within =
                (chart.flatten(in_place.vertices[v].position) - chart.bounds.low) / pixel;
            model.mesh.vertices[v].uv = (glm::vec2(chart.corner) + within) / static_cast<float>(side);
        }
    }
    if (encode) image.file = encode(image);
    model.materials.cap = {kCapName,
                           glm::vec3(1.0F),
                           {std::make_shared<const Image>(std::move(image))},
                           model.materials.cap.gloss};
    return model;
}

}  // namespace kerf
