// Runs another program with a time limit, and tells about this one.
#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "support/progress.hpp"

namespace kerf {

struct ProcessResult {
    enum class End { Exited, NotStarted, Signalled, TimedOut };

    End end = End::Exited;
    int status = 0;  ///< This is the exit status, or the number of the signal.
    /// This is the end of what it wrote to standard error, or why it could not be started.
    std::string errors{};
    std::string output{};  ///< This is all that it wrote to standard output, if that was to be kept.
};

enum class ProcessOutput { Discard, Keep };

/// `command` holds the program and its arguments; no shell is involved. `progress` is called several times a
/// second. However this returns or throws, the program and those that it started have been stopped.
[[nodiscard]] ProcessResult run_process(const std::vector<std::string>& command, double seconds,
                                        const Progress& progress = {},
                                        ProcessOutput output = ProcessOutput::Discard);

/// Returns the file of the running program, however it was started. Throws Error if the system does not tell.
[[nodiscard]] std::filesystem::path own_program_file();

/// Returns the bytes of memory that the machine has, or its container if that has less.
[[nodiscard]] double memory_limit();

}  // namespace kerf
