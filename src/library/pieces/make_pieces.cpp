// Gathers the parts of a cut into pieces. Only parts in one region, whose shells held together before, can do
// so afterwards. Those are copied into one shape, called an assembly. It keeps each of the model's contacts
// that the cut has spared, is searched for the rest, and is split if it turns out to have several groups.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "library/pieces/parts.hpp"
#include "library/shape/contacts.hpp"

namespace kerf {
namespace {

struct Assembly {
    ShapeData shape;
    std::vector<Index> parts;    // Each shell is one of these parts.
    std::vector<Index> sources;  // Each shell was cut from this solid of the model.
};

// Copies the parts, the largest of each assembly first.
std::vector<Assembly> assemble(const ShapeData& model, const CutGeometry& geometry, const Regions& regions,
                               const Parts& parts, bool& has_dropped_films) {
    std::vector<Index> order;
    for (Index p = 0; p < parts.list.size(); ++p) {
        if (parts.list[p].shell != kNone && !regions.list[parts.list[p].region].is_removed)
            order.push_back(p);
    }
    const SetLabels groups = ContactGraph(model).groups();
    const auto key_of = [&](Index p) {
        return std::pair(groups.of[parts.list[p].shell], regions.are_apart ? parts.list[p].region : 0);
    };
    std::ranges::sort(order, {},
                      [&](Index p) { return std::tuple(key_of(p), ~parts.list[p].triangle_count, p); });

    PartCopier copier(model, geometry, parts, regions.film_thickness);
    std::vector<Assembly> assemblies;
    for_each_run(
        0, count_of(order), [&](Index k) { return key_of(order[k]); },
        [&](IndexRange run) {
            Assembly& assembly = assemblies.emplace_back(Assembly{copier.allocate(run.of(order)), {}, {}});
            assembly.shape.source_info.has_slits |= regions.leaves_slit;
            for (const Index p : run.of(order)) {
                if (!copier.append(p, assembly.shape)) continue;
                assembly.parts.push_back(p);
                assembly.sources.push_back(model.shells[parts.list[p].shell].solid);
            }
            has_dropped_films |= assembly.parts.size() < run.size();
            assign_cavities(assembly.shape, assembly.sources);
        });
    return assemblies;
}

// Tells where the model's solids have gone, and the triangles that its contacts name.
class Whereabouts {
public:
    struct Place {
        Index assembly = kNone;
        ShellTriangle triangle;
    };

    Whereabouts(const ShapeData& model, const Parts& parts, std::span<const Assembly> assemblies)
        : model_(&model) {
        for (const Contact& contact : model.contacts)
            named_.insert(named_.end(), {model.index_of(contact.first), model.index_of(contact.second)});
        sort_and_deduplicate(named_);
        places_.resize(named_.size());
        named_.push_back(kNone);
        for (Index a = 0; a < assemblies.size(); ++a) {
            for (Index s = 0; s < assemblies[a].parts.size(); ++s) {
                const std::span<const Index> blocks = parts.blocks[assemblies[a].parts[s]];
                const std::span<const Index> loose = parts.triangles[assemblies[a].parts[s]];
                Place place{a, {s, 0}};
                follow(
                    blocks, [&](Index b) { return model.blocks[b].triangles; }, place);
                follow(
                    loose,
                    [](Index t) {
                        return IndexRange{t, t + 1};
                    },
                    place);
                if (assemblies[a].shape.shells[s].solid != s) continue;
                if (largest_parts_.insert({a, assemblies[a].sources[s]}, s) != s)
                    split_solids_.intern({a, assemblies[a].sources[s]});
            }
        }
    }

    // The place has no assembly if the cut has split or removed the triangle.
    [[nodiscard]] Place of(const ShellTriangle& triangle) const {
        return places_[rank_of(model_->index_of(triangle))];
    }

    // Returns the largest part of a solid in an assembly, or kNone.
    [[nodiscard]] Index largest_part(Index solid, Index assembly) const {
        return largest_parts_.find({assembly, solid});
    }
    [[nodiscard]] bool has_several_parts(Index solid, Index assembly) const {
        return split_solids_.find({assembly, solid}) != kNone;
    }

private:
    [[nodiscard]] Index rank_of(Index triangle) const {
        return static_cast<Index>(std::ranges::lower_bound(named_, triangle) - named_.begin());
    }

    // Goes through ranges of triangles in the order in which they were copied, starting at `place`.
    template <class TrianglesOf>
    void follow(std::span<const Index> items, const TrianglesOf& triangles_of, Place& place) {
        Index next = 0;
        for (const Index item : items) {
            const IndexRange triangles = triangles_of(item);
            if (named_[next] < triangles.begin) next = rank_of(triangles.begin);
            for (; named_[next] < triangles.end; ++next)
                places_[next] = {
                    place.assembly,
                    {place.triangle.shell, place.triangle.offset + named_[next] - triangles.begin}};
            place.triangle.offset += triangles.size();
        }
    }

    const ShapeData* model_;
    std::vector<Index> named_;  // These triangles are sorted, and end with kNone.
    std::vector<Place> places_;
    IndexMap<2> largest_parts_;
    IndexMap<2> split_solids_;
};

void inherit_contacts(const ShapeData& model, const Parts& parts, std::vector<Assembly>& assemblies) {
    if (model.contacts.empty()) return;
    const Whereabouts whereabouts(model, parts, assemblies);
    for (const auto& [kind, first, second] : model.contacts) {
        const auto [assembly, ours] = whereabouts.of(first);
        if (assembly == kNone) continue;
        const Whereabouts::Place theirs = whereabouts.of(second);
        const Index solid = model.shells[second.shell].solid;
        const Index host = whereabouts.largest_part(solid, assembly);
        std::vector<Contact>& contacts = assemblies[assembly].shape.contacts;
        if (kind != ContactKind::Inside && theirs.assembly == assembly) {
            contacts.push_back({kind, ours, theirs.triangle});
        } else if (host != kNone &&
                   (kind == ContactKind::Tie ||
                    (kind == ContactKind::Inside && !whereabouts.has_several_parts(solid, assembly)))) {
            contacts.push_back({kind, ours, {host, 0}});
        }
    }
}

// Returns a shape for each group. The first group has the largest shell, and its leading shells stay in
// place.
std::vector<ShapeData> split_into_groups(ShapeData whole, const SetLabels& groups) {
    std::vector<ShapeData> shapes(groups.count, whole.empty_copy());
    const auto leading = static_cast<Index>(std::ranges::find_if(groups.of, [](Index g) { return g != 0; }) -
                                            groups.of.begin());
    std::vector<Index> new_shell(whole.shells.size());
    for (Index s = 0; s < whole.shells.size(); ++s) {
        ShapeData& shape = shapes[groups.of[s]];
        new_shell[s] = s < leading ? s : count_of(shape.shells) + (groups.of[s] == 0 ? leading : 0);
        if (s >= leading) shape.append_shell(whole, s);
    }
    const std::vector<Shell> old_shells = whole.shells;
    const std::vector<Contact> old_contacts = std::exchange(whole.contacts, {});
    whole.truncate(leading);
    for (Index s = 0; s < shapes[0].shells.size(); ++s) whole.append_shell(shapes[0], s);
    shapes[0] = std::move(whole);
    // Room that was reserved for the other groups is given back, if that is most of it.
    if (shapes[0].mesh.triangles.capacity() > 2 * shapes[0].mesh.triangles.size())
        shapes[0] = ShapeData(shapes[0]);

    for (Index s = 0; s < old_shells.size(); ++s)
        shapes[groups.of[s]].shells[new_shell[s]].solid = new_shell[old_shells[s].solid];
    for (Contact contact : old_contacts) {
        ShapeData& shape = shapes[groups.of[contact.first.shell]];
        contact.first.shell = new_shell[contact.first.shell];
        contact.second.shell = new_shell[contact.second.shell];
        shape.contacts.push_back(contact);
    }
    return shapes;
}

// Tells for each part whether the cut has touched it. A cut along edges makes no vertex, but still divides a
// shell.
std::vector<bool> find_cut_parts(const ShapeData& model, const Parts& parts) {
    std::vector<Index> counts(model.shells.size());
    for (const Part& part : parts.list) {
        if (part.shell != kNone) counts[part.shell] += part.new_vertices.size() > 0 ? 2U : 1U;
    }
    std::vector<bool> is_cut(parts.list.size());
    for (std::size_t p = 0; p < is_cut.size(); ++p)
        is_cut[p] = parts.list[p].shell != kNone && counts[parts.list[p].shell] > 1;
    return is_cut;
}

void add_pieces(Assembly assembly, const Regions& regions, const Parts& parts,
                const std::vector<bool>& is_cut, std::vector<Piece>& pieces) {
    const auto add = [&](ShapeData& shape, float vote, Index part) {
        if (regions.makes_blocks) sort_loose_into_blocks(shape);
        pieces.push_back({std::move(shape).finish(),
                          vote != 0.0F ? vote > 0.0F : regions.list[parts.list[part].region].is_above});
    };
    if (assembly.parts.size() == 1)
        return add(assembly.shape, parts.list[assembly.parts[0]].vote, assembly.parts[0]);
    ContactGraph graph(assembly.shape, assembly.sources);
    find_contacts(graph);
    tie_decals(graph);
    // A sheet that the cut has not touched never falls off, though what held it may have gone to another
    // piece.
    tie_loose_sheets(graph, [&](Index s) -> bool { return is_cut[assembly.parts[s]]; });
    assembly.shape.contacts = graph.contacts();
    const SetLabels groups = graph.groups();
    std::vector<float> votes(groups.count);
    std::vector<Index> largest(groups.count);
    for (Index s = count_of(assembly.parts); s-- > 0;) {
        votes[groups.of[s]] += parts.list[assembly.parts[s]].vote;
        largest[groups.of[s]] = assembly.parts[s];
    }
    Index g = 0;
    for (ShapeData& shape : split_into_groups(std::move(assembly.shape), groups)) {
        add(shape, votes[g], largest[g]);
        ++g;
    }
}

}  // namespace

void validate(const CapOptions& options) {
    constexpr double kShortest = 1e-18;  // UVs must fit a float, for coordinates of up to 1e18.
    const double length = options.uv_length.value_or(1.0);
    if (!std::isfinite(length) || length < kShortest)
        throw Error("uv_length must be a positive, finite number");
}

Pieces make_pieces(const ShapeData& model, const CutGeometry& geometry, const Regions& regions,
                   const Parts& parts) {
    Pieces pieces;
    std::vector<Assembly> assemblies = assemble(model, geometry, regions, parts, pieces.has_dropped_films);
    inherit_contacts(model, parts, assemblies);
    const std::vector<bool> is_cut =
        model.shells.size() > 1 ? find_cut_parts(model, parts) : std::vector(parts.list.size(), true);
    for (Assembly& assembly : assemblies) {
        if (!assembly.parts.empty()) add_pieces(std::move(assembly), regions, parts, is_cut, pieces.list);
    }
    std::stable_partition(pieces.list.begin(), pieces.list.end(),
                          [](const Piece& piece) { return piece.above; });
    return pieces;
}

}  // namespace kerf
