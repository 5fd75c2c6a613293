// Splits UTF-8 text into lines and words.
#pragma once

#include <string>
#include <string_view>

namespace kerf {

/// Changes only the letters A to Z, so the result does not depend on the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Returns the number of bytes in the white space character at the front of `text`, or zero if there is none.
[[nodiscard]] std::size_t space_length(std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Removes the first line from `text` and returns it, without its LF, CR or CRLF.
std::string_view take_line(std::string_view& text);

/// Removes the first word from `text` and returns it. The result is empty at the end of the text.
std::string_view take_word(std::string_view& text);

/// Returns the text in front of the first separator, and removes both. Without a separator it takes all.
[[nodiscard]] std::string_view take_until(std::string_view& text, char separator);

}  // namespace kerf
