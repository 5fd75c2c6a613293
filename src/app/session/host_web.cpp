// Passes the app's requests on to packaging/web/page.js.
#include <emscripten.h>

#include "app/session/host.hpp"
#include "support/unicode.hpp"

// clang-format off
EM_JS(void, page_download, (const char* name), { Module.page.download(UTF8ToString(name)); })
EM_JS(void, page_pick_files, (), { Module.page.pickFiles(); })
EM_JS(void, page_copy_link, (const char* fragment), { Module.page.copyLink(UTF8ToString(fragment)); })
EM_JS(void, page_driver_name, (char* name, int size), { stringToUTF8(Module.page.driverName, name, size); })
// clang-format on

namespace kerf {

std::string deliver(const fs::path& file) {
    page_download(file.stem().c_str());
    return printable(file.filename().string()) + " is in your downloads.";
}

bool pick_files() {
    page_pick_files();
    return true;
}

void copy_link(const std::string& fragment) {
    page_copy_link(fragment.c_str());
}

std::string hidden_driver_name() {
    std::string name(256, '\0');
    page_driver_name(name.data(), static_cast<int>(name.size()));
    return name.substr(0, name.find('\0'));
}

bool saves_as_downloads() {
    return true;
}

}  // namespace kerf
