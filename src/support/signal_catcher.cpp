#include "support/signal_catcher.hpp"

#include <atomic>
#include <csignal>

namespace kerf {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<int> latest_signal = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void note_signal(int number) {
    latest_signal = number;
}

#ifdef SIGHUP
constexpr std::initializer_list<int> kEndingSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
#else
constexpr std::initializer_list<int> kEndingSignals{SIGINT, SIGTERM};
#endif

}  // namespace

SignalCatcher::SignalCatcher() {
    for (const int number : kEndingSignals) {
        earlier_handlers_.emplace_back(number, std::signal(number, note_signal));
        // A signal that was ignored, as under nohup, stays ignored.
        if (earlier_handlers_.back().second == SIG_IGN) std::signal(number, SIG_IGN);
    }
#ifdef SIGXFSZ
    // A write past the limit on a file's size then fails with an error, as one to a full disk does.
    earlier_handlers_.emplace_back(SIGXFSZ, std::signal(SIGXFSZ, SIG_IGN));
#endif
}

SignalCatcher::~SignalCatcher() {
    for (const auto& [number, handler] : earlier_handlers_) std::signal(number, handler);
}

int SignalCatcher::caught() {
    return latest_signal;
}

}  // namespace kerf
