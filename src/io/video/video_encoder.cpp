#include "io/video/video_encoder.hpp"

#include <libyuv/convert.h>
#include <vpx/vp8cx.h>
#include <vpx/vpx_encoder.h>

#include "io/video/webm.hpp"
#include "kerf/mesh.hpp"
#include "support/platform.hpp"

namespace kerf {
namespace {

void check_vpx(vpx_codec_err_t status) {
    if (status != VPX_CODEC_OK)
        throw Error(std::string("the video cannot be encoded: ") + vpx_codec_err_to_string(status));
}

// The quantiser is held in a narrow range, so the quality is even and a still scene takes few bytes.
vpx_codec_enc_cfg_t encoder_settings(const glm::uvec2& size) {
    constexpr unsigned kPixelsPerKilobit = 100;
    vpx_codec_enc_cfg_t settings{};
    check_vpx(vpx_codec_enc_config_default(vpx_codec_vp8_cx(), &settings, 0));
    settings.g_w = size.x;
    settings.g_h = size.y;
    settings.g_timebase = {1, kVideoFramesPerSecond};
    settings.g_lag_in_frames = 0;
    settings.rc_dropframe_thresh = 0;
    settings.rc_target_bitrate = size.x * size.y / kPixelsPerKilobit;
    settings.rc_min_quantizer = 6;
    settings.rc_max_quantizer = 20;
    settings.kf_max_dist = 2 * kVideoFramesPerSecond;
    return settings;
}

}  // namespace

struct VideoEncoder::State {
    glm::ivec2 size{0};
    std::unique_ptr<vpx_codec_ctx_t, void (*)(vpx_codec_ctx_t*)> codec{new vpx_codec_ctx_t{},
                                                                       [](vpx_codec_ctx_t* context) {
                                                                           vpx_codec_destroy(context);
                                                                           delete context;
                                                                       }};
    std::vector<VideoPacket> packets;
    // This member comes last, because its destructor waits for the thread that uses the others.
    std::future<void> encoding;

    void encode(const Image& picture);
    void wait() {
        if (encoding.valid()) encoding.get();
    }
};

void VideoEncoder::State::encode(const Image& picture) {
    const glm::uvec2 sides = size;
    const std::unique_ptr<vpx_image_t, void (*)(vpx_image_t*)> yuv(
        vpx_img_alloc(nullptr, VPX_IMG_FMT_I420, sides.x, sides.y, 16), vpx_img_free);
    if (!yuv) throw std::bad_alloc();
    // libyuv names the bytes from last to first, and a negative height turns the rows over.
    libyuv::ABGRToI420(&picture.pixels.front().r, 4 * size.x, yuv->planes[0], yuv->stride[0], yuv->planes[1],
                       yuv->stride[1], yuv->planes[2], yuv->stride[2], size.x, -size.y);
    check_vpx(vpx_codec_encode(codec.get(), yuv.get(), std::ssize(packets), 1, 0, VPX_DL_GOOD_QUALITY));
    vpx_codec_iter_t next = nullptr;
    while (const vpx_codec_cx_pkt_t* packet = vpx_codec_get_cx_data(codec.get(), &next)) {
        if (packet->kind != VPX_CODEC_CX_FRAME_PKT) continue;
        const auto& frame = packet->data.frame;
        packets.push_back(
            {{static_cast<const char*>(frame.buf), frame.sz}, (frame.flags & VPX_FRAME_IS_KEY) != 0});
    }
}

VideoEncoder::VideoEncoder(const glm::ivec2& size) : state_(std::make_unique<State>()) {
    constexpr int kSpeed = 4;
    state_->size = size;
    const vpx_codec_enc_cfg_t settings = encoder_settings(size);
    check_vpx(vpx_codec_enc_init(state_->codec.get(), vpx_codec_vp8_cx(), &settings, 0));
    check_vpx(vpx_codec_control(state_->codec.get(), VP8E_SET_CPUUSED, kSpeed));
}

VideoEncoder::~VideoEncoder() = default;

bool VideoEncoder::is_busy() const {
    return state_->encoding.valid() && !is_done(state_->encoding);
}

void VideoEncoder::add(Image picture) {
    state_->wait();
    state_->encoding =
        std::async(kJobLaunch, [state = state_.get(), own = std::move(picture)] { state->encode(own); });
}

std::optional<std::string> VideoEncoder::finish() {
    state_->wait();
    return webm_bytes(state_->packets, state_->size, kVideoFramesPerSecond);
}

}  // namespace kerf
