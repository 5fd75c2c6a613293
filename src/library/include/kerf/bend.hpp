// Bends a mesh along a track, or sweeps an outline along one.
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
    /// The track leans into its bends, by 45 degrees where their radius is this length. For a vehicle it is
    /// the square of its speed, divided by gravity. The knots' rolls are added to it.
    double bank = 0.0;

    bool operator==(const Track&) const = default;
};

enum class Axis { PlusX, MinusX, PlusY, MinusY, PlusZ, MinusZ };

enum class Fit {
    None,     ///< The mesh keeps its length.
    Stretch,  ///< The mesh is scaled to the track's length.
    Tile,     ///< A whole number of equal copies fills the track.
};

enum class Copies {
    Bent,
    Rigid,    ///< Each keeps its shape and size, and lies along the chord between its two ends, as a sleeper
              ///< does.
    Upright,  ///< Each is rigid, and turns only about +y, as a fence post does.
};

/// A mesh that starts or ends a run. It keeps its length, and is turned and transformed like the run's own.
struct EndPiece {
    Mesh mesh{};  ///< If it has no triangles, there is no piece.
    Channels
        channels{};  ///< These are matched with the run's by name. For a missing one, the piece gets zeros.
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
    double spacing =
        0.0;  ///< This gap is left between tiles and end pieces. If it is negative, they overlap.
    /// If true, edges are split only where the track bends, which makes far fewer triangles. Otherwise a
    /// track without corners splits them at equal steps, so that every t gives the same triangles.
    bool adaptive = false;
    /// The result stays this near to the true bent surface. Giving one makes the splitting adaptive. The
    /// default is a thousandth of the mesh's width.
    std::optional<double> tolerance{};
    Copies copies = Copies::Bent;
    /// With Fit::Tile, there are this many copies. If it is zero, their length and the spacing decide. Bent
    /// copies are stretched to fill the track, and rigid ones are spread evenly.
    std::size_t count = 0;
    EndPiece start{};
    EndPiece end{};
};

struct BendResult {
    Mesh mesh;
    bool too_tight = false;  ///< Somewhere the mesh is wider than the bend's radius, and folds over.
    Channels channels{};     ///< These are the channels that were passed in, for each vertex of `mesh`.
};

/// Subdivides long triangles until the result is smooth, without opening cracks, and bends positions, normals
/// and the channels that hold directions. A sharp corner of the track is mitred. Safe to call from several
/// threads at once. Throws Error for fewer than two or more than kMaxKnots knots, a track without length,
/// parallel axes, a number that is not finite, a scale or a tolerance that is not positive, a negative bank,
/// an overlap as long as a tile, end pieces that leave no room, a rigid mesh that is to be stretched, a mesh
/// or a channel that prepare() would call invalid, or a result past kMaxTriangles.
[[nodiscard]] BendResult bend(const Mesh& mesh, const Track& track, const BendOptions& options = {},
                              Channels channels = {});

inline constexpr std::size_t kMaxProfilePoints = 4096;

/// The cross-section of a sweep, as closed outlines with x to the side and y up. They may run either way
/// round, and one inside another is a hole.
using SweepProfile = std::vector<std::vector<glm::dvec2>>;

struct SweepOptions {
    double from = 0.0;  ///< The solid runs between these two fractions of the track's length.
    double to = 1.0;
    std::optional<double> tolerance{};  ///< This is as for bend().
};

/// Returns a closed solid, which has end faces unless it goes all round a closed track. A corner of the
/// profile that turns by more than 30 degrees is a hard edge. The UVs are the lengths round and along. Throws
/// Error as bend() does, and for outlines that cross or touch, have no area or have more than
/// kMaxProfilePoints in all.
[[nodiscard]] BendResult sweep(const SweepProfile& profile, const Track& track,
                               const SweepOptions& options = {});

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

    /// Returns the arc length up to a knot, counted from zero. Throws Error if there is no such knot.
    [[nodiscard]] double distance_of_knot(std::size_t knot) const;

    /// Returns the arc length of the track's nearest point, between zero and length(). Throws Error if the
    /// point is not finite.
    [[nodiscard]] double nearest(const glm::dvec3& point) const;

private:
    struct Data;
    [[nodiscard]] const Data& data() const;
    std::shared_ptr<const Data> data_;
};

}  // namespace kerf
