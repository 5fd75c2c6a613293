// A mesh with the nodes, skins and morph targets that pose it, and the clips that move those.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <optional>
#include <vector>

#include <memory>
#include "content/animation/clip.hpp"
#include "kerf/channels.hpp"

namespace kerf {

/// A node is scaled, then turned, and then moved, unless it has a matrix.
struct RigNode {
    Index parent = kNone;  ///< A parent comes before its children.
    glm::dvec3 translation{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
    glm::dvec3 scale{1.0};
    std::optional<glm::dmat4> matrix{};
    std::vector<double> morph_weights{};
    std::string name{};

    /// Splits a matrix without shear into its translation, rotation and scale.
    [[nodiscard]] static RigNode decomposed(const glm::dmat4& matrix);
    [[nodiscard]] glm::dmat4 to_parent() const;
    /// Takes the numbers that a KeyframeCurve gives. Throws Error if there are too few or too many.
    void set(NodeProperty property, std::span<const double> value);
    /// Returns the numbers that set() takes.
    [[nodiscard]] std::vector<double> get(NodeProperty property) const;
};

struct RigJoint {
    Index node = 0;
    glm::dmat4 inverse_bind{1.0};  ///< This takes the mesh into the joint's own coordinates.
};

struct JointWeight {
    Index joint = 0;
    float weight = 0.0F;
};

/// What a morph target adds to each vertex of its part, at a weight of one. Any of the lists may be empty.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
};

/// A run of vertices and triangles, which follows its node or else the joints of a skin.
struct RigPart {
    Index node = 0;
    Index first_vertex = 0;
    Index end_vertex = 0;
    Index first_triangle = 0;
    Index end_triangle = 0;
    Index skin = kNone;
    std::vector<JointWeight>
        weights{};  ///< Every vertex of a skinned part has equally many, one after another.
    std::vector<MorphTarget> targets{};

    [[nodiscard]] std::span<const JointWeight> weights_of(Index vertex) const {
        const std::size_t each = weights.size() / (end_vertex - first_vertex);
        return std::span(weights).subspan((vertex - first_vertex) * each, each);
    }
};

struct PosedMesh {
    Mesh mesh;
    Channels channels;
};

struct Rig {
    PosedMesh bind_pose;  ///< Each part is in its own coordinates here.
    std::vector<RigNode> nodes;
    std::vector<std::vector<RigJoint>> skins;
    std::vector<RigPart> parts;
    std::vector<Clip> clips;
    glm::dvec3 origin{0.0};  ///< Every pose is relative to this point, as FileSpace explains.

    [[nodiscard]] std::vector<RigNode> nodes_at(const Clip& clip, double time) const;
    /// Returns the matrix that takes each of the nodes into the model's coordinates.
    [[nodiscard]] std::vector<glm::dmat4> world_matrices(std::span<const RigNode> posed_nodes) const;
    /// Returns the mesh as the nodes place it when no clip moves them.
    [[nodiscard]] PosedMesh rest_pose() const;
    [[nodiscard]] PosedMesh pose_at(const Clip& clip, double time) const;
    /// Returns the node that each vertex follows most.
    [[nodiscard]] std::vector<Index> leading_nodes() const;

    /// Returns the joints of all skins in a row, and then one for each node, which rigid parts follow.
    [[nodiscard]] std::vector<RigJoint> all_joints() const;
    /// Gives the bind pose its kJointsChannel, in which a vertex keeps its four strongest joints. The channel
    /// goes through every cut, so that pieces can be written with their skin. A rig with more joints and
    /// nodes than the channel can number gets none.
    void add_joints_channel();
};

/// A model without a rig has no clips.
[[nodiscard]] inline std::span<const Clip> clips_of(const std::shared_ptr<const Rig>& rig) {
    return rig ? rig->clips : std::span<const Clip>();
}

}  // namespace kerf
