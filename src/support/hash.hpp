// Names that stand for data.
#pragma once

#include <string>
#include <string_view>

namespace kerf {

/// Returns the 128-bit XXH3 hash as 32 hexadecimal digits. It finds damage, but is not cryptographic.
[[nodiscard]] std::string hash_of_bytes(std::string_view bytes);

inline constexpr std::size_t kRandomNameLength = 16;

/// Returns that many random hexadecimal digits.
[[nodiscard]] std::string random_name();

[[nodiscard]] bool is_hexadecimal(std::string_view text);

}  // namespace kerf
