// Finds the shells that touch, with a tree of oriented bounding boxes over their triangles. Boxes along the
// axes would all overlap for long parts that lean, such as a bundle of straws. See Gottschalk, Lin and
// Manocha, "OBBTree: A Hierarchical Structure for Rapid Interference Detection", 1996.
#include <algorithm>
#include <cmath>

#include "library/geometry/mesh_query.hpp"
#include "library/geometry/segments.hpp"
#include "library/shape/contacts.hpp"

namespace kerf {
namespace {

// Tells whether all of `corners` lie more than `gap` to one side of the triangle's plane.
bool is_clear_of_plane(const Corners& corners, const Corners& triangle, double gap) {
    const glm::dvec3 facing = area_vector(triangle);
    const auto height = [&](Index k) { return glm::dot(corners[k] - triangle[0], facing); };
    const auto [low, high] = std::minmax({height(0), height(1), height(2)});
    const double nearest = std::max(low, -high);
    return nearest > 0.0 && nearest * nearest > gap * gap * glm::dot(facing, facing);
}

// Tells whether some point of `a` is within `gap` of `b`, apart from the corners that the two share.
bool comes_near(const Corners& a, const Corners& b, double gap) {
    const auto is_own = [&](const glm::dvec3& corner) { return std::ranges::count(b, corner) == 0; };
    const auto is_near = [&](const glm::dvec3& point) {
        return glm::distance(closest_point(b, point), point) <= gap;
    };
    for (Index k = 0; k < 3; ++k) {
        if (!is_own(a[k])) continue;
        if (is_near(a[k])) return true;
        const std::array edge{a[k], a[next_corner(k)]};
        if (!is_own(edge[1])) continue;
        // Where the edge lies in b's plane, rounding can fake a crossing, so the point is checked.
        const std::optional<double> crossing = intersect(edge[0], edge[1], b);
        if (crossing && is_near(glm::mix(edge[0], edge[1], *crossing))) return true;
        for (Index j = 0; j < 3; ++j) {
            const std::array other{b[j], b[next_corner(j)]};
            const glm::dvec3 point = closest_point(edge, other);
            if (glm::distance(closest_point(other, point), point) <= gap) return true;
        }
    }
    // Two faces can lie on each other and share an edge, as the halves of two differently split squares do.
    // A point just beside what they share shows that.
    constexpr double kOwnCornerWeight = 0.1;
    glm::dvec4 sum(0.0);
    for (const glm::dvec3& corner : a)
        sum += glm::dvec4(corner, 1.0) * (is_own(corner) ? kOwnCornerWeight : 1.0);
    return is_near(glm::dvec3(sum) / sum.w);
}

struct OrientedBox {
    glm::dmat3 axes{1.0};
    glm::dvec3 centre{0.0};
    glm::dvec3 half_size{0.0};
};

// Two boxes are apart if one of their six axes separates them. Nine more axes would settle the rare cases
// that are left, but cost more than they save.
bool may_overlap(const OrientedBox& a, const OrientedBox& b) {
    const glm::dmat3 turn = glm::transpose(a.axes) * b.axes;
    const glm::dmat3 reach(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2]));
    const glm::dvec3 offset = b.centre - a.centre;
    const glm::dvec3 gaps = glm::max(glm::abs(offset * a.axes) - a.half_size - reach * b.half_size,
                                     glm::abs(offset * b.axes) - b.half_size - a.half_size * reach);
    return std::max(gaps.x, std::max(gaps.y, gaps.z)) <= 0.0;
}

// The axes follow one triangle: its longest edge and its normal. Neighbours mostly lie as it does.
glm::dmat3 axes_along(const Corners& corners) {
    const glm::dvec3 longest = std::ranges::max(
        std::array{corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]}, {},
        [](const glm::dvec3& edge) { return glm::dot(edge, edge); });
    const glm::dvec3 along = normalize_or(longest, glm::dvec3(1, 0, 0));
    const glm::dvec3 across = normalize_or(glm::cross(area_vector(corners), along), perpendicular(along));
    return {along, across, glm::cross(along, across)};
}

// A node is split only when the search needs it, and the search skips shells that already hold together.
class ObbTree {
public:
    ObbTree(std::span<const ShellTriangle> triangles, ContactGraph& graph)
        : graph_(&graph), gap_(graph.gap()) {
        items_.reserve(triangles.size());
        for (const ShellTriangle& triangle : triangles) {
            const Mesh& mesh = graph.shape().mesh;
            const Triangle& own = mesh.triangles[graph.shape().index_of(triangle)];
            const Corners corners = corners_of(mesh, own);
            items_.push_back({{corners[0], corners[1], corners[2]},
                              triangle,
                              bounds_of(mesh, own).expanded(graph.margin())});
        }
        add_node({0, count_of(items_)});
    }

    // Tests the pairs of triangles between two nodes, or within one if they are the same.
    void search(Index a, Index b) {
        if (is_settled(nodes_[a], nodes_[b]) || (a != b && !may_overlap(nodes_[a].box, nodes_[b].box)))
            return;
        if (nodes_[a].items.size() < nodes_[b].items.size()) std::swap(a, b);
        if (nodes_[a].items.size() <= kLeafSize) return test_leaves(a, b);
        const Index child = first_child(a);
        search(child, a == b ? child : b);
        search(child + 1, a == b ? child + 1 : b);
        if (a == b) search(child, child + 1);
        if (are_joined(nodes_[child], nodes_[child + 1])) nodes_[a].joined_to = nodes_[child].joined_to;
    }

private:
    static constexpr Index kLeafSize = 4;

    struct Item {
        std::array<glm::vec3, 3> positions{};
        ShellTriangle triangle;
        Box bounds;

        [[nodiscard]] Corners corners() const { return {positions[0], positions[1], positions[2]}; }
    };

    struct Node {
        OrientedBox box;
        IndexRange items;
        glm::vec3 split_axis{0.0F};
        Index joined_to = kNone;  // If set, all the node's triangles hold together with this shell.
        Index source = kNone;     // If set, all the node's triangles were cut from this solid.
        Index child = kNone;      // The second child follows the first.
    };

    [[nodiscard]] bool are_joined(const Node& a, const Node& b) const {
        return std::max(a.joined_to, b.joined_to) != kNone && graph_->are_joined(a.joined_to, b.joined_to);
    }

    [[nodiscard]] bool is_settled(const Node& a, const Node& b) const {
        return are_joined(a, b) || (a.source != kNone && a.source == b.source);
    }

    void label(Node& node) const {
        const Index first = items_[node.items.begin].triangle.shell;
        node.joined_to = first;
        node.source = graph_->source_of(first);
        for (const Item& item : node.items.of(items_)) {
            if (!graph_->are_joined(item.triangle.shell, first)) node.joined_to = kNone;
            if (graph_->source_of(item.triangle.shell) != node.source) node.source = kNone;
            if (std::min(node.joined_to, node.source) == kNone) return;
        }
    }

    void add_node(IndexRange range) {
        const glm::dmat3 axes = axes_along(items_[(range.begin + range.end) / 2].corners());
        BoxOf<glm::dvec3> corners;
        BoxOf<glm::dvec3> centres;
        for (const Item& item : range.of(items_)) {
            BoxOf<glm::dvec3> own;
            for (const glm::dvec3 corner : item.positions) own.add(corner * axes);
            corners.add(own);
            centres.add(own.low + own.high);
        }
        const OrientedBox box{axes, axes * corners.centre(), corners.size() / 2.0 + gap_};
        label(nodes_.emplace_back(Node{box, range, axes[largest_axis(centres.size())]}));
    }

    // Divides a node's triangles by their groups if there are just two, so that no pair within a group is
    // ever looked at. Otherwise it divides them in the middle. Returns where the second half begins.
    Index split(const Node& node) {
        const auto first = items_.begin() + node.items.begin;
        const auto last = items_.begin() + node.items.end;
        const auto in_group_of = [this](const Item& one) {
            return [this, shell = one.triangle.shell](const Item& item) {
                return graph_->are_joined(item.triangle.shell, shell);
            };
        };
        const auto other = node.joined_to != kNone ? last : std::partition(first, last, in_group_of(*first));
        if (other != last && std::all_of(other, last, in_group_of(*other)))
            return static_cast<Index>(other - items_.begin());
        std::ranges::nth_element(first, first + node.items.size() / 2, last, {}, [&](const Item& item) {
            return glm::dot(item.positions[0] + item.positions[1] + item.positions[2], node.split_axis);
        });
        return node.items.begin + node.items.size() / 2;
    }

    Index first_child(Index parent) {
        if (nodes_[parent].child != kNone) return nodes_[parent].child;
        const auto [begin, end] = nodes_[parent].items;
        const Index middle = split(nodes_[parent]);
        nodes_[parent].child = count_of(nodes_);
        add_node({begin, middle});
        add_node({middle, end});
        return nodes_[parent].child;
    }

    void test_leaves(Index a, Index b) {
        const std::size_t groups_before = graph_->group_count();
        for (Index i = nodes_[a].items.begin; i < nodes_[a].items.end; ++i) {
            for (Index j = a == b ? i + 1 : nodes_[b].items.begin; j < nodes_[b].items.end; ++j) {
                if (!items_[i].bounds.overlaps(items_[j].bounds)) continue;
                const Contact contact{ContactKind::Touch, items_[i].triangle, items_[j].triangle};
                if (graph_->may_join(contact.first.shell, contact.second.shell) &&
                    triangles_touch(graph_->shape(), contact, gap_))
                    graph_->add(contact);
            }
        }
        if (graph_->group_count() == groups_before) return;
        label(nodes_[a]);
        label(nodes_[b]);
    }

    ContactGraph* graph_;
    double gap_;
    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

}  // namespace

bool triangles_touch(const ShapeData& shape, const Contact& contact, double gap) {
    const auto& [kind, first, second] = contact;
    const Corners a = shape.corners_of(shape.index_of(first));
    const Corners b = shape.corners_of(shape.index_of(second));
    if (is_clear_of_plane(a, b, gap) || is_clear_of_plane(b, a, gap)) return false;
    const bool has_sheet = shape.shells[first.shell].kind == ShellKind::Sheet ||
                           shape.shells[second.shell].kind == ShellKind::Sheet;
    return (has_sheet && std::ranges::find_first_of(a, b) != a.end()) || comes_near(a, b, gap) ||
           comes_near(b, a, gap);
}

void join_touching(std::span<const ShellTriangle> triangles, ContactGraph& graph) {
    if (!triangles.empty()) ObbTree(triangles, graph).search(0, 0);
}

}  // namespace kerf
