#include "support/console.hpp"

#ifdef _WIN32
#include <windows.h>

#include <cstdio>
#include <utility>
#endif

namespace kerf {

bool close_own_console() {
#ifdef _WIN32
    DWORD process = 0;
    if (GetConsoleProcessList(&process, 1) > 1) return false;
    bool is_unheard = false;
    for (const auto& [handle, stream] : {std::pair(STD_OUTPUT_HANDLE, stdout), {STD_ERROR_HANDLE, stderr}}) {
        const DWORD type = GetFileType(GetStdHandle(handle));
        // Writing to a console that has gone would fail.
        is_unheard =
            type != FILE_TYPE_DISK && type != FILE_TYPE_PIPE && std::freopen("NUL", "w", stream) != nullptr;
    }
    FreeConsole();
    return is_unheard;
#else
    return false;
#endif
}

}  // namespace kerf
