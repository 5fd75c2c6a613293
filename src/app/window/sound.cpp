#include "app/window/sound.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>
#include "support/random.hpp"

namespace kerf {
namespace {

constexpr double kRadiansPerTurn = 2.0 * std::numbers::pi;

// A resonant band-pass filter, whose centre may glide.
class Resonator {
public:
    double operator()(double input, double hertz, double damping) {
        const double tuning = kRadiansPerTurn * std::min(hertz, 6000.0) / kSampleRate;
        low_ += tuning * band_;
        band_ += tuning * (input - low_ - damping * band_);
        return band_;
    }

private:
    double low_ = 0.0;
    double band_ = 0.0;
};

// Samples a function of time. The ends fade, so that no sound clicks.
template <class Wave>
std::vector<float> sampled(double seconds, Wave wave) {
    std::vector<float> samples(static_cast<std::size_t>(seconds * kSampleRate));
    for (std::size_t k = 0; k < samples.size(); ++k) {
        const double time = static_cast<double>(k) / kSampleRate;
        samples[k] = static_cast<float>(0.6 * std::tanh(wave(time)) * std::min(time / 0.002, 1.0) *
                                        (1.0 - time / seconds));
    }
    return samples;
}

// A cut is the blade's hiss, then the flesh, then a thud. Wet flesh squelches and dry flesh crackles. A large
// or heavy fruit sounds deeper.
std::vector<float> cutting_sound(const SceneEvent& event, double speed) {
    Random random(static_cast<unsigned>(event.step));
    const double haste = std::clamp(speed / 4.0, 0.0, 1.0);
    const double pitch =
        std::clamp(std::sqrt(0.08 / (event.radius + 1e-6)), 0.6, 1.7) * random.between(0.92, 1.08);
    const double weight = std::min(event.density / 1000.0, 1.5);
    const double length = 0.085 - 0.05 * haste;
    return sampled(0.3, [&, blade = Resonator(), flesh = Resonator()](double time) mutable {
        const double hiss = blade(random.between(-1.0, 1.0),
                                  700.0 + (1800.0 + 2600.0 * haste) * std::exp(-time / length), 0.7) *
                            (1.0 - std::exp(-time / 0.012)) * std::exp(-time / length);
        const double burst =
            random.between(0.0, 1.0) < 0.012 * std::exp(-time / 0.07) ? random.between(-7.0, 7.0) : 0.0;
        const double cells =
            flesh(burst, pitch * (3400.0 - 2700.0 * event.wetness) * (1.0 + 4.0 * event.wetness * time),
                  0.6 - 0.5 * event.wetness);
        const double since = std::max(time - 0.03, 0.0);
        const double thud =
            std::sin(kRadiansPerTurn * pitch * 170.0 * since * (1.0 - 1.5 * since)) * std::exp(-since / 0.03);
        return (0.55 + 0.45 * haste) * (0.9 * hiss + 0.5 * cells + 0.45 * weight * thud);
    });
}

// Rings the notes one after another. They count semitones from the A of 440 Hz.
std::vector<float> chime(const std::vector<int>& notes, double gap) {
    return sampled(0.45 + gap * static_cast<double>(notes.size()), [&](double time) {
        double sum = 0.0;
        for (double start = 0.0; const int note : notes) {
            const double since = std::max(time - std::exchange(start, start + gap), 0.0);
            const double phase = kRadiansPerTurn * 440.0 * std::exp2(note / 12.0) * since;
            sum += 0.35 * std::sin(phase + 0.6 * std::sin(2.0 * phase)) * std::exp(-since / 0.16);
        }
        return sum;
    });
}

std::vector<float> explosion() {
    return sampled(1.1, [random = Random(1), rumble = Resonator()](double time) mutable {
        return 9.0 * rumble(random.between(-1.0, 1.0), 50.0 + 900.0 * std::exp(-time / 0.07), 1.2) *
               std::exp(-time / 0.4);
    });
}

}  // namespace

std::vector<float> sound_of(const SceneEvent& event, double speed) {
    // The hits of a combo climb a pentatonic scale.
    constexpr std::array kScale{3, 5, 7, 10, 12, 15, 17, 19};
    switch (event.kind) {
        case SceneEvent::Kind::Cut: return cutting_sound(event, speed);
        case SceneEvent::Kind::Hit:
            return event.points < 2 ? std::vector<float>()
                                    : chime({kScale[std::min(static_cast<std::size_t>(event.points - 2),
                                                             kScale.size() - 1)]},
                                            0.0);
        case SceneEvent::Kind::Miss: return chime({-9, -15}, 0.11);
        case SceneEvent::Kind::Bomb: return explosion();
        case SceneEvent::Kind::Weighed:
            return event.points >= 85 ? chime({3, 7, 10, 15}, 0.08)
                                      : chime({3, event.points >= 50 ? 7 : -3}, 0.12);
        case SceneEvent::Kind::RoundOver: return chime({10, 7, 3, -9}, 0.15);
    }
    return {};
}

}  // namespace kerf
