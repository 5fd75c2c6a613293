// The steps of bending a mesh along a Path. The mesh is moved into track space, where x is to the side, y is
// up and z is along the track. There it is subdivided while it is still straight, and then its vertices are
// bent.
#pragma once

#include "library/bend/path.hpp"

namespace kerf {

/// Returns 0 for x, 1 for y and 2 for z.
[[nodiscard]] constexpr int coordinate_of(Axis axis) {
    return static_cast<int>(axis) / 2;
}

[[nodiscard]] constexpr bool is_positive(Axis axis) {
    return static_cast<int>(axis) % 2 == 0;
}

[[nodiscard]] constexpr bool parallel(Axis a, Axis b) {
    return coordinate_of(a) == coordinate_of(b);
}

/// One tile or end piece of a run.
struct RunMember {
    enum class Kind : std::uint8_t { Start, Tile, End };

    Kind kind = Kind::Tile;
    Index vertex_count = 0;
    Index triangle_count = 0;
    double from = 0.0;  ///< It lies between these two values of z.
    double to = 0.0;
};

/// All that is laid along a track, while it is still straight. The mesh holds the members in their order.
struct TrackRun {
    Mesh mesh;
    Channels channels;
    std::vector<RunMember> members;
};

/// Turns, fits and tiles a mesh, and adds the end pieces. The result does not depend on t or the offset.
[[nodiscard]] TrackRun to_track_space(const Mesh& mesh, Channels channels, const Track& track,
                                      const BendOptions& options, std::size_t most_triangles);

/// Returns the matrix that takes a rigid copy from track space into the world. It rests on the track at the
/// two `ends`, which are values of z and have these frames once `shift` is added.
[[nodiscard]] glm::dmat4 rigid_placement(const glm::dvec2& ends, const Frame& back, const Frame& front,
                                         const glm::dvec3& shift, Copies copies);

/// Moves a mesh into track space and splits its edges at equal steps, so that it can be bent at any t.
[[nodiscard]] Mesh to_track_space_mesh(const Mesh& mesh, const Track& track, const BendOptions& options,
                                       double step, std::size_t most_triangles = kMaxTriangles);

/// Returns the bounds of a mesh in track space, once it has been shifted.
[[nodiscard]] Box extent_of(const Mesh& straight_mesh, const glm::dvec3& shift);

/// Returns the vector to add to track-space positions, which carries the options' offset and t.
[[nodiscard]] glm::dvec3 shift_of(const Path& path, const BendOptions& options);

/// A distance along the track at which long edges are split.
struct Station {
    double z = 0.0;
    double gap = 0.0;  ///< An edge that spans no more than this in z is not split here.
};

struct Stations {
    std::vector<Station> list;  ///< They are sorted by z.
    double period = 0.0;        ///< If this is not zero, the list repeats at this distance, both ways.

    [[nodiscard]] static Stations every(double step) { return {{{0.0, step}}, step}; }

    /// Appends the z of each split of an edge from `low` to `high`, but stops after `most` of them. A station
    /// close to an end is skipped, as it would leave a sliver.
    void split(double low, double high, std::size_t most, std::vector<double>& splits) const;
};

/// Puts a station at each corner, and others as far apart as they can be while a box of this extent stays
/// within `tolerance` of its true bent shape. `start` is the arc length at which z is zero. A tolerance of
/// zero means a thousandth of the box's width, but with no step shorter than smooth_step().
[[nodiscard]] Stations stations_for(const Path& path, const Box& extent, double tolerance, double start);

/// Returns the stations that the options ask for. Throws Error for a bad tolerance.
[[nodiscard]] Stations choose_stations(const Path& path, const Box& extent, const BendOptions& options,
                                       double start);

/// Splits each long edge at the stations that it crosses. The split depends on the edge's ends alone, so
/// neighbours agree and no crack opens. The new vertices' values are appended to `channels`.
/// Throws Error, before any work, if the result would pass `most_triangles`.
[[nodiscard]] Mesh subdivide(const Mesh& mesh, const Stations& stations, std::size_t most_triangles,
                             Channels& channels);

/// Returns the number of triangles that subdivide() would make, and throws as it would.
[[nodiscard]] std::size_t count_subdivided(const Mesh& mesh, const Stations& stations,
                                           std::size_t most_triangles);

/// Throws Error if a bent mesh of `count` triangles is too large.
void check_triangle_limit(double count, std::size_t most_triangles);

/// Holds all that is decided before a mesh is subdivided and bent, so that the size of the result is known
/// before it is made. Every member throws Error as bend() does.
class BendPlan {
public:
    BendPlan(const Mesh& mesh, const Track& track, const BendOptions& options, Channels channels = {});

    [[nodiscard]] std::size_t triangle_count() const;
    /// Returns the stretches of the track, as pairs of arc lengths, where the mesh folds over.
    [[nodiscard]] std::vector<glm::dvec2> folds() const;
    [[nodiscard]] BendResult bend() const;

private:
    [[nodiscard]] BendResult place_rigidly() const;

    Copies copies_;
    TrackRun run_;
    Path path_;
    glm::dvec3 shift_;
    Stations stations_;
};

}  // namespace kerf
