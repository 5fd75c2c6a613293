// Compresses bytes with Zstandard, quickly and with a checksum.
#pragma once

#include <string>
#include <string_view>

namespace kerf {

[[nodiscard]] std::string compress(std::string_view bytes);
/// Throws Error if the data is damaged or cut short.
[[nodiscard]] std::string decompress(std::string_view bytes);

}  // namespace kerf
