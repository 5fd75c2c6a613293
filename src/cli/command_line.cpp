#include "cli/command_line.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <iostream>

#include "support/signal_catcher.hpp"

namespace kerf {
namespace {

constexpr int kExitDone = 0;
constexpr int kExitFailed = 1;
constexpr int kExitUsage = 2;

const Subcommand& chosen_command(const CLI::App& app, const Subcommand& fallback,
                                 const std::vector<Subcommand>& commands) {
    if (app.get_subcommands().empty()) return fallback;
    if (std::ranges::any_of(app.get_options(),
                            [](const CLI::Option* option) { return option->count() > 0; })) {
        throw CLI::ValidationError("the command must come first, as in: kerf cut MODEL ...");
    }
    return *std::ranges::find(commands, app.get_subcommands().front()->get_name(), &Subcommand::name);
}

int parse_and_run(CLI::App& app, std::span<const char* const> words, const Subcommand& fallback,
                  const std::vector<Subcommand>& commands) {
    try {
        app.parse(static_cast<int>(words.size()), words.data());
        chosen_command(app, fallback, commands).run(Assets::locate());
        return kExitDone;
    } catch (const AlreadyReported&) {
        return kExitFailed;
    } catch (const CLI::ParseError& error) {
        // CLI11 reports --help and --version in this way too, with a status of zero.
        return app.exit(error) == 0 ? kExitDone : kExitUsage;
    }
}

// Standard output is buffered, so a full disk may only show now.
void finish_standard_output() {
    std::cout.flush();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0 || !std::cout)
        throw Error("cannot write to standard output: " + std::generic_category().message(errno));
}

}  // namespace

int run_command_line(std::span<const char* const> words, const Subcommand& fallback,
                     const std::vector<Subcommand>& commands) {
    CLI::App app(fallback.help, fallback.name);
    app.set_version_flag("--version", "kerf " KERF_VERSION);
    app.require_subcommand(0, 1);
    fallback.add_options(app);
    for (const Subcommand& command : commands)
        command.add_options(*app.add_subcommand(command.name, command.help));
    try {
        const int status = parse_and_run(app, words, fallback, commands);
        finish_standard_output();
        return status;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "kerf: %s\n", error.what());
        // A shell stops a loop only if the program dies of the interrupt, which it now can without a mess.
        if (const int signal = SignalCatcher::caught(); signal != 0) std::raise(signal);
        return kExitFailed;
    }
}

}  // namespace kerf
