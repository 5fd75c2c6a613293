// Turns any triangle soup into a Shape. repair.hpp says what each step does.
#include <algorithm>
#include <string>

#include "library/repair/repair.hpp"
#include "library/repair/visibility.hpp"
#include "library/shape/contacts.hpp"

namespace kerf {
namespace {

void count_flipped_faces(RepairMesh& repair) {
    const auto was_turned = [](const Triangle& triangle) {
        return (triangle.flags & (flag::kFlipped | flag::kPatch | flag::kTwoSided)) == flag::kFlipped;
    };
    repair.repairs().flipped_faces =
        static_cast<std::size_t>(std::ranges::count_if(repair.mesh().triangles, was_turned));
}

Shape make_shape(RepairMesh& repair, bool merge_flat_faces) {
    const std::vector<HalfEdge>& twins = repair.twins();
    const std::vector<VolumeAccumulator>& totals = repair.shell_totals();
    ShapeData data = finish_vertices(std::move(repair.edit_attributes()), repair.channels(), twins);
    const Box bounds = bounds_of(data.mesh);
    data.source_info = {tolerance_for(bounds), bounds, bounds.max_abs_coordinate()};
    if (merge_flat_faces) mark_diagonals(data.mesh, data.channels, twins, data.source_info.tolerance);
    sort_into_blocks(data, twins);
    for (Index s = 0; s < data.shells.size(); ++s)
        data.shells[s].kind = kind_of(totals[s], data.mesh.triangles[data.shells[s].triangles.begin],
                                      data.source_info.tolerance);
    assign_cavities(data);
    std::vector<double> volumes(totals.size());
    std::ranges::transform(totals, volumes.begin(), &VolumeAccumulator::volume);
    number_parts(data, volumes);
    ContactGraph graph(data);
    find_contacts(graph);
    tie_loose_sheets(graph);
    data.contacts = graph.contacts();
    return std::move(data).finish();
}

}  // namespace

Shape prepare(Mesh mesh, Channels channels, const PrepareOptions& options, Repairs* repairs) {
    validate(mesh);
    validate(channels, mesh.vertices.size());
    for (Triangle& triangle : mesh.triangles) triangle.flags = 0;

    RepairMesh repair(std::move(mesh), std::move(channels));
    repair.repairs().was_clean = repair.is_clean();
    drop_empty_faces(repair);
    weld_cracks(repair);
    const DoubledFaces doubled = drop_doubled_faces(repair, options.translucent_materials);
    stitch_cracks(repair);
    drop_empty_shells(repair);
    Visibility visibility(repair.mesh());
    if (options.turn_faces) orient_neighbours(repair, visibility);
    if (options.turn_faces) orient_open_shells(repair, visibility);
    fill_holes(repair, visibility, options.fill_holes);

    if (repair.mesh().triangles.empty()) throw Error("the mesh has no triangle with an area");
    if (options.turn_faces) orient_shells(repair);
    restore_doubled_faces(doubled, repair);
    if (options.fill_holes) close_or_drop_small_sheets(repair);
    count_flipped_faces(repair);
    find_missing_attributes(repair, options.make_uvs);
    if (repairs != nullptr) *repairs = repair.repairs();
    return make_shape(repair, options.merge_flat_faces);
}

std::vector<std::string> describe(const Repairs& repairs) {
    std::vector<std::string> phrases;
    const auto add = [&](std::size_t count, const char* verb, const char* one, const char* many) {
        if (count > 0)
            phrases.push_back(verb + (" " + std::to_string(count) + " ") + (count == 1 ? one : many));
    };
    add(repairs.welded_vertices, "welded", "vertex", "vertices");
    add(repairs.stitched_edges, "stitched", "edge", "edges");
    add(repairs.empty_faces, "dropped", "empty face", "empty faces");
    add(repairs.doubled_faces, "dropped", "doubled face", "doubled faces");
    add(repairs.stray_faces, "dropped", "stray face", "stray faces");
    add(repairs.flipped_faces, "turned", "face outward", "faces outward");
    add(repairs.filled_holes, "filled", "hole", "holes");
    add(repairs.sheets, "kept", "sheet, which gets no caps", "sheets, which get no caps");
    add(repairs.supplied_normals, "made normals for", "face", "faces");
    add(repairs.supplied_uvs, "made UVs for", "face", "faces");
    return phrases;
}

}  // namespace kerf
