#include "app/session/host.hpp"

#include "support/unicode.hpp"

namespace kerf {

std::string deliver(const fs::path& file) {
    return "Saved " + printable(fs::absolute(file).string());
}

bool pick_files() {
    return false;
}

bool is_on_phone() {
    return false;
}

std::string hidden_driver_name() {
    return "";
}

bool saves_as_downloads() {
    return false;
}

}  // namespace kerf
