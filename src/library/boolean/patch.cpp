#include "library/boolean/patch.hpp"

#include "library/geometry/disjoint_sets.hpp"
#include "library/geometry/segments.hpp"

namespace kerf {
namespace {

Box shell_bounds(const ShapeData& shape, const Shell& shell) {
    Box bounds;
    for (const Block& block : shell.blocks.of(shape.blocks)) bounds.add(block.bounds);
    for (const Vertex& vertex : shape.loose_vertices(shell).of(shape.mesh.vertices))
        bounds.add(vertex.position);
    return bounds;
}

template <class Reaches>
std::vector<Index> triangles_reached(const ShapeData& shape, const ShellSet& set, const Reaches& reaches) {
    std::vector<Index> triangles;
    const auto add_reached = [&](IndexRange range) {
        for (Index t = range.begin; t < range.end; ++t) {
            if (reaches(bounds_of(shape.mesh, shape.mesh.triangles[t]))) triangles.push_back(t);
        }
    };
    for (const Index s : set.shells) {
        for (const Block& block : shape.shells[s].blocks.of(shape.blocks)) {
            if (reaches(block.bounds)) add_reached(block.triangles);
        }
        add_reached(shape.loose_triangles(shape.shells[s]));
    }
    return triangles;
}

}  // namespace

std::vector<ShellSet> group_by_solid(const ShapeData& shape) {
    std::vector<ShellSet> sets;
    std::vector<Index> set_of(shape.shells.size());
    for (const bool is_cavity : {false, true}) {
        for (Index s = 0; s < shape.shells.size(); ++s) {
            const Shell& shell = shape.shells[s];
            if ((shell.solid != s) != is_cavity) continue;
            if (!is_cavity) set_of[s] = count_of(sets);
            ShellSet& set = is_cavity ? sets[set_of[shell.solid]] : sets.emplace_back();
            set.shells.push_back(s);
            set.bounds.add(shell_bounds(shape, shell));
        }
    }
    return sets;
}

std::vector<Index> triangles_of(const ShapeData& shape, const ShellSet& set) {
    std::vector<Index> triangles;
    for (const Index s : set.shells) {
        const IndexRange range = shape.shells[s].triangles;
        append_each(triangles, range.size(), [range](Index k) { return range.begin + k; });
    }
    return triangles;
}

Surface make_surface(const Mesh& mesh, std::span<const Index> triangles, const Box& bounds) {
    Surface surface{{}, {}, bounds};
    surface.points.reserve(triangles.size());
    IndexMap<3> numbers(triangles.size() / 2 + 8);
    const auto point_of = [&](Index vertex) {
        const Index point = numbers.intern(position_key(mesh.vertices[vertex].position));
        if (point == surface.points.size()) surface.points.push_back(mesh.vertices[vertex].position);
        return point;
    };
    append_each(surface.triangles, triangles.size(), [&](Index k) {
        const auto [a, b, c] = mesh.triangles[triangles[k]].corners;
        return SurfaceTriangle{{point_of(a), point_of(b), point_of(c)}, triangles[k], triangles[k]};
    });
    return surface;
}

Surface make_patch(const ShapeData& shape, const ShellSet& set, const Box& box) {
    const auto overlaps = [&](const Box& bounds) { return bounds.overlaps(box); };
    Surface surface = make_surface(shape.mesh, triangles_reached(shape, set, overlaps), set.bounds);
    surface.triangles_in = [&shape, &set](const ViewColumn& column) {
        std::vector<Corners> triangles;
        for (const Index t :
             triangles_reached(shape, set, [&](const Box& bounds) { return column.reaches(bounds); }))
            triangles.push_back(shape.corners_of(t));
        return triangles;
    };
    return surface;
}

void FlatFaces::merge(Surface& surface) {
    const auto facing_of = [&](Index t) {
        return area_vector(corners_of(*mesh_, mesh_->triangles[surface.triangles[t].source]));
    };
    DisjointSets faces(surface.triangles.size());
    for (Index t = 0; t < surface.triangles.size(); ++t) {
        const Triangle& triangle = mesh_->triangles[surface.triangles[t].source];
        for (Index k = 0; k < 3; ++k) {
            if ((triangle.flags & flag::diagonal(k)) == 0) continue;
            const Index from = triangle.corners[k];
            const Index to = triangle.corners[next_corner(k)];
            diagonals_.insert({from, to}, t);
            const Index neighbour = diagonals_.find({to, from});
            // Where a flat surface is folded onto itself, its two layers would cancel in one polygon.
            if (neighbour != kNone && glm::dot(facing_of(t), facing_of(neighbour)) >= 0.0)
                faces.join(t, neighbour);
        }
    }
    for (Index t = 0; t < surface.triangles.size(); ++t) {
        SurfaceTriangle& triangle = surface.triangles[t];
        triangle.face = surface.triangles[faces.root(t)].source;
        if (triangle.face != triangle.source) members_.emplace_back(triangle.face, triangle.source);
    }
    are_members_sorted_ = false;
}

Index FlatFaces::triangle_at(Index face, const glm::dvec3& point) {
    constexpr std::ptrdiff_t kLargeFace = 16;
    if (!std::exchange(are_members_sorted_, true)) std::ranges::sort(members_);
    const auto first = std::ranges::lower_bound(members_, std::pair(face, Index{0}));
    if (first == members_.end() || first->first != face) return face;
    const auto last = std::lower_bound(first, members_.end(), std::pair(face, kNone));
    if (last - first > kLargeFace) {
        if (!large_faces_.contains(face)) {
            std::vector<Index> triangles{face};
            std::transform(first, last, std::back_inserter(triangles),
                           [](const auto& each) { return each.second; });
            large_faces_.emplace(face, MeshQuery(*mesh_, std::move(triangles)));
        }
        for (double limit = 4.0 * tolerance_;; limit *= 64.0) {
            if (const Index found = large_faces_.at(face).nearest_triangle(point, limit); found != kNone)
                return found;
        }
    }
    const auto distance_to = [&](Index t) {
        return std::pair(glm::distance(closest_point(corners_of(*mesh_, mesh_->triangles[t]), point), point),
                         t);
    };
    std::pair<double, Index> nearest = distance_to(face);
    for (auto member = first; member != last && nearest.first > tolerance_; ++member)
        nearest = std::min(nearest, distance_to(member->second));
    return nearest.second;
}

VertexBlend FlatFaces::blend_at(Index face, const glm::vec3& position) {
    constexpr double kOnEdge = 3.0;  // This is measured in tolerances.
    const glm::dvec3 point = position;
    const Triangle& triangle = mesh_->triangles[triangle_at(face, point)];
    const Corners corners = corners_of(*mesh_, triangle);
    for (Index k = 0; k < 3; ++k) {
        if (corners[k] == point) return {{triangle.corners[k], kNone, kNone}};
    }
    for (Index k = 0; k < 3; ++k) {
        const auto [low, high] = std::minmax(triangle.corners[k], triangle.corners[next_corner(k)]);
        const glm::dvec3 start = mesh_->vertices[low].position;
        const glm::dvec3 along = glm::dvec3(mesh_->vertices[high].position) - start;
        const double square = glm::dot(along, along);
        const double part =
            square > 0.0 ? std::clamp(glm::dot(point - start, along) / square, 0.0, 1.0) : 0.0;
        const glm::dvec3 offset = start + part * along - point;
        if (glm::dot(offset, offset) <= kOnEdge * kOnEdge * tolerance_ * tolerance_)
            return {{low, high, kNone}, {1.0 - part, part, 0.0}};
    }
    const glm::dvec3 weights = glm::max(barycentric(corners, point), 1e-12);
    return {triangle.corners, weights / (weights.x + weights.y + weights.z)};
}

Vertex FlatFaces::vertex_of(const VertexBlend& blend) const {
    const auto& [vertices, weights] = blend;
    Vertex vertex = mesh_->vertices[vertices[0]];
    if (vertices[1] != kNone)
        vertex = interpolate(vertex, mesh_->vertices[vertices[1]], weights[1] / (weights[0] + weights[1]));
    return vertices[2] == kNone ? vertex : interpolate(vertex, mesh_->vertices[vertices[2]], weights[2]);
}

}  // namespace kerf
