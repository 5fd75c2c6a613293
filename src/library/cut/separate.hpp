// Step 8a of a cut: finds the parts, which are the connected components on each side of the plane.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "library/cut/outline.hpp"

namespace kerf {

struct Part {
    Side side = Side::Above;  ///< A part that reaches across the plane has the side of its cap.
    bool is_capped = false;
    std::optional<ShellKind> kind{};  ///< This is empty if it has to be measured.
    /// This is the region of the stroke that the part lies in. It is kNone after a cut by a plane.
    Index region = kNone;

    [[nodiscard]] bool is_beside(const Part& other) const {
        return region == kNone ? side == other.side : region == other.region;
    }
};

/// Says that a part holds some of what one of the model's shells had on one side.
struct PartSource {
    Index shell = 0;
    Side side = Side::Above;
    Index part = 0;

    bool operator==(const PartSource&) const = default;
    bool operator<(const PartSource& other) const {
        return std::tie(shell, side, part) < std::tie(other.shell, other.side, other.part);
    }
};

/// Maps each vertex and triangle to its connected component, called a part. The model's vertices on the plane
/// belong to none, because the cut's geometry has copies of them. Nor does anything on a discarded side.
struct PartLabels {
    std::vector<Part> parts;
    std::vector<Run<Index>> vertices;
    std::vector<Run<Index>> triangles;
    std::vector<Index> of_cut_triangle;
    std::vector<PartSource> sources;  ///< They are sorted.
};

[[nodiscard]] PartLabels separate(const ShapeData& model, const Classification& classes,
                                  const CutGeometry& geometry, const Sections& sections, const Plane& plane);

}  // namespace kerf
