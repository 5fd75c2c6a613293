// Step 6 of carving: splits each triangle that the stroke runs over into faces, and fills them with
// triangles.
#include <algorithm>

#include "library/knife/triangle_overlay.hpp"
#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

// The borders of one triangle's faces. A loop that lies clear inside the triangle may be a hole in another.
struct FaceLoops {
    std::vector<Index> vertices;
    std::vector<Run<Index>> loops;  // Each is a run of `vertices`, labelled with its face.
    bool are_convex = true;
    bool may_have_holes = false;
};

class FaceFiller {
public:
    FaceFiller(const ShapeData& model, const Triangle& source, const FaceLoops& faces, Carving& carving)
        : model_(&model), blank_(source), faces_(&faces), carving_(&carving) {
        blank_.flags &= static_cast<std::uint16_t>(~flag::kDiagonals);
    }

    void fill_fan(const Run<Index>& loop, Index hub) {
        const std::span<const Index> corners = loop.of(faces_->vertices);
        for (Index k = 2; k < corners.size(); ++k) {
            const auto [a, b, c] = fan_triangle(hub, k, count_of(corners));
            add({corners[a], corners[b], corners[c]}, loop.label);
        }
    }

    void fill_simple(const Run<Index>& loop) {
        const std::span<const Index> corners = loop.of(faces_->vertices);
        if (corners.size() <= 3) return fill_fan(loop, 0);
        if (corners.size() <= kMaxFanCorners) {
            const Projection project = projection();
            std::array<GridPoint, kMaxFanCorners> points{};
            for (std::size_t k = 0; k < corners.size(); ++k) points[k] = project(position(corners[k]));
            const Index hub = find_fan_hub(std::span(points).first(corners.size()), project.tolerance());
            if (hub != kNone) return fill_fan(loop, hub);
        }
        fill_with_ears({&loop, 1});
    }

    // The loops must all be in one region. Two sides of a stroke coincide, and could not be nested otherwise.
    void fill_with_ears(std::span<const Run<Index>> runs) {
        const Projection project = projection();
        std::vector<Index> vertices;
        std::vector<GridPoint> points;
        std::vector<Loop> loops(runs.size());
        for (std::size_t k = 0; k < runs.size(); ++k) {
            for (const Index vertex : runs[k].of(faces_->vertices)) {
                loops[k].push_back(count_of(points));
                vertices.push_back(vertex);
                points.push_back(project(position(vertex)));
            }
        }
        const Triangulation filled = triangulate(points, loops, project.tolerance());
        for (std::size_t k = 0; k < runs.size(); ++k) {
            if (filled.is_hole(k))
                carving_->joined_faces.emplace_back(runs[k].label, runs[filled.outer_of[k]].label);
        }
        for (const auto& [ear, loop] : filled.ears)
            add({vertices[ear[0]], vertices[ear[1]], vertices[ear[2]]}, runs[loop].label);
    }

private:
    [[nodiscard]] Projection projection() const {
        return {area_vector(corners_of(model_->mesh, blank_)), model_->source_info.reach};
    }

    [[nodiscard]] glm::vec3 position(Index vertex) const { return carving_->position(model_->mesh, vertex); }

    // A triangle with two corners at one point has two edges that cancel, so leaving it out opens nothing.
    void add(const std::array<Index, 3>& corners, Index face) {
        const auto [a, b, c] = corners;
        if (!carving_->coincide(a, b) && !carving_->coincide(b, c) && !carving_->coincide(c, a))
            carving_->add_triangle(corners, blank_.material, blank_.flags, face);
    }

    const ShapeData* model_;
    Triangle blank_;
    const FaceLoops* faces_;
    Carving* carving_;
};

void fill_faces(const ShapeData& model, const Triangle& source, const FaceLoops& faces, Carving& carving) {
    FaceFiller filler(model, source, faces, carving);
    if (!faces.may_have_holes) {
        for (const Run<Index>& loop : faces.loops)
            faces.are_convex ? filler.fill_fan(loop, 0) : filler.fill_simple(loop);
        return;
    }
    std::vector<Run<Index>> loops = faces.loops;
    const auto region_of = [&](const Run<Index>& loop) { return carving.faces[loop.label].region; };
    std::ranges::stable_sort(loops, {}, region_of);
    for_each_run(
        0, count_of(loops), [&](Index k) { return region_of(loops[k]); },
        [&](const Run<Index>& run) {
            filler.fill_with_ears(std::span(loops).subspan(run.begin, run.end - run.begin));
        });
}

// Walks round each face of a triangle. The walk follows the triangle's border up to a crossing, turns onto
// the stroke, and follows that until it is back at the border. It needs no geometry, so it cannot go wrong.
class FaceTracer {
public:
    FaceTracer(const StrokeOverlay& overlay, const Ties& ties, std::size_t expected_vertices,
               Carving& carving)
        : overlay_(&overlay),
          faces_in_walls_(ties.faces_in_walls),
          carving_(&carving),
          laid_(overlay, ties, expected_vertices, carving),
          face_at_span_(expected_vertices / 4) {}

    void split(Index t, std::span<const Index> near_edges) {
        triangle_ = &overlay_->mesh().triangles[t];
        const Index first_arc = count_of(carving_->arcs);
        if (!laid_.lay_over(*triangle_, near_edges)) return;
        carving_->replaced.push_back(t);
        while (!faces_in_walls_.empty() && faces_in_walls_.front().triangle < t)
            faces_in_walls_ = faces_in_walls_.subspan(1);
        faces_.vertices.clear();
        faces_.loops.clear();
        faces_.are_convex = !laid_.has_nodes();
        faces_.may_have_holes = false;
        visited_.assign(laid_.border().size(), 0);
        for (Index start = 0; start < visited_.size(); ++start) {
            if (visited_[start] == 0) trace_from_border(start);
        }
        if (laid_.has_nodes()) trace_inner_loops(first_arc);
        fill_faces(*overlay_->model, *triangle_, faces_, *carving_);
    }

private:
    void trace_from_border(Index start) {
        const std::span<const BorderPoint> border = laid_.border();
        begin_face();
        // Loops inside the triangle need to know which region is round them.
        if (border.size() == 3 && laid_.has_nodes())
            carving_->faces.back().region =
                overlay_->graph.region_at(overlay_->images[triangle_->corners[0]]);
        for (Index at = start; visited_[at] == 0;) {
            visited_[at] = 1;
            const Index next = at + 1 < border.size() ? at + 1 : 0;
            add_vertex(border[at].vertex);
            join_across(border[at], border[next].vertex);
            at = border[next].half_edge == kNone ? next : follow_stroke(border[next].half_edge);
        }
        end_face();
    }

    void trace_inner_loops(Index first_arc) {
        for (Index arc = first_arc; arc < carving_->arcs.size(); ++arc) {
            for (Index side = 0; side < 2; ++side) {
                if (carving_->arcs[arc].faces[side] != kNone) continue;
                faces_.may_have_holes = true;
                begin_face();
                follow_stroke(half_edge(carving_->arcs[arc].edge, side));
                end_face();
            }
        }
    }

    // Returns the point at which the walk reaches the border, or kNone if it comes back to where it began.
    Index follow_stroke(Index half) {
        const StrokeGraph& graph = overlay_->graph;
        carving_->faces.back().region = graph.region_of(half);
        for (;; half = laid_.faces_eye() ? graph.next(half) : graph.previous(half)) {
            Arc& arc = carving_->arcs[laid_.arc_of(half)];
            if (std::exchange(arc.faces[half % 2], face()) != kNone) return kNone;
            add_vertex(half % 2 == 0 ? arc.start : arc.end);
            if (laid_.exit_of(half) != kNone) return laid_.exit_of(half);
        }
    }

    // Joins the face to those beyond a span of the triangle's border. An old vertex at either end does that.
    void join_across(const BorderPoint& from, Index to) {
        if (!carving_->is_new_vertex(from.vertex))
            carving_->faces_at_vertices.emplace_back(face(), from.vertex);
        if (!carving_->is_new_vertex(std::min(from.vertex, to)) || carving_->coincide(from.vertex, to))
            return;
        const std::vector<Index>& welds = overlay_->model->welds;
        const auto [first, last] = std::minmax(welds[triangle_->corners[from.triangle_edge]],
                                               welds[triangle_->corners[next_corner(from.triangle_edge)]]);
        const Index other = face_at_span_.insert({first, last, from.span}, face());
        if (other != face()) carving_->joined_faces.emplace_back(other, face());
    }

    [[nodiscard]] Index face() const { return count_of(carving_->faces) - 1; }

    void begin_face() {
        carving_->add_face(kNone, triangle_->corners[0]);
        loop_begin_ = count_of(faces_.vertices);
    }

    void add_vertex(Index vertex) {
        if (faces_.vertices.size() == loop_begin_ || !carving_->coincide(faces_.vertices.back(), vertex))
            faces_.vertices.push_back(vertex);
    }

    void end_face() {
        if (carving_->coincide(faces_.vertices.back(), faces_.vertices[loop_begin_]))
            faces_.vertices.pop_back();
        if (faces_.vertices.size() < loop_begin_ + 3) return;
        for (std::size_t k = 0;
             k < faces_in_walls_.size() && faces_in_walls_[k].triangle == carving_->replaced.back(); ++k) {
            if (is_on_wrong_side(faces_in_walls_[k])) move_across(faces_in_walls_[k]);
        }
        const Index region = carving_->faces.back().region;
        if (region == kNone || !overlay_->graph.is_removed(region))
            faces_.loops.push_back({{loop_begin_, count_of(faces_.vertices)}, face()});
    }

    [[nodiscard]] bool is_on_wrong_side(const FaceInWall& wall) const {
        const StrokeGraph& graph = overlay_->graph;
        // Regions alone cannot tell, since one region lies on both sides of a stroke that retraces itself.
        const auto is_on_own_side = [&](GridPoint image) {
            return image_is_left(graph.edges()[wall.edge], image) == (wall.side == 0);
        };
        if (std::ranges::all_of(overlay_->images_of(*triangle_), is_on_own_side)) return false;
        const Index wanted = half_edge(wall.edge, wall.side);
        Index region = carving_->faces.back().region;
        if (region == kNone) region = graph.region_at(overlay_->images[triangle_->corners[0]]);
        return region != graph.region_of(wanted) && region == graph.region_of(twin_of(wanted)) &&
               std::ranges::all_of(std::span(faces_.vertices).subspan(loop_begin_), [&](Index vertex) {
                   const SweepView& view = *overlay_->view;
                   return carving_->is_new_vertex(vertex) &&
                          graph.distance(wall.edge, view.image_of((*carving_)[vertex].vertex.position)) <=
                              2.0 * view.tolerance_in_steps();
               });
    }

    // Other faces have outvoted this one at all its corners. A loop of arcs round it gives it to the other
    // side, and takes its area out of the wall. The old face stays, without triangles, to join its
    // neighbours.
    void move_across(const FaceInWall& wall) {
        const Index old_face = face();
        carving_->faces.push_back(
            {overlay_->graph.region_of(half_edge(wall.edge, wall.side)), triangle_->corners[0]});
        const std::span<const Index> loop = std::span(faces_.vertices).subspan(loop_begin_);
        const Index solid = laid_.solid_of(triangle_->corners[0]);
        for (std::size_t k = 0; k < loop.size(); ++k) {
            const Index next = loop[(k + 1) % loop.size()];
            Arc& arc = carving_->arcs.emplace_back(
                wall.side == 0 ? Arc{wall.edge, loop[k], next, {face(), old_face}, solid}
                               : Arc{wall.edge, next, loop[k], {old_face, face()}, solid});
            arc.is_in_wall = true;
        }
    }

    const StrokeOverlay* overlay_;
    std::span<const FaceInWall> faces_in_walls_;  // Those of earlier triangles are dropped from the front.
    Carving* carving_;
    TriangleOverlay laid_;
    IndexMap<3> face_at_span_;
    const Triangle* triangle_ = nullptr;
    FaceLoops faces_;
    Index loop_begin_ = 0;
    std::vector<std::uint8_t> visited_;
};

}  // namespace

Carving split_skin(const StrokeOverlay& overlay, const NearTriangles& near, const Ties& ties) {
    const std::size_t pairs = near.edges.size();
    Carving carving(*overlay.model, pairs);
    carving.arcs.reserve(pairs);
    FaceTracer tracer(overlay, ties, pairs, carving);
    for (const NearTriangle& each : near.triangles) tracer.split(each.triangle, each.edges.of(near.edges));
    return carving;
}

}  // namespace kerf
