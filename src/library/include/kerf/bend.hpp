// Bends a mesh along a track.
#pragma once

#include <cstddef>
#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "kerf/channels.hpp"
#include "kerf/mesh.hpp"

namespace kerf {

inline constexpr std::size_t kMaxKnots = 10'000;

struct Knot {
    glm::dvec3 position{0.0};
    /// The Bezier handles are relative to the knot. One that is left out is chosen so that the curve is
    /// smooth.
    std::optional<glm::dvec3> in{};
    std::optional<glm::dvec3> out{};
    double roll = 0.0;   ///< In degrees, right-handed about the tangent. It changes linearly between knots.
    double scale = 1.0;  ///< Multiplies the mesh's cross-section. It changes linearly between knots.

    bool operator==(const Knot&) const = default;
};

/// How "up" is carried along a track. It starts as near +y as the tangent allows.
enum class Frames {
    MinimalTwist,  ///< Up never twists, except that a closed track spreads its leftover angle evenly.
    Upright,       ///< Up stays near +y, and turns smoothly through vertical stretches.
};

/// A track is made of cubic Bezier segments between its knots.
struct Track {
    bool closed = false;
    Frames frames = Frames::MinimalTwist;
    std::vector<Knot> knots;

    bool operator==(const Track&) const = default;
};

enum class Axis { PlusX, MinusX, PlusY, MinusY, PlusZ, MinusZ };

enum class Fit {
    None,     ///< The mesh keeps its length.
    Stretch,  ///< The mesh is scaled to the track's length.
    Tile,     ///< A whole number of equal copies fills the track.
};

struct BendOptions {
    /// A vertex at distance z along `forward` lands at arc length t * length + z. A closed track wraps; an
    /// open one goes on straight past its ends.
    double t = 0.0;
    Axis forward = Axis::PlusZ;
    Axis up = Axis::PlusY;
    Fit fit = Fit::None;
    glm::dvec2 offset{0.0};          ///< Moves the mesh sideways and up, in the track's units.
    glm::dmat4 mesh_transform{1.0};  ///< This is applied to the mesh before it is bent.
    /// This is applied to knots and handles, so it does not distort the mesh's section.
    glm::dmat4 track_transform{1.0};
    double spacing = 0.0;  ///< With Fit::Tile, this gap is left between the copies.
    /// If true, edges are split only where the track bends, which makes far fewer triangles. Otherwise a
    /// track without corners splits them at equal steps, so that every t gives the same triangles.
    bool adaptive = false;
    /// The result stays this near to the true bent surface. Giving one makes the splitting adaptive. The
    /// default is a thousandth of the mesh's width.
    std::optional<double> tolerance{};
};

struct BendResult {
    Mesh mesh;
    bool too_tight = false;  ///< Somewhere the mesh is wider than the bend's radius, and folds over.
    Channels channels{};     ///< These are the channels that were passed in, for each vertex of `mesh`.
};

/// Subdivides long triangles until the result is smooth, without opening cracks, and bends positions, normals
/// and the channels that hold directions. A sharp corner of the track is mitred. Safe to call from several
/// threads at once. Throws Error for fewer than two or more than kMaxKnots knots, a track without length,
/// parallel axes, a number that is not finite, a scale or a tolerance that is not positive, a negative
/// spacing, a mesh or a channel that prepare() would call invalid, or a result past kMaxTriangles.
[[nodiscard]] BendResult bend(const Mesh& mesh, const Track& track, const BendOptions& options = {},
                              Channels channels = {});

/// Side, up and tangent are the x, y and z of a right-handed frame, and have unit length.
struct TrackFrame {
    glm::dvec3 position{0.0};
    glm::dvec3 side{1.0, 0.0, 0.0};
    glm::dvec3 up{0.0, 1.0, 0.0};
    glm::dvec3 tangent{0.0, 0.0, 1.0};
};

/// A track that has been measured once, so that a cart or a camera can follow it at a constant speed. It
/// never changes, so copies are cheap and any number of threads may use one at once.
class PreparedTrack {
public:
    /// Throws Error for a track that bend() would refuse.
    explicit PreparedTrack(const Track& track);

    [[nodiscard]] double length() const;

    /// Returns the frame that bend() uses at this arc length. A closed track wraps; an open one goes on
    /// straight past its ends. Throws Error if the distance is not finite.
    [[nodiscard]] TrackFrame frame_at(double distance) const;

private:
    struct Data;
    [[nodiscard]] const Data& data() const;
    std::shared_ptr<const Data> data_;
};

}  // namespace kerf
