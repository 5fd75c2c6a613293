#include "library/knife/islands.hpp"

#include <algorithm>
#include <map>

#include "library/geometry/disjoint_sets.hpp"

namespace kerf {
namespace {

// A link is only a shortcut, and may be dropped, unless it is what holds a seam together.
std::vector<Index> uncut_links(const StrokeOverlay& overlay, const StrokeMask& mask) {
    std::vector<Index> links = overlay.model->links;
    const std::span<const Vertex> vertices = overlay.mesh().vertices;
    for (const Index v : mask.links_near(links)) {
        if (vertices[v].position != vertices[links[v]].position) links[v] = v;
    }
    return links;
}

// Calls `visit(begin, end)` for each range of a shell's triangles that the stroke has left alone.
template <class Visit>
void for_each_uncut_range(const Shell& shell, std::span<const Index> replaced, const Visit& visit) {
    Index begin = shell.first_triangle;
    for (auto t = std::ranges::lower_bound(replaced, begin); t != replaced.end() && *t < shell.end_triangle;
         ++t)
        visit(std::exchange(begin, *t + 1), *t);
    visit(begin, shell.end_triangle);
}

// The items of the sets are the model's vertices, followed by the faces.
SetLabels connect(const ShapeData& model, std::span<const Index> links, const Carving& carving) {
    const Index first_face = count_of(links);
    DisjointSets sets(first_face + carving.faces.size());
    sets.link_range(0, first_face, [&](Index v) { return links[v]; });
    const std::span<const Triangle> triangles = model.mesh.triangles;
    for (const Shell& shell : model.shells) {
        for_each_uncut_range(shell, carving.replaced, [&](Index begin, Index end) {
            for (Index t = begin; t < end; ++t) sets.join(triangles[t].corners);
        });
    }
    for (const auto& [face, vertex] : carving.faces_at_vertices) sets.join(first_face + face, vertex);
    for (const auto& [a, b] : carving.joined_faces) sets.join(first_face + a, first_face + b);
    return std::move(sets).labels();
}

// Numbers the sets that have triangles and are not removed, and lists what belongs to each.
class IslandLabeller {
public:
    IslandLabeller(const StrokeOverlay& overlay, Carving& carving, Islands& islands)
        : overlay_(&overlay),
          carving_(&carving),
          islands_(&islands),
          sets_(connect(*overlay.model, islands.links, carving)),
          part_of_set_(sets_.count, kNone),
          region_of_set_(sets_.count, kNone) {
        for (Index face = 0; face < carving.faces.size(); ++face) {
            if (carving.faces[face].region != kNone)
                region_of_set_[set_of_face(face)] = carving.faces[face].region;
        }
    }

    void label_uncut_triangles(Index s) {
        const Shell& shell = overlay_->model->shells[s];
        const std::span<const Triangle> triangles = overlay_->mesh().triangles;
        const auto set_of = [triangles, sets = std::span(sets_.of)](Index t) {
            return sets[triangles[t].corners[0]];
        };
        for_each_uncut_range(shell, carving_->replaced, [&](Index begin, Index end) {
            if (end != shell.end_triangle) islands_->shell_is_touched[s] = true;
            for_each_run(begin, end, set_of, [&](const Run<Index>& run) {
                const Index part = part_for(run.label, s, triangles[run.begin].corners[0]);
                if (part != kNone) islands_->labels.triangles.push_back({run.begin, run.end, part});
            });
        });
    }

    void label_new_triangles() {
        std::vector<CutTriangle>& triangles = carving_->geometry.triangles;
        std::vector<Index>& parts = islands_->labels.of_cut_triangle;
        parts.reserve(triangles.size());
        const auto face_of = [&](Index t) { return carving_->face_of_triangle[t]; };
        for_each_run(0, count_of(triangles), face_of, [&](const Run<Index>& run) {
            const Index vertex = carving_->faces[run.label].source_vertex;
            const Index part =
                part_for(set_of_face(run.label),
                         vertex == kNone ? kNone : shell_of_vertex(*overlay_->model, vertex), vertex);
            for (Index t = run.begin; t < run.end && part != kNone; ++t) {
                if (parts.size() != t) triangles[parts.size()] = triangles[t];
                parts.push_back(part);
            }
        });
        triangles.resize(parts.size());
    }

    void label_vertices_and_faces() {
        for_each_run(
            0, count_of(islands_->links), [&](Index v) { return sets_.of[v]; },
            [&](const Run<Index>& run) {
                const Index part = part_of_set_[run.label];
                if (part != kNone) islands_->labels.vertices.push_back({run.begin, run.end, part});
            });
        islands_->part_of_face.resize(carving_->faces.size());
        for (Index face = 0; face < carving_->faces.size(); ++face)
            islands_->part_of_face[face] = part_of_set_[set_of_face(face)];
    }

private:
    [[nodiscard]] Index set_of_face(Index face) const { return sets_.of[islands_->links.size() + face]; }

    // A set that borders no arc lies in the same region as any vertex of its triangles.
    Index part_for(Index set, Index shell, Index vertex) {
        Index& part = part_of_set_[set];
        if (part == kNone) {
            Index& region = region_of_set_[set];
            if (region == kNone) region = overlay_->graph.region_at(overlay_->images[vertex]);
            if (overlay_->graph.is_removed(region)) {
                islands_->removes_material = true;
                return kNone;
            }
            part = count_of(islands_->region_of_part);
            islands_->region_of_part.push_back(region);
            latest_shell_.push_back(kNone);
        }
        if (shell != kNone && std::exchange(latest_shell_[part], shell) != shell)
            islands_->labels.sources.push_back({shell, Side::Above, part});
        return part;
    }

    const StrokeOverlay* overlay_;
    Carving* carving_;
    Islands* islands_;
    SetLabels sets_;
    std::vector<Index> part_of_set_;
    std::vector<Index> region_of_set_;
    std::vector<Index> latest_shell_;  // For each part, this spares listing one source many times.
};

// Returns how much more of each region's border has the region on the stroke's left than on its right.
std::map<Index, double> leftness_of_regions(const StrokeOverlay& overlay) {
    const StrokeGraph& graph = overlay.graph;
    std::map<Index, double> leftness;
    for (Index e = 0; e < graph.edges().size(); ++e) {
        const auto& [ends, facet, winding] = graph.edges()[e];
        if (facet == kNone) continue;
        const double length = glm::distance(glm::dvec2(ends[0]), glm::dvec2(ends[1]));
        const double forward = overlay.facet_of(e).is_backward ? -length : length;
        leftness[graph.region_of(half_edge(e, 0))] += forward;
        leftness[graph.region_of(half_edge(e, 1))] -= forward;
    }
    return leftness;
}

// A part's walls decide its side. One without walls takes the side of its region.
void describe_parts(const StrokeOverlay& overlay, const Carving& carving, Islands& islands) {
    const ShapeData& model = *overlay.model;
    PartLabels& labels = islands.labels;
    sort_and_deduplicate(labels.sources);
    std::map<Index, double> region_leftness = leftness_of_regions(overlay);
    for (const Index region : islands.region_of_part)
        labels.parts.push_back(
            {.side = region_leftness[region] > 0.0 ? Side::Above : Side::Below, .region = region});
    for (const PartSource& source : labels.sources) {
        const ShellKind kind = model.shells[source.shell].kind;
        if (kind == ShellKind::Sheet || !islands.shell_is_touched[source.shell])
            labels.parts[source.part].kind = kind;
    }
    std::vector<double> leftness(labels.parts.size());
    for (Index face = 0; face < carving.faces.size(); ++face) {
        const Index part = islands.part_of_face[face];
        if (part == kNone || carving.faces[face].left_wall_area == 0.0) continue;
        leftness[part] += carving.faces[face].left_wall_area;
        labels.parts[part].is_capped = true;
        labels.parts[part].side = leftness[part] > 0.0 ? Side::Above : Side::Below;
    }
}

// Spares measuring volumes. A part is surely solid if it has a wide wall and a vertex far from the stroke,
// which no film or needle has.
void mark_surely_solid(const StrokeOverlay& overlay, const Carving& carving, Islands& islands) {
    constexpr double kFarInTolerances = 1024.0;
    const auto far = static_cast<int>(std::min(kFarInTolerances * overlay.view->tolerance_in_steps(), 1e9));
    std::vector<bool> has_wide_wall(islands.labels.parts.size());
    for (Index face = 0; face < carving.faces.size(); ++face) {
        if (carving.faces[face].is_wide_wall && islands.part_of_face[face] != kNone)
            has_wide_wall[islands.part_of_face[face]] = true;
    }
    for (const Run<Index>& run : islands.labels.vertices) {
        std::optional<ShellKind>& kind = islands.labels.parts[run.label].kind;
        if (kind || !has_wide_wall[run.label]) continue;
        const GridBox around = GridBox{overlay.images[run.begin], overlay.images[run.begin]}.expanded(far);
        if (!overlay.graph.tree().any([&](const GridBox& box) { return box.overlaps(around); },
                                      [](Index) { return true; }))
            kind = ShellKind::Solid;
    }
}

}  // namespace

Islands find_islands(const StrokeOverlay& overlay, const StrokeMask& mask, Carving& carving) {
    const ShapeData& model = *overlay.model;
    Islands islands;
    islands.links = uncut_links(overlay, mask);
    islands.shell_is_touched.resize(model.shells.size());
    IslandLabeller labeller(overlay, carving, islands);
    for (Index s = 0; s < model.shells.size(); ++s) labeller.label_uncut_triangles(s);
    labeller.label_new_triangles();
    labeller.label_vertices_and_faces();
    describe_parts(overlay, carving, islands);
    mark_surely_solid(overlay, carving, islands);
    return islands;
}

}  // namespace kerf
