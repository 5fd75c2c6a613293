// Draws the frames of a video, and hands them to the encoder. The window and `kerf replay` share it.
#pragma once

#include "io/video/video_encoder.hpp"
#include "render/gl/renderer.hpp"

namespace kerf {

class VideoWriter {
public:
    VideoWriter(const fs::path& shaders, const glm::ivec2& size, bool high_quality)
        : size_(size), renderer_(shaders, high_quality), encoder_(size) {}

    /// A frame that stands still is not refined, or the picture would change its look whenever things stop.
    void add(DrawList draw_list) {
        draw_list.moment = ++frames_;
        renderer_.draw(draw_list, size_, Destination::Picture);
        encoder_.add(renderer_.picture());
    }

    [[nodiscard]] VideoEncoder& encoder() { return encoder_; }

private:
    glm::ivec2 size_;
    Renderer renderer_;
    VideoEncoder encoder_;
    std::uint64_t frames_ = 0;
};

}  // namespace kerf
