#include "library/geometry/shape_invariants.hpp"

#include <algorithm>
#include <cmath>

#include "library/geometry/edge_table.hpp"

namespace kerf {
namespace {

std::string check_vertices(const ShapeData& shape) {
    constexpr float kNormalSlack = 1e-4F;
    const std::vector<Vertex>& vertices = shape.mesh.vertices;

    for (Index v = 0; v < vertices.size(); ++v) {
        const auto fault = [v](const char* what) { return "vertex " + std::to_string(v) + what; };
        if (!(max_component(glm::abs(vertices[v].position)) <= shape.source_info.reach))
            return fault(" lies beyond the model's reach");
        if (!(std::abs(glm::length(vertices[v].normal) - 1.0F) < kNormalSlack))
            return fault(" has no unit normal");
    }
    return "";
}

std::string check_link_order(const ShapeData& shape) {
    if (shape.links.size() != shape.mesh.vertices.size()) return "there is not one link for each vertex";
    for (Index v = 0; v < shape.links.size(); ++v) {
        if (shape.links[v] > v) return "vertex " + std::to_string(v) + " links forward";
    }
    return "";
}

std::string check_triangles(const ShapeData& shape) {
    const Mesh& mesh = shape.mesh;
    if (mesh.triangles.empty()) return "there are no triangles";

    for (Index t = 0; t < mesh.triangles.size(); ++t) {
        const auto fault = [t](const char* what) { return "triangle " + std::to_string(t) + what; };
        if ((mesh.triangles[t].flags & flag::kRepairOnly) != 0)
            return fault(" still has a flag of the repair");
        for (const Index corner : mesh.triangles[t].corners) {
            if (corner >= mesh.vertices.size()) return fault(" has an index out of range");
        }
    }
    return "";
}

std::string check_shells(const ShapeData& shape) {
    Shell before;
    for (const Shell& shell : shape.shells) {
        if (shell.first_vertex != before.end_vertex || shell.first_triangle != before.end_triangle ||
            shell.end_triangle > shape.mesh.triangles.size())
            break;
        for (Index t = shell.first_triangle; t < shell.end_triangle; ++t) {
            const auto [low, high] = std::ranges::minmax(shape.mesh.triangles[t].corners);
            if (low < shell.first_vertex || high >= shell.end_vertex)
                return "triangle " + std::to_string(t) + " uses a vertex of another shell";
            if (is_sheet(shape.mesh.triangles[t]) && shell.kind != ShellKind::Sheet)
                return "triangle " + std::to_string(t) + " is a sheet in a closed shell";
        }
        before = shell;
    }
    if (before.end_vertex != shape.mesh.vertices.size() || before.end_triangle != shape.mesh.triangles.size())
        return "the shells do not cover the mesh";
    for (const auto& [shell, other, witnesses, is_nested] : shape.contacts) {
        if (shell == other || std::max(shell, other) >= shape.shells.size() || witnesses.empty())
            return "a contact lacks a shell or a witness";
    }
    const auto fits = [&](const Channel& c) {
        return c.values.size() == c.width * shape.mesh.vertices.size();
    };
    return std::ranges::all_of(shape.channels, fits) ? "" : "a channel does not have values for each vertex";
}

// A link promises that two vertices hold together, so it must never lead to another component. A vertex
// may be in no triangle at all: at a sharp tip, rounding can leave its triangles without an area.
std::string check_links(const ShapeData& shape) {
    const SetLabels points = weld_positions(shape.mesh);
    DisjointSets components(points.count);
    std::vector<bool> used(points.count);
    for (const Triangle& triangle : shape.mesh.triangles) {
        for (const Index corner : triangle.corners) {
            components.join(points.of[corner], points.of[triangle.corners[0]]);
            used[points.of[corner]] = true;
        }
    }
    for (Index v = 0; v < shape.links.size(); ++v) {
        const Index from = points.of[v];
        const Index to = points.of[shape.links[v]];
        if (used[from] && used[to] && components.root(from) != components.root(to))
            return "vertex " + std::to_string(v) + " links to another component";
    }
    return "";
}

std::string check_closed(Mesh mesh) {
    std::erase_if(mesh.triangles, is_sheet);
    return EdgeTable(mesh).closed() ? "" : "a solid has an open edge";
}

}  // namespace

// Each check relies on those before it, for indices that are in range.
std::string find_broken_invariant(const ShapeData& shape) {
    std::string fault = check_link_order(shape);
    if (fault.empty()) fault = check_triangles(shape);
    if (fault.empty()) fault = check_shells(shape);
    if (fault.empty()) fault = check_vertices(shape);
    if (fault.empty()) fault = check_links(shape);
    if (fault.empty()) fault = check_closed(shape.mesh);
    return fault;
}

}  // namespace kerf
