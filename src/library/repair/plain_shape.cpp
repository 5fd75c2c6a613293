#include "library/repair/plain_shape.hpp"

#include <set>

#include "library/geometry/shape_data.hpp"
#include "library/repair/contacts.hpp"
#include "library/repair/details.hpp"

namespace kerf {
namespace {

void check_plain(const PlainShape& plain) {
    const auto require = [](bool holds, const char* fault) {
        if (!holds) throw Error(fault);
    };
    const std::vector<Vertex>& vertices = plain.mesh.vertices;
    const std::size_t triangles = plain.mesh.triangles.size();
    require(triangles > 0, "a mesh has no triangles");
    validate(plain.mesh);
    validate(plain.channels, vertices.size());
    require(plain.welds.size() == vertices.size() && plain.sheets.size() == triangles &&
                plain.diagonals.size() == triangles && plain.cut_numbers.size() == triangles,
            "the lists of a mesh differ in length");
    for (Index v = 0; v < vertices.size(); ++v) {
        require(plain.welds[v] <= v && vertices[plain.welds[v]].position == vertices[v].position,
                "a vertex is welded to one that is later or elsewhere");
    }
    for (const glm::uvec2& bond : plain.bonds)
        require(max_component(bond) < triangles, "a bond is out of range");
    validate(plain.model_bounds.low, "a corner of the model's bounds");
    validate(plain.model_bounds.high, "a corner of the model's bounds");
    require(max_component(plain.model_bounds.size()) > 0.0F, "the model's bounds are empty");
    require(plain.tolerance > 0.0 && std::isfinite(plain.tolerance),
            "the tolerance is not a positive number");
}

// A shell ends where no later triangle reaches back to its vertices, by a corner or by a weld.
std::vector<Shell> shells_of(const Mesh& mesh, std::span<const Index> welds, double tolerance) {
    const Index count = count_of(mesh.triangles);
    std::vector<Index> lowest_from(count + 1, count_of(mesh.vertices));
    for (Index t = count; t-- > 0;) {
        const auto [a, b, c] = mesh.triangles[t].corners;
        lowest_from[t] = std::min({lowest_from[t + 1], welds[a], welds[b], welds[c]});
    }
    std::vector<Shell> shells;
    Shell open;
    Index highest = 0;
    for (Index t = 0; t < count; ++t) {
        highest = std::max(highest, std::ranges::max(mesh.triangles[t].corners));
        if (highest >= lowest_from[t + 1]) continue;
        shells.push_back({open.first_vertex, lowest_from[t + 1], open.first_triangle, t + 1,
                          measure_kind(mesh, open.first_triangle, t + 1, tolerance)});
        open = {.first_vertex = lowest_from[t + 1], .first_triangle = t + 1};
    }
    return shells;
}

std::vector<Index> links_of(const ShapeData& shape, std::vector<Index> welds) {
    const std::vector<Vertex>& vertices = shape.mesh.vertices;
    // Only a vertex that no triangle uses can be welded to another shell.
    for (const Shell& shell : shape.shells) {
        for (Index v = shell.first_vertex; v < shell.end_vertex; ++v)
            welds[v] = welds[v] < shell.first_vertex ? v : welds[v];
    }
    for (const Triangle& triangle : shape.mesh.triangles) {
        const Index oldest = std::ranges::min(triangle.corners);
        for (const Index v : triangle.corners) {
            if (welds[v] == v && vertices[v].position != vertices[oldest].position) welds[v] = oldest;
        }
    }
    return welds;
}

std::vector<Contact> bonded_contacts(const ShapeData& shape, std::span<const glm::uvec2> bonds) {
    const auto shell_of = [&](Index t) { return shell_of_vertex(shape, shape.mesh.triangles[t].corners[0]); };
    std::set<std::pair<Index, Index>> bonded;
    for (const glm::uvec2& bond : bonds)
        bonded.insert({{shell_of(bond.x), shell_of(bond.y)}, {shell_of(bond.y), shell_of(bond.x)}});
    std::vector<Contact> contacts = find_contacts(shape);
    std::erase_if(contacts, [&](const Contact& contact) {
        return !contact.is_nested && !bonded.contains({contact.shell, contact.other});
    });
    return contacts;
}

}  // namespace

PlainShape to_plain(const Shape& shape) {
    const ShapeData& data = ShapeData::of(shape);
    PlainShape plain;
    plain.mesh = data.mesh;
    plain.channels = data.channels;
    const std::vector<Vertex>& vertices = data.mesh.vertices;
    for (Index v = 0; v < vertices.size(); ++v) {
        const Index link = data.links[v];
        plain.welds.push_back(link != v && vertices[link].position == vertices[v].position ? plain.welds[link]
                                                                                           : v);
    }
    for (Triangle& triangle : plain.mesh.triangles) {
        plain.sheets.push_back(is_sheet(triangle) ? 1 : 0);
        plain.diagonals.push_back(triangle.flags & flag::kDiagonals);
        plain.cut_numbers.push_back(triangle.flags >> flag::kCutNumberShift);
        triangle.flags = 0;
    }
    for (const Contact& contact : data.contacts)
        plain.bonds.emplace_back(data.shells[contact.shell].first_triangle,
                                 data.shells[contact.other].first_triangle);
    sort_and_deduplicate(plain.bonds, [](const glm::uvec2& a, const glm::uvec2& b) {
        return std::pair(a.x, a.y) < std::pair(b.x, b.y);
    });
    plain.cut_count = static_cast<std::uint32_t>(data.cut_count);
    plain.tolerance = data.source_info.tolerance;
    plain.model_bounds = data.source_info.bounds;
    return plain;
}

Shape from_plain(PlainShape plain) {
    check_plain(plain);
    ShapeData data;
    data.mesh = std::move(plain.mesh);
    data.channels = std::move(plain.channels);
    for (std::size_t t = 0; t < data.mesh.triangles.size(); ++t) {
        data.mesh.triangles[t].flags = static_cast<std::uint16_t>(
            (plain.sheets[t] != 0 ? flag::kSheet : 0) | (plain.diagonals[t] & flag::kDiagonals) |
            (plain.cut_numbers[t] == 0 ? 0 : flag::cut_number(plain.cut_numbers[t])));
    }
    Box reached = bounds_of(data.mesh);
    reached.add(plain.model_bounds);
    data.source_info = {plain.tolerance, plain.model_bounds, reached.max_abs_coordinate()};
    data.cut_count = plain.cut_count;
    for (Index& weld : plain.welds) weld = plain.welds[weld];  // Each now leads straight to the first.
    data.shells = shells_of(data.mesh, plain.welds, plain.tolerance);
    data.links = links_of(data, std::move(plain.welds));
    data.contacts = bonded_contacts(data, plain.bonds);
    attach_loose_sheets(data);
    return std::move(data).finish();
}

}  // namespace kerf
