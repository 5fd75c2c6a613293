// Reads a number from one word of text, the same in every locale.
#pragma once

#include <optional>
#include <string_view>

namespace kerf {

/// Accepts a decimal comma, a leading plus and a comma after the number. The result may be NaN or infinite.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);

/// Throws Error unless the word is a number that a float can hold.
[[nodiscard]] double finite_number(std::string_view word);

[[nodiscard]] std::optional<long long> parse_integer(std::string_view word);

}  // namespace kerf
