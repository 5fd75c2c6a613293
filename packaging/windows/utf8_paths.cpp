// Kerf keeps every path as UTF-8. On Windows, libstdc++ 12.2 writes a path out as UTF-8 but reads one in by
// the C locale, which garbles any name that is not ASCII. The linker's --wrap sends that one conversion here
// instead.
#include <windows.h>

#include <locale>

extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& /*state*/, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
    // Bytes that are not UTF-8 become the replacement character, so such a name is only not found.
    const int count = MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to,
                                          static_cast<int>(to_end - to));
    from_next = count == 0 ? from : from_end;
    to_next = to + count;
    return from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::error;
}
