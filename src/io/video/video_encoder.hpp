// Turns pictures into a WebM video, in the background. A page leaves that to the browser's own encoder.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "content/materials/image.hpp"

namespace kerf {

inline constexpr int kVideoFramesPerSecond = 30;

/// Each function throws Error if the encoder fails.
class VideoEncoder {
public:
    explicit VideoEncoder(const glm::ivec2& size);
    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;
    ~VideoEncoder();

    /// Tells whether a picture would now have to wait for the one before it.
    [[nodiscard]] bool is_busy() const;
    /// The picture must have the video's size.
    void add(Image picture);
    /// Returns the file, once at least one picture has been added. A page must ask again until it gets one.
    [[nodiscard]] std::optional<std::string> finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kerf
