#include "content/materials/distance_field.hpp"

#include <algorithm>
#include <cmath>

#include "library/geometry/mesh_query.hpp"

namespace kerf {
namespace {

constexpr double kNodes = 60'000;  // The grid has about this many nodes in all.

template <class Visit>
void for_each_node(const glm::ivec3& low, const glm::ivec3& high, const Visit& visit) {
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) visit(glm::ivec3(x, y, z));
        }
    }
}

DistanceField empty_field(const Box& bounds) {
    const glm::dvec3 size = glm::max(bounds.size(), max_component(bounds.size()) / 16.0F);
    DistanceField field;
    field.step = static_cast<float>(std::cbrt(size.x * size.y * size.z / kNodes));
    // The odd offset keeps the nodes off the faces of a model that is itself built on a grid.
    field.origin = bounds.low - 1.37F * field.step;
    field.size = glm::ivec3(bounds.size() / field.step) + 4;
    field.depths.assign(field.index(field.size - 1) + 1, std::numeric_limits<float>::max());
    return field;
}

// Nodes next to a triangle find their nearest point on it. The others take theirs from a neighbour, in
// sweeps. Until the signs are applied, the field holds squared distances.
class DistanceFieldBuilder {
public:
    explicit DistanceFieldBuilder(DistanceField& field)
        : field_(&field), nearest_(field.depths.size(), glm::vec3(std::numeric_limits<float>::infinity())) {}

    void measure(const Corners& triangle) {
        Box box;
        for (const glm::dvec3& corner : triangle)
            box.add((glm::vec3(corner) - field_->origin) / field_->step);
        const glm::ivec3 high = glm::min(glm::ivec3(box.high) + 1, field_->size - 1);
        for_each_node(glm::max(glm::ivec3(box.low), 0), high, [&](const glm::ivec3& node) {
            update_nearest(node, closest_point(triangle, position(node)));
        });
    }

    void propagate(const glm::ivec3& direction) {
        const glm::ivec3 start = glm::max(-direction, 0) * (field_->size - 1);
        for_each_node(glm::ivec3(0), field_->size - 1, [&](const glm::ivec3& count) {
            const glm::ivec3 node = start + direction * count;
            if (count.x > 0) take_from(node - glm::ivec3(direction.x, 0, 0), node);
            if (count.y > 0) take_from(node - glm::ivec3(0, direction.y, 0), node);
            if (count.z > 0) take_from(node - glm::ivec3(0, 0, direction.z), node);
        });
    }

    // Takes the roots, and negates those outside the mesh, which it finds by counting crossings along each
    // row.
    void apply_signs(const Mesh& mesh) {
        std::vector<int> crossings(field_->depths.size());
        for (const Triangle& triangle : mesh.triangles) {
            if (!is_sheet(triangle)) add_crossings(corners_of(mesh, triangle), crossings);
        }
        int winding = 0;
        for_each_node(glm::ivec3(0), field_->size - 1, [&](const glm::ivec3& node) {
            winding = (node.x == 0 ? 0 : winding) + crossings[field_->index(node)];
            float& depth = field_->depths[field_->index(node)];
            depth = winding > 0 ? std::sqrt(depth) : -std::sqrt(depth);
        });
    }

private:
    [[nodiscard]] glm::vec3 position(const glm::ivec3& node) const {
        return field_->origin + glm::vec3(node) * field_->step;
    }

    void update_nearest(const glm::ivec3& node, const glm::vec3& point) {
        const std::size_t index = field_->index(node);
        const glm::vec3 offset = position(node) - point;
        const float distance = glm::dot(offset, offset);
        if (distance >= field_->depths[index]) return;
        field_->depths[index] = distance;
        nearest_[index] = point;
    }

    void take_from(const glm::ivec3& neighbour, const glm::ivec3& node) {
        update_nearest(node, nearest_[field_->index(neighbour)]);
    }

    void add_crossings(const Corners& triangle, std::vector<int>& crossings) const {
        Box box;
        for (const glm::dvec3& corner : triangle)
            box.add((glm::vec3(corner) - field_->origin) / field_->step);
        const int last = field_->size.x - 1;
        for_each_node(
            {0, glm::ceil(box.low.y), glm::ceil(box.low.z)}, {0, box.high.y, box.high.z},
            [&](glm::ivec3 node) {
                const auto t = intersect(position(node), position({last, node.y, node.z}), triangle);
                if (!t) return;
                node.x = std::min(static_cast<int>(std::ceil(*t * last)), last);
                crossings[field_->index(node)] += area_vector(triangle).x < 0.0 ? 1 : -1;
            });
    }

    DistanceField* field_;
    std::vector<glm::vec3> nearest_;
};

}  // namespace

float DistanceField::at(const glm::vec3& point) const {
    const glm::vec3 place = glm::clamp((point - origin) / step, glm::vec3(0.0F), glm::vec3(size - 1));
    const glm::ivec3 low = glm::min(glm::ivec3(place), size - 2);
    const glm::vec3 t = place - glm::vec3(low);
    const auto along_x = [&](int y, int z) {
        const std::size_t first = index(low + glm::ivec3(0, y, z));
        return glm::mix(depths[first], depths[first + 1], t.x);
    };
    return glm::mix(glm::mix(along_x(0, 0), along_x(1, 0), t.y), glm::mix(along_x(0, 1), along_x(1, 1), t.y),
                    t.z);
}

DistanceField build_distance_field(const Mesh& closed_mesh) {
    DistanceField field = empty_field(bounds_of(closed_mesh));
    DistanceFieldBuilder builder(field);
    for (const Triangle& triangle : closed_mesh.triangles) builder.measure(corners_of(closed_mesh, triangle));
    for_each_node(glm::ivec3(0), glm::ivec3(1),
                  [&](const glm::ivec3& corner) { builder.propagate(2 * corner - 1); });
    builder.apply_signs(closed_mesh);
    return field;
}

}  // namespace kerf
