// Moving one knot changes the length of the track, and so every later row of its Path. While a knot of a long
// track is dragged, only the rows near it are therefore made anew. They keep their number, so the mesh is
// stretched a little there until the knot is let go.
#pragma once

#include <memory>

#include "library/bend/path.hpp"

namespace kerf {

/// Consecutive knots of a track. On a closed track they may go on past the last knot to the first.
struct KnotRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Returns the knots within `reach` of a range, each once.
[[nodiscard]] KnotRange widened(const Track& track, const KnotRange& range, std::size_t reach);
/// Returns these knots as a track of their own. It is open unless it has all of them.
[[nodiscard]] Track part_of(const Track& track, const KnotRange& range);

struct PathPatch {
    std::size_t first_row = 0;
    Path rows;  ///< This open path has the step of the whole one.
};

/// `changed` must lie more than six knots from itself round a closed track.
[[nodiscard]] PathPatch patch_for(const Path& path, const Track& track, const KnotRange& changed);

/// A path with the patch that it has at the moment.
struct PatchedPath {
    std::shared_ptr<const Path> whole;
    std::shared_ptr<const PathPatch> patch{};  ///< This may be null.

    /// Tells whether the patch holds any of the lengths within `reach` of `distance`.
    [[nodiscard]] bool is_patched(double distance, double reach = 0.0) const;
    [[nodiscard]] Frame frame_at(double distance) const;
    void bend(std::span<Vertex> vertices, const glm::dvec3& shift) const;

    bool operator==(const PatchedPath&) const = default;

private:
    [[nodiscard]] double into_patch(double distance) const;
};

}  // namespace kerf
