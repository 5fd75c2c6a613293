// A page cannot start a program, and is no file itself.
#include "support/process.hpp"

namespace kerf {

ProcessResult run_process(const std::vector<std::string>& /*command*/, double /*seconds*/,
                          const Progress& /*progress*/, ProcessOutput /*output*/) {
    return {ProcessResult::End::NotStarted, 0, "a web page cannot run a program"};
}

std::filesystem::path own_program_file() {
    return {};
}

double memory_limit() {
    return 0x1p31;  // The memory of a page grows no further.
}

}  // namespace kerf
