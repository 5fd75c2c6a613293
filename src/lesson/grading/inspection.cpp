#include "lesson/grading/inspection.hpp"

#include <optional>
#include "library/geometry/bvh.hpp"
#include "library/geometry/edge_table.hpp"
#include "library/geometry/measure.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

Bvh<glm::vec3> tree_of_triangles(const Mesh& mesh) {
    std::vector<Bvh<glm::vec3>::Item> items;
    for (Index t = 0; t < mesh.triangles.size(); ++t) {
        Box box;
        for (const Index v : mesh.triangles[t].corners) box.add(mesh.vertices[v].position);
        items.push_back({box, t});
    }
    return Bvh<glm::vec3>(std::move(items));
}

// Returns about how far a point is from a triangle. It is exact for a point over the triangle.
double gap_to_triangle(const Corners& corners, const glm::dvec3& point) {
    glm::dvec3 weights = glm::max(barycentric(corners, point), 0.0);
    weights /= weights.x + weights.y + weights.z;
    return glm::distance(point, glm::dmat3(corners[0], corners[1], corners[2]) * weights);
}

class Inspector {
public:
    explicit Inspector(const SlicerTask& task)
        : model_(&task.model),
          plane_(normalized(task.plane)),
          tolerance_(grading_tolerance(task.model)),
          tree_(tree_of_triangles(task.model)) {}

    [[nodiscard]] PieceInspection operator()(const Mesh& piece, std::optional<bool> is_above = {}) const {
        BoxOf<glm::dvec1> heights;
        for (const Triangle& triangle : piece.triangles) {
            for (const glm::dvec3& corner : corners_of(piece, triangle))
                heights.add(glm::dvec1(signed_distance(plane_, corner)));
        }
        PieceInspection found;
        found.is_above = is_above.value_or(heights.centre().x > 0.0);
        found.straddles = heights.low.x < -tolerance_ && heights.high.x > tolerance_;
        VolumeAccumulator volume;
        for (const Triangle& triangle : piece.triangles) {
            const Corners corners = corners_of(piece, triangle);
            volume.add(corners);
            const bool is_flat =
                std::ranges::all_of(corners, [&](const glm::dvec3& p) { return is_on_plane(p); });
            is_flat ? add_flat(piece, triangle, found) : add_skin(piece, triangle, found);
        }
        found.volume = volume.volume();
        add_open_edges(piece, found);
        return found;
    }

private:
    [[nodiscard]] bool is_on_plane(const glm::dvec3& point) const {
        return std::abs(signed_distance(plane_, point)) <= tolerance_;
    }

    // Rounding can turn a triangle over that is no wider than the tolerance.
    [[nodiscard]] bool is_sliver(const Corners& corners) const {
        return glm::length(area_vector(corners)) <=
               tolerance_ * (glm::distance(corners[0], corners[1]) + glm::distance(corners[1], corners[2]));
    }

    void add_flat(const Mesh& piece, const Triangle& triangle, PieceInspection& found) const {
        const Corners corners = corners_of(piece, triangle);
        const double inward = glm::dot(area_vector(corners), plane_.normal) * (found.is_above ? 1.0 : -1.0);
        found.flat_area += std::abs(inward);
        if (is_sliver(corners)) return;
        found.inward_area += std::max(inward, 0.0);
        if (inward > 0.0) found.inward.push_back(corners);
        for (Index k = 0; k < 3; ++k) {
            const Vertex& a = piece.vertices[triangle.corners[k]];
            const Vertex& b = piece.vertices[triangle.corners[next_corner(k)]];
            found.cap_uv_scale.add(
                glm::dvec1(glm::distance(a.uv, b.uv) / glm::distance(a.position, b.position)));
        }
    }

    // Of the model's triangles under the middle of this one, returns the one that faces most nearly its way.
    [[nodiscard]] std::optional<Triangle> source_of(const Corners& corners) const {
        const glm::vec3 middle = centroid(corners);
        std::optional<Triangle> source;
        double best = std::numeric_limits<double>::lowest();
        tree_.for_each_in(Box{middle, middle}.expanded(static_cast<float>(tolerance_)), [&](Index t) {
            const Corners original = corners_of(*model_, model_->triangles[t]);
            const double agreement =
                glm::dot(normalize_or(area_vector(original), glm::dvec3(0.0)), area_vector(corners));
            if (gap_to_triangle(original, middle) > 2.0 * tolerance_ || agreement <= best) return;
            source = model_->triangles[t];
            best = agreement;
        });
        return source;
    }

    void add_skin(const Mesh& piece, const Triangle& triangle, PieceInspection& found) const {
        const Corners corners = corners_of(piece, triangle);
        found.skin_area += glm::length(area_vector(corners));
        if (is_sliver(corners)) return;
        const std::optional<Triangle> source = source_of(corners);
        if (!source) return found.stray.push_back(corners);
        const Corners original = corners_of(*model_, *source);
        if (glm::dot(area_vector(original), area_vector(corners)) < 0.0) found.turned.push_back(corners);
        const auto uv_of = [&](Index k) { return glm::dvec2(model_->vertices[source->corners[k]].uv); };
        for (const Index v : triangle.corners) {
            const glm::dvec2 uv = glm::dmat3x2(uv_of(0), uv_of(1), uv_of(2)) *
                                  barycentric(original, piece.vertices[v].position);
            found.skin_uv_error =
                std::max(found.skin_uv_error, glm::distance(uv, glm::dvec2(piece.vertices[v].uv)));
        }
    }

    void add_open_edges(const Mesh& piece, PieceInspection& found) const {
        const EdgeTable edges(piece);
        for (Index e = 0; e < edges.size(); ++e) {
            if (!edges.open(e)) continue;
            const DirectedEdge ends{vertex_at(piece, edges[e][0]).position,
                                    vertex_at(piece, next_half_edge(edges[e][0])).position};
            (is_on_plane(ends.from) && is_on_plane(ends.to) ? found.open_rim : found.cracks).push_back(ends);
        }
    }

    const Mesh* model_;
    Plane plane_;
    double tolerance_;
    Bvh<glm::vec3> tree_;
};

}  // namespace

double grading_tolerance(const Mesh& model) {
    const Box bounds = bounds_of(model);
    return 1e-5 * glm::length(glm::dvec3(bounds.size())) +
           1e-6 * static_cast<double>(bounds.max_abs_coordinate());
}

std::vector<PieceInspection> inspect(const SlicerTask& task, std::span<const Mesh> pieces) {
    const Inspector inspector(task);
    std::vector<PieceInspection> found;
    found.reserve(pieces.size());
    double excess_above = 0.0;
    for (const Mesh& piece : pieces) {
        const PieceInspection& last = found.emplace_back(inspector(piece));
        if (last.skin_area > 0.0) excess_above += last.is_above ? last.flat_area : -last.flat_area;
    }
    // A cap that does not fit its half comes out as a flat piece of its own. It is taken to belong to the
    // side that lacks one, or else to the side that it would close.
    for (std::size_t k = 0; k < pieces.size(); ++k) {
        if (found[k].skin_area > 0.0) continue;
        const PieceInspection as_above = inspector(pieces[k], true);
        const bool one_lacks = std::abs(excess_above) > as_above.flat_area / 2.0;
        found[k] = inspector(
            pieces[k], one_lacks ? excess_above < 0.0 : as_above.inward_area < as_above.flat_area / 2.0);
    }
    return found;
}

}  // namespace kerf
