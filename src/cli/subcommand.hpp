// What the command line needs to know about one command, such as `kerf cut`.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>

#include <exception>
#include "io/assets.hpp"

namespace kerf {

/// A command throws this to end with the status 1, once it has printed its own account of what failed.
struct AlreadyReported : std::exception {};

struct Subcommand {
    std::string name;
    std::string help;
    std::function<void(CLI::App&)> add_options;
    /// Does the work, with the values that the options were given. Throws Error if it fails.
    std::function<void(const Assets&)> run;
};

/// Makes a command from two functions that share a struct: the first fills it, and the second reads it.
template <class Arguments>
[[nodiscard]] Subcommand make_subcommand(std::string name, std::string help,
                                         void (*add_options)(CLI::App&, Arguments&),
                                         void (*run)(const Arguments&, const Assets&)) {
    const auto arguments = std::make_shared<Arguments>();
    return {std::move(name), std::move(help), [=](CLI::App& command) { add_options(command, *arguments); },
            [=](const Assets& assets) { run(*arguments, assets); }};
}

}  // namespace kerf
