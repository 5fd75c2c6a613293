// Reads the command line, and hands over to a command or to the window.
#include <fmt/core.h>

#include <exception>

#include "cli/commands.hpp"

int main(int count, char** words) {
    try {
        const kerf::Arguments arguments = kerf::parse_arguments(count, words);
        const kerf::Assets assets = kerf::Assets::locate(words[0]);
        return std::visit(
            [&](const auto& chosen) {
                if constexpr (requires { run(chosen, assets); }) run(chosen, assets);
                return 0;
            },
            arguments);
    } catch (const std::exception& error) {
        fmt::print(stderr, "kerf: {}\n", error.what());
    }
    return kerf::kExitFailed;
}
