// Calls the page's script. Only files named NAME_web.cpp may use this.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kerf {

/// Calls the function `request` of packaging/web/page.js, and returns its answer if it gives one. Throws
/// Error with the message of whatever the script throws.
std::optional<std::string> ask_page(const char* request, const std::string& name = "",
                                    std::string_view bytes = "");

}  // namespace kerf
