// A track as a table of frames at equal steps of length. The CPU and the vertex shader bend from the same
// table, and a vertex costs the same however many knots there are.
#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "library/bend/cross_sections.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf {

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
    Path(const std::vector<Frame>& frames, double length, bool closed);

    [[nodiscard]] double length() const { return length_; }
    [[nodiscard]] bool closed() const { return closed_; }
    /// The samples run from the start of the path to its end, and include both.
    [[nodiscard]] std::span<const FrameSample> samples() const { return samples_; }
    [[nodiscard]] std::span<const glm::vec4> tangents() const { return tangents_; }
    /// Returns the distance from one sample to the next.
    [[nodiscard]] double sample_step() const { return length_ / static_cast<double>(samples_.size() - 1); }
    /// A path is rigid if it has neither corners nor scales. Its cross-section then only turns, which is
    /// quicker.
    [[nodiscard]] bool is_rigid() const { return sections_.empty(); }
    [[nodiscard]] CrossSection section(std::size_t sample) const {
        return is_rigid() ? CrossSection{samples_[sample].side, samples_[sample].up} : sections_[sample];
    }
    [[nodiscard]] std::span<const TrackCorner> corners() const { return corners_; }
    /// Returns the longest stretch that still looks straight, anywhere on the path.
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

    Path(const Track& track, const Curve& curve, const Box& extent);
    Path(const Track& track, const Curve& curve, const std::vector<Frame>& frames, const Box& extent);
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
};

[[nodiscard]] Box bounds_of(const Path& path);

}  // namespace kerf
