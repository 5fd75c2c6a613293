// Marks each function of a learner's copy of the Python starter. The tests are in exercises/marking.py.
#pragma once

#include <string>
#include <vector>
#include "support/files.hpp"
#include "support/progress.hpp"

namespace kerf {

struct FunctionMark {
    std::string name;
    int chapter = 1;
    bool is_written = false;  ///< It is no longer the starter's stub.
    bool passed = false;
    /// If it is written and wrong, these give the rule that it broke, its first failed case, and an SVG of
    /// that.
    std::string reason{};
    std::string example{};
    std::string picture{};
};

/// Gives no marks unless the command's last word is a Python file that has all of the starter's functions,
/// and that file can be loaded. Running it as a program then tells what is wrong.
[[nodiscard]] std::vector<FunctionMark> mark_functions(const std::vector<std::string>& command,
                                                       const fs::path& exercises, const Progress& progress);

/// Returns a command that runs such a file with the model answer's functions in place of its stubs.
[[nodiscard]] std::vector<std::string> with_borrowing(std::vector<std::string> command,
                                                      const fs::path& exercises);

/// Returns the first function that is written and wrong, or null.
[[nodiscard]] const FunctionMark* first_wrong(const std::vector<FunctionMark>& marks);

}  // namespace kerf
