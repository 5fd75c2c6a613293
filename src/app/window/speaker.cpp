#include "app/window/speaker.hpp"

#include <algorithm>
#include <filesystem>
#include "app/window/sound.hpp"

namespace kerf {

Speaker::Speaker() {
#ifdef __linux__
    // Without a sound card ALSA fills the terminal with complaints. The sound servers fail quietly.
    std::error_code error;
    if (!std::filesystem::exists("/dev/snd", error))
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "pulseaudio", SDL_HINT_DEFAULT);
#endif
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
    SDL_AudioSpec wanted{};
    wanted.freq = kSampleRate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = 512;
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
    if (device_ != 0) SDL_CloseAudioDevice(device_);
}

void Speaker::play(const std::vector<float>& samples) {
    if (device_ == 0 || samples.empty()) return;
    const std::size_t left = std::min(SDL_GetQueuedAudioSize(device_) / sizeof(float), queued_.size());
    queued_.erase(queued_.begin(), queued_.end() - static_cast<std::ptrdiff_t>(left));
    queued_.resize(std::max(left, samples.size()));
    for (std::size_t k = 0; k < samples.size(); ++k)
        queued_[k] = std::clamp(queued_[k] + samples[k], -1.0F, 1.0F);
    SDL_ClearQueuedAudio(device_);
    SDL_QueueAudio(device_, queued_.data(), static_cast<Uint32>(queued_.size() * sizeof(float)));
}

}  // namespace kerf
