// Compresses bytes with Zstandard, quickly and with a checksum.
#pragma once

#include <string>
#include <string_view>

namespace kerf {

inline constexpr const char* kDamagedFile = "the file is damaged or cut short";

/// Returns one frame.
[[nodiscard]] std::string compress(std::string_view bytes);
/// Removes the first frame from `frames`, and returns what it holds. Throws Error if it is damaged or cut
/// short, or holds more than `most_bytes`.
[[nodiscard]] std::string decompress_next(std::string_view& frames, std::size_t most_bytes);

}  // namespace kerf
