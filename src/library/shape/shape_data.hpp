// The data behind a Shape. The mesh is flat, and falls into shells, which fall into blocks. A cutter looks
// only inside the blocks that it meets, and every other block is copied whole.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kerf/shape.hpp"
#include "library/geometry/measure.hpp"
#include "library/geometry/ranges.hpp"

namespace kerf {

/// What every piece inherits from the uncut model.
struct SourceModelInfo {
    /// The tolerance never shrinks, so a vertex that once counted as on a plane does so again if that plane
    /// is repeated.
    double tolerance = 0.0;
    /// Cap UVs are measured from the centre of these bounds in units of their diagonal, so all caps of a
    /// model show a texture at one scale.
    Box bounds;
    /// No coordinate is larger than this. It differs from the bounds' only once the vertices have been moved.
    float reach = 0.0F;
    /// True once a cut has left a slit that is only a few tolerances wide.
    bool has_slits = false;
    Index part_count = 0;

    [[nodiscard]] double diagonal() const { return glm::length(glm::dvec3(bounds.size())); }
    /// Returns the widest gap across which two shells still touch. That is what a text file's six digits can
    /// leave, unless the shape has slits, whose two sides must not count as touching.
    [[nodiscard]] double contact_gap() const {
        return has_slits ? tolerance / 2.0 : std::max(crack_width_for(bounds), 2.0 * tolerance);
    }
};

/// Some dozens of connected triangles that lie together in the mesh.
struct Block {
    IndexRange triangles;
    IndexRange vertices;  ///< The block's triangles use each of these, and other blocks may use some too.
    /// This part of ShapeData::borrowed lists the other vertices that the block uses or is welded to. It
    /// tells what the block is connected to, without a look at its triangles.
    IndexRange borrowed;
    Box bounds;
};

enum class ShellKind : std::uint8_t {
    Solid,
    Cavity,  ///< It is closed and faces inward.
    Sheet,   ///< It encloses nothing, and is cut without caps.
    Flat,    ///< It is closed but has no volume, so a cut drops it.
};

/// One connected surface. Its vertices and triangles each start with those of its blocks. The rest are loose:
/// they were made by a cut, or are left over from a block that a cut has opened.
struct Shell {
    IndexRange vertices;
    IndexRange triangles;
    IndexRange blocks;
    ShellKind kind = ShellKind::Solid;
    Index solid = 0;  ///< For a cavity this is the shell that it hollows, and for any other the shell itself.
    Index part = 0;   ///< This is what Shape::part_of() returns.
};

/// A triangle, counted from the start of its shell.
struct ShellTriangle {
    Index shell = 0;
    Index offset = 0;
};

enum class ContactKind : std::uint8_t {
    Touch,   ///< The two triangles touch or cross.
    Inside,  ///< The centroid of the first triangle lies in the material of the second one's shell.
    Tie,     ///< The first shell floats near the second, as a decal does, and is meant to stay with it.
};

/// Two shells hold together, and these two triangles are the proof. A cut that spares both need not search
/// for the contact again.
struct Contact {
    ContactKind kind = ContactKind::Touch;
    ShellTriangle first;
    ShellTriangle second;
};

struct ShapeData {
    Mesh mesh;
    Channels channels;
    /// Seams and hard edges split one point of the surface into several vertices. For each vertex, this names
    /// the one that stands for its point. Positions cannot tell that, because parts that only touch have
    /// equal positions too.
    std::vector<Index> welds;
    std::vector<Shell> shells;  ///< They cover the mesh, in its order.
    std::vector<Block> blocks;
    std::vector<Index> borrowed;
    /// These are just enough to connect all the shells that hold together, so many that touch have none.
    std::vector<Contact> contacts;
    std::size_t cut_count = 0;
    SourceModelInfo source_info;

    [[nodiscard]] IndexRange loose_vertices(const Shell& shell) const {
        if (shell.blocks.size() == 0) return shell.vertices;
        return {blocks[shell.blocks.end - 1].vertices.end, shell.vertices.end};
    }
    [[nodiscard]] IndexRange loose_triangles(const Shell& shell) const {
        if (shell.blocks.size() == 0) return shell.triangles;
        return {blocks[shell.blocks.end - 1].triangles.end, shell.triangles.end};
    }
    [[nodiscard]] Index index_of(const ShellTriangle& triangle) const {
        return shells[triangle.shell].triangles.begin + triangle.offset;
    }
    [[nodiscard]] Corners corners_of(Index triangle) const {
        return kerf::corners_of(mesh, mesh.triangles[triangle]);
    }
    [[nodiscard]] ShellTriangle locate(Index triangle) const;

    /// Returns a shape of the same model and with the same kinds of channels, but without geometry.
    [[nodiscard]] ShapeData empty_copy() const;
    /// Appends a shell of another shape, as its own solid and without its contacts.
    void append_shell(const ShapeData& from, Index shell);
    /// Appends all of another shape.
    void append(const ShapeData& more);
    /// Drops every shell from this one on. Contacts are left alone.
    void truncate(Index shell);

    /// Throws Error if the shape has been moved from.
    [[nodiscard]] static const ShapeData& of(const Shape& shape);
    /// Makes the Shape. prepare() and every cut end here, so this is where debug builds check the invariants.
    [[nodiscard]] Shape finish() &&;
};

/// Finds the shell of one vertex after another. Most lie in the same shell as the one before.
class ShellFinder {
public:
    explicit ShellFinder(const ShapeData& shape) : shells_(shape.shells) {}

    [[nodiscard]] Index shell_of(Index vertex) {
        if (!shells_[latest_].vertices.contains(vertex)) {
            const auto end_of = [](const Shell& shell) { return shell.vertices.end; };
            latest_ =
                static_cast<Index>(std::ranges::upper_bound(shells_, vertex, {}, end_of) - shells_.begin());
        }
        return latest_;
    }
    [[nodiscard]] Index solid_of(Index vertex) { return shells_[shell_of(vertex)].solid; }

private:
    std::span<const Shell> shells_;
    Index latest_ = 0;
};

/// Tells which kind of shell has these totals, and contains this triangle.
[[nodiscard]] ShellKind kind_of(const VolumeAccumulator& totals, const Triangle& any, double tolerance);
[[nodiscard]] ShellKind measure_kind(const Mesh& mesh, IndexRange triangles, double tolerance);

/// Sorts a shape's triangles and vertices into shells and blocks. It needs the mesh, the channels and the
/// welds. `twins` holds the twin of each half-edge, or kNone. Shells are in the order of their first
/// triangles, and are left without a kind.
void sort_into_blocks(ShapeData& shape, std::span<const Index> twins);

/// Sorts the loose triangles of each shell into more blocks, if it has many.
void sort_loose_into_blocks(ShapeData& shape);

/// Numbers the parts, largest first. `volumes` has one for each shell, whose cavities must know their solids.
void number_parts(ShapeData& shape, std::span<const double> volumes);

/// Sets the bounds of each block from the positions of its vertices.
void fit_blocks(ShapeData& shape);

/// Describes the first rule that the shape breaks, or returns an empty string if it breaks none.
[[nodiscard]] std::string find_broken_invariant(const ShapeData& shape);

}  // namespace kerf
