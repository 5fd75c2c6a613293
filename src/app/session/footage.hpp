// Chooses the moments of a session that become the frames of a video, and keeps the latest of them.
#pragma once

#include <deque>
#include <optional>

#include "app/session/session.hpp"

namespace kerf {

/// A video plays at the real speed, but slows down after a cut. The physics has eight steps for each frame,
/// so slow motion shows real steps.
class VideoPacer {
public:
    /// Call this after each tick. Returns what to draw if a frame is due.
    [[nodiscard]] std::optional<DrawList> frame_of(Session& session);

private:
    std::optional<int> cuts_;
    std::optional<int> ticks_since_cut_;
    int ticks_to_frame_ = 0;
};

/// The last seconds, as draw lists. Those share their meshes with the scene, so keeping them costs little.
class Footage {
public:
    /// Call this after each tick.
    void follow(Session& session);
    [[nodiscard]] std::deque<DrawList> frames() const;

private:
    struct Frame {
        DrawList draw_list;
        std::size_t bytes = 0;
    };

    VideoPacer pacer_;
    std::deque<Frame> frames_;
    std::size_t bytes_ = 0;
    int still_frames_ = 0;
};

}  // namespace kerf
