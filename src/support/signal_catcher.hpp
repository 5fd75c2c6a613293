// Turns the signals that would end the program into a request that it can answer in good order.
#pragma once

#include <utility>
#include <vector>

namespace kerf {

/// While this lives, Ctrl+C, a closed terminal and a request to terminate are only noted. Only one may live
/// at a time.
class SignalCatcher {
public:
    SignalCatcher();
    SignalCatcher(const SignalCatcher&) = delete;
    SignalCatcher& operator=(const SignalCatcher&) = delete;
    ~SignalCatcher();

    /// Returns the number of the latest signal that arrived, or zero if none has.
    [[nodiscard]] static int caught();

private:
    std::vector<std::pair<int, void (*)(int)>> earlier_handlers_;
};

}  // namespace kerf
