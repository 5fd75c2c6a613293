// Turns a track into a Path, which is a table of frames at equal steps of length. The CPU and the vertex
// shader bend from the same table, and a vertex costs the same however many knots there are.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "kerf/bend.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

/// Returns the same track with both handles on every knot.
[[nodiscard]] Track with_handles(const Track& track);

struct Bezier {
    std::array<glm::dvec3, 4> points;

    [[nodiscard]] glm::dvec3 position(double u) const;
    [[nodiscard]] glm::dvec3 velocity(double u) const;
    /// Returns a unit vector, even where a zero handle or a cusp stops the curve. It is zero only if the
    /// whole segment is one point.
    [[nodiscard]] glm::dvec3 tangent(double u) const;
    [[nodiscard]] double length(double from, double to) const;
};

struct CurveParameter {
    std::size_t segment = 0;
    double u = 0.0;
};

/// A track as cubic Bezier segments, with a table that turns arc length into their parameter.
class Curve {
public:
    /// Throws Error if the track cannot be followed.
    explicit Curve(const Track& track);

    [[nodiscard]] const std::vector<Bezier>& segments() const { return segments_; }
    [[nodiscard]] double length() const { return lengths_.back(); }
    /// Returns the arc length up to a knot. On a closed track, the knot after the last is the first again.
    [[nodiscard]] double length_to(std::size_t knot) const { return lengths_[knot * kSteps]; }
    /// Finds the segment and the u at an arc length. Equal steps of u differ in length, so it has to search.
    [[nodiscard]] CurveParameter parameter_at(double distance) const;

private:
    static constexpr std::size_t kSteps = 32;

    std::vector<Bezier> segments_;
    // Holds the arc length from the track's start to each of the kSteps steps of each segment.
    std::vector<double> lengths_;
};

/// Side, up and tangent are the x, y and z of a right-handed frame.
struct Frame {
    glm::dvec3 position{0.0};
    glm::dvec3 up{0.0, 1.0, 0.0};
    glm::dvec3 tangent{0.0, 0.0, 1.0};

    [[nodiscard]] glm::dvec3 side() const { return glm::cross(up, tangent); }
};

/// Returns the direction that is at a right angle to the tangent and nearest to +y.
[[nodiscard]] glm::dvec3 nearest_up(const glm::dvec3& tangent);

/// Turns the frame about its tangent.
void roll(Frame& frame, double radians);
/// Returns the angle about the tangent that turns the frame's up into `up`.
[[nodiscard]] double roll_to(const Frame& frame, const glm::dvec3& up);

/// Returns `steps` + 1 frames at equal steps of length, between which up never flips. On a closed track the
/// last repeats the first.
[[nodiscard]] std::vector<Frame> sample_frames(const Track& track, const Curve& curve, std::size_t steps);

/// The x and y axes of track space at one frame. They are the frame's side and up times the track's scale,
/// and near a corner they lean along the tangent.
struct CrossSection {
    glm::vec3 side{0.0F};
    glm::vec3 up{0.0F};
};

/// This is the cosine of the sharpest turn that is mitred, which is about 170 degrees.
inline constexpr float kSharpestMitre = -0.985F;

/// A knot at which the track changes direction at once.
struct TrackCorner {
    double distance = 0.0;
    std::size_t frame = 0;  ///< This is the first frame after the corner. It is never zero.
};

/// Returns the corners that can be mitred, which leaves out those where the track doubles back.
[[nodiscard]] std::vector<TrackCorner> find_corners(const Curve& curve, std::span<const Frame> frames,
                                                    bool closed);

/// Returns a cross-section for each frame. At a corner it lies in the plane that halves the angle, like the
/// joint of a picture frame. The larger the x and y of `extent`, the earlier it starts to lean, so that the
/// mesh does not fold.
[[nodiscard]] std::vector<CrossSection> cross_sections(const Track& track, const Curve& curve,
                                                       std::span<const Frame> frames,
                                                       std::span<const TrackCorner> corners,
                                                       const Box& extent);

/// One row of the table. Each w holds a rate per unit of length, which bending a normal needs.
struct FrameSample {
    glm::vec4 position{0.0F};  ///< Its w is the stretch of the path for each unit of offset to the side.
    glm::vec4 side{0.0F};      ///< Its w is the stretch of the path for each unit of offset upward.
    glm::vec4 up{0.0F};        ///< Its w is the twist, in radians.
};

class Path {
public:
    /// `extent` bounds the x and y of what will be bent, which decides how long the mitres are. Throws Error
    /// if the track cannot be followed.
    explicit Path(const Track& track, const Box& extent = {glm::vec3(0.0F), glm::vec3(0.0F)});
    /// Takes ready-made frames, and treats them as evenly spaced. The lesson passes wrong ones on purpose.
    Path(const std::vector<Frame>& frames, double length, bool closed) : length_(length), closed_(closed) {
        set_frames(frames);
    }

    [[nodiscard]] double length() const { return length_; }
    [[nodiscard]] bool closed() const { return closed_; }
    /// The samples run from the start of the path to its end, and include both.
    [[nodiscard]] std::span<const FrameSample> samples() const { return samples_; }
    [[nodiscard]] std::span<const glm::vec4> tangents() const { return tangents_; }
    /// Returns the distance from one sample to the next.
    [[nodiscard]] double sample_step() const { return length_ / static_cast<double>(samples_.size() - 1); }
    /// A path without corners or scales is rigid: its cross-section only turns, so bending is quicker.
    [[nodiscard]] bool is_rigid() const { return sections_.empty(); }
    [[nodiscard]] CrossSection section(std::size_t sample) const {
        return is_rigid() ? CrossSection{samples_[sample].side, samples_[sample].up} : sections_[sample];
    }
    [[nodiscard]] std::span<const TrackCorner> corners() const { return corners_; }
    /// Returns the arc length up to each knot.
    [[nodiscard]] std::span<const double> knots() const { return knots_; }
    /// Returns how long an edge may be and still seem to follow the sharpest bend of the path.
    [[nodiscard]] double smooth_step() const { return smooth_step_; }

    [[nodiscard]] Frame frame_at(double distance) const;
    /// Returns the matrix by which bend() turns, stretches and shears space round a point of track space.
    [[nodiscard]] glm::dmat3 jacobian_at(const glm::dvec3& point) const;

    /// Moves vertices from track space (x to the side, y up, z along) into the world. `shift` is added to
    /// their positions first. shaders/bend.glsl does the same.
    void bend(std::span<Vertex> vertices, const glm::dvec3& shift) const;

    /// Returns the stretches, as pairs of arc lengths, where a box in track space reaches past the centre of
    /// a bend. A mesh folds over there.
    [[nodiscard]] std::vector<glm::dvec2> folds(const Box& box) const;

private:
    // A place between two samples, or a distance beyond an open end.
    struct Place {
        Index row = 0;
        float t = 0.0F;
        float beyond = 0.0F;
    };

    void set_frames(const std::vector<Frame>& frames);
    [[nodiscard]] Place place_at(double samples_from_start) const;
    [[nodiscard]] glm::mat3 jacobian_at(const Place& place, const glm::vec2& across) const;
    void bend_rigidly(std::span<Vertex> vertices, const glm::dvec3& shift) const;
    void bend_by_sections(std::span<Vertex> vertices, const glm::dvec3& shift) const;

    double length_ = 0.0;
    bool closed_ = false;
    double smooth_step_ = 0.0;
    std::vector<FrameSample> samples_;
    // Holds one tangent for each sample. They are kept apart because the shader computes its own.
    std::vector<glm::vec4> tangents_;
    std::vector<CrossSection> sections_;
    std::vector<TrackCorner> corners_;
    std::vector<double> knots_;
};

[[nodiscard]] Box bounds_of(const Path& path);

}  // namespace kerf
