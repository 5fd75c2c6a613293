#include "library/shape/contacts.hpp"

#include <algorithm>
#include <utility>

#include "library/geometry/mesh_query.hpp"

namespace kerf {
namespace {

// Bounds for each shell, and for each run of its triangles. The runs are the blocks, and a few loose
// triangles at a time.
class ShellIndex {
public:
    struct Leaf {
        IndexRange triangles;
        Box bounds;
    };

    explicit ShellIndex(const ShapeData& shape) : shape_(&shape) {
        std::vector<Bvh<glm::vec3>::Item> items;
        items.reserve(shape.shells.size());
        for (const Shell& shell : shape.shells) {
            const IndexRange leaves = leaves_of_.emplace_back(add_leaves(shell));
            Box& bounds = bounds_.emplace_back();
            for (const Leaf& leaf : leaves.of(leaves_)) bounds.add(leaf.bounds);
            items.push_back({bounds, count_of(items)});
        }
        tree_ = Bvh<glm::vec3>(items);
        std::erase_if(items,
                      [&](const auto& item) { return shape.shells[item.id].kind != ShellKind::Cavity; });
        cavities_ = Bvh<glm::vec3>(std::move(items));
    }

    [[nodiscard]] const Box& bounds(Index shell) const { return bounds_[shell]; }
    [[nodiscard]] const Bvh<glm::vec3>& tree() const { return tree_; }
    [[nodiscard]] const std::vector<Leaf>& leaves() const { return leaves_; }
    [[nodiscard]] IndexRange leaves_of(Index shell) const { return leaves_of_[shell]; }

    // Tells whether a point is inside a solid's shell, and outside each of its cavities.
    [[nodiscard]] bool is_in_material(const glm::dvec3& point, Index solid) const {
        const Box at{point, point};
        if (shape_->shells[solid].kind != ShellKind::Solid || !bounds_[solid].contains(at) ||
            winding_at(point, solid) <= 0)
            return false;
        return !cavities_.any(
            [&](const Box& box) { return box.contains(at); },
            [&](Index s) { return shape_->shells[s].solid == solid && winding_at(point, s) < 0; });
    }

private:
    IndexRange add_leaves(const Shell& shell) {
        constexpr Index kLooseLeafSize = 16;
        const Index first = count_of(leaves_);
        for (const Block& block : shell.blocks.of(shape_->blocks))
            leaves_.push_back({block.triangles, block.bounds});
        const IndexRange loose = shape_->loose_triangles(shell);
        for (Index t = loose.begin; t < loose.end; t += kLooseLeafSize) {
            const IndexRange triangles{t, std::min(t + kLooseLeafSize, loose.end)};
            leaves_.push_back({triangles, bounds_of(shape_->mesh, triangles.of(shape_->mesh.triangles))});
        }
        return {first, count_of(leaves_)};
    }

    [[nodiscard]] int winding_at(const glm::dvec3& point, Index shell) const {
        Box ray{point, point};
        ray.high.x = bounds_[shell].high.x;
        int winding = 0;
        for (const Leaf& leaf : leaves_of_[shell].of(leaves_)) {
            if (!leaf.bounds.overlaps(ray)) continue;
            for (const Triangle& triangle : leaf.triangles.of(shape_->mesh.triangles)) {
                if (bounds_of(shape_->mesh, triangle).overlaps(ray))
                    winding += signed_ray_crossing(point, corners_of(shape_->mesh, triangle));
            }
        }
        return winding;
    }

    const ShapeData* shape_;
    std::vector<Leaf> leaves_;
    std::vector<IndexRange> leaves_of_;
    std::vector<Box> bounds_;
    Bvh<glm::vec3> tree_;
    Bvh<glm::vec3> cavities_;
};

// Returns the solid whose material holds most of the cavity, and the smallest of several that hold it all.
Index best_solid_for(const ShapeData& shape, const ShellIndex& index, Index cavity,
                     std::vector<Index> solids) {
    constexpr Index kSamples = 64;
    const auto size_of = [&](Index s) {
        return std::pair(glm::length(glm::dvec3(index.bounds(s).size())), s);
    };
    std::ranges::sort(solids, {}, size_of);
    const IndexRange triangles = shape.shells[cavity].triangles;
    const Index samples = std::min(kSamples, triangles.size());
    std::pair<Index, Index> best{0, solids.back()};
    for (const Index solid : solids) {
        if (best.first == samples || size_of(solid) < size_of(cavity) ||
            !index.bounds(solid).overlaps(index.bounds(cavity)))
            continue;
        Index inside = 0;
        for (Index k = 0; k < samples; ++k) {
            const glm::dvec3 point =
                centroid(shape.corners_of(triangles.begin + k * (triangles.size() / samples)));
            inside += index.is_in_material(point, solid) ? 1U : 0U;
        }
        if (inside > best.first) best = {inside, solid};
    }
    return best.second;
}

// One point decides whether a shell that does not touch a solid lies inside it. A point near the solid's
// middle also finds most shells that only reach into it, which spares the search for touching triangles.
bool join_if_inside(Index shell, Index solid, const ShellIndex& index, ContactGraph& graph) {
    constexpr Index kSamples = 8;
    const ShapeData& shape = graph.shape();
    if (shape.shells[solid].kind != ShellKind::Solid) return false;
    const IndexRange triangles = shape.shells[shell].triangles;
    const auto point_of = [&](Index offset) { return centroid(shape.corners_of(triangles.begin + offset)); };
    std::pair<double, Index> nearest{std::numeric_limits<double>::max(), 0};
    for (Index offset = 0; offset < triangles.size(); offset += 1 + triangles.size() / kSamples)
        nearest = std::min(
            nearest, {glm::distance(point_of(offset), glm::dvec3(index.bounds(solid).centre())), offset});
    if (!index.is_in_material(point_of(nearest.second), solid)) return false;
    graph.add({ContactKind::Inside, {shell, nearest.second}, {solid, 0}});
    return true;
}

// Calls `visit(a, b)` for the shells with overlapping bounds that may still join. Most shells of a model join
// its main group at once, and are not looked at again, so a heap of parts does not cost the square of their
// number.
template <class Visit>
void for_each_unjoined_pair(const ShellIndex& index, ContactGraph& graph, const Visit& visit) {
    const std::vector<Shell>& shells = graph.shape().shells;
    const auto size_of = [](const Shell& shell) { return shell.triangles.size(); };
    const auto main = static_cast<Index>(std::ranges::max_element(shells, {}, size_of) - shells.begin());
    std::vector<bool> has_seen_all(shells.size());
    for (Index s = 0; s < shells.size(); ++s) {
        if (graph.are_joined(s, main)) continue;
        const Box around = index.bounds(s).expanded(graph.margin());
        has_seen_all[s] = !index.tree().any([&](const Box& box) { return box.overlaps(around); },
                                            [&](Index other) {
                                                if (!has_seen_all[other] && graph.may_join(s, other))
                                                    visit(s, other);
                                                return graph.are_joined(s, main);
                                            });
    }
}

// Lists the triangles that lie within the bounds of a shell which their own may still join.
std::vector<ShellTriangle> triangles_that_may_touch(const ShellIndex& index, ContactGraph& graph) {
    const ShapeData& shape = graph.shape();
    std::vector<Box> wanted(index.leaves().size());
    const auto mark = [&](Index shell, const Box& box) {
        for (Index leaf = index.leaves_of(shell).begin; leaf < index.leaves_of(shell).end; ++leaf) {
            if (index.leaves()[leaf].bounds.overlaps(box)) wanted[leaf].add(box);
        }
    };
    for_each_unjoined_pair(index, graph, [&](Index a, Index b) {
        mark(a, index.bounds(b).expanded(graph.margin()));
        mark(b, index.bounds(a).expanded(graph.margin()));
    });
    std::vector<ShellTriangle> triangles;
    for (Index s = 0; s < shape.shells.size(); ++s) {
        for (Index leaf = index.leaves_of(s).begin; leaf < index.leaves_of(s).end; ++leaf) {
            const IndexRange range = wanted[leaf].empty() ? IndexRange() : index.leaves()[leaf].triangles;
            for (Index t = range.begin; t < range.end; ++t) {
                if (bounds_of(shape.mesh, shape.mesh.triangles[t]).overlaps(wanted[leaf]))
                    triangles.push_back({s, t - shape.shells[s].triangles.begin});
            }
        }
    }
    return triangles;
}

void find_contacts(const ShellIndex& index, ContactGraph& graph) {
    for_each_unjoined_pair(index, graph, [&](Index a, Index b) {
        if (!join_if_inside(a, b, index, graph)) join_if_inside(b, a, index, graph);
    });
    if (graph.group_count() > 1) join_touching(triangles_that_may_touch(index, graph), graph);
}

}  // namespace

ContactGraph::ContactGraph(const ShapeData& shape, std::span<const Index> sources)
    : shape_(&shape),
      sources_(sources),
      gap_(shape.source_info.contact_gap()),
      sets_(shape.shells.size()),
      group_count_(shape.shells.size()) {
    for (Index s = 0; s < shape.shells.size(); ++s)
        group_count_ -= sets_.join(s, shape.shells[s].solid) ? 1U : 0U;
    for (const Contact& contact : shape.contacts) add(contact);
}

void ContactGraph::add(const Contact& contact) {
    if (!sets_.join(contact.first.shell, contact.second.shell)) return;
    --group_count_;
    contacts_.push_back(contact);
}

void assign_cavities(ShapeData& shape, std::span<const Index> sources) {
    std::vector<Index> solids;
    std::vector<Index> cavities;
    for (Index s = 0; s < shape.shells.size(); ++s) {
        if (shape.shells[s].kind == ShellKind::Solid) solids.push_back(s);
        if (shape.shells[s].kind == ShellKind::Cavity) cavities.push_back(s);
    }
    if (solids.empty() || cavities.empty()) return;
    const auto source_of = [&](Index s) { return sources.empty() ? 0 : sources[s]; };
    std::ranges::stable_sort(solids, {}, source_of);
    std::optional<ShellIndex> index;
    for (const Index cavity : cavities) {
        std::span<const Index> candidates(std::ranges::lower_bound(solids, source_of(cavity), {}, source_of),
                                          std::ranges::upper_bound(solids, source_of(cavity), {}, source_of));
        if (candidates.empty()) candidates = solids;
        if (candidates.size() > 1 && !index) index.emplace(shape);
        shape.shells[cavity].solid =
            candidates.size() == 1
                ? candidates[0]
                : best_solid_for(shape, *index, cavity, {candidates.begin(), candidates.end()});
    }
}

void find_contacts(ContactGraph& graph) {
    bool has_two_sources = false;
    for (Index s = 1; s < graph.shape().shells.size(); ++s)
        has_two_sources |= graph.source_of(s) != graph.source_of(0);
    if (graph.group_count() > 1 && has_two_sources) find_contacts(ShellIndex(graph.shape()), graph);
}

void refresh_contacts(ShapeData& shape) {
    const std::vector<Contact> former = std::exchange(shape.contacts, {});
    if (shape.shells.size() == 1) return;
    const ShellIndex index(shape);
    ContactGraph graph(shape);
    for (const Contact& contact : former) {
        const glm::dvec3 point = centroid(shape.corners_of(shape.index_of(contact.first)));
        if (triangles_touch(shape, contact, graph.gap())) {
            graph.add({ContactKind::Touch, contact.first, contact.second});
        } else if (index.is_in_material(point, contact.second.shell)) {
            graph.add({ContactKind::Inside, contact.first, contact.second});
        }
    }
    if (graph.group_count() > 1) find_contacts(index, graph);
    for (const Contact& contact : former) graph.add({ContactKind::Tie, contact.first, contact.second});
    shape.contacts = graph.contacts();
}

}  // namespace kerf
