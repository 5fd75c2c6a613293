#include <string>
#include "support/page.hpp"
#include "support/progress.hpp"

namespace kerf {

void tell_host(std::string_view doing, float fraction) {
    ask_page("showProgress", std::to_string(fraction), doing);
}

}  // namespace kerf
