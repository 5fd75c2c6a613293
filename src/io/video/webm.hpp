// Wraps compressed VP8 frames in a WebM file.
#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <string>

namespace kerf {

struct VideoPacket {
    std::string bytes;
    bool is_key = false;  ///< A key frame needs no earlier one, so a player can start at it.
};

/// There is one packet for each frame, and the first must be a key frame.
[[nodiscard]] std::string webm_bytes(std::span<VideoPacket> packets, const glm::ivec2& size,
                                     int frames_per_second);

}  // namespace kerf
