// Steps 7 and 8 of carving: closes both sides of each edge of the stroke with a wall. A wall is flat, so it
// is traced and filled as a cap is. Its outline consists of the edge's arcs and the creases at its two nodes.
#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "library/geometry/channel_values.hpp"
#include "library/knife/carving.hpp"
#include "library/polygon/triangulate.hpp"

namespace kerf {
namespace {

// Neighbouring walls meet along a crease. It is the part of a node's ray between a hit where it enters a
// solid and the hit where it leaves.
struct Crease {
    Index node = 0;
    Index solid = 0;
    Index entry = 0;  // This and the exit are new vertices.
    Index exit = 0;
};

// Returns the creases, sorted by node. The predicates are exact, so each ray leaves a solid exactly as often
// as it enters. Entries and exits are sorted apart, which keeps rounded depths from upsetting their turns.
std::vector<Crease> pair_hits(std::vector<NodeHit> hits) {
    std::ranges::sort(hits, {}, [](const NodeHit& hit) {
        return std::tie(hit.node, hit.solid, hit.enters, hit.depth, hit.vertex);
    });
    std::vector<Crease> creases;
    creases.reserve(hits.size() / 2);
    for_each_run(
        0, count_of(hits), [&](Index k) { return std::pair(hits[k].node, hits[k].solid); },
        [&](const auto& run) {
            const Index pairs = (run.end - run.begin) / 2;
            for (Index k = run.begin; k < run.begin + pairs; ++k) {
                assert(!hits[k].enters && hits[k + pairs].enters && "a ray enters and leaves equally often");
                creases.push_back({hits[k].node, hits[k].solid, hits[k + pairs].vertex, hits[k].vertex});
            }
        });
    return creases;
}

// Says where a segment of a wall's outline comes from.
struct SegmentSource {
    Index solid = 0;
    Index arc = kNone;
    Index crease = kNone;
    Index end = 0;  // A crease is at this end of the stroke's edge.
};

// Gathers the outline of the wall along one edge of the stroke. One object serves each wall in turn.
class WallOutline {
public:
    WallOutline(const StrokeGraph& graph, std::span<const Crease> creases, Carving& carving);

    void collect(Index edge, std::span<const Index> arcs);

    // The segments run counter-clockwise round the wall, as seen from the stroke's left.
    [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }
    [[nodiscard]] const std::vector<SegmentSource>& sources() const { return sources_; }
    // Each wall numbers its own points from zero. This gives a vertex of the skin for each number.
    [[nodiscard]] const std::vector<Index>& skin_vertices() const { return skin_vertices_; }

    // Joins a face to whatever borders a segment, on one side of the wall.
    void join(const SegmentSource& source, Index side, Index face);

private:
    void add_segment(Index from, Index to, const SegmentSource& source);
    Index number_of(Index vertex);
    void cancel_opposite_segments();

    const StrokeGraph* graph_;
    std::span<const Crease> creases_;
    Carving* carving_;
    std::vector<std::pair<Index, Index>> number_of_point_;  // Each number comes with the edge that gave it.
    IndexMap<2> face_at_crease_;

    Index edge_ = 0;
    std::vector<Segment> segments_;
    std::vector<SegmentSource> sources_;
    std::vector<Index> skin_vertices_;
};

WallOutline::WallOutline(const StrokeGraph& graph, std::span<const Crease> creases, Carving& carving)
    : graph_(&graph),
      creases_(creases),
      carving_(&carving),
      number_of_point_(carving.points.size(), {kNone, 0}),
      face_at_crease_(2 * creases.size()) {}

void WallOutline::collect(Index edge, std::span<const Index> arcs) {
    edge_ = edge;
    segments_.clear();
    sources_.clear();
    skin_vertices_.clear();
    for (const Index a : arcs) {
        const Arc& arc = carving_->arcs[a];
        if (!arc.is_sheet) add_segment(arc.start, arc.end, {arc.solid, a});
    }
    for (Index end = 0; end < 2; ++end) {
        const Index node = graph_->node_of(half_edge(edge_, end));
        auto c = static_cast<Index>(std::ranges::lower_bound(creases_, node, {}, &Crease::node) -
                                    creases_.begin());
        for (; c < creases_.size() && creases_[c].node == node; ++c) {
            const Crease& crease = creases_[c];
            const SegmentSource source{crease.solid, kNone, c, end};
            end == 0 ? add_segment(crease.exit, crease.entry, source)
                     : add_segment(crease.entry, crease.exit, source);
        }
    }
    if (std::ranges::any_of(arcs, [&](Index a) { return carving_->arcs[a].is_in_wall; }))
        cancel_opposite_segments();
}

// Where a face in the wall lies against the outline, or against another, there is no wall between the two.
// The faces there are joined directly, and both segments are dropped.
void WallOutline::cancel_opposite_segments() {
    std::multimap<std::pair<Index, Index>, Index> open;
    for (Index s = 0; s < segments_.size(); ++s)
        open.emplace(std::pair(segments_[s].from, segments_[s].to), s);
    std::vector<bool> is_cancelled(segments_.size());
    for (Index s = 0; s < segments_.size(); ++s) {
        if (is_cancelled[s] || sources_[s].arc == kNone || !carving_->arcs[sources_[s].arc].is_in_wall)
            continue;
        const auto [first, last] = open.equal_range({segments_[s].to, segments_[s].from});
        const auto other =
            std::find_if(first, last, [&](const auto& entry) { return !is_cancelled[entry.second]; });
        if (other == last) continue;
        is_cancelled[s] = is_cancelled[other->second] = true;
        for (Index side = 0; side < 2; ++side)
            join(sources_[other->second], side, carving_->arcs[sources_[s].arc].faces[side]);
    }
    std::size_t kept = 0;
    for (Index s = 0; s < segments_.size(); ++s) {
        segments_[kept] = segments_[s];
        sources_[kept] = sources_[s];
        kept += is_cancelled[s] ? 0U : 1U;
    }
    segments_.resize(kept);
    sources_.resize(kept);
}

void WallOutline::add_segment(Index from, Index to, const SegmentSource& source) {
    if (carving_->coincide(from, to)) return;
    segments_.push_back({number_of(from), number_of(to)});
    sources_.push_back(source);
}

Index WallOutline::number_of(Index vertex) {
    auto& [edge, number] = number_of_point_[(*carving_)[vertex].point];
    if (std::exchange(edge, edge_) != edge_) {
        number = count_of(skin_vertices_);
        skin_vertices_.push_back(vertex);
    }
    return number;
}

void WallOutline::join(const SegmentSource& source, Index side, Index face) {
    if (source.arc != kNone) {
        carving_->joined_faces.emplace_back(carving_->arcs[source.arc].faces[side], face);
        return;
    }
    // The two walls that border one wedge at a node both name it by the half-edge that leaves the node.
    const Index half = half_edge(edge_, side);
    const Index wedge = source.end == side ? half : graph_->next(half);
    carving_->joined_faces.emplace_back(face_at_crease_.insert({source.crease, wedge}, face), face);
}

class WallBuilder {
public:
    WallBuilder(const StrokeOverlay& overlay, std::span<const Crease> creases, const CapOptions& options,
                Carving& carving)
        : overlay_(&overlay),
          carving_(&carving),
          material_(options.material),
          uv_length_(options.uv_length.value_or(overlay.model->source_info.diagonal())),
          outline_(overlay.graph, creases, carving) {}

    void build(Index edge, std::span<const Index> arcs) {
        edge_ = edge;
        outline_.collect(edge, arcs);
        if (outline_.segments().empty()) return;
        const Projection project(overlay_->facet_of(edge).normal, overlay_->model->source_info.reach);
        points_.clear();
        for (const Index vertex : outline_.skin_vertices())
            points_.push_back(project((*carving_)[vertex].vertex.position));
        const std::vector<Loop> loops = chain_segments(outline_.segments(), points_);
        const Triangulation filled = fill(loops, project.tolerance());

        const std::array<Index, 2> first_faces{add_side(0, loops, filled, project.tolerance()),
                                               add_side(1, loops, filled, project.tolerance())};
        for (Index loop = 0; loop < loops.size(); ++loop) {
            const std::array<Index, 2> faces{first_faces[0] + filled.outer_of[loop],
                                             first_faces[1] + filled.outer_of[loop]};
            if (carving_->faces[faces[0]].vote != 0.0F) carving_->back_to_back.push_back(faces);
        }
    }

private:
    // The walls of a fine stroke are mostly narrow quadrilaterals. If every loop makes a fan, none is a hole.
    [[nodiscard]] std::optional<Triangulation> fill_with_fans(const std::vector<Loop>& loops,
                                                              std::int64_t tolerance) const {
        Triangulation filled;
        filled.ears.reserve(outline_.segments().size());
        for (const Loop& loop : loops) {
            if (loop.size() > kMaxFanCorners) return std::nullopt;
            std::array<GridPoint, kMaxFanCorners> corners{};
            for (std::size_t k = 0; k < loop.size(); ++k)
                corners[k] = points_[outline_.segments()[loop[k]].from];
            const Index hub = find_fan_hub(std::span(corners).first(loop.size()), tolerance);
            if (hub == kNone) return std::nullopt;
            const Index number = filled.outer_of.emplace_back(count_of(filled.outer_of));
            for (Index k = 2; k < loop.size(); ++k) {
                const auto [a, b, c] = fan_triangle(hub, k, count_of(loop));
                filled.ears.push_back({{outline_.segments()[loop[a]].from, outline_.segments()[loop[b]].from,
                                        outline_.segments()[loop[c]].from},
                                       number});
            }
        }
        return filled;
    }

    [[nodiscard]] Triangulation fill(const std::vector<Loop>& loops, std::int64_t tolerance) const {
        if (std::optional<Triangulation> fans = fill_with_fans(loops, tolerance)) return std::move(*fans);
        std::vector<Loop> outlines = loops;
        std::vector<Index> solids;
        for (Loop& loop : outlines) {
            solids.push_back(outline_.sources()[loop.front()].solid);
            for (Index& segment : loop) segment = outline_.segments()[segment].from;
        }
        return triangulate(points_, outlines, tolerance, solids);
    }

    // Adds a face for each loop, of which those of holes stay unused. Returns the first of them.
    Index add_side(Index side, const std::vector<Loop>& loops, const Triangulation& filled,
                   std::int64_t tolerance) {
        constexpr std::int64_t kWideInTolerances = 64;
        const Index region = overlay_->graph.region_of(half_edge(edge_, side));
        const Index first_face = count_of(carving_->faces);
        carving_->faces.resize(first_face + loops.size(), {region, kNone});
        if (overlay_->graph.is_removed(region)) return first_face;
        for (Index loop = 0; loop < loops.size(); ++loop) {
            for (const Index segment : loops[loop])
                outline_.join(outline_.sources()[segment], side, first_face + filled.outer_of[loop]);
        }
        const Facet& facet = overlay_->facet_of(edge_);
        const Index first = carving_->next_vertex();
        add_vertices(facet, side);
        const float sign = (side == 0) != facet.is_backward ? 1.0F : -1.0F;
        for (const auto& [ear, loop] : filled.ears) {
            const auto [a, b, c] = ear;
            if (a == b || b == c || c == a) continue;
            const Index face = first_face + filled.outer_of[loop];
            carving_->add_triangle({first + (side == 0 ? c : a), first + b, first + (side == 0 ? a : c)},
                                   material_, flag::cut_number(carving_->cut_number), face);
            const std::int64_t area = orient2d(points_[a], points_[b], points_[c]);
            const std::int64_t extent =
                chebyshev_distance(points_[a], points_[b]) + chebyshev_distance(points_[b], points_[c]);
            carving_->faces[face].vote += sign * static_cast<float>(std::abs(area));
            carving_->faces[face].wide_area +=
                static_cast<float>(std::max<std::int64_t>(area - kWideInTolerances * tolerance * extent, 0));
        }
        return first_face;
    }

    // A wall's vertices have the skin's positions and channels, but their own normals and UVs.
    void add_vertices(const Facet& facet, Index side) {
        for (const Index skin_vertex : outline_.skin_vertices()) {
            const Index point = (*carving_)[skin_vertex].point;
            const glm::vec3 position = carving_->points[point];
            // The solid on the left ends at its wall, so that wall faces right.
            const glm::dvec3 normal = facet.smooth_normal(position) * (side == 0 ? -1.0 : 1.0);
            const glm::dvec2 unfolded = facet.unfold(position);
            if (!uv_origin_) uv_origin_ = unfolded;
            Vertex& vertex = carving_->add_vertex(point);
            vertex.position = position;
            vertex.normal = normal;
            vertex.uv = 0.5 + (unfolded - *uv_origin_) / uv_length_;
            if (!carving_->channels.empty()) add_channel_values(skin_vertex, facet, normal);
        }
    }

    void add_channel_values(Index skin_vertex, const Facet& facet, const glm::dvec3& normal) {
        append_copy(carving_->channels, carving_->channels, skin_vertex - carving_->first_new_vertex);
        const glm::vec3 tangent = glm::normalize(facet.u_axis - normal * glm::dot(normal, facet.u_axis));
        const float sign = glm::dot(glm::cross(normal, facet.u_axis), facet.v_axis) > 0.0 ? 1.0F : -1.0F;
        for (Channel& channel : carving_->channels) {
            if (channel.kind == ChannelKind::Tangent)
                std::ranges::copy(std::array{tangent.x, tangent.y, tangent.z, sign},
                                  channel.values.end() - 4);
        }
    }

    const StrokeOverlay* overlay_;
    Carving* carving_;
    std::uint16_t material_;
    double uv_length_;
    // UVs are measured from the first vertex, so that they stay small however far away the stroke began.
    std::optional<glm::dvec2> uv_origin_;
    WallOutline outline_;
    Index edge_ = 0;
    std::vector<GridPoint> points_;
};

}  // namespace

void add_walls(const StrokeOverlay& overlay, const CapOptions& options, Carving& carving) {
    const std::vector<Crease> creases = pair_hits(std::move(carving.hits));
    const Index edges = count_of(overlay.graph.edges());
    const Buckets arcs(edges, count_of(carving.arcs), [&](Index a) { return carving.arcs[a].edge; });
    WallBuilder builder(overlay, creases, options, carving);
    for (Index e = 0; e < edges; ++e) {
        if (!arcs[e].empty()) builder.build(e, arcs[e]);
    }
}

}  // namespace kerf
