#include "app/session/footage.hpp"

#include <unordered_set>

#include "io/video/video_encoder.hpp"

namespace kerf {
namespace {

// Counts the list itself, and the meshes that the one before it lacks, such as those of a walking character.
std::size_t new_bytes_of(const DrawList& list, const DrawList& before) {
    std::unordered_set<const Mesh*> known;
    for (const DrawItem& item : before.items) known.insert(item.mesh.get());
    std::size_t bytes = std::span(list.items).size_bytes() + std::span(list.guides).size_bytes() +
                        sizeof(Decal) * (list.shadows.size() + list.pools.size() + list.drops.size());
    for (const DrawItem& item : list.items) {
        if (!before.items.empty() && !known.contains(item.mesh.get()))
            bytes +=
                std::span(item.mesh->vertices).size_bytes() + std::span(item.mesh->triangles).size_bytes();
    }
    return bytes;
}

}  // namespace

std::optional<DrawList> VideoPacer::frame_of(Session& session) {
    constexpr int kTicksPerFrame = kTicksPerSecond / kVideoFramesPerSecond;
    constexpr int kSlowTicks = kTicksPerSecond * 2 / 5;
    constexpr int kEasingTicks = kTicksPerSecond / 8;
    // Further cuts within this time are shown at the real speed, or chopping would all be slow.
    constexpr int kRestingTicks = kTicksPerSecond * 3 / 4;
    const bool has_cut =
        std::exchange(cuts_, session.scene().cuts).value_or(session.scene().cuts) < session.scene().cuts;
    if (ticks_since_cut_ && ++*ticks_since_cut_ > kRestingTicks) ticks_since_cut_.reset();
    if (has_cut && !ticks_since_cut_) ticks_since_cut_ = ticks_to_frame_ = 0;
    if (--ticks_to_frame_ > 0) return std::nullopt;
    const int since = ticks_since_cut_.value_or(kRestingTicks);
    ticks_to_frame_ = kTicksPerFrame / (since < kSlowTicks ? 4 : since < kSlowTicks + kEasingTicks ? 2 : 1);
    return session.page(1.0).draw_list;
}

// A pause is shortened, so that the cut is still there however long the user takes to press the key.
void Footage::follow(Session& session) {
    constexpr std::size_t kMostFrames = std::size_t{8} * kVideoFramesPerSecond;
    constexpr std::size_t kMostBytes = 150'000'000;
    constexpr int kLongestPause = kVideoFramesPerSecond * 2 / 3;
    std::optional<DrawList> list = pacer_.frame_of(session);
    if (!list) return;
    const DrawList none;
    const DrawList& before = frames_.empty() ? none : frames_.back().draw_list;
    const float clock = std::exchange(list->clock, before.clock);
    still_frames_ = *list == before ? std::min(still_frames_ + 1, kLongestPause) : 0;
    if (still_frames_ == kLongestPause) return;
    list->clock = clock;
    const std::size_t bytes = new_bytes_of(*list, before);
    frames_.push_back({std::move(*list), bytes});
    for (bytes_ += bytes; frames_.size() > 1 && (frames_.size() > kMostFrames || bytes_ > kMostBytes);
         frames_.pop_front())
        bytes_ -= frames_.front().bytes;
}

std::deque<DrawList> Footage::frames() const {
    std::deque<DrawList> lists;
    for (const Frame& frame : frames_) lists.push_back(frame.draw_list);
    return lists;
}

}  // namespace kerf
