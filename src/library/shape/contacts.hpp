// Works out which shells hold together. They do if they come within rounding of each other, if one lies in
// the other's material, or if one is a cavity in the other. Solids that share only a corner or an edge do
// not.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "library/geometry/disjoint_sets.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf {

/// A shape's contacts while they are being found. It keeps only those that join two groups of shells, so each
/// search can skip whatever holds together already.
class ContactGraph {
public:
    /// Each cavity must know its solid. After a cut, `sources` names the solid that each shell was cut from.
    explicit ContactGraph(const ShapeData& shape, std::span<const Index> sources = {});

    [[nodiscard]] const ShapeData& shape() const { return *shape_; }
    [[nodiscard]] double gap() const { return gap_; }
    /// Bounds that have grown by this much hold all that is within the gap, in spite of rounding.
    [[nodiscard]] float margin() const { return static_cast<float>(gap_ + shape_->source_info.tolerance); }
    [[nodiscard]] Index source_of(Index shell) const { return sources_.empty() ? shell : sources_[shell]; }
    [[nodiscard]] bool are_joined(Index a, Index b) { return sets_.root(a) == sets_.root(b); }
    /// Two parts of one solid have been cut apart, however near they lie.
    [[nodiscard]] bool may_join(Index a, Index b) {
        return source_of(a) != source_of(b) && !are_joined(a, b);
    }

    void add(const Contact& contact);
    [[nodiscard]] const std::vector<Contact>& contacts() const { return contacts_; }
    [[nodiscard]] std::size_t group_count() const { return group_count_; }
    [[nodiscard]] SetLabels groups() const { return DisjointSets(sets_).labels(); }

private:
    const ShapeData* shape_;
    std::span<const Index> sources_;
    double gap_;
    DisjointSets sets_;
    std::size_t group_count_;
    std::vector<Contact> contacts_;
};

/// Tells each cavity which solid it hollows. If there are `sources`, it prefers a solid from its own source.
void assign_cavities(ShapeData& shape, std::span<const Index> sources = {});

/// Adds the contacts that the graph lacks.
void find_contacts(ContactGraph& graph);

/// Finds a shape's contacts anew, after its vertices have moved. Shells that held together still do: if they
/// no longer touch, they are tied.
void refresh_contacts(ShapeData& shape);

/// Ties each sheet that touches no solid, such as a painted eye or a tuft, to the nearest solid. A large
/// sheet holds small ones as a solid does, and so does the largest if there is no solid. A shell for which
/// `is_free` holds needs no tie, and can hold others.
void tie_loose_sheets(ContactGraph& graph, const std::function<bool(Index shell)>& is_free = {});

/// Ties each sheet that a cut has freed to a solid, if it floats just above one as a decal does.
void tie_decals(ContactGraph& graph);

/// Tells whether a contact's two triangles come within `gap` of each other.
[[nodiscard]] bool triangles_touch(const ShapeData& shape, const Contact& contact, double gap);

/// Adds a contact for each two groups that touch with some of these triangles.
void join_touching(std::span<const ShellTriangle> triangles, ContactGraph& graph);

}  // namespace kerf
