// Gives the caps of each part a material of their own. Parts that overlap have caps that lie on each other,
// and different materials would flicker there. So each cap is divided where it enters a later part, and takes
// that part's material inside it. The caps then look alike wherever they overlap.
#include <set>

#include "library/boolean/patch.hpp"
#include "library/geometry/disjoint_sets.hpp"
#include "library/pieces/cut_geometry.hpp"

namespace kerf {
namespace {

std::uint16_t material_of(const ShapeData& model, Index shell, const CapOptions& options) {
    const Index part = model.shells[shell].part;
    return part < options.part_materials.size() ? options.part_materials[part] : options.material;
}

// The edges that new triangles have and the old ones lack, and the reverse of each that they have lost.
class EdgeDifference {
public:
    void add(Index from, Index to) {
        if (from == to) return;
        if (leaving_.contains({to, from})) return remove(to, from);
        leaving_.emplace(from, to);
        arriving_.emplace(to, from);
    }

    // Returns triangles that cancel the difference. They have no area if it only has new points on old edges.
    [[nodiscard]] std::vector<std::array<Index, 3>> fill() && {
        std::vector<std::array<Index, 3>> slivers;
        while (!leaving_.empty()) {
            const auto [point, next] = *leaving_.rbegin();
            const Index previous = arriving_.lower_bound({point, 0})->second;
            remove(point, next);
            remove(previous, point);
            add(previous, next);
            slivers.push_back({next, point, previous});
        }
        return slivers;
    }

private:
    void remove(Index from, Index to) {
        leaving_.erase(leaving_.find({from, to}));
        arriving_.erase(arriving_.find({to, from}));
    }

    std::multiset<std::pair<Index, Index>> leaving_;
    std::multiset<std::pair<Index, Index>> arriving_;
};

// Caps that are joined to each other, and so go to one part.
class CapDivider {
public:
    CapDivider(const ShapeData& model, std::span<const CutTriangle> caps, CutGeometry& geometry)
        : model_(&model), caps_(caps), geometry_(&geometry), faces_(mesh_, model.source_info.tolerance) {
        IndexMap<1> numbers(caps.size());
        std::vector<Index> all;
        for (const CutTriangle& cap : caps) {
            all.push_back(count_of(mesh_.triangles));
            for (Index& corner : mesh_.triangles.emplace_back(cap.triangle).corners) {
                if (numbers.intern({corner}) == vertices_.size()) {
                    vertices_.push_back(corner);
                    mesh_.vertices.push_back(geometry[corner].vertex);
                }
                corner = numbers.find({corner});
            }
        }
        surface_ = make_surface(mesh_, all, bounds_of(mesh_));
        faces_.merge(surface_);
        label_at_.resize(surface_.points.size());
        for (SurfaceTriangle& triangle : surface_.triangles) {
            triangle.face = label_of(triangle.face, caps[0].triangle.material);
            for (Index k = 0; k < 3; ++k) {
                difference_.add(triangle.corners[next_corner(k)], triangle.corners[k]);
                label_at_[triangle.corners[k]] = triangle.face;
            }
        }
    }

    void paint_inside(const ShellSet& solid, std::uint16_t material) {
        const double tolerance = model_->source_info.tolerance;
        const std::optional<Box> box = common_box(surface_.bounds, solid.bounds, tolerance);
        if (!box) return;
        SplitSurfaces split =
            split_surfaces(surface_, make_patch(*model_, solid, *box),
                           {tolerance, Coincidence::ShrinkFirst, {true, true, false, false}});
        if (split.portions[kFirstInside].empty()) return;
        is_divided_ = true;
        surface_.points = std::move(split.points);
        surface_.triangles = std::move(split.portions[kFirstOutside]);
        for (const SurfaceTriangle& inside : split.portions[kFirstInside])
            surface_.triangles.push_back({inside.corners, label_of(labels_[inside.face].face, material)});
    }

    // The skin keeps its edges, so slivers fill the cracks where a cap's edge has been divided.
    void write(Index solid, std::vector<CutTriangle>& triangles) && {
        if (!is_divided_) {
            append_range(triangles, caps_);
            return;
        }
        label_at_.resize(surface_.points.size());
        IndexMap<3> edges(3 * surface_.triangles.size());
        for (const auto& [corners, label, source] : surface_.triangles) {
            for (Index k = 0; k < 3; ++k) {
                label_at_[corners[k]] = label;
                edges.intern({corners[k], corners[next_corner(k)], label});
                difference_.add(corners[k], corners[next_corner(k)]);
            }
        }
        for (const auto& [corners, label, source] : surface_.triangles) {
            CutTriangle& added = triangles.emplace_back(triangle_of(corners, label, solid));
            for (Index k = 0; k < 3; ++k) {
                if (edges.find({corners[next_corner(k)], corners[k], label}) != kNone)
                    added.triangle.flags |= flag::diagonal(k);
            }
        }
        for (const std::array<Index, 3>& sliver : std::move(difference_).fill())
            triangles.push_back(triangle_of(sliver, label_at_[sliver[1]], solid));
    }

private:
    struct Label {
        Index face = 0;
        std::uint16_t material = 0;
    };

    Index label_of(Index face, std::uint16_t material) {
        const Index label = label_numbers_.intern({face, material});
        if (label == labels_.size()) labels_.push_back({face, material});
        return label;
    }

    Index vertex_at(Index point, Index face, Index solid) {
        if (const Index known = vertex_numbers_.find({point, face}); known != kNone) return known;
        VertexBlend blend = faces_.blend_at(face, surface_.points[point]);
        Vertex vertex = faces_.vertex_of(blend);
        if (blend.vertices[1] == kNone)
            return vertex_numbers_.insert({point, face}, vertices_[blend.vertices[0]]);
        for (Index& corner : blend.vertices) {
            if (corner != kNone) corner = vertices_[corner] - geometry_->first_new_vertex;
        }
        append_blend(geometry_->channels, geometry_->channels, blend.vertices, blend.weights);
        vertex.position = glm::clamp(surface_.points[point], surface_.bounds.low, surface_.bounds.high);
        return vertex_numbers_.insert({point, face}, geometry_->add_skin_vertex(vertex, solid));
    }

    CutTriangle triangle_of(const std::array<Index, 3>& points, Index label, Index solid) {
        CutTriangle made = caps_[labels_[label].face];
        for (Index k = 0; k < 3; ++k)
            made.triangle.corners[k] = vertex_at(points[k], labels_[label].face, solid);
        made.triangle.material = labels_[label].material;
        made.triangle.flags &= static_cast<std::uint16_t>(~flag::kDiagonals);
        return made;
    }

    const ShapeData* model_;
    std::span<const CutTriangle> caps_;
    CutGeometry* geometry_;
    Mesh mesh_;                    // This is a copy of the caps.
    std::vector<Index> vertices_;  // Each of its vertices is this one of the cut.
    FlatFaces faces_;
    Surface surface_;  // The number of each of its faces is that of a label.
    std::vector<Label> labels_;
    std::vector<Index> label_at_;  // For each point, this is the label of some face there.
    IndexMap<2> label_numbers_;
    IndexMap<2> vertex_numbers_;
    EdgeDifference difference_;
    bool is_divided_ = false;
};

}  // namespace

void give_caps_part_materials(const ShapeData& model, const CapOptions& options, CutGeometry& geometry) {
    if (options.part_materials.empty()) return;
    const auto is_cap = [&](Index face) { return geometry.faces[face].source_vertex == kNone; };
    DisjointSets joined(geometry.faces.size());
    for (const auto& [a, b] : geometry.joined_faces) {
        if (is_cap(a) && is_cap(b)) joined.join(a, b);
    }
    const auto key_of = [&](const CutTriangle& cap) { return joined.root(cap.face); };
    const auto solid_of = [&](const CutTriangle& cap) {
        return geometry.solids[geometry[cap.triangle.corners[0]].point];
    };
    const auto is_in_cap = [&](const CutTriangle& each) { return is_cap(each.face); };
    std::vector<CutTriangle> caps;
    std::ranges::copy_if(geometry.triangles, std::back_inserter(caps), is_in_cap);
    std::erase_if(geometry.triangles, is_in_cap);
    std::ranges::stable_sort(caps, {}, key_of);
    for (CutTriangle& cap : caps) cap.triangle.material = material_of(model, solid_of(cap), options);

    const auto part_of = [&](const ShellSet& set) { return model.shells[set.shells[0]].part; };
    std::vector<ShellSet> solids = group_by_solid(model);
    std::erase_if(solids,
                  [&](const ShellSet& set) { return model.shells[set.shells[0]].kind != ShellKind::Solid; });
    std::ranges::stable_sort(solids, {}, part_of);
    for_each_run(
        0, count_of(caps), [&](Index k) { return key_of(caps[k]); },
        [&](const auto& run) {
            const Index own = solid_of(caps[run.begin]);
            CapDivider divider(model, run.of(caps), geometry);
            for (const ShellSet& other : solids) {
                if (part_of(other) > model.shells[own].part)
                    divider.paint_inside(other, material_of(model, other.shells[0], options));
            }
            std::move(divider).write(own, geometry.triangles);
        });
}

}  // namespace kerf
