// The steps of a cut by a plane, in order, and what each hands to the next. The lesson draws its pages from
// these. In every step the plane has a unit normal.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>

#include "library/pieces/cap_uvs.hpp"
#include "library/pieces/cut_geometry.hpp"
#include "library/polygon/triangulate.hpp"

namespace kerf {

// Steps 3 and 4, in classify.cpp, find which side of the plane each vertex is on, and then each triangle.

/// There are three signs, not two. A rounded crossing never lies exactly on its plane, so with two signs a
/// second cut along the same plane would shred the first one's cap.
enum class Side : std::uint8_t { On = 0, Above = 1, Below = 2 };

/// Returns 0 for the upper side and 1 for the lower. These are also the numbers of a plane's two regions.
[[nodiscard]] constexpr Index index_of(Side side) {
    return side == Side::Below ? 1 : 0;
}

/// Returns the side that all three corners are on, or On if they disagree or touch the plane.
[[nodiscard]] inline Side common_side(const Triangle& triangle, std::span<const Side> sides) {
    // Above and Below are separate bits, so one survives only if all three corners have it.
    const auto bits = [&](Index k) { return static_cast<unsigned>(sides[triangle.corners[k]]); };
    return static_cast<Side>(bits(0) & bits(1) & bits(2));
}

struct Classification {
    std::vector<Side> vertices;
    bool has_above = false;
    bool has_below = false;
    std::vector<Index> crossed_or_touching;  ///< These triangles cross the plane, or have a corner on it.
};

[[nodiscard]] Classification classify(const ShapeData& model, const Plane& plane);

// Step 5, in split.cpp, splits the triangles that the plane crosses, and sorts those that only touch it.

/// A triangle with corners on both sides of the plane. Going round it, the rising edge leads to the upper
/// side and the falling edge to the lower.
struct CrossedTriangle {
    Triangle triangle;
    Index rising = 0;
    Index falling = 0;

    [[nodiscard]] std::array<Index, 2> ends(Index edge) const {
        return {triangle.corners[edge], triangle.corners[next_corner(edge)]};
    }
    /// A diagonal is an edge inside a flat face.
    [[nodiscard]] bool is_diagonal(Index edge) const { return (triangle.flags & flag::diagonal(edge)) != 0; }
};

[[nodiscard]] std::optional<CrossedTriangle> as_crossed(const Triangle& triangle,
                                                        std::span<const Side> sides);

/// Returns the fraction of the way from `above` to `below` at which the plane is crossed.
[[nodiscard]] double crossing_t(const Plane& plane, const glm::vec3& above, const glm::vec3& below);

/// An edge of a new triangle that lies in the plane.
struct PlaneEdge {
    Segment along;  ///< Its ends index CutGeometry::points.
    Index face = 0;
    Index apex = 0;  ///< This is the triangle's third vertex.
    bool is_sheet = false;
};

struct PlaneGeometry : CutGeometry {
    using CutGeometry::CutGeometry;

    std::array<std::vector<PlaneEdge>, 2>
        plane_edges;            ///< Each side has a list, which the next step uses up.
    Side discarded = Side::On;  ///< Nothing is built on this side, unless it is On.
    bool passes_through_vertices = false;
    /// True if some regions of the section have been left uncut, so that parts may reach across the plane.
    bool is_local = false;
};

[[nodiscard]] PlaneGeometry split(const ShapeData& model, const Classification& classes, const Plane& plane,
                                  Side discarded = Side::On);

// Step 6, in outline.cpp, finds the edges along which each side is now open, and chains them into outlines.

/// The cross-section on one side of the plane, as seen from outside that side's piece.
struct Section {
    Side side = Side::Above;
    std::vector<Segment> segments;       ///< Their ends index CutGeometry::points.
    std::vector<Index> faces;            ///< For each segment, this holds the face that it borders.
    std::vector<PlaneEdge> sheet_edges;  ///< These open edges of sheets get no cap.
    std::vector<Loop> loops;             ///< Each loop lists indices into `segments`.
    Triangulation triangulation;         ///< The next step fills this in.
};

struct Sections {
    /// The upper side comes first. The two differ where the plane contains a face or the floor of a groove.
    std::array<Section, 2> sides;
    /// True if the second section is the first one reversed, which is the usual case. One triangulation then
    /// serves both.
    bool mirrored = false;
};

/// Returns the direction in which the cap on a side faces.
[[nodiscard]] inline glm::dvec3 cap_normal(const Plane& plane, Side side) {
    return side == Side::Above ? -plane.normal : plane.normal;
}

/// A section in 2D, as it is seen from outside its cap.
struct ProjectedSection {
    std::vector<GridPoint> points;
    std::int64_t tolerance = 0;
    std::vector<Loop> loops;    ///< These list points, not segments.
    std::vector<Index> solids;  ///< Each loop lies on one solid.
};

[[nodiscard]] ProjectedSection project_section(const ShapeData& model, const CutGeometry& geometry,
                                               const Plane& plane, const Section& section);

/// Also joins the faces that hold together along an edge in the plane.
[[nodiscard]] Sections trace_outlines(const ShapeData& model, PlaneGeometry& geometry, const Plane& plane);

/// This is the second half of trace_outlines(), which chains the sections' segments into loops.
void chain_outlines(const ShapeData& model, const CutGeometry& geometry, const Plane& plane,
                    Sections& sections);

// An option, in local_cut.cpp, limits the cut to some regions of the section.

/// Takes the outlines that are not chosen out of `sections`, and joins the two sides along them again.
/// Returns false if nothing is left to cut.
[[nodiscard]] bool keep_chosen_regions(const ShapeData& model, const Plane& plane, const CutOptions& options,
                                       Sections& sections, PlaneGeometry& geometry);

/// Moves the two faces of a local cut apart by a tolerance each, after they have been capped. They may belong
/// to one piece, and a later cut or repair would take two faces at the very same place for no gap at all.
void open_gap(const ShapeData& model, const Plane& plane, const Sections& sections, CutGeometry& geometry);

/// Returns the share of a vertex's skin weights that these joints have. There must be a Joints channel.
[[nodiscard]] float weight_of(std::span<const std::uint32_t> joints, const Channels& channels, Index vertex);

// Step 7, in cap.cpp, fills each side's outlines with triangles.

/// Triangulates each section, and appends the caps to `geometry`.
void cap(const ShapeData& model, Sections& sections, const Plane& plane, const CapOptions& options,
         PlaneGeometry& geometry);

// Step 8 is the same for every cutter, and is in the folder `pieces`.

enum class CutStage { Classify, Split, Outline, Cap, Separate, Assemble };

inline constexpr std::array<std::string_view, 6> kStageNames{"classify", "split",    "outline",
                                                             "cap",      "separate", "assemble"};

/// Every cut fills one of these, because it is the cutter's working memory. Tracing a cut only means keeping
/// it.
struct CutTrace {
    Classification classes;
    PlaneGeometry geometry;
    Sections sections;
    /// If set, this is called after each stage, to time it or to free what is no longer needed.
    std::function<void(CutStage)> on_finished;

    void finished(CutStage stage) const {
        if (on_finished) on_finished(stage);
    }
};

/// Makes the same cut as cut(), and leaves its intermediate results in `trace`. The result has no outlines,
/// since the trace holds them. The caps get `cut_number`, or else the shape's next number.
[[nodiscard]] CutResult cut_traced(const Shape& shape, const Plane& plane, CutTrace& trace,
                                   const CutOptions& options = {},
                                   std::optional<std::size_t> cut_number = {});

}  // namespace kerf
