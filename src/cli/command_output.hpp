// The files that one command writes. They appear together, and an interrupt leaves none of them behind.
#pragma once

#include "cli/terminal_progress.hpp"
#include "support/file_transaction.hpp"
#include "support/signal_catcher.hpp"

namespace kerf {

/// While this lives, an interrupt waits for the next report of progress. So make it only when it is time to
/// write.
class CommandOutput {
public:
    explicit CommandOutput(bool may_replace) : files_(may_replace) {}

    [[nodiscard]] FileTransaction& files() { return files_; }
    /// Returns a function that shows progress on a terminal, and throws Error after an interrupt.
    [[nodiscard]] Progress progress();
    /// Throws Error after an interrupt.
    void commit();

private:
    // This member comes first, so that signals are still caught while the others clean up.
    SignalCatcher signals_;
    TerminalProgress terminal_;
    FileTransaction files_;
};

}  // namespace kerf
