#include "cli/terminal_progress.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <algorithm>
#include <cstdio>

namespace kerf {

TerminalProgress::TerminalProgress() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

void TerminalProgress::show(std::string_view doing, float fraction) {
    constexpr std::size_t kBarWidth = 20;
    const auto percent = static_cast<std::size_t>(100.0F * std::clamp(fraction, 0.0F, 1.0F));
    replace_line(fmt::format("[{:{}}] {:3}% {}", std::string(percent * kBarWidth / 100, '#'), kBarWidth,
                             percent, doing));
}

Progress TerminalProgress::callback() {
    return [this](std::string_view doing, float fraction) { show(doing, fraction); };
}

void TerminalProgress::replace_line(std::string line) {
    if (!is_terminal_ || line == shown_) return;
    std::fputs(fmt::format("\r{:{}}\r", line, std::max(line.size(), shown_.size())).c_str(), stderr);
    shown_ = std::move(line);
}

}  // namespace kerf
