#include "support/progress.hpp"

namespace kerf {

void tell_host(std::string_view /*doing*/, float /*fraction*/) {}

}  // namespace kerf
