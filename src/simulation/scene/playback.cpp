#include "simulation/scene/playback.hpp"

#include <cmath>

namespace kerf {

Playback::Playback(std::shared_ptr<const Rig> rig, std::string_view clip, double time, double speed)
    : rig_(std::move(rig)),
      clip_(&find_clip(clips_of(rig_), clip)),
      duration_(clip_->duration()),
      time_(std::min(time, duration_)),
      speed_(speed) {}

void Playback::advance(double seconds) {
    if (speed_ == 0.0 || duration_ <= 0.0) return;
    time_ = std::fmod(time_ + speed_ * seconds, duration_);
    pose_.reset();
}

const std::shared_ptr<const PosedMesh>& Playback::pose() const {
    if (!pose_) pose_ = std::make_shared<const PosedMesh>(rig_->pose_at(*clip_, time_));
    return pose_;
}

// The interval does not wrap round, because a clip that walks forward jumps back at its end.
std::vector<glm::vec3> Playback::velocities() const {
    constexpr double kHalfInterval = 1.0 / 120.0;
    const double from = std::max(time_ - kHalfInterval, 0.0);
    const double to = std::min(time_ + kHalfInterval, duration_);
    std::vector<glm::vec3> result(rig_->bind_pose.mesh.vertices.size(), glm::vec3(0.0F));
    if (to <= from) return result;
    const Mesh before = rig_->pose_at(*clip_, from).mesh;
    const Mesh after = rig_->pose_at(*clip_, to).mesh;
    for (std::size_t v = 0; v < result.size(); ++v)
        result[v] = (after.vertices[v].position - before.vertices[v].position) *
                    static_cast<float>(speed_ / (to - from));
    return result;
}

}  // namespace kerf
