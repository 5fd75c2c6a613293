#include "support/page.hpp"

#include "kerf/mesh.hpp"

// These are in packaging/web/imports.js. The first returns the length of the answer, or -1 if there is none.
// The second copies the answer, and returns whether it is the message of an exception.
extern "C" {
int page_ask(const char* request, const char* name, const char* bytes, std::size_t size);
bool page_take_answer(char* answer);
}

namespace kerf {

std::optional<std::string> ask_page(const char* request, const std::string& name, std::string_view bytes) {
    const int size = page_ask(request, name.c_str(), bytes.data(), bytes.size());
    if (size < 0) return std::nullopt;
    std::string answer(static_cast<std::size_t>(size), '\0');
    if (page_take_answer(answer.data())) throw Error(answer);
    return answer;
}

}  // namespace kerf
