#include "library/repair/enclosure.hpp"

#include <cmath>
#include <numbers>

namespace kerf {
namespace {

constexpr double kFlatWinding = 0.5;

// Returns the fraction of all directions that a triangle takes up, seen from the origin. It is positive from
// behind. See van Oosterom and Strackee, "The Solid Angle of a Plane Triangle", 1983.
double solid_angle_fraction(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const glm::dvec3 lengths(glm::length(a), glm::length(b), glm::length(c));
    const double below = lengths.x * lengths.y * lengths.z + glm::dot(a, b) * lengths.z +
                         glm::dot(b, c) * lengths.x + glm::dot(c, a) * lengths.y;
    return std::atan2(glm::dot(a, glm::cross(b, c)), below) / (2.0 * std::numbers::pi);
}

// With cones on its rims, a shell is closed and its winding number is whole. So the rims alone give the
// fraction, however many faces the shell has. Behind an outward face, the number is taken to lie from 0.25
// to 1.25.
double winding_behind(const Mesh& mesh, const RepairShell& shell, Index triangle) {
    constexpr double kLowest = 0.25;
    // The weights are uneven, which keeps the point off the cones' edges in a regular mesh.
    const Corners corners = corners_of(mesh, mesh.triangles[triangle]);
    const glm::dvec3 point = 0.3109 * corners[0] + 0.3313 * corners[1] + 0.3578 * corners[2];
    double winding = 0.0;
    for (const Rim& rim : shell.rims) {
        const glm::dvec3 apex = glm::dvec3(rim.bounds.centre()) - point;
        glm::dvec3 from = glm::dvec3(rim.corners.back().position) - point;
        for (const PatchCorner& corner : rim.corners) {
            const glm::dvec3 to = glm::dvec3(corner.position) - point;
            winding -= solid_angle_fraction(apex, from, to);
            from = to;
        }
    }
    return kLowest + glm::fract(winding - kLowest);
}

// Spreads inward from the rims, over the faces that enclose nothing.
void find_skirt(RepairMesh& repair, const RepairShell& shell, Skirts which, std::vector<bool>& is_tested,
                std::vector<Index>& skirts) {
    constexpr double kEnclosing = 0.7;
    constexpr double kHardlyEnclosing = 0.52;
    constexpr double kFlatSlack = 0.002;
    constexpr std::size_t kMostRimEdges = 1500;  // Each face is tested against all of them.
    std::vector<Index> pending;
    for (const Rim& rim : shell.rims)
        std::ranges::transform(rim.edges, std::back_inserter(pending), triangle_of);
    if (pending.size() > kMostRimEdges) return;
    // Rolling ground encloses a little under each hill. There, only what lies in the rim's own plane is a
    // skirt.
    const bool has_a_body = which == Skirts::Any && greatest_enclosure(repair.mesh(), shell) > kEnclosing;
    while (!pending.empty()) {
        const Index t = pending.back();
        pending.pop_back();
        if (is_tested[t]) continue;
        is_tested[t] = true;
        const double winding = winding_behind(repair.mesh(), shell, t);
        if (has_a_body ? winding > kHardlyEnclosing : std::abs(winding - kFlatWinding) > kFlatSlack) continue;
        skirts.push_back(t);
        for (const HalfEdge twin : std::span(repair.twins()).subspan(3 * std::size_t{t}, 3)) {
            if (twin != kNone) pending.push_back(triangle_of(twin));
        }
    }
}

}  // namespace

double greatest_enclosure(const Mesh& mesh, const RepairShell& shell) {
    constexpr std::size_t kSamples = 32;
    double greatest = 0.0;
    for (std::size_t k = 0; k < shell.triangles.size(); k += 1 + shell.triangles.size() / kSamples)
        greatest = std::max(greatest, winding_behind(mesh, shell, shell.triangles[k]));
    return greatest;
}

void mark_skirts_as_sheets(RepairMesh& repair, Skirts which) {
    std::vector<bool> is_tested(repair.mesh().triangles.size());
    std::vector<Index> skirts;
    for (const RepairShell& shell : find_repair_shells(repair)) {
        const VolumeAccumulator totals = shell.totals_with_cones();
        if (!shell.rims.empty() && totals.volume() > 0.0 && !totals.is_flat(repair.crack_width()))
            find_skirt(repair, shell, which, is_tested, skirts);
    }
    for (const Index t : skirts) repair.edit().triangles[t].flags |= flag::kSheet;
}

}  // namespace kerf
