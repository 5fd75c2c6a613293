// Shows how far a long command has come, on one line of a terminal.
#pragma once

#include <string>

#include "support/progress.hpp"

namespace kerf {

/// It writes to standard error, and only if that is a terminal. The line is wiped when this object ends.
class TerminalProgress {
public:
    TerminalProgress();
    TerminalProgress(const TerminalProgress&) = delete;
    TerminalProgress& operator=(const TerminalProgress&) = delete;
    ~TerminalProgress() { clear(); }

    void show(std::string_view doing, float fraction);
    void clear() { replace_line(""); }
    /// Returns a function that calls show().
    [[nodiscard]] Progress callback();

private:
    void replace_line(std::string line);

    bool is_terminal_;
    std::string shown_;
};

}  // namespace kerf
