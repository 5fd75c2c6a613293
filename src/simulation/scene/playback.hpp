// Plays one clip of a model, over and over.
#pragma once

#include <memory>

#include "content/animation/rig.hpp"

namespace kerf {

class Playback {
public:
    /// Throws Error, which lists the clips, if the rig is null or has no such clip.
    Playback(std::shared_ptr<const Rig> rig, std::string_view clip, double time, double speed);

    void advance(double seconds);

    [[nodiscard]] const Clip& clip() const { return *clip_; }
    [[nodiscard]] const Rig& rig() const { return *rig_; }
    [[nodiscard]] const std::shared_ptr<const Rig>& shared_rig() const { return rig_; }
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] double speed() const { return speed_; }
    /// Returns the present pose, unrepaired. It is computed when it is first needed, which is far less often
    /// than time advances.
    [[nodiscard]] const std::shared_ptr<const PosedMesh>& pose() const;
    /// Returns the velocity of each vertex of pose(), in the model's units a second.
    [[nodiscard]] std::vector<glm::vec3> velocities() const;

private:
    std::shared_ptr<const Rig> rig_;
    const Clip* clip_;
    double duration_;
    double time_;
    double speed_;
    mutable std::shared_ptr<const PosedMesh> pose_;
};

}  // namespace kerf
