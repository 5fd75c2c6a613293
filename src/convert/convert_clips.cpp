// Converts Assimp's animations into clips of the joined nodes.
#include "convert/convert.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

constexpr std::array kPoseProperties{NodeProperty::Translation, NodeProperty::Rotation, NodeProperty::Scale};

// Assimp counts time in ticks. A key may lie before the clip's start.
float seconds_of(double ticks, const aiAnimation& animation) {
    constexpr double kUsualRate = 25.0;
    // If only morphs move and the file gives no start, Assimp counts from the value that it uses for none.
    constexpr double kNoStart = 1e10;
    if (animation.mDuration < -kNoStart) ticks += kNoStart;
    const double seconds = ticks / (animation.mTicksPerSecond > 0.0 ? animation.mTicksPerSecond : kUsualRate);
    return std::abs(seconds) < 1e6 ? static_cast<float>(seconds) : 0.0F;
}

// The curves of one node, or of one link of its chain.
struct NodeCurves {
    std::vector<KeyframeCurve> curves;

    NodeCurves(const aiNodeAnim& source, const aiAnimation& animation) {
        const auto add = [&](NodeProperty property, const auto* keys, unsigned count,
                             const auto& numbers_of) {
            if (count == 0) return;
            KeyframeCurve& curve = curves.emplace_back(KeyframeCurve{0, property, KeyBlend::Linear, {}, {}});
            for (const auto& key : std::span(keys, count)) {
                const float time = seconds_of(key.mTime, animation);
                if (!curve.times.empty() && time <= curve.times.back()) continue;
                curve.times.push_back(time);
                append_range<float>(curve.values, numbers_of(key.mValue));
            }
        };
        const auto xyz = [](const aiVector3D& v) { return std::array{v.x, v.y, v.z}; };
        add(NodeProperty::Translation, source.mPositionKeys, source.mNumPositionKeys, xyz);
        add(NodeProperty::Rotation, source.mRotationKeys, source.mNumRotationKeys, [](const aiQuaternion& q) {
            return std::array{q.x, q.y, q.z, q.w};
        });
        add(NodeProperty::Scale, source.mScalingKeys, source.mNumScalingKeys, xyz);
    }

    [[nodiscard]] RigNode at(double time) const {
        RigNode node;
        for (const KeyframeCurve& curve : curves) node.set(curve.property, curve.at(time));
        return node;
    }

    void list_times(std::vector<float>& times) const {
        for (const KeyframeCurve& curve : curves) append_range<float>(times, curve.times);
    }
};

class ClipConverter {
public:
    ClipConverter(const aiAnimation& source, tinygltf::Model& gltf) : source_(&source), gltf_(&gltf) {
        for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels))
            channels_.try_emplace(channel->mNodeName.C_Str(), *channel, source);
        // The name of a channel of morphs is its node's, to which an FBX adds a star and a number.
        for (const aiMeshMorphAnim* channel :
             std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
            const std::string name = channel->mName.C_Str();
            morphs_.emplace(name.substr(0, name.rfind('*')), channel);
        }
        clip_.name = printable(source.mName.C_Str());
    }

    void add(const SourceNode& node) {
        const std::string name = node.source->mName.C_Str();
        if (const auto own = channels_.find(name); own != channels_.end()) {
            add_own_curves(node, own->second);
        } else {
            add_chain(node, name + std::string(kLinkTag));
        }
        if (const auto morph = morphs_.find(name); morph != morphs_.end()) {
            for (const int mesh_node : node.mesh_nodes) add_morphs(mesh_node, *morph->second);
        }
    }

    void finish() && {
        if (!clip_.channels.empty()) gltf_->animations.push_back(std::move(clip_));
    }

private:
    // Such curves stand for the node's whole chain. Assimp has multiplied them by the PostRotation where it
    // should have divided, so that is taken off twice. The link holds its inverse.
    void add_own_curves(const SourceNode& node, const NodeCurves& curves) {
        const auto link = node.links.find("PostRotation");
        const glm::dquat undo =
            glm::quat_cast(link == node.links.end() ? glm::dmat4(1.0) : link->second * link->second);
        std::vector<float> times;
        curves.list_times(times);
        add_poses(node.index, std::move(times), [&](double time) {
            RigNode pose = curves.at(time);
            pose.rotation = glm::normalize(pose.rotation * undo);
            return pose;
        });
    }

    // A node that turns about a pivot moves along an arc, so it needs more keys than the file has.
    void add_chain(const SourceNode& node, const std::string& prefix) {
        constexpr float kRate = 30.0F;
        constexpr float kMostSeconds = 600.0F;
        std::vector<float> times;
        for (const char* link : kFbxLinks) {
            if (const auto found = channels_.find(prefix + link); found != channels_.end())
                found->second.list_times(times);
        }
        const float end = times.empty() ? 0.0F : std::min(std::ranges::max(times), kMostSeconds);
        for (int frame = 0; static_cast<float>(frame) < end * kRate; ++frame)
            times.push_back(static_cast<float>(frame) / kRate);
        add_poses(node.index, std::move(times), [&](double time) {
            glm::dmat4 matrix(1.0);
            for (const char* link : kFbxLinks) {
                if (const auto found = channels_.find(prefix + link); found != channels_.end()) {
                    matrix *= found->second.at(time).to_parent();
                } else if (node.links.contains(link)) {
                    matrix *= node.links.at(link);
                }
            }
            return RigNode::decomposed(matrix);
        });
    }

    // A key lists only some of the targets. So each target has a curve of its own, and those are then joined.
    void add_morphs(int node, const aiMeshMorphAnim& source) {
        const int mesh = gltf_->nodes[static_cast<std::size_t>(node)].mesh;
        if (mesh < 0) return;
        const std::vector<double> at_rest = gltf_->meshes[static_cast<std::size_t>(mesh)].weights;
        std::vector<KeyframeCurve> targets(at_rest.size(),
                                           {0, NodeProperty::MorphWeights, KeyBlend::Linear, {}, {}});
        std::vector<float> times;
        for (const aiMeshMorphKey& key : std::span(source.mKeys, at_rest.empty() ? 0 : source.mNumKeys)) {
            times.push_back(seconds_of(key.mTime, *source_));
            for (unsigned k = 0; k < key.mNumValuesAndWeights; ++k) {
                if (key.mValues[k] >= targets.size()) continue;
                targets[key.mValues[k]].times.push_back(times.back());
                targets[key.mValues[k]].values.push_back(static_cast<float>(key.mWeights[k]));
            }
        }
        add_curve(node, NodeProperty::MorphWeights, from_zero(std::move(times)),
                  [&](std::size_t /*key*/, double time) {
                      std::vector<double> weights = at_rest;
                      for (std::size_t k = 0; k < targets.size(); ++k)
                          weights[k] = targets[k].times.empty() ? weights[k] : targets[k].at(time)[0];
                      return weights;
                  });
    }

    [[nodiscard]] static std::vector<float> from_zero(std::vector<float> times) {
        for (float& time : times) time = std::max(time, 0.0F);
        sort_and_deduplicate(times);
        return times;
    }

    template <class PoseAt>
    void add_poses(int node, std::vector<float> times, const PoseAt& pose_at) {
        times = from_zero(std::move(times));
        std::vector<RigNode> poses;
        poses.reserve(times.size());
        for (const float time : times) poses.push_back(pose_at(static_cast<double>(time)));
        for (const NodeProperty property : kPoseProperties)
            add_curve(node, property, times,
                      [&](std::size_t key, double /*time*/) { return poses[key].get(property); });
    }

    // Exporters key everything in every frame. A key that equals both its neighbours says nothing, and is
    // left out.
    template <class ValueAt>
    void add_curve(int node, NodeProperty property, std::span<const float> times, const ValueAt& value_at) {
        if (times.empty()) return;
        std::vector<std::vector<double>> values;
        values.reserve(times.size());
        for (const float time : times) values.push_back(value_at(values.size(), static_cast<double>(time)));
        KeyframeCurve curve{0, property, KeyBlend::Linear, {}, {}};
        for (std::size_t k = 0; k < times.size(); ++k) {
            if (k > 0 && k + 1 < times.size() && values[k] == values[k - 1] && values[k] == values[k + 1])
                continue;
            curve.times.push_back(times[k]);
            curve.values.insert(curve.values.end(), values[k].begin(), values[k].end());
        }
        add_channel(add_sampler(*gltf_, curve, clip_), node, property, clip_);
    }

    const aiAnimation* source_;
    tinygltf::Model* gltf_;
    std::map<std::string, NodeCurves> channels_;
    std::map<std::string, const aiMeshMorphAnim*> morphs_;
    tinygltf::Animation clip_;
};

}  // namespace

void convert_clips(std::span<const SourceNode> nodes, Conversion& conversion) {
    for (const aiAnimation* animation :
         std::span(conversion.scene->mAnimations, conversion.scene->mNumAnimations)) {
        ClipConverter converter(*animation, conversion.gltf);
        for (const SourceNode& node : nodes) converter.add(node);
        std::move(converter).finish();
    }
}

}  // namespace kerf
