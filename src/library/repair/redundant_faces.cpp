#include "library/repair/redundant_faces.hpp"

#include <algorithm>
#include "library/geometry/mass.hpp"

namespace kerf {
namespace {

std::vector<double> areas_of(const Mesh& mesh, const SetLabels& shells) {
    std::vector<double> areas(shells.count);
    for (Index t = 0; t < mesh.triangles.size(); ++t)
        areas[shells.of[t]] += glm::length(area_vector(corners_of(mesh, mesh.triangles[t])));
    return areas;
}

}  // namespace

void drop_empty_faces(RepairMesh& repair) {
    const Mesh& mesh = repair.mesh();
    std::vector<bool> empty(mesh.triangles.size());
    for (std::size_t t = 0; t < empty.size(); ++t) {
        const auto [a, b, c] = corners_of(mesh, mesh.triangles[t]);
        empty[t] = a == b || b == c || c == a;
        if (empty[t]) ++repair.repairs().empty_faces;
    }
    repair.drop(empty);
}

void drop_specks(RepairMesh& repair) {
    const Mesh& mesh = repair.mesh();
    const SetLabels shells = repair.shells();
    const std::vector<double> areas = areas_of(mesh, shells);
    std::vector<bool> to_drop(mesh.triangles.size());
    for (Index t = 0; t < to_drop.size(); ++t)
        to_drop[t] = areas[shells.of[t]] <= repair.tolerance() * repair.tolerance();
    repair.repairs().empty_faces += static_cast<std::size_t>(std::ranges::count(to_drop, true));
    repair.drop(to_drop);
}

void close_or_drop_small_sheets(RepairMesh& repair) {
    constexpr double kSmall = 0.02;  // This is a fraction of the solids' area.
    if (repair.repairs().sheets == 0) return;
    const Mesh& mesh = repair.mesh();
    const SetLabels shells = repair.shells();
    const double solid_area = measure_volume(mesh).area();
    const std::vector<double> areas = areas_of(mesh, shells);

    const auto on_sheet = [&](HalfEdge half) { return is_sheet(mesh.triangles[triangle_of(half)]); };
    std::vector<bool> stray(shells.count);
    std::vector<bool> open(shells.count);
    for (HalfEdge half = 0; half < repair.twins().size(); ++half) {
        if (repair.twins()[half] == kNone) open[shells.of[triangle_of(half)]] = true;
    }
    for (Index e = 0; e < repair.edges().size(); ++e) {
        if (std::ranges::all_of(repair.edges()[e], on_sheet)) continue;
        for (const HalfEdge half : repair.edges()[e]) {
            const Index shell = shells.of[triangle_of(half)];
            if (open[shell] && on_sheet(half) && areas[shell] < kLeastSheetArea * solid_area)
                stray[shell] = true;
        }
    }
    std::vector<bool> to_drop(mesh.triangles.size());
    for (Index t = 0; t < shells.of.size(); ++t) {
        to_drop[t] = stray[shells.of[t]];
        if (to_drop[t] || !open[shells.of[t]] || !is_sheet(mesh.triangles[t]) ||
            areas[shells.of[t]] >= kSmall * solid_area)
            continue;
        Triangle back = reversed(mesh.triangles[t]);
        back.flags |= flag::kPatch;
        repair.edit().triangles.push_back(back);
    }
    to_drop.resize(mesh.triangles.size());
    repair.repairs().sheets -= static_cast<std::size_t>(std::ranges::count(stray, true));
    repair.repairs().stray_faces += static_cast<std::size_t>(std::ranges::count(to_drop, true));
    repair.drop(to_drop);
}

}  // namespace kerf
