#include "content/props/surface_nets.hpp"

#include "library/geometry/index_map.hpp"

namespace kerf {
namespace {

class SurfaceNet {
public:
    SurfaceNet(const std::function<float(const glm::vec3&)>& distance, const glm::vec3& origin, float step)
        : distance_(&distance), origin_(origin), step_(step) {}

    // Each edge of the grid that the surface crosses gets a quad, between the vertices of the four cells
    // round it.
    void add_quads_at(const glm::ivec3& node) {
        const bool is_inside = (*distance_)(position_of(node)) < 0.0F;
        for (int axis = 0; axis < 3; ++axis) {
            if (((*distance_)(position_of(node + unit(axis))) < 0.0F) == is_inside) continue;
            const glm::ivec3 u = unit(axis + (is_inside ? 1 : 2));
            const glm::ivec3 v = unit(axis + (is_inside ? 2 : 1));
            const std::array quad{vertex_in(node - u - v), vertex_in(node - v), vertex_in(node),
                                  vertex_in(node - u)};
            mesh_.triangles.push_back({{quad[0], quad[1], quad[2]}});
            mesh_.triangles.push_back({{quad[0], quad[2], quad[3]}});
        }
    }

    [[nodiscard]] Mesh mesh() && { return std::move(mesh_); }

private:
    [[nodiscard]] static glm::ivec3 unit(int axis) { return glm::mat3(1.0F)[axis % 3]; }
    [[nodiscard]] glm::vec3 position_of(const glm::vec3& node) const { return origin_ + step_ * node; }

    [[nodiscard]] glm::vec3 normal_at(const glm::vec3& point) const {
        glm::vec3 slope(0.0F);
        for (int axis = 0; axis < 3; ++axis) {
            const glm::vec3 offset = 0.25F * step_ * glm::vec3(unit(axis));
            slope[axis] = (*distance_)(point + offset) - (*distance_)(point - offset);
        }
        return normalize_or(slope, glm::vec3(0, 1, 0));
    }

    // A cell's vertex starts at its centre, and slides down the slope onto the surface.
    [[nodiscard]] Index vertex_in(const glm::ivec3& cell) {
        const glm::uvec3 key = cell;
        const Index vertex = numbers_.intern({key.x, key.y, key.z});
        if (vertex < mesh_.vertices.size()) return vertex;
        glm::vec3 point = position_of(glm::vec3(cell) + 0.5F);
        for (int round = 0; round < 3; ++round) point -= (*distance_)(point)*normal_at(point);
        mesh_.vertices.push_back({point, normal_at(point)});
        return vertex;
    }

    const std::function<float(const glm::vec3&)>* distance_;
    glm::vec3 origin_;
    float step_;
    IndexMap<3> numbers_;
    Mesh mesh_;
};

}  // namespace

Mesh surface_nets(const std::function<float(const glm::vec3&)>& distance, const Box& box, float step) {
    SurfaceNet net(distance, box.low, step);
    const glm::ivec3 size = glm::ceil(box.size() / step);
    for (int k = 0; k < size.x * size.y * size.z; ++k)
        net.add_quads_at({k % size.x, k / size.x % size.y, k / (size.x * size.y)});
    return std::move(net).mesh();
}

}  // namespace kerf
