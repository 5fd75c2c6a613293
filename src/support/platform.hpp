// What the program must do differently in a browser. Code that only a browser can run is in the files
// NAME_web.cpp.
#pragma once

#include <future>

namespace kerf {

#ifdef __EMSCRIPTEN__
inline constexpr bool kIsWeb = true;
#else
inline constexpr bool kIsWeb = false;
#endif

/// A page has threads only if its host sends special headers. So there a job runs when its result is asked
/// for.
inline constexpr std::launch kJobLaunch = kIsWeb ? std::launch::deferred : std::launch::async;

/// Tells whether asking for the result will not wait for another thread.
template <class Result>
[[nodiscard]] bool is_done(const std::future<Result>& result) {
    return result.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
}

}  // namespace kerf
