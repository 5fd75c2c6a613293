#include "content/materials/bake_caps.hpp"

#include <algorithm>
#include <cmath>

#include "library/geometry/disjoint_sets.hpp"

namespace kerf {
namespace {

constexpr float kPixelsAcrossModel = 640.0F;
constexpr int kMargin = 2;  // This many pixels keep texture filtering from reaching the neighbouring cap.

// One flat cap, and the rectangle that it takes in the texture atlas.
struct Chart {
    std::vector<Index> vertices;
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
    std::vector<Chart> charts;
    for (std::vector<Index>& vertices : std::move(sets).labels().members()) {
        if (vertices.size() < 3) continue;
        const Vertex& first = mesh.vertices[vertices.front()];
        Chart& chart = charts.emplace_back();
        chart.origin = first.position;
        chart.across = perpendicular(first.normal);
        chart.up = glm::cross(first.normal, chart.across);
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

void draw(const Chart& chart, const Interior& interior, float pixel, Image& image) {
    std::vector<SolidPoint> row(static_cast<std::size_t>(chart.size.x));
    for (int y = 0; y < chart.size.y; ++y) {
        for (int x = 0; SolidPoint & point : row) {
            const glm::vec2 flat = chart.bounds.low + (glm::vec2(x++, y) + 0.5F) * pixel;
            point = interior.in_texture(chart.origin + flat.x * chart.across + flat.y * chart.up);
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
    std::vector<Chart> charts = find_charts(model.mesh, pixel);
    if (charts.empty()) return model;
    const int side = pack(charts);
    Image image(side, side);
    for (const Chart& chart : charts) {
        draw(chart, interior, pixel, image);
        for (const Index v : chart.vertices) {
            Vertex& vertex = model.mesh.vertices[v];
            const glm::vec2 within = (chart.flatten(vertex.position) - chart.bounds.low) / pixel;
            vertex.uv = (glm::vec2(chart.corner) + within) / static_cast<float>(side);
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
