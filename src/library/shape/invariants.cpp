// The rules that every Shape obeys, as a check. Builds without NDEBUG run it on each Shape that is made.
#include <algorithm>
#include <cmath>

#include "library/geometry/edge_table.hpp"
#include "library/shape/shape_data.hpp"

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

// Each vertex that a block uses must be its own or be listed, and must lie within its bounds.
bool is_sound(const Block& block, const ShapeData& shape) {
    const auto is_known = [&](Index v) {
        const glm::vec3 position = shape.mesh.vertices[v].position;
        return block.bounds.contains({position, position}) &&
               (block.vertices.contains(v) || std::ranges::count(block.borrowed.of(shape.borrowed), v) > 0);
    };
    return std::ranges::all_of(block.vertices.of(shape.welds), is_known) &&
           std::ranges::all_of(block.triangles.of(shape.mesh.triangles), [&](const Triangle& triangle) {
               return std::ranges::all_of(triangle.corners, is_known);
           });
}

std::string check_shell(const Shell& shell, const ShapeData& shape) {
    for (const Triangle& triangle : shell.triangles.of(shape.mesh.triangles)) {
        if (!std::ranges::all_of(triangle.corners, [&](Index v) { return shell.vertices.contains(v); }))
            return "a triangle uses a vertex of another shell";
        if (is_sheet(triangle) && shell.kind != ShellKind::Sheet)
            return "a closed shell has a sheet's triangle";
    }
    for (Index v = shell.vertices.begin; v < shell.vertices.end; ++v) {
        const Index weld = shape.welds[v];
        if (!shell.vertices.contains(weld) || shape.welds[weld] != weld ||
            shape.mesh.vertices[weld].position != shape.mesh.vertices[v].position)
            return "vertex " + std::to_string(v) + " is welded to one that does not stand for its point";
    }
    Block before{{0, shell.triangles.begin}, {0, shell.vertices.begin}, {}, {}};
    for (const Block& block : shell.blocks.of(shape.blocks)) {
        if (block.triangles.begin != before.triangles.end || block.vertices.begin != before.vertices.end ||
            !is_sound(block, shape))
            return "a block does not describe its triangles";
        before = block;
    }
    return shell.solid < shape.shells.size() && shape.shells[shell.solid].solid == shell.solid
               ? ""
               : "a cavity has no solid";
}

std::string check_shells(const ShapeData& shape) {
    const std::size_t vertices = shape.mesh.vertices.size();
    const auto fits = [&](const Channel& channel) {
        return channel.values.size() == channel.width * vertices;
    };
    if (shape.welds.size() != vertices || !std::ranges::all_of(shape.channels, fits))
        return "a channel or the welds do not have values for each vertex";
    Shell before;
    for (const Shell& shell : shape.shells) {
        if (shell.vertices.begin != before.vertices.end || shell.triangles.begin != before.triangles.end ||
            shell.blocks.begin != before.blocks.end || shell.triangles.end > shape.mesh.triangles.size())
            break;
        if (std::string fault = check_shell(shell, shape); !fault.empty()) return fault;
        before = shell;
    }
    if (before.vertices.end != vertices || before.triangles.end != shape.mesh.triangles.size())
        return "the shells do not cover the mesh";
    const auto exists = [&](const ShellTriangle& triangle) {
        return triangle.shell < shape.shells.size() &&
               triangle.offset < shape.shells[triangle.shell].triangles.size();
    };
    const auto is_whole = [&](const Contact& contact) {
        return exists(contact.first) && exists(contact.second);
    };
    return std::ranges::all_of(shape.contacts, is_whole) ? ""
                                                         : "a contact names a triangle that is not there";
}

// Each edge must be walked equally often both ways within its own shell.
std::string check_closed(const ShapeData& shape) {
    for (const Shell& shell : shape.shells) {
        if (shell.kind == ShellKind::Sheet) continue;
        Mesh mesh;
        append_range(mesh.vertices, shell.vertices.of(shape.mesh.vertices));
        for (Triangle& triangle : append_range(mesh.triangles, shell.triangles.of(shape.mesh.triangles))) {
            for (Index& corner : triangle.corners) corner -= shell.vertices.begin;
        }
        if (!EdgeTable(mesh).closed()) return "a solid has an open edge";
    }
    return "";
}

}  // namespace

// Each check relies on those before it, for indices that are in range.
std::string find_broken_invariant(const ShapeData& shape) {
    std::string fault = check_triangles(shape);
    if (fault.empty()) fault = check_shells(shape);
    if (fault.empty()) fault = check_vertices(shape);
    if (fault.empty()) fault = check_closed(shape);
    return fault;
}

}  // namespace kerf
