#include "library/geometry/measure.hpp"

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

// Directions that are evenly spread in space would nearly all find the wider rim of a thin slice, and leave
// its other face without corners. So for a slice they are spread as if the points had been stretched to
// be round. This returns the matrix that does that to a direction.
glm::mat3 stretch_to_round(std::span<const glm::vec3> points) {
    constexpr std::size_t kSamples = 128;
    // These two are fractions of the middle variance. The second bounds the stretch of a sheet.
    constexpr double kThinVariance = 0.04;
    constexpr double kLeastVariance = 1e-4;
    glm::dvec4 sum(0.0);
    glm::dmat3 products(0.0);
    for (std::size_t p = 0; p < points.size(); p += 1 + points.size() / kSamples) {
        const glm::dvec3 offset = points[p] - points[0];
        sum += glm::dvec4(offset, 1.0);
        products += glm::outerProduct(offset, offset);
    }
    const auto [axes, variances] =
        principal_axes(products - glm::outerProduct(glm::dvec3(sum), glm::dvec3(sum) / sum.w));
    std::array sorted{variances.x, variances.y, variances.z};
    std::ranges::sort(sorted);
    if (!(std::abs(sorted[0]) < kThinVariance * sorted[1])) return glm::mat3(1.0F);
    const glm::dvec3 stretch = glm::inversesqrt(glm::clamp(variances / sorted[1], kLeastVariance, 1.0));
    return glm::dmat3(axes[0] * stretch.x, axes[1] * stretch.y, axes[2] * stretch.z) * glm::transpose(axes);
}

// Returns the three axes and then a spiral over a hemisphere. Each direction stands for its opposite too.
std::vector<glm::vec3> spread_directions(int count, const glm::mat3& stretch) {
    constexpr float kGoldenAngle = 2.39996323F;
    // The spiral starts off the axes, which are in the list already.
    constexpr float kStartAngle = 0.7F;
    std::vector<glm::vec3> directions{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const int turns = count / 2 - 3;
    for (int k = 0; k < turns; ++k) {
        const float y = (static_cast<float>(k) + 0.5F) / static_cast<float>(turns);
        const float angle = kGoldenAngle * static_cast<float>(k) + kStartAngle;
        const float radius = std::sqrt(1.0F - y * y);
        directions.push_back(stretch * glm::vec3(radius * std::cos(angle), y, radius * std::sin(angle)));
    }
    return directions;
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

void MassAccumulator::add_area(const Corners& corners) {
    const double area = glm::length(area_vector(corners));
    area_ += area;
    surface_moment_ += area * (centroid(corners) - origin_);
}

void MassAccumulator::add_volume(const Corners& corners) {
    const Corners offsets{corners[0] - origin_, corners[1] - origin_, corners[2] - origin_};
    const glm::dvec3 sum = offsets[0] + offsets[1] + offsets[2];
    const double volume = glm::dot(offsets[0], area_vector(offsets)) / 3.0;
    glm::dmat3 products = glm::outerProduct(sum, sum);
    for (const glm::dvec3& offset : offsets) products += glm::outerProduct(offset, offset);
    volume_ += volume;
    moment_ += volume / 4.0 * sum;
    covariance_ += volume / 20.0 * products;
}

MassProperties MassAccumulator::properties() const {
    if (volume_ == 0.0) return {0.0, area_, area_ > 0.0 ? origin_ + surface_moment_ / area_ : origin_};
    const glm::dvec3 offset = moment_ / volume_;
    const glm::dmat3 spread = covariance_ - volume_ * glm::outerProduct(offset, offset);
    return {volume_, area_, origin_ + offset,
            glm::dmat3(spread[0][0] + spread[1][1] + spread[2][2]) - spread};
}

MassProperties mass_properties(const Mesh& mesh) {
    validate_indices(mesh);
    const bool skips_sheets = has_true_sheets(mesh);
    MassAccumulator mass(mesh);
    for (const Triangle& triangle : mesh.triangles) {
        mass.add_area(corners_of(mesh, triangle));
        if (!skips_sheets || !is_sheet(triangle)) mass.add_volume(corners_of(mesh, triangle));
    }
    return mass.properties();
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

std::vector<glm::vec3> extreme_points(std::span<const glm::vec3> points, int directions) {
    if (points.empty()) return {};
    std::vector<std::size_t> chosen;
    for (const glm::vec3& direction : spread_directions(directions, stretch_to_round(points))) {
        std::array<std::size_t, 2> ends{0, 0};
        float low = glm::dot(points[0], direction);
        float high = low;
        for (std::size_t p = 1; p < points.size(); ++p) {
            const float height = glm::dot(points[p], direction);
            if (height >= low && height <= high) [[likely]]
                continue;
            ends[height < low ? 0 : 1] = p;
            (height < low ? low : high) = height;
        }
        chosen.insert(chosen.end(), ends.begin(), ends.end());
    }
    std::vector<glm::vec3> hull;
    for (const std::size_t p : chosen) {
        if (std::ranges::find(hull, points[p]) == hull.end()) hull.push_back(points[p]);
    }
    return hull;
}

std::vector<glm::vec3> convex_hull_points(const Mesh& mesh, std::size_t max_points) {
    constexpr std::size_t kAxisPoints = 6;
    constexpr std::size_t kMaxDirections = 4096;
    if (max_points < kAxisPoints) throw Error("a hull needs room for at least 6 points");
    validate(mesh);
    std::vector<glm::vec3> points(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, points.begin(), &Vertex::position);
    return extreme_points(points, static_cast<int>(std::min(max_points, kMaxDirections)));
}

}  // namespace kerf
