#include "library/cut/group_shells.hpp"

#include <algorithm>

#include "library/cut/adopt_strays.hpp"
#include "library/geometry/channel_values.hpp"
#include "library/geometry/disjoint_sets.hpp"

namespace kerf {
namespace {

void append_shell(ShapeData& piece, const ShapeData& part) {
    const Index first_vertex = count_of(piece.mesh.vertices);
    const Index first_triangle = count_of(piece.mesh.triangles);
    append(piece.mesh, part.mesh);
    piece.links.insert(piece.links.end(), part.links.begin(), part.links.end());
    for (Index& link : std::span(piece.links).subspan(first_vertex)) link += first_vertex;
    append_copy(piece.channels, part.channels, 0, count_of(part.mesh.vertices));
    piece.shells.push_back({first_vertex, count_of(piece.mesh.vertices), first_triangle,
                            count_of(piece.mesh.triangles), kind_of(part)});
}

// Appends the other members to the one with the most room, and records which shell each has become.
ShapeData merge(std::vector<ShapeData>& parts, std::span<const Index> members, std::vector<Index>& shell_of) {
    const Index roomiest =
        std::ranges::max(members, {}, [&](Index p) { return parts[p].mesh.triangles.capacity(); });
    ShapeData piece = std::move(parts[roomiest]);
    shell_of[roomiest] = 0;
    for (const Index member : members) {
        if (member == roomiest) continue;
        shell_of[member] = count_of(piece.shells);
        append_shell(piece, std::exchange(parts[member], {}));
    }
    // Room may have been kept for parts that went elsewhere.
    if (piece.mesh.triangles.capacity() > 2 * piece.mesh.triangles.size()) {
        piece.mesh.vertices.shrink_to_fit();
        piece.mesh.triangles.shrink_to_fit();
        piece.links.shrink_to_fit();
    }
    return piece;
}

}  // namespace

std::vector<Piece> group_shells(std::vector<ShapeData> parts, std::span<const Part> labels,
                                std::vector<Contact> contacts) {
    const auto is_flat = [&](Index p) { return kind_of(parts[p]) == ShellKind::Flat; };
    std::erase_if(contacts,
                  [&](const Contact& contact) { return is_flat(contact.shell) || is_flat(contact.other); });
    adopt_stray_cavities(parts, labels, contacts);
    adopt_stray_decals(parts, labels, contacts);
    DisjointSets sets(parts.size());
    for (const Contact& contact : contacts) sets.join(contact.shell, contact.other);
    const SetLabels groups = std::move(sets).labels();
    const std::vector<std::vector<Index>> members = groups.members();

    std::vector<std::vector<Contact>> contacts_of(groups.count);
    for (Contact& contact : contacts) contacts_of[groups.of[contact.shell]].push_back(std::move(contact));
    std::vector<Index> shell_of(parts.size());
    std::vector<Piece> pieces;
    pieces.reserve(groups.count);
    std::vector<Piece> lower_pieces;
    for (Index g = 0; g < groups.count; ++g) {
        if (is_flat(members[g].front())) continue;
        const auto capped = std::ranges::find_if(members[g], [&](Index p) { return labels[p].is_capped; });
        const bool above =
            labels[capped != members[g].end() ? *capped : members[g].front()].side == Side::Above;
        ShapeData piece = merge(parts, members[g], shell_of);
        piece.contacts = std::move(contacts_of[g]);
        for (Contact& contact : piece.contacts) {
            contact.shell = shell_of[contact.shell];
            contact.other = shell_of[contact.other];
        }
        (above ? pieces : lower_pieces).push_back({std::move(piece).finish(), above});
    }
    std::ranges::move(lower_pieces, std::back_inserter(pieces));
    return pieces;
}

}  // namespace kerf
