// An option between steps 6 and 7 of a cut: limits the cut to some regions of the section.
#include <algorithm>
#include <limits>

#include "library/cut/cut_trace.hpp"
#include "library/geometry/bvh.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/disjoint_sets.hpp"
#include "library/geometry/plane.hpp"
#include "library/geometry/segments.hpp"
#include "library/polygon/rings.hpp"

namespace kerf {
namespace {

// Coordinates within the plane, in which distances are true.
struct PlaneAxes {
    explicit PlaneAxes(const Plane& plane)
        : across(perpendicular(plane.normal)), up(glm::cross(plane.normal, across)) {}
    [[nodiscard]] glm::dvec2 flatten(const glm::dvec3& point) const {
        return {glm::dot(point, across), glm::dot(point, up)};
    }

    glm::dvec3 across;
    glm::dvec3 up;
};

// An area of the plane, given by its border.
class PlanarRegion {
public:
    using Bounds = BoxOf<glm::dvec2>;
    struct Edge {
        std::array<glm::dvec2, 2> ends;
        bool encloses = true;  // The edge of a sheet does not.

        [[nodiscard]] Bounds bounds() const {
            return {glm::min(ends[0], ends[1]), glm::max(ends[0], ends[1])};
        }
    };

    explicit PlanarRegion(std::vector<Edge> edges) : edges_(std::move(edges)) {
        std::vector<Bvh<glm::dvec2>::Item> items;
        items.reserve(edges_.size());
        for (const Edge& edge : edges_)
            bounds_.add(items.emplace_back(Bvh<glm::dvec2>::Item{edge.bounds(), count_of(items)}).box);
        tree_ = Bvh<glm::dvec2>(std::move(items));
    }

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    // The distance is zero inside the region, and infinite for an empty one.
    [[nodiscard]] double distance_to(const glm::dvec2& point) const {
        double least = contains(point) ? 0.0 : std::numeric_limits<double>::infinity();
        for (const Edge& edge : edges_)
            least = std::min(least, glm::distance(closest_point(edge.ends, point), point));
        return least;
    }

    [[nodiscard]] bool meets(const PlanarRegion& other, double gap) const {
        return reaches(other, gap) || other.reaches(*this, gap);
    }

private:
    // A ray along x crosses the border more often one way than the other, if it starts inside.
    [[nodiscard]] bool contains(const glm::dvec2& point) const {
        int winding = 0;
        tree_.for_each_in({point, {bounds_.high.x, point.y}}, [&](Index e) {
            const glm::dvec2 a = edges_[e].ends[0] - point;
            const glm::dvec2 b = edges_[e].ends[1] - point;
            if (edges_[e].encloses && (a.y > 0.0) != (b.y > 0.0) && (a.x * b.y > a.y * b.x) == (b.y > 0.0))
                winding += b.y > 0.0 ? 1 : -1;
        });
        return winding != 0;
    }

    // Tells whether some edge of this region starts inside the other, or comes near its border.
    [[nodiscard]] bool reaches(const PlanarRegion& other, double gap) const {
        const Bounds around = other.bounds_.expanded(gap);
        return tree_.any(
            [&](const Bounds& box) { return box.overlaps(around); },
            [&](Index ours) {
                const Edge& edge = edges_[ours];
                const auto is_near = [&](Index theirs) {
                    const glm::dvec2 point = closest_point(edge.ends, other.edges_[theirs].ends);
                    return glm::distance(closest_point(other.edges_[theirs].ends, point), point) <= gap;
                };
                return other.contains(edge.ends[0]) ||
                       other.tree_.any(
                           [&](const Bounds& box) { return box.overlaps(edge.bounds().expanded(gap)); },
                           is_near);
            });
    }

    std::vector<Edge> edges_;
    Bounds bounds_;
    Bvh<glm::dvec2> tree_;
};

// Groups the points into regions: each outer outline with its holes, and each line across a sheet.
SetLabels label_regions(const ShapeData& model, const Plane& plane, const Sections& sections,
                        const CutGeometry& geometry) {
    DisjointSets sets(geometry.points.size());
    for (const Section& section : sections.sides) {
        for (const auto [from, to] : section.segments) sets.join(from, to);
        for (const PlaneEdge& edge : section.sheet_edges) sets.join(edge.along.from, edge.along.to);
    }
    const auto [points, tolerance, loops, solids] =
        project_section(model, geometry, plane, sections.sides[0]);
    const std::vector<Index> outer_of = find_outer_loops(Rings(points, loops, tolerance), solids);
    for (Index loop = 0; loop < loops.size(); ++loop) sets.join(loops[loop][0], loops[outer_of[loop]][0]);
    return std::move(sets).labels();
}

// Tells for each region whether most of its skin weight is on the limb. Without a limb, all regions count.
std::vector<bool> regions_of_limb(const SetLabels& labels, const CutGeometry& geometry,
                                  std::span<const std::uint32_t> limb) {
    std::vector<float> surplus(labels.count);
    for (Index v = 0; v < geometry.vertices.size() && !limb.empty(); ++v)
        surplus[labels.of[geometry.vertices[v].point]] += weight_of(limb, geometry.channels, v) - 0.5F;
    std::vector<bool> is_in_limb(labels.count);
    for (Index r = 0; r < labels.count; ++r) is_in_limb[r] = surplus[r] >= 0.0F;
    return is_in_limb;
}

// A region that is not wanted stays empty.
std::vector<PlanarRegion> make_regions(const Section& section, const CutGeometry& geometry,
                                       const PlaneAxes& axes, const SetLabels& labels,
                                       const std::vector<bool>& is_wanted) {
    std::vector<std::vector<PlanarRegion::Edge>> edges(labels.count);
    const auto add = [&](const Segment& segment, bool encloses) {
        if (is_wanted[labels.of[segment.from]])
            edges[labels.of[segment.from]].push_back(
                {{axes.flatten(geometry.points[segment.from]), axes.flatten(geometry.points[segment.to])},
                 encloses});
    };
    for (const Segment& segment : section.segments) add(segment, true);
    for (const PlaneEdge& edge : section.sheet_edges) add(edge.along, false);
    return {std::make_move_iterator(edges.begin()), std::make_move_iterator(edges.end())};
}

// Regions of different shells that overlap, such as an arm and its sleeve, must be cut together.
SetLabels group_overlapping(const std::vector<PlanarRegion>& regions, const ShapeData& model) {
    DisjointSets sets(regions.size());
    if (model.contacts.empty()) return std::move(sets).labels();
    const double gap = model.source_info.contact_gap();
    std::vector<Bvh<glm::dvec2>::Item> items;
    for (Index r = 0; r < regions.size(); ++r) {
        if (!regions[r].bounds().empty()) items.push_back({regions[r].bounds(), r});
    }
    const Bvh<glm::dvec2> tree(items);
    for (const auto& item : items) {
        tree.for_each_in(item.box.expanded(gap), [&](Index other) {
            if (other < item.id && sets.root(other) != sets.root(item.id) &&
                regions[item.id].meets(regions[other], gap))
                sets.join(item.id, other);
        });
    }
    return std::move(sets).labels();
}

std::vector<Index> regions_in_reach(const std::vector<PlanarRegion>& regions, const PlaneAxes& axes,
                                    const CutOptions& options, double tolerance) {
    std::vector<PlanarRegion::Edge> edges(options.blade.size());
    for (std::size_t k = 0; k < edges.size(); ++k)
        edges[k].ends = {axes.flatten(options.blade[k]), axes.flatten(options.blade[(k + 1) % edges.size()])};
    const PlanarRegion blade(std::move(edges));
    std::vector<Index> reached;
    double least = std::numeric_limits<double>::infinity();
    for (Index r = 0; r < regions.size(); ++r) {
        if (regions[r].bounds().empty()) continue;
        if (options.nearest_to) {
            const double distance = regions[r].distance_to(axes.flatten(*options.nearest_to));
            if (distance < std::exchange(least, std::min(least, distance))) reached = {r};
        } else if (options.blade.empty() || blade.meets(regions[r], tolerance)) {
            reached.push_back(r);
        }
    }
    return reached;
}

// Tells for each point whether it lies on an outline that is to be cut.
std::vector<bool> choose_points(const ShapeData& model, const Plane& plane, const CutOptions& options,
                                const Sections& sections, const CutGeometry& geometry) {
    const SetLabels labels = label_regions(model, plane, sections, geometry);
    const PlaneAxes axes(plane);
    const std::vector<PlanarRegion> regions = make_regions(sections.sides[0], geometry, axes, labels,
                                                           regions_of_limb(labels, geometry, options.limb));
    const SetLabels groups = group_overlapping(regions, model);
    std::vector<bool> chosen_groups(groups.count);
    for (const Index region : regions_in_reach(regions, axes, options, model.source_info.tolerance))
        chosen_groups[groups.of[region]] = true;
    std::vector<bool> chosen(geometry.points.size());
    for (Index point = 0; point < chosen.size(); ++point)
        chosen[point] = chosen_groups[groups.of[labels.of[point]]];
    return chosen;
}

}  // namespace

bool keep_chosen_regions(const ShapeData& model, const Plane& plane, const CutOptions& options,
                         Sections& sections, PlaneGeometry& geometry) {
    const std::vector<bool> chosen = choose_points(model, plane, options, sections, geometry);
    if (std::ranges::count(chosen, true) == 0) return false;

    std::vector<Index> first_face_at(geometry.points.size(), kNone);
    const auto leave_uncut = [&](const Segment& segment, Index face) {
        geometry.is_local = true;
        for (const Index point : {segment.from, segment.to}) {
            if (first_face_at[point] == kNone) first_face_at[point] = face;
            geometry.joined_faces.emplace_back(face, first_face_at[point]);
        }
    };
    for (Section& section : sections.sides) {
        Section kept{section.side, {}, {}, {}, {}, {}};
        for (Index s = 0; s < section.segments.size(); ++s) {
            if (chosen[section.segments[s].from]) {
                kept.segments.push_back(section.segments[s]);
                kept.faces.push_back(section.faces[s]);
            } else {
                leave_uncut(section.segments[s], section.faces[s]);
            }
        }
        for (const PlaneEdge& edge : section.sheet_edges) {
            if (chosen[edge.along.from]) {
                kept.sheet_edges.push_back(edge);
            } else {
                leave_uncut(edge.along, edge.face);
            }
        }
        section = std::move(kept);
    }
    chain_outlines(model, geometry, plane, sections);
    return true;
}

void open_gap(const ShapeData& model, const Plane& plane, const Sections& sections, CutGeometry& geometry) {
    // Each point of an outline gets a moved copy for each side, and so does each vertex there.
    const std::size_t vertex_count = geometry.vertices.size();
    for (const Section& section : sections.sides) {
        const glm::dvec3 shift = -model.source_info.tolerance * cap_normal(plane, section.side);
        std::vector<Index> moved_point(geometry.points.size(), kNone);
        const auto move_point = [&](Index point) {
            if (moved_point[point] != kNone) return;
            moved_point[point] = count_of(geometry.points);
            geometry.solids.push_back(geometry.solids[point]);
            const glm::vec3 position = glm::dvec3(geometry.points[point]) + shift;
            geometry.points.push_back(
                glm::clamp(position, -model.source_info.reach, model.source_info.reach));
        };
        for (const Segment& segment : section.segments) move_point(segment.from);
        for (const PlaneEdge& edge : section.sheet_edges) {
            move_point(edge.along.from);
            move_point(edge.along.to);
        }

        std::vector<Index> moved_vertex(vertex_count, kNone);
        for (auto& [triangle, face] : geometry.triangles) {
            for (Index& corner : triangle.corners) {
                if (geometry.faces[face].region != index_of(section.side) || !geometry.is_new_vertex(corner))
                    continue;
                const Index v = corner - geometry.first_new_vertex;
                const Index point = moved_point[geometry.vertices[v].point];
                if (point == kNone) continue;
                if (moved_vertex[v] == kNone) {
                    moved_vertex[v] = geometry.next_vertex();
                    Vertex vertex = geometry.vertices[v].vertex;
                    vertex.position = geometry.points[point];
                    geometry.add_vertex(point) = vertex;
                    append_copy(geometry.channels, geometry.channels, v);
                }
                corner = moved_vertex[v];
            }
        }
    }
}

double distance_to_section(const Shape& shape, const Plane& any_plane, const glm::dvec3& point) {
    const ShapeData& model = ShapeData::of(shape);
    const Plane plane = normalized(any_plane);
    PlaneGeometry geometry = split(model, classify(model, plane), plane, Side::Below);
    const Section section = trace_outlines(model, geometry, plane).sides[0];
    const PlaneAxes axes(plane);
    return make_regions(section, geometry, axes, {std::vector<Index>(geometry.points.size()), 1}, {true})[0]
        .distance_to(axes.flatten(point));
}

float weight_of(std::span<const std::uint32_t> joints, const Channels& channels, Index vertex) {
    const std::span<const float> values =
        values_at(*std::ranges::find(channels, ChannelKind::Joints, &Channel::kind), vertex);
    float share = 0.0F;
    float total = 0.0F;
    for (std::size_t k = 0; k < 4; ++k) {
        total += values[4 + k];
        if (std::ranges::count(joints, static_cast<std::uint32_t>(values[k])) > 0) share += values[4 + k];
    }
    return total > 0.0F ? share / total : 0.0F;
}

}  // namespace kerf
