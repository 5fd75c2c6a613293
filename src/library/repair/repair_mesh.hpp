// A mesh while it is being repaired, with its adjacency and the tally of repairs.
#pragma once

#include <optional>
#include <vector>

#include "kerf/shape.hpp"
#include "library/geometry/edge_table.hpp"

namespace kerf {

/// A flat piece of less than this fraction of the model's area is a flaw, as scans and rounding leave them. A
/// larger one is a sheet that somebody has meant.
inline constexpr double kLeastSheetArea = 1e-4;

/// Returns the triangle's other side.
[[nodiscard]] inline Triangle reversed(Triangle triangle) {
    std::swap(triangle.corners[1], triangle.corners[2]);
    triangle.flags ^= flag::kFlipped;
    return triangle;
}

/// The adjacency tables are kept until the mesh is edited, so that a sound mesh passes all steps cheaply.
class RepairMesh {
public:
    explicit RepairMesh(Mesh mesh, Channels channels = {});

    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    /// Gives the mesh for editing. What edges() and twins() returned is no longer valid afterwards.
    [[nodiscard]] Mesh& edit();
    /// Gives the mesh for changes that move no position and keep the triangles' order, so the tables stay
    /// valid.
    [[nodiscard]] Mesh& edit_attributes() { return mesh_; }
    /// Whoever adds a vertex must add its values here too.
    [[nodiscard]] Channels& channels() { return channels_; }
    [[nodiscard]] Repairs& repairs() { return repairs_; }

    [[nodiscard]] const EdgeTable& edges();
    /// Maps each half-edge to its twin, which runs against it on the same solid, or to kNone.
    [[nodiscard]] const std::vector<HalfEdge>& twins();
    /// Groups the triangles that are connected through twins.
    [[nodiscard]] SetLabels shells();
    /// Tells whether any half-edge lacks a twin.
    [[nodiscard]] bool has_rims() { return std::ranges::count(twins(), kNone) > 0; }

    [[nodiscard]] double tolerance() const { return tolerance_; }
    /// Returns the widest gap that counts as a crack.
    [[nodiscard]] double crack_width() const { return crack_width_; }

    void drop(const std::vector<bool>& to_drop);
    void flip(const std::vector<bool>& to_flip);
    /// Triangle t becomes the one that was `order[t]`.
    void reorder(const std::vector<Index>& order);

private:
    Mesh mesh_;
    Channels channels_;
    Repairs repairs_;
    double tolerance_ = 0.0;
    double crack_width_ = 0.0;
    std::optional<EdgeTable> edges_;
    std::optional<std::vector<HalfEdge>> twins_;
};

}  // namespace kerf
