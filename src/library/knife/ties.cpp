// Step 5 of carving: chooses a side for each vertex and face that lies in the swept surface. The exact
// predicates would choose too, but by chance, and a face on the wrong side becomes a film without thickness.
// So the image of each such vertex is moved a little into its own solid. The vertex itself stays where it is,
// and a crossing beside it later takes its position.
#include <algorithm>
#include <cmath>

#include "library/knife/carving.hpp"

namespace kerf {
namespace {

// Tells which side of one edge a vertex belongs on. Positive numbers mean the left.
struct Vote {
    Index edge = 0;
    double by_faces_in_wall = 0.0;
    double by_normal = 0.0;  // This counts only where no face lies in the wall.
};

struct WeldedVertex {
    GridPoint image{0};
    double tolerance = 0.0;
    std::vector<Vote> votes;
};

double height_over(const StrokeEdge& edge, GridPoint point) {
    return static_cast<double>(orient2d(edge.ends[0], edge.ends[1], point)) /
           glm::length(glm::dvec2(edge.ends[1] - edge.ends[0]));
}

// Returns the face's normal times its angle at one corner. The sum of these round a vertex points outward.
glm::dvec3 angle_weighted_normal(const Corners& corners, Index k) {
    const glm::dvec3 a = corners[next_corner(k)] - corners[k];
    const glm::dvec3 b = corners[previous_corner(k)] - corners[k];
    const glm::dvec3 normal = glm::cross(a, b);
    return normalize_or(normal, normal) * std::atan2(glm::length(normal), glm::dot(a, b));
}

// Moves an image the short way to the chosen side of each edge in turn. At a corner of the stroke one move
// can undo another, so they are repeated.
GridPoint nudged_image(const WeldedVertex& welded, const StrokeGraph& graph) {
    constexpr int kRounds = 24;
    const double clearance = std::max(1.5, welded.tolerance / 2.0);
    const bool has_faces =
        std::ranges::any_of(welded.votes, [](const Vote& v) { return v.by_faces_in_wall != 0.0; });
    glm::dvec2 shift(0.0);
    for (int round = 0; round < kRounds; ++round) {
        const glm::dvec2 before = shift;
        for (const Vote& vote : welded.votes) {
            const bool by_faces = vote.by_faces_in_wall != 0.0;
            if (round > 0 && has_faces && !by_faces) continue;
            const StrokeEdge& edge = graph.edges()[vote.edge];
            const glm::dvec2 along = glm::normalize(glm::dvec2(edge.ends[1] - edge.ends[0]));
            const glm::dvec2 left(-along.y, along.x);
            const double sign = (by_faces ? vote.by_faces_in_wall : vote.by_normal) >= 0.0 ? 1.0 : -1.0;
            const double height = sign * (height_over(edge, welded.image) + glm::dot(shift, left));
            const glm::dvec2 moved = shift + left * (sign * std::max(0.0, clearance - height));
            if (glm::length(moved) < (kMarginInTolerances - 3.0) * welded.tolerance) shift = moved;
        }
        if (glm::distance(shift, before) < 0.1) break;
    }
    return welded.image + GridPoint(glm::round(shift));
}

class TieBreaker {
public:
    TieBreaker(StrokeOverlay& overlay, double limit)
        : overlay_(&overlay), limit_(std::clamp(limit, 2.0, overlay.view->tolerance_in_steps())) {}

    void examine(Index t, Index e) {
        const Triangle& triangle = overlay_->mesh().triangles[t];
        const StrokeEdge& edge = overlay_->graph.edges()[e];
        std::array<bool, 3> in_line{};
        for (Index k = 0; k < 3; ++k) {
            const Index vertex = triangle.corners[k];
            in_line[k] = is_in_line(edge, vertex);
            if (!in_line[k] || overlay_->graph.distance(e, overlay_->images[vertex]) > tolerance_at(vertex))
                continue;
            const Index welded = number_of(vertex);
            ties_.lies_on_stroke[welded] = true;
            ties_.vertices_on_edges.intern({welded, e});
            vote_of(welded, e).by_normal -=
                glm::dot(angle_weighted_normal(corners_of(overlay_->mesh(), triangle), k),
                         overlay_->facet_of(e).normal);
        }
        if (in_line[0] && in_line[1] && in_line[2] && runs_along(edge, triangle)) add_face_in_wall(t, e);
    }

    // Moves the images. Only triangles near the stroke can be affected, so only their corners are looked up.
    [[nodiscard]] Ties finish(const NearTriangles& near) && {
        if (welded_.empty()) return std::move(ties_);
        for (WeldedVertex& welded : welded_) welded.image = nudged_image(welded, overlay_->graph);
        ties_.welded_vertices.assign(overlay_->images.size(), kNone);
        for (const NearTriangle& each : near.triangles) {
            for (const Index vertex : overlay_->mesh().triangles[each.triangle].corners) {
                const Index welded = ties_.welded_vertices[vertex] =
                    numbers_.find({overlay_->model->welds[vertex]});
                if (welded != kNone) overlay_->images[vertex] = welded_[welded].image;
            }
        }
        return std::move(ties_);
    }

private:
    [[nodiscard]] double tolerance_at(Index vertex) const {
        const double steps = overlay_->view->steps_per_unit(overlay_->mesh().vertices[vertex].position);
        return std::clamp(overlay_->model->source_info.tolerance * steps, 2.0, limit_);
    }

    [[nodiscard]] bool is_in_line(const StrokeEdge& edge, Index vertex) const {
        // The first test is cheap, and rules out nearly every vertex.
        const GridPoint image = overlay_->images[vertex];
        return static_cast<double>(std::abs(orient2d(edge.ends[0], edge.ends[1], image))) <=
                   2.0 * limit_ * static_cast<double>(chebyshev_distance(edge.ends[0], edge.ends[1])) &&
               std::abs(height_over(edge, image)) <= tolerance_at(vertex);
    }

    // A face that is in line with an edge may still lie beyond one of its ends.
    [[nodiscard]] bool runs_along(const StrokeEdge& edge, const Triangle& triangle) const {
        const glm::dvec2 way(edge.ends[1] - edge.ends[0]);
        const auto along = [&](Index k) {
            return glm::dot(glm::dvec2(overlay_->images[triangle.corners[k]] - edge.ends[0]),
                            glm::normalize(way));
        };
        const auto [first, last] = std::minmax({along(0), along(1), along(2)});
        return last > limit_ && first < glm::length(way) - limit_;
    }

    // A face in a wall belongs with the solid behind it, as a face in a cutting plane does.
    void add_face_in_wall(Index t, Index e) {
        const Triangle& triangle = overlay_->mesh().triangles[t];
        const double leftness =
            -glm::dot(area_vector(corners_of(overlay_->mesh(), triangle)), overlay_->facet_of(e).normal);
        const Index side = leftness > 0.0 ? 0 : 1;
        if (!is_sheet(triangle)) ties_.faces_in_walls.push_back({t, e, side});
        for (Index k = 0; k < 3; ++k) {
            const Index welded = number_of(triangle.corners[k]);
            const Index other = number_of(triangle.corners[next_corner(k)]);
            vote_of(welded, e).by_faces_in_wall += leftness;
            ties_.sides_of_faces.insert({std::min(welded, other), std::max(welded, other), e}, side);
        }
    }

    Index number_of(Index vertex) {
        const Index welded = numbers_.intern({overlay_->model->welds[vertex]});
        if (welded == welded_.size()) {
            welded_.push_back({overlay_->images[vertex], tolerance_at(vertex), {}});
            ties_.lies_on_stroke.push_back(false);
        }
        return welded;
    }

    Vote& vote_of(Index welded, Index edge) {
        std::vector<Vote>& votes = welded_[welded].votes;
        const auto found = std::ranges::find(votes, edge, &Vote::edge);
        return found != votes.end() ? *found : votes.emplace_back(Vote{edge});
    }

    StrokeOverlay* overlay_;
    double limit_;
    IndexMap<1> numbers_;
    std::vector<WeldedVertex> welded_;
    Ties ties_;
};

}  // namespace

Ties break_ties(StrokeOverlay& overlay, const NearTriangles& near, double limit) {
    TieBreaker breaker(overlay, limit);
    for (const NearTriangle& each : near.triangles) {
        for (const Index edge : each.edges.of(near.edges)) breaker.examine(each.triangle, edge);
    }
    return std::move(breaker).finish(near);
}

}  // namespace kerf
