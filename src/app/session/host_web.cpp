// Passes the app's requests on to packaging/web/page.js.
#include "app/session/host.hpp"
#include "support/unicode.hpp"

// These are in packaging/web/imports.js.
extern "C" {
void page_download(const char* name);
void page_pick_files();
void page_copy_link(const char* fragment);
void page_driver_name(char* name, int size);
}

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
