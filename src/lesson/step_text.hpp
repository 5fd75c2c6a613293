// Reads the words of a lesson's steps from assets/lesson.
#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace kerf {

/// The words for one step of a lesson, or for one shortcut.
struct StepText {
    std::string title;
    std::string text;
    std::string function;
    /// These are lines of pseudocode. Those that start with "> " are lit.
    std::vector<std::string> code{};
};

/// Throws FileError unless the file has `count` steps.
[[nodiscard]] std::vector<StepText> read_steps(const fs::path& file, std::size_t count);

}  // namespace kerf
