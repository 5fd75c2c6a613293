#include "helpers/shapes.hpp"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

namespace kerf::test {
namespace {

using Facet = std::array<glm::vec3, 3>;

glm::vec2 on_circle(int step, int steps) {
    const double angle = 2.0 * std::numbers::pi * (step % steps) / steps;
    return glm::round(glm::dvec2(std::cos(angle), std::sin(angle)) * 1e9) / 1e9;
}

void add_cell(const glm::ivec3& cell, const std::function<bool(const glm::ivec3&)>& solid,
              std::vector<Facet>& facets) {
    const glm::mat3 unit(1.0F);
    for (int axis = 0; axis < 3; ++axis) {
        for (const int step : {1, -1}) {
            if (solid(cell + step * glm::ivec3(unit[axis]))) continue;
            const glm::vec3 p = glm::vec3(cell) + (step > 0 ? unit[axis] : glm::vec3(0.0F));
            const glm::vec3 u = unit[(axis + 3 + step) % 3];
            const glm::vec3 v = unit[(axis + 3 - step) % 3];
            facets.push_back({p, p + u, p + u + v});
            facets.push_back({p, p + u + v, p + v});
        }
    }
}

}  // namespace

Mesh soup(const std::vector<Facet>& triangles) {
    Mesh mesh;
    for (const Facet& facet : triangles) {
        const Index first = count_of(mesh.vertices);
        for (const glm::vec3& corner : facet) mesh.vertices.push_back({corner});
        mesh.triangles.push_back({{first, first + 1, first + 2}});
    }
    return mesh;
}

Mesh moved(Mesh mesh, const glm::dvec3& offset, const glm::dvec3& scale) {
    transform(mesh, glm::scale(glm::translate(glm::dmat4(1.0), offset), scale));
    return mesh;
}

Mesh flipped(Mesh mesh) {
    for (Triangle& triangle : mesh.triangles) std::swap(triangle.corners[1], triangle.corners[2]);
    return mesh;
}

Mesh joined(const std::vector<Mesh>& meshes) {
    Mesh all;
    for (const Mesh& mesh : meshes) append(all, mesh);
    return all;
}

Mesh voxels(const glm::ivec3& size, const std::function<bool(const glm::ivec3&)>& filled) {
    const auto solid = [&](const glm::ivec3& cell) {
        return BoxOf<glm::ivec3>{glm::ivec3(0), size - 1}.contains({cell, cell}) && filled(cell);
    };
    std::vector<Facet> facets;
    for (int k = 0; k < size.x * size.y * size.z; ++k) {
        const glm::ivec3 cell(k % size.x, k / size.x % size.y, k / size.x / size.y);
        if (solid(cell)) add_cell(cell, solid, facets);
    }
    return soup(facets);
}

Mesh extruded_bitmap(const std::vector<std::string>& rows) {
    return voxels({rows[0].size(), rows.size(), 1}, [&](const glm::ivec3& cell) {
        return rows[rows.size() - 1 - static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] ==
               '#';
    });
}

Mesh cube() {
    return extruded_bitmap({"#"});
}

Mesh sponge() {
    const auto open = [](const glm::ivec3& digits) {
        return glm::dot(glm::vec3(glm::equal(digits, glm::ivec3(1))), glm::vec3(1)) > 1;
    };
    return voxels(glm::ivec3(9), [&](const glm::ivec3& cell) { return !open(cell % 3) && !open(cell / 3); });
}

Mesh perforated_plate(int holes) {
    return voxels({2 * holes + 1, 2 * holes + 1, 1},
                  [](const glm::ivec3& cell) { return cell.x % 2 == 0 || cell.y % 2 == 0; });
}

Mesh grid(int columns, int rows, const std::function<glm::vec3(int, int)>& point) {
    std::vector<Facet> facets;
    for (int i = 0; i < columns; ++i) {
        for (int j = 0; j < rows; ++j) {
            facets.push_back({point(i, j), point(i + 1, j), point(i + 1, j + 1)});
            facets.push_back({point(i, j), point(i + 1, j + 1), point(i, j + 1)});
        }
    }
    return soup(facets);
}

Mesh ball(int level) {
    std::vector<Facet> facets;
    for (int k = 0; k < 8; ++k) {
        const glm::vec3 sign(k % 2 * 2 - 1, k / 2 % 2 * 2 - 1, k / 4 * 2 - 1);
        facets.push_back({{{sign.x, 0, 0}, {0, sign.y, 0}, {0, 0, sign.z}}});
        if (sign.x * sign.y * sign.z < 0) std::swap(facets.back()[0], facets.back()[1]);
    }
    for (; level > 0; --level) {
        std::vector<Facet> finer;
        for (const auto& [a, b, c] : facets) {
            const Facet m{glm::normalize(a + b), glm::normalize(b + c), glm::normalize(c + a)};
            finer.insert(finer.end(), {Facet{a, m[0], m[2]}, Facet{b, m[1], m[0]}, Facet{c, m[2], m[1]}, m});
        }
        facets = std::move(finer);
    }
    return soup(facets);
}

Mesh nested_balls(const std::vector<double>& radii, int level) {
    Mesh all;
    for (std::size_t k = 0; k < radii.size(); ++k) {
        append(all,
               moved(k % 2 == 0 ? ball(level) : flipped(ball(level)), glm::dvec3(0.0), glm::dvec3(radii[k])));
    }
    return all;
}

Mesh torus(int rings, int sides) {
    return grid(rings, sides, [&](int ring, int side) {
        const glm::vec2 round = on_circle(ring, rings);
        const glm::vec2 tube = 0.25F * on_circle(side, sides);
        return glm::vec3((1.0F + tube.x) * round.x, tube.y, -(1.0F + tube.x) * round.y);
    });
}

Mesh gear(int teeth, float inner_radius) {
    std::vector<Facet> facets;
    const auto rim = [&](int k, float z) {
        return glm::vec3(on_circle(k, 2 * teeth) * (k % 2 == 0 ? 1.0F : inner_radius), z);
    };
    for (int k = 0; k < 2 * teeth; ++k) {
        facets.push_back({rim(k, -1), rim(k + 1, -1), rim(k + 1, 1)});
        facets.push_back({rim(k, -1), rim(k + 1, 1), rim(k, 1)});
        facets.push_back({glm::vec3(0, 0, 1), rim(k, 1), rim(k + 1, 1)});
        facets.push_back({glm::vec3(0, 0, -1), rim(k + 1, -1), rim(k, -1)});
    }
    return soup(facets);
}

Mesh without(Mesh mesh, const std::function<bool(const glm::dvec3&)>& doomed) {
    std::erase_if(mesh.triangles,
                  [&](const Triangle& triangle) { return doomed(centroid(corners_of(mesh, triangle))); });
    return mesh;
}

}  // namespace kerf::test
