// Turns the bytes of a file into UTF-8, and makes text from a file safe to show.
#pragma once

#include <string>
#include <string_view>

namespace kerf {

/// Converts from the encoding that a byte order mark names. Bytes without a mark are returned as they are.
[[nodiscard]] std::string to_utf8(std::string bytes);

/// Does the same for a file that can only be text. Throws Error if it is not.
[[nodiscard]] std::string decode_text(std::string bytes);

/// Replaces control characters and broken UTF-8, so that text from a file cannot start a new line or steer a
/// terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// Shortens a word from a file and puts it in quotes, for use in a message.
[[nodiscard]] std::string in_quotes(std::string_view word);
/// Does the same for a path, but shortens it at the front, so that the file's name stays.
[[nodiscard]] std::string path_in_quotes(std::string_view path);

}  // namespace kerf
