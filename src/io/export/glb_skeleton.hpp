// Writes the skeleton and the clips of a character's pieces into a glTF model, so that they go on animating.
#pragma once

#include <map>

#include "io/export/writers.hpp"
#include "io/gltf_rig.hpp"

namespace kerf {

/// Tells whether a model has what its skin is made from.
[[nodiscard]] bool has_skin(const Model& model);

/// One copy of a rig's nodes, in the pose and the place in which its pieces were cut.
class GltfSkeleton {
public:
    /// The pieces all have a skin, and the same rig, pose and placement. With `is_whole` false, only the
    /// nodes that they follow are written, which keeps a file of many skeletons small.
    GltfSkeleton(std::span<const ExportedModel> pieces, bool is_whole, tinygltf::Model& model);

    [[nodiscard]] int skin() const { return skin_; }
    /// Returns the model's node for one of the rig's, or -1 if that was left out.
    [[nodiscard]] int node_for(Index rig_node) const { return nodes_[rig_node]; }

    /// Returns a piece in the bind pose, with its joints numbered as the skin lists them.
    [[nodiscard]] Model unposed(Model piece) const;

private:
    std::vector<int> nodes_;
    std::vector<Index> numbers_;  // This is the skin's number for each of Rig::all_joints().
    std::vector<glm::dmat4>
        matrices_;  // For each joint of the skin, this takes the bind pose to the pieces' pose.
    int skin_ = -1;
};

/// Writes each clip once, for all the skeletons of its rig.
class GltfClipWriter {
public:
    GltfClipWriter(tinygltf::Model& model, std::set<std::string>& dropped)
        : model_(&model), dropped_(&dropped) {}

    /// `piece` is one of the skeleton's.
    void add(const Model& piece, const GltfSkeleton& skeleton);

private:
    struct WrittenClip {
        std::size_t animation = 0;
        std::map<std::pair<Index, NodeProperty>, int> samplers{};
    };

    void add_curve(const Clip& clip, const KeyframeCurve& curve, int node);

    tinygltf::Model* model_;
    std::set<std::string>* dropped_;
    std::map<const Clip*, WrittenClip> written_;
};

}  // namespace kerf
