// How a long job tells its caller how far it has come.
#pragma once

#include <functional>
#include <string_view>

namespace kerf {

/// A job calls this with what it is doing and the fraction that is done. It may throw to stop the job.
using Progress = std::function<void(std::string_view doing, float fraction)>;

/// In a browser a job holds up the program's own drawing, so the page shows its progress. The desktop does
/// nothing here.
void tell_host(std::string_view doing, float fraction);

/// Calls `progress` unless it is empty.
inline void report(const Progress& progress, std::string_view doing, float fraction) {
    if (progress) progress(doing, fraction);
}

}  // namespace kerf
