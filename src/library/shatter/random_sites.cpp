// Picks points inside a shape. Trying points of its bounding box would seldom hit a thin shell or a leaning
// rod, so the points are taken from chords, which start on the surface and run through the solid along x.
#include <algorithm>
#include <random>
#include <string>

#include "kerf/shatter.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf {
namespace {

// Returns a number between 0 and 1. The standard distributions differ between platforms.
double next_fraction(std::mt19937_64& engine) {
    return (static_cast<double>(engine() >> 12U) + 0.5) * 0x1p-52;
}

// Picks points on the triangles, each as often as its weight says.
class SurfaceSampler {
public:
    template <class WeightOf>
    SurfaceSampler(const Mesh& mesh, const WeightOf& weight_of) : mesh_(&mesh) {
        double total = 0.0;
        for (const Triangle& triangle : mesh.triangles)
            totals_.push_back(total += weight_of(triangle, area_vector(corners_of(mesh, triangle))));
    }

    [[nodiscard]] bool empty() const { return totals_.back() == 0.0; }

    [[nodiscard]] glm::dvec3 next(std::mt19937_64& engine) const {
        const auto found = std::ranges::lower_bound(totals_, next_fraction(engine) * totals_.back());
        const Corners corners =
            corners_of(*mesh_, mesh_->triangles[static_cast<Index>(found - totals_.begin())]);
        glm::dvec2 place{next_fraction(engine), next_fraction(engine)};
        if (place.x + place.y > 1.0) place = 1.0 - place;
        return corners[0] + place.x * (corners[1] - corners[0]) + place.y * (corners[2] - corners[0]);
    }

private:
    const Mesh* mesh_;
    std::vector<double> totals_;
};

struct Candidate {
    glm::dvec3 point{0.0};
    double weight = 1.0;  // This is the volume that the point stands for, up to a factor.
};

std::vector<Candidate> candidates_in(const Mesh& mesh, std::size_t count, std::mt19937_64& engine) {
    std::vector<Candidate> candidates(count);
    const SurfaceSampler entries(mesh, [](const Triangle& triangle, const glm::dvec3& facing) {
        return is_sheet(triangle) ? 0.0 : std::max(-facing.x, 0.0);
    });
    if (entries.empty()) {
        const SurfaceSampler sheets(
            mesh, [](const Triangle& /*triangle*/, const glm::dvec3& facing) { return glm::length(facing); });
        for (Candidate& candidate : candidates) candidate.point = sheets.next(engine);
        return candidates;
    }
    MeshQuery query(mesh);
    for (auto& [point, weight] : candidates) {
        point = entries.next(engine);
        weight = query.distance_to_exit(point);
        point.x += weight * next_fraction(engine);
        // A chord that starts on a film has left the solid at once, and runs through the air.
        if (!query.encloses(point)) weight = 0.0;
    }
    return candidates;
}

// The density of sites falls with the cube of the distance, so a fragment's size grows in step with it.
void crowd_round(const glm::dvec3& impact, double diagonal, std::vector<Candidate>& candidates) {
    constexpr double kCoreFraction = 0.03;  // Within this fraction of the diagonal, the density levels off.
    for (auto& [point, weight] : candidates) {
        const double spacing = glm::distance(point, impact) / diagonal + kCoreFraction;
        weight /= spacing * spacing * spacing;
    }
}

}  // namespace

std::vector<glm::dvec3> random_sites(const Shape& shape, std::size_t count, std::uint64_t seed,
                                     const std::optional<glm::dvec3>& impact) {
    if (count == 0 || count > kMaxSites)
        throw Error("the count must be 1 to " + std::to_string(kMaxSites) + ", not " + std::to_string(count));
    if (impact) validate(*impact, "the impact");
    const std::size_t candidates_per_site = impact ? 40 : 8;
    std::mt19937_64 engine(seed);
    std::vector<Candidate> candidates =
        candidates_in(shape.mesh(), candidates_per_site * (count + 10), engine);
    if (impact) crowd_round(*impact, glm::length(glm::dvec3(bounds_of(shape.mesh()).size())), candidates);

    // Dividing each weight by a random number and taking the largest draws them in proportion to their
    // weights.
    for (Candidate& candidate : candidates) candidate.weight /= next_fraction(engine);
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::weight);
    std::vector<glm::dvec3> sites(count);
    std::ranges::transform(std::span(candidates).first(count), sites.begin(), &Candidate::point);
    return sites;
}

}  // namespace kerf
