// The converter's entry point. It takes the name of a model, and writes its GLB to standard output.
#include <cstdio>
#include <cstdlib>
#include <new>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/resource.h>
#endif

#include "convert/convert.hpp"

namespace kerf {
namespace {

// A model takes Assimp up to about 100 times the size of its file. One that asks for much more is damaged, or
// repeats its parts without end.
std::uintmax_t memory_limit_for(std::uintmax_t file_bytes) {
    return std::min((std::uintmax_t{500} << 20U) + 200 * file_bytes, std::uintmax_t{8000} << 20U);
}

#ifdef _WIN32
void set_up_process(std::uintmax_t memory) {
    _setmode(_fileno(stdout), _O_BINARY);
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = memory;
    HANDLE job = CreateJobObject(nullptr, nullptr);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}
#else
// Kerf stops this program when its time is up. The limit on the processor's time is for when Kerf itself is
// gone.
void set_up_process(std::uintmax_t memory) {
    const rlimit bytes{memory, memory};
    const rlimit seconds{600, 600};
    const rlimit none{0, 0};
    setrlimit(RLIMIT_DATA, &bytes);
    setrlimit(RLIMIT_CPU, &seconds);
    setrlimit(RLIMIT_CORE, &none);
}
#endif

// Assimp would catch the exception of a failed allocation, and report it as a fault in the file's syntax.
[[noreturn]] void refuse_for_memory() {
    std::fputs(
        "it is past the limit of memory for a file of its size; it is damaged, or repeats its parts too "
        "often",
        stderr);
    std::_Exit(1);
}

}  // namespace
}  // namespace kerf

int main(int count, char** words) {
    try {
        if (count != 2)
            throw kerf::Error("Kerf starts this program to read FBX and COLLADA. Run kerf instead.");
        kerf::set_up_process(kerf::memory_limit_for(kerf::fs::file_size(words[1])));
        std::set_new_handler(kerf::refuse_for_memory);
        const std::string glb = kerf::convert_to_glb(words[1]);
        return std::fwrite(glb.data(), 1, glb.size(), stdout) == glb.size() && std::fflush(stdout) == 0 ? 0
                                                                                                        : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
