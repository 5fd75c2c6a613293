// Passes the app's requests on to packaging/web/page.js.
#include "app/session/host.hpp"
#include "support/page.hpp"
#include "support/unicode.hpp"

namespace kerf {

std::string deliver(const fs::path& file) {
    return printable(ask_page("download", file.stem().string()).value_or("")) + " is in your downloads.";
}

bool pick_files() {
    ask_page("pickFiles");
    return true;
}

bool is_on_phone() {
    return ask_page("isPhone").has_value();
}

std::string hidden_driver_name() {
    return ask_page("driverName").value_or("");
}

bool saves_as_downloads() {
    return true;
}

}  // namespace kerf
