#include "library/geometry/mass.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "kerf/measure.hpp"
#include "library/geometry/edge_table.hpp"

namespace kerf {
namespace {

// A caller's flags may hold anything, so they are believed only where the geometry bears them out: the rest
// of the mesh must be closed, and the flagged part must enclose nothing.
bool has_true_sheets(const Mesh& mesh) {
    if (std::ranges::none_of(mesh.triangles, is_sheet)) return false;
    Mesh solids{mesh.vertices, {}};
    Mesh sheets{mesh.vertices, {}};
    VolumeAccumulator enclosed;
    for (const Triangle& triangle : mesh.triangles) {
        (is_sheet(triangle) ? sheets : solids).triangles.push_back(triangle);
        if (is_sheet(triangle)) enclosed.add(corners_of(mesh, triangle));
    }
    return EdgeTable(solids).closed() &&
           (enclosed.is_flat(tolerance_for(bounds_of(mesh))) || !EdgeTable(sheets).closed());
}

MassProperties measure_mass(const Mesh& mesh, bool skip_sheets) {
    MassProperties mass;
    if (mesh.triangles.empty()) return mass;
    // Measuring from a point of the mesh keeps the digits of a small body far from the origin.
    const glm::dvec3 origin = corners_of(mesh, mesh.triangles.front())[0];
    glm::dvec3 surface_moment(0.0);
    glm::dvec3 moment(0.0);
    glm::dmat3 covariance(0.0);  // This is the integral of x x^T over the solid.
    for (const Triangle& triangle : mesh.triangles) {
        Corners corners = corners_of(mesh, triangle);
        for (glm::dvec3& corner : corners) corner -= origin;
        const glm::dvec3 sum = corners[0] + corners[1] + corners[2];
        const glm::dvec3 facing = area_vector(corners);
        const double area = glm::length(facing);
        mass.area += area;
        surface_moment += area / 3.0 * sum;
        if (skip_sheets && is_sheet(triangle)) continue;
        const double volume = glm::dot(corners[0], facing) / 3.0;
        glm::dmat3 products = glm::outerProduct(sum, sum);
        for (const glm::dvec3& corner : corners) products += glm::outerProduct(corner, corner);
        mass.volume += volume;
        moment += volume / 4.0 * sum;
        covariance += volume / 20.0 * products;
    }
    if (mass.volume == 0.0) {
        mass.centre = mass.area > 0.0 ? origin + surface_moment / mass.area : origin;
        return mass;
    }
    const glm::dvec3 offset = moment / mass.volume;
    covariance -= mass.volume * glm::outerProduct(offset, offset);
    mass.centre = origin + offset;
    mass.inertia = glm::dmat3(covariance[0][0] + covariance[1][1] + covariance[2][2]) - covariance;
    return mass;
}

}  // namespace

void VolumeAccumulator::add(const Corners& corners) {
    if (area_ == 0.0) origin_ = corners[0];
    const glm::dvec3 area = area_vector(corners);
    volume_ += glm::dot(corners[0] - origin_, area) / 3.0;
    area_ += glm::length(area);
}

bool VolumeAccumulator::is_flat(double tolerance) const {
    // A blunt tip as tall as the tolerance has a volume of tolerance * area / 6, and must not count as flat.
    constexpr double kFlatFraction = 1.0 / 16.0;
    return std::abs(volume_) <= tolerance * area_ * kFlatFraction;
}

VolumeAccumulator measure_volume(const Mesh& mesh) {
    VolumeAccumulator totals;
    for (const Triangle& triangle : mesh.triangles) {
        if (!is_sheet(triangle)) totals.add(corners_of(mesh, triangle));
    }
    return totals;
}

MassProperties mass_properties(const Mesh& mesh) {
    validate_indices(mesh);
    return measure_mass(mesh, has_true_sheets(mesh));
}

MassProperties mass_properties(const Shape& shape) {
    return measure_mass(shape.mesh(), true);
}

PrincipalAxes principal_axes(glm::dmat3 tensor) {
    // This is Jacobi's method: each rotation zeroes one entry off the diagonal, and it converges
    // quadratically.
    constexpr int kRotations = 24;
    glm::dmat3 axes(1.0);
    for (int k = 0; k < kRotations; ++k) {
        const int p = k % 3;
        const int q = (k + 1) % 3;
        if (tensor[p][q] == 0.0) continue;
        const double angle = 0.5 * std::atan(2.0 * tensor[p][q] / (tensor[p][p] - tensor[q][q]));
        glm::dmat3 rotation(1.0);
        rotation[p][p] = rotation[q][q] = std::cos(angle);
        rotation[p][q] = std::sin(angle);
        rotation[q][p] = -rotation[p][q];
        tensor = glm::transpose(rotation) * tensor * rotation;
        axes = axes * rotation;
    }
    return {axes, {tensor[0][0], tensor[1][1], tensor[2][2]}};
}

}  // namespace kerf
