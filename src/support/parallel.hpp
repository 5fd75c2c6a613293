// Shares independent pieces of work among the processor's cores.
#pragma once

#include <cstddef>
#include <functional>

namespace kerf {

/// Calls `work` with each number below `count`, on several threads. After a call has thrown, no more are
/// started, and one of the exceptions is thrown here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace kerf
