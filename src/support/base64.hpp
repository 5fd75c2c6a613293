// Puts bytes into text, so that they can stand in JSON.
#pragma once

#include <string>
#include <string_view>

namespace kerf {

[[nodiscard]] std::string to_base64(std::string_view bytes);
/// Stops at the first character that is not Base64.
[[nodiscard]] std::string from_base64(const std::string& text);

}  // namespace kerf
