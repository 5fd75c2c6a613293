// The mesh that prepare() works on, and the steps of the repair in the order in which they run.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "library/geometry/edge_table.hpp"
#include "library/geometry/measure.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {

class Visibility;

/// A flat piece of less than this fraction of the model's area counts as a flaw, such as scans and rounding
/// leave. A larger one counts as a deliberate sheet.
inline constexpr double kLeastSheetArea = 1e-4;

[[nodiscard]] inline Corners corners_of(const Mesh& mesh, Index triangle) {
    return corners_of(mesh, mesh.triangles[triangle]);
}

[[nodiscard]] inline double area_of(const Corners& corners) {
    return glm::length(area_vector(corners));
}

/// Returns zero for a triangle without an area.
[[nodiscard]] inline glm::dvec3 normal_of(const Corners& corners) {
    return normalize_or(area_vector(corners), glm::dvec3(0.0));
}

[[nodiscard]] inline Triangle reversed(Triangle triangle) {
    std::swap(triangle.corners[1], triangle.corners[2]);
    triangle.flags ^= flag::kFlipped;
    return triangle;
}

/// Returns the bounds of the vertices that some triangle uses.
[[nodiscard]] Box bounds_of_used(std::span<const Vertex> vertices, std::span<const Triangle> triangles);

/// A mesh under repair. Each table is built when it is first asked for, and kept until the mesh is edited.
class RepairMesh {
public:
    explicit RepairMesh(Mesh mesh, Channels channels = {});

    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    /// Gives the mesh for editing, and discards the tables. References to them are invalid afterwards.
    [[nodiscard]] Mesh& edit();
    /// Gives the mesh for changes that leave the tables valid, because they affect no position or corner.
    [[nodiscard]] Mesh& edit_attributes() { return mesh_; }
    /// Whoever adds a vertex must add its values here too.
    [[nodiscard]] Channels& channels() { return channels_; }
    [[nodiscard]] Repairs& repairs() { return repairs_; }

    /// Tells whether every edge has exactly two faces, which run along it in opposite directions and are no
    /// sheets. The test is quick, and finds the twins on the way. It returns false if a few vertices have
    /// most of the edges.
    [[nodiscard]] bool is_closed_manifold();
    /// Tells whether the mesh is a closed manifold whose shells all face outward and clearly have a volume.
    [[nodiscard]] bool is_clean();
    [[nodiscard]] const EdgeTable& edges();
    /// Maps each half-edge to its twin, which runs against it on the same solid or sheet, or to kNone.
    [[nodiscard]] const std::vector<HalfEdge>& twins();
    /// Groups the triangles that are connected through twins.
    [[nodiscard]] const SetLabels& shells();
    /// Returns the area and the signed volume of each shell.
    [[nodiscard]] const std::vector<VolumeAccumulator>& shell_totals();
    /// Tells whether any half-edge lacks a twin.
    [[nodiscard]] bool has_boundaries() {
        return !is_closed_manifold() && std::ranges::count(twins(), kNone) > 0;
    }

    [[nodiscard]] double tolerance() const { return tolerance_; }
    /// Returns the widest gap that counts as a crack.
    [[nodiscard]] double crack_width() const { return crack_width_; }

    /// Drops each triangle t for which `unwanted(t)` holds, and returns how many those were.
    template <class Unwanted>
    std::size_t drop_if(const Unwanted& unwanted) {
        const Index count = count_of(mesh_.triangles);
        Index kept = 0;
        for (Index t = 0; t < count; ++t) {
            if (!unwanted(t)) mesh_.triangles[kept++] = mesh_.triangles[t];
        }
        if (kept < count) edit().triangles.resize(kept);
        return count - kept;
    }
    void flip(const std::vector<bool>& to_flip);

private:
    struct Tables {
        std::optional<bool> is_closed_manifold;
        std::optional<bool> is_clean;
        std::optional<EdgeTable> edges;
        std::optional<std::vector<HalfEdge>> twins;
        std::optional<SetLabels> shells;
        std::optional<std::vector<VolumeAccumulator>> totals;
    };

    Mesh mesh_;
    Channels channels_;
    Repairs repairs_;
    double tolerance_ = 0.0;
    double crack_width_ = 0.0;
    Tables tables_;
};

/// Drops faces that have two corners at one position. A face with three corners in a row stays, because it
/// closes a crack.
void drop_empty_faces(RepairMesh& repair);

/// Moves boundary vertices that nearly coincide onto one position. A closed mesh is left exactly as it is.
void weld_cracks(RepairMesh& repair);

/// The faces that were taken out because they lay on others, and that may have to come back.
struct DoubledFaces {
    /// This maps the sorted corners of a face that has flag::kTwoSided to the face that was on its back.
    std::map<std::array<Index, 3>, Triangle> backs;
    /// These lay on a face of another material, and one of the two is translucent. So both are seen.
    std::vector<Triangle> layers;
};

/// Keeps one face of each group with the same corners, so that later steps see a single surface. If the group
/// is a hidden wall between two solids, all of it is dropped.
[[nodiscard]] DoubledFaces drop_doubled_faces(RepairMesh& repair,
                                              std::span<const std::uint16_t> translucent_materials);

/// Splits boundary edges at boundary vertices that lie along them (T-junctions).
void stitch_cracks(RepairMesh& repair);

/// Drops each shell that has no area.
void drop_empty_shells(RepairMesh& repair);

/// Flips faces until neighbours agree in their winding. Faces whose fronts are seen keep theirs, and a
/// connected surface without any such keeps the winding that most of its area has.
void orient_neighbours(RepairMesh& repair, Visibility& visibility);

/// Flips each open shell that is seen from behind, unless that would hide fronts, as it would in a room.
void orient_open_shells(RepairMesh& repair, Visibility& visibility);

/// Joins boundaries that nearly meet, and patches the holes that remain. A shell becomes a sheet instead if
/// its patches would be seen, if it would enclose nothing, or if it has only one side like a Moebius strip.
/// Without `may_fill`, every open shell becomes a sheet.
void fill_holes(RepairMesh& repair, Visibility& visibility, bool may_fill);

/// Turns each closed shell outward. One that faces inward inside a solid is a cavity, and stays as it is.
void orient_shells(RepairMesh& repair);

/// Gives the sheets their backs again. A solid keeps only the side that faces outward. Layers come back as
/// sheets.
void restore_doubled_faces(const DoubledFaces& doubled, RepairMesh& repair);

/// Sets the number of sheets in the report.
void count_sheets(RepairMesh& repair);

/// Keeps small sheets from making a solid model open. A tiny fin on an edge, such as scans and folded
/// polygons leave, is dropped. Any other small sheet, such as a painted eye, is given back faces.
void close_or_drop_small_sheets(RepairMesh& repair);

/// Counts the faces without normals, and marks those of each material whose UVs are all zero.
void find_missing_attributes(RepairMesh& repair, bool make_uvs);

/// Makes one vertex for all corners at a point that agree in their attributes, and returns a shape that has
/// only its mesh, channels and welds. Triangles and corners keep their order, so the twins still apply.
/// Missing normals are made smooth except at creases, and missing UVs are projected along the nearest axis.
[[nodiscard]] ShapeData finish_vertices(Mesh mesh, const Channels& channels,
                                        const std::vector<HalfEdge>& twins);

/// Sets flag::diagonal on edges inside an area that is flat, has one material, and whose attributes are
/// linear. A cut may triangulate such an area anew without changing how it looks.
void mark_diagonals(Mesh& mesh, const Channels& channels, const std::vector<HalfEdge>& twins,
                    double tolerance);

/// Gives a mesh the normals and UVs that drawing needs, and drops faces without area. Unlike prepare(), it
/// fills no hole and flips no face.
void supply_attributes(Mesh& mesh, Channels& channels);

}  // namespace kerf
