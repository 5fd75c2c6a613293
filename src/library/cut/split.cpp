// Step 5 of a cut: splits the triangles that the plane crosses, and sorts those that only touch it.
// Neighbours in one flat face form a strip, which is split as one polygon. Without strips, each cut would put
// a vertex on every diagonal of every earlier cap, and a cube shaved a hundred times would have nearly a
// hundred times the triangles that its shape needs.
#include <algorithm>

#include "library/cut/cut_trace.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/plane.hpp"

namespace kerf {
namespace {

// Reorders the triangles so that in each strip one's falling edge is the next one's rising edge, and is a
// diagonal. Returns where each strip ends.
std::vector<Index> sort_into_strips(std::vector<CrossedTriangle>& crossed, std::span<const Side> sides) {
    const Index count = count_of(crossed);
    if (count == 0) return {};
    IndexMap<2> by_rise(count);
    for (Index c = 0; c < count; ++c) {
        if (crossed[c].is_diagonal(crossed[c].rising)) by_rise.insert(crossed[c].ends(crossed[c].rising), c);
    }
    std::vector<Index> ends;
    ends.reserve(count);
    std::vector<Index> next(count, kNone);
    std::vector<bool> follows(count);
    for (Index c = 0; c < count; ++c) {
        const auto [above, below] = crossed[c].ends(crossed[c].falling);
        if (!crossed[c].is_diagonal(crossed[c].falling) || sides[above] != Side::Above) continue;
        const Index neighbour = by_rise.find({below, above});
        if (neighbour == kNone || follows[neighbour]) continue;
        next[c] = neighbour;
        follows[neighbour] = true;
    }

    std::vector<CrossedTriangle> sorted;
    sorted.reserve(count);
    std::vector<bool> taken(count);
    // A strip that forms a closed loop has no first triangle, so the second pass starts it anywhere.
    for (const bool anywhere : {false, true}) {
        for (Index first = 0; first < count; ++first) {
            if (taken[first] || (follows[first] && !anywhere)) continue;
            for (Index c = first; c != kNone && !taken[c]; c = next[c]) {
                sorted.push_back(crossed[c]);
                taken[c] = true;
            }
            ends.push_back(count_of(sorted));
        }
    }
    crossed = std::move(sorted);
    return ends;
}

// The part of a strip that lies on one side. It starts on the plane, passes some of the model's vertices and
// returns to the plane. One object is reused, to save allocations.
class ClippedPolygon {
public:
    // Each vertex records whether its outgoing edge lies inside a flat face.
    void begin(Index vertex, bool diagonal) { path_.assign(1, {vertex, diagonal}); }

    // Neighbours in a strip both add the vertex that they share. Only the later one knows its outgoing edge.
    void add(Index vertex, bool diagonal) {
        if (path_.back().vertex != vertex) path_.emplace_back().vertex = vertex;
        path_.back().diagonal = diagonal;
    }

    // Ends the polygon at `vertex`, and adds it as a face with the material of `source`. `face_normal` may be
    // zero if the polygon comes from one triangle, since it is then convex.
    void finish(Index vertex, const Triangle& source, Side side, const glm::dvec3& face_normal,
                const Mesh& mesh, CutGeometry& geometry) {
        const Index face = geometry.add_face(index_of(side), source.corners[0]);
        for (const PathVertex& own : std::span(path_).subspan(1))
            geometry.faces_at_vertices.emplace_back(face, own.vertex);
        // At a sharp tip both crossings can round to one point, which then counts once.
        if (geometry[vertex].point != geometry[path_.front().vertex].point) add(vertex, false);

        // Cuts off the corner between `a` and `c`. The new edge is a diagonal unless it closes the polygon.
        const auto clip_ear = [&](PathVertex& a, const PathVertex& b, const PathVertex& c, bool closes) {
            const auto bit = [](bool diagonal, Index edge) { return diagonal ? flag::diagonal(edge) : 0U; };
            const unsigned diagonals =
                bit(std::exchange(a.diagonal, true), 0) | bit(b.diagonal, 1) | bit(!closes || c.diagonal, 2);
            if (a.vertex == b.vertex || b.vertex == c.vertex || c.vertex == a.vertex) return;
            geometry.add_triangle({a.vertex, b.vertex, c.vertex}, source.material,
                                  (source.flags & ~unsigned{flag::kDiagonals}) | diagonals, face);
        };
        const auto convex = [&](const PathVertex& a, const PathVertex& b, const PathVertex& c) {
            if (face_normal == glm::dvec3(0.0)) return true;
            const auto at = [&](const PathVertex& path_vertex) {
                return geometry.position(mesh, path_vertex.vertex);
            };
            return glm::dot(area_vector({at(a), at(b), at(c)}), face_normal) > 0.0;
        };

        // Every vertex can see the edge on the plane, so each convex corner is an ear, and one pass with a
        // stack clips them all.
        std::size_t top = 1;
        for (std::size_t k = 2; k < path_.size(); ++k) {
            const PathVertex next{path_[k].vertex, path_[k].diagonal};
            const bool last = k + 1 == path_.size();
            for (; top > 0 && (last || convex(path_[top - 1], path_[top], next)); --top) {
                clip_ear(path_[top - 1], path_[top], next, last && top == 1);
            }
            if (++top != k) path_[top] = next;
        }
    }

private:
    struct PathVertex {
        Index vertex = 0;
        bool diagonal = false;
    };

    std::vector<PathVertex> path_;
};

class Splitter {
public:
    Splitter(const ShapeData& model, const Classification& classes, const Plane& plane,
             std::size_t expected_points, Side discarded)
        : mesh_(&model.mesh),
          shells_(model),
          channels_(&model.channels),
          sides_(classes.vertices),
          plane_(plane),
          tolerance_(model.source_info.tolerance),
          vertex_by_origin_(expected_points + expected_points / 2),
          origins_(3 * classes.crossed_or_touching.size()),
          geometry_(model, expected_points) {
        geometry_.discarded = discarded;
        for (std::vector<PlaneEdge>& edges : geometry_.plane_edges) edges.reserve(expected_points);
    }

    // A triangle that only touches the plane goes whole to one side.
    void keep(Triangle triangle) {
        geometry_.passes_through_vertices = true;
        const Side side = side_of(triangle);
        if (side == geometry_.discarded) return;
        const Index face = geometry_.add_face(index_of(side), triangle.corners[0]);
        for (Index& corner : triangle.corners) {
            if (sides_[corner] == Side::On) {
                corner = number_vertex(corner, corner);
            } else {
                geometry_.faces_at_vertices.emplace_back(face, corner);
            }
        }
        make_numbered_vertices();
        geometry_.add_triangle(triangle.corners, triangle.material, triangle.flags, face);
        list_plane_edges(geometry_.triangles.size() - 1);
    }

    // All the vertices are made first. A loop that only computes can work on several of them at once.
    void cut_each(std::span<const CrossedTriangle> triangles) {
        std::vector<std::array<Index, 2>> crossings(triangles.size());
        for (std::size_t k = 0; k < triangles.size(); ++k)
            crossings[k] = {number_vertex(triangles[k], triangles[k].rising),
                            number_vertex(triangles[k], triangles[k].falling)};
        make_numbered_vertices();
        for (std::size_t k = 0; k < triangles.size(); ++k)
            cut(triangles[k], crossings[k][0], crossings[k][1]);
    }

    // Several triangles of one flat face are cut as one polygon, with no vertices on the edges between them.
    void cut_as_polygon(std::span<const CrossedTriangle> strip) {
        if (strip.size() > 1 && !is_straight(strip)) return cut_each(strip);
        const glm::dvec3 facing = strip.size() > 1 ? facing_of(strip) : glm::dvec3(0.0);
        const Index rising = number_vertex(strip.front(), strip.front().rising);
        const Index falling = number_vertex(strip.back(), strip.back().falling);
        make_numbered_vertices();

        const std::size_t first_triangle = geometry_.triangles.size();
        if (geometry_.discarded != Side::Above) {
            polygon_.begin(rising, strip.front().is_diagonal(strip.front().rising));
            for (const CrossedTriangle& crossed : strip) add_corners(crossed, crossed.rising, Side::Above);
            polygon_.finish(falling, strip.front().triangle, Side::Above, facing, *mesh_, geometry_);
        }
        if (geometry_.discarded != Side::Below) {
            polygon_.begin(falling, strip.back().is_diagonal(strip.back().falling));
            for (std::size_t k = strip.size(); k-- > 0;) add_corners(strip[k], strip[k].falling, Side::Below);
            polygon_.finish(rising, strip.front().triangle, Side::Below, facing, *mesh_, geometry_);
        }
        list_plane_edges(first_triangle);
    }

    [[nodiscard]] PlaneGeometry geometry() && { return std::move(geometry_); }

private:
    // Nearly every triangle has one corner on one side and two on the other. It becomes a tip and a
    // quadrilateral.
    void cut(const CrossedTriangle& crossed, Index rising, Index falling) {
        const Triangle& triangle = crossed.triangle;
        const Index base = 3 - crossed.rising - crossed.falling;  // This edge is not crossed.
        const Index u = triangle.corners[base];
        const Index v = triangle.corners[next_corner(base)];
        const Index tip = triangle.corners[previous_corner(base)];
        if (sides_[u] != sides_[v]) return cut_as_polygon({&crossed, 1});
        const Index p = crossed.rising == next_corner(base) ? rising : falling;
        const Index q = rising + falling - p;
        const Segment along{geometry_[p].point, geometry_[q].point};
        if (along.from == along.to) return cut_as_polygon({&crossed, 1});

        // The new triangles keep the diagonals, which are counted from the base here.
        const unsigned flags = triangle.flags & ~unsigned{flag::kDiagonals};
        const unsigned diagonals = (triangle.flags & flag::kDiagonals) * 0b1001U >> base;
        if (sides_[tip] != geometry_.discarded) {
            const Index face = add_face(tip, {along.to, along.from}, triangle);
            geometry_.add_triangle({p, tip, q}, triangle.material, flags | (diagonals >> 1U & 3U), face);
        }
        if (sides_[v] != geometry_.discarded) {
            const Index face = add_face(v, along, triangle);
            geometry_.faces_at_vertices.emplace_back(face, u);
            geometry_.add_triangle({q, u, v}, triangle.material,
                                   flags | (diagonals >> 2U & 3U) | flag::diagonal(2), face);
            geometry_.add_triangle({q, v, p}, triangle.material, flags | flag::diagonal(0) | (diagonals & 2U),
                                   face);
        }
    }

    // Adds a face that has one edge in the plane, opposite one of the model's vertices.
    Index add_face(Index apex, Segment along, const Triangle& source) {
        const Index side = index_of(sides_[apex]);
        const Index face = geometry_.add_face(side, apex);
        geometry_.faces_at_vertices.emplace_back(face, apex);
        PlaneEdge& edge = geometry_.plane_edges[side].emplace_back();
        edge.along.from = along.from;
        edge.along.to = along.to;
        edge.face = face;
        edge.apex = apex;
        edge.is_sheet = is_sheet(source);
        return face;
    }

    // An edge lies in the plane if both of its ends are new vertices.
    void list_plane_edges(std::size_t first_triangle) {
        for (const auto& [triangle, face] : std::span(geometry_.triangles).subspan(first_triangle)) {
            for (Index k = 0; k < 3; ++k) {
                const Index from = triangle.corners[k];
                const Index to = triangle.corners[next_corner(k)];
                if (!geometry_.is_new_vertex(std::min(from, to))) continue;
                geometry_.plane_edges[geometry_.faces[face].region].push_back(
                    {{geometry_[from].point, geometry_[to].point},
                     face,
                     triangle.corners[previous_corner(k)],
                     is_sheet(triangle)});
            }
        }
    }

    [[nodiscard]] Side side_of(const Triangle& triangle) const {
        for (const Index corner : triangle.corners) {
            if (sides_[corner] != Side::On) return sides_[corner];
        }
        // A face in the plane belongs with the solid behind it. A sheet's front and back must stay together.
        if (is_sheet(triangle)) return Side::Below;
        return glm::dot(area_vector(corners_of(*mesh_, triangle)), plane_.normal) > 0.0 ? Side::Below
                                                                                        : Side::Above;
    }

    // Adds the corners that lie on one side, starting with the one at which `edge` ends.
    void add_corners(const CrossedTriangle& crossed, Index edge, Side side) {
        for (Index k = next_corner(edge); sides_[crossed.triangle.corners[k]] == side; k = next_corner(k)) {
            polygon_.add(crossed.triangle.corners[k], crossed.is_diagonal(k));
        }
    }

    [[nodiscard]] glm::dvec3 facing_of(std::span<const CrossedTriangle> strip) const {
        glm::dvec3 sum(0.0);
        for (const CrossedTriangle& crossed : strip) sum += area_vector(corners_of(*mesh_, crossed.triangle));
        return sum;
    }

    [[nodiscard]] glm::dvec3 position_on(const CrossedTriangle& crossed, Index edge) const {
        const auto [from, to] = crossed.ends(edge);
        const auto [above, below] = origin_of(from, to);
        const glm::vec3& upper = mesh_->vertices[above].position;
        const glm::vec3& lower = mesh_->vertices[below].position;
        return above == below ? upper : interpolate(upper, lower, crossing_t(plane_, upper, lower));
    }

    // Tells whether the plane crosses the strip in a straight line. Where it grazes a face, rounding bends
    // that line. Such a face is cut triangle by triangle, since a straight edge would not divide its corners
    // as their signs do.
    [[nodiscard]] bool is_straight(std::span<const CrossedTriangle> strip) const {
        constexpr double kMaxLineDeviation = 16.0;  // This is measured in tolerances.
        const glm::dvec3 rising = position_on(strip.front(), strip.front().rising);
        const glm::dvec3 falling = position_on(strip.back(), strip.back().falling);
        const glm::dvec3 upward =
            normalize_or(glm::cross(falling - rising, facing_of(strip)), glm::dvec3(0.0));
        const auto height = [&](const glm::dvec3& point) { return glm::dot(point - rising, upward); };
        return std::ranges::all_of(strip.first(strip.size() - 1), [&](const CrossedTriangle& crossed) {
            const auto [above, below] = crossed.ends(crossed.falling);
            return height(mesh_->vertices[above].position) > 0.0 &&
                   height(mesh_->vertices[below].position) < 0.0 &&
                   std::abs(height(position_on(crossed, crossed.falling))) <= kMaxLineDeviation * tolerance_;
        });
    }

    // A crossing is always computed from the upper end of its edge, so that every triangle there gets the
    // same bits. If the edge starts on the plane, its start stands for both ends.
    [[nodiscard]] std::array<Index, 2> origin_of(Index from, Index to) const {
        return {sides_[from] == Side::Below ? to : from, sides_[from] == Side::Above ? to : from};
    }

    // Returns the index that the new vertex on an edge has, or will have once it is made.
    Index number_vertex(Index from, Index to) {
        const std::array<Index, 2> origin = origin_of(from, to);
        const Index number = vertex_by_origin_.intern(origin);
        origins_[number] = origin;
        return geometry_.first_new_vertex + number;
    }

    Index number_vertex(const CrossedTriangle& crossed, Index edge) {
        const auto [from, to] = crossed.ends(edge);
        return number_vertex(from, to);
    }

    void make_numbered_vertices() {
        for (Index number = count_of(geometry_.vertices); number < vertex_by_origin_.size(); ++number) {
            const auto [above, below] = origins_[number];
            const Vertex& upper = mesh_->vertices[above];
            const Vertex& lower = mesh_->vertices[below];
            const double t = above == below ? 0.0 : crossing_t(plane_, upper.position, lower.position);
            geometry_.passes_through_vertices |= above == below;
            if (!channels_->empty()) append_blend(geometry_.channels, *channels_, above, below, t);
            geometry_.add_skin_vertex(interpolate(upper, lower, t), shells_.solid_of(above));
        }
    }

    const Mesh* mesh_;
    ShellFinder shells_;
    const Channels* channels_;
    std::span<const Side> sides_;
    Plane plane_;
    double tolerance_;
    IndexMap<2> vertex_by_origin_;
    std::vector<std::array<Index, 2>> origins_;  // There is room for three from each triangle.
    ClippedPolygon polygon_;
    PlaneGeometry geometry_;
};

}  // namespace

std::optional<CrossedTriangle> as_crossed(const Triangle& triangle, std::span<const Side> sides) {
    // Bit k of each mask stands for corner k. An edge rises if it ends on the upper side and does not start
    // there.
    unsigned above = 0;
    unsigned below = 0;
    for (Index k = 0; k < 3; ++k) {
        above |= (static_cast<unsigned>(sides[triangle.corners[k]]) & 1U) << k;
        below |= (static_cast<unsigned>(sides[triangle.corners[k]]) >> 1U) << k;
    }
    if (above == 0 || below == 0) return std::nullopt;
    const auto edge_into = [](unsigned corners) { return ((corners * 0b1001U >> 1U) & ~corners & 7U) >> 1U; };
    return CrossedTriangle{triangle, edge_into(above), edge_into(below)};
}

double crossing_t(const Plane& plane, const glm::vec3& above, const glm::vec3& below) {
    const double height = signed_distance(plane, above);
    return height / (height - signed_distance(plane, below));
}

PlaneGeometry split(const ShapeData& model, const Classification& classes, const Plane& plane,
                    Side discarded) {
    const auto& [sides, has_above, has_below, crossed_or_touching] = classes;
    std::vector<Index> touching;
    std::vector<CrossedTriangle> single;
    std::vector<CrossedTriangle> in_strips;
    single.reserve(crossed_or_touching.size());
    for (const Index t : crossed_or_touching) {
        const std::optional<CrossedTriangle> crossed = as_crossed(model.mesh.triangles[t], sides);
        if (!crossed) {
            touching.push_back(t);
        } else if (crossed->is_diagonal(crossed->rising) || crossed->is_diagonal(crossed->falling)) {
            in_strips.push_back(*crossed);
        } else {
            single.push_back(*crossed);
        }
    }
    const std::vector<Index> ends = sort_into_strips(in_strips, sides);
    Splitter splitter(model, classes, plane, touching.size() + single.size() + ends.size(), discarded);
    for (const Index t : touching) splitter.keep(model.mesh.triangles[t]);
    splitter.cut_each(single);
    Index begin = 0;
    for (const Index end : ends)
        splitter.cut_as_polygon(IndexRange{std::exchange(begin, end), end}.of(in_strips));
    PlaneGeometry geometry = std::move(splitter).geometry();
    geometry.replaced = crossed_or_touching;
    return geometry;
}

}  // namespace kerf
