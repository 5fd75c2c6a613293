// Plays sounds. Without an audio device it is silent.
#pragma once

#include <SDL.h>
#include <vector>

namespace kerf {

class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    /// Mixes the samples into whatever is playing.
    void play(const std::vector<float>& samples);

private:
    SDL_AudioDeviceID device_ = 0;
    std::vector<float> queued_;  // This is what was last given to the device, which plays it from the front.
};

}  // namespace kerf
