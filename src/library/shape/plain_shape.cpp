#include "library/shape/plain_shape.hpp"

#include "library/shape/contacts.hpp"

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
    Shell before;
    Index highest = 0;
    for (Index t = 0; t < count; ++t) {
        highest = std::max(highest, std::ranges::max(mesh.triangles[t].corners));
        if (highest >= lowest_from[t + 1]) continue;
        const IndexRange triangles{before.triangles.end, t + 1};
        before = {{before.vertices.end, lowest_from[t + 1]},
                  triangles,
                  {},
                  measure_kind(mesh, triangles, tolerance),
                  count_of(shells)};
        shells.push_back(before);
    }
    return shells;
}

}  // namespace

PlainShape to_plain(const Shape& shape) {
    const ShapeData& data = ShapeData::of(shape);
    PlainShape plain;
    plain.mesh = data.mesh;
    plain.channels = data.channels;
    std::vector<Index> first_at_point(data.welds.size(), kNone);
    plain.welds.reserve(data.welds.size());
    for (const Index weld : data.welds)
        plain.welds.push_back(first_at_point[weld] = std::min(first_at_point[weld], count_of(plain.welds)));
    for (Triangle& triangle : plain.mesh.triangles) {
        plain.sheets.push_back(is_sheet(triangle) ? 1 : 0);
        plain.diagonals.push_back(triangle.flags & flag::kDiagonals);
        plain.cut_numbers.push_back(cut_number_of(triangle));
        triangle.flags = 0;
    }
    for (const Contact& contact : data.contacts)
        plain.bonds.emplace_back(data.index_of(contact.first), data.index_of(contact.second));
    std::ranges::sort(plain.bonds, {}, [](const glm::uvec2& bond) { return std::pair(bond.x, bond.y); });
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
    // Nothing says what kind of cuts a piece has had, so any piece may have slits.
    data.source_info = {plain.tolerance, plain.model_bounds, reached.max_abs_coordinate(),
                        plain.cut_count > 0};
    data.cut_count = plain.cut_count;
    for (Index& weld : plain.welds) weld = plain.welds[weld];  // Each now leads straight to the first.
    data.shells = shells_of(data.mesh, plain.welds, plain.tolerance);
    data.welds = std::move(plain.welds);
    for (const Shell& shell : data.shells) {
        // Only a vertex that no triangle uses can be welded to another shell.
        for (Index v = shell.vertices.begin; v < shell.vertices.end; ++v) {
            if (!shell.vertices.contains(data.welds[v])) data.welds[v] = v;
        }
    }
    for (const glm::uvec2& bond : plain.bonds)
        data.contacts.push_back({ContactKind::Touch, data.locate(bond.x), data.locate(bond.y)});
    assign_cavities(data);
    number_parts(data, std::vector<double>(data.shells.size()));  // Stored shapes keep no numbers of parts.
    refresh_contacts(data);
    return std::move(data).finish();
}

}  // namespace kerf
