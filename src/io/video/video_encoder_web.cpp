// Passes the pictures on to packaging/web/video.js, which makes one video at a time.
#include <fmt/format.h>

#include "io/video/video_encoder.hpp"
#include "support/page.hpp"

namespace kerf {

struct VideoEncoder::State {
    std::string name;
};

VideoEncoder::VideoEncoder(const glm::ivec2& size)
    : state_(std::make_unique<State>(State{fmt::format("{} {} {}", size.x, size.y, kVideoFramesPerSecond)})) {
    ask_page("startVideo", state_->name);
}

VideoEncoder::~VideoEncoder() {
    ask_page("dropVideo");
}

bool VideoEncoder::is_busy() const {
    return ask_page("isVideoBusy", state_->name).has_value();
}

void VideoEncoder::add(Image picture) {
    const Image own = std::move(picture);
    ask_page("addVideoFrame", state_->name,
             {reinterpret_cast<const char*>(own.pixels.data()), 4 * own.pixels.size()});
}

std::optional<std::string> VideoEncoder::finish() {
    return ask_page("finishVideo", state_->name);
}

}  // namespace kerf
