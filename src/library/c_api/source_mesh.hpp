// The mesh that a caller passed in, which all shapes that come from it share.
#pragma once

#include <mutex>
#include <optional>

#include "kerf/shape.hpp"
#include "library/geometry/bvh.hpp"

namespace kerf {

class SourceMesh {
public:
    SourceMesh(Mesh mesh, Channels channels, PrepareOptions options)
        : mesh_(std::move(mesh)), channels_(std::move(channels)), options_(std::move(options)) {}

    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    /// Once the mesh has been repaired, the channels are the shape's, and these are empty.
    [[nodiscard]] const Channels& channels() const { return channels_; }
    [[nodiscard]] const PrepareOptions& options() const { return options_; }

    /// Returns the mesh's triangle that each of a shape's lies in, or -1. A number on every triangle would
    /// slow each cut, so they are found by their positions, and only callers who ask pay for that.
    [[nodiscard]] std::vector<std::int32_t> sources_of(const Shape& shape) const;

private:
    [[nodiscard]] std::int32_t source_of(const Corners& corners, std::uint16_t material, double slack) const;

    Mesh mesh_;
    Channels channels_;
    PrepareOptions options_;
    mutable std::mutex mutex_;
    mutable std::optional<Bvh<glm::vec3>> tree_;
};

/// Returns the channel in which a shape whose vertices were moved keeps where they were in its source, or
/// null.
[[nodiscard]] const Channel* find_source_positions(const Channels& channels);
/// Returns the shape with that channel, which comes after the caller's own.
[[nodiscard]] Shape with_source_positions(const Shape& shape);

}  // namespace kerf
