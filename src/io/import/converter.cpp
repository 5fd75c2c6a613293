#include "io/import/converter.hpp"

#include <fmt/format.h>

#include "support/process.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {

std::string run_converter(const fs::path& file, const Progress& progress) {
    const fs::path program = own_program_file().replace_filename(KERF_CONVERTER);
    const double seconds = std::min(30.0 + 3e-6 * static_cast<double>(fs::file_size(file)), 600.0);
    ProcessResult result = run_process(
        {program.string(), fs::absolute(file).string()}, seconds,
        [&](std::string_view /*doing*/, float fraction) { report(progress, "Reading", fraction / 2.0F); },
        ProcessOutput::Keep);
    if (result.end == ProcessResult::End::NotStarted)
        throw Error(fmt::format("this format needs the program {}: {}", program.string(), result.errors));
    if (result.end == ProcessResult::End::TimedOut)
        throw Error(
            fmt::format("reading it is past the limit of {:.0f} seconds for a file of its size", seconds));
    if (result.end == ProcessResult::End::Signalled || (result.status != 0 && result.status != 1))
        throw Error("the file is damaged, so that its reader crashed");
    if (result.status != 0) throw Error(printable(trimmed(result.errors)));
    return std::move(result.output);
}

bool is_converter_busy() {
    return false;
}

}  // namespace kerf
