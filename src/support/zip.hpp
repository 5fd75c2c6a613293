// Reads and writes zip archives in memory, with minizip.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace kerf {

/// Returns the entry with this name, in either case, or nothing if there is none. Throws Error if the archive
/// is damaged, or the entry has more than `most_bytes`.
[[nodiscard]] std::optional<std::string> read_zip_entry(std::string_view archive, const std::string& name,
                                                        std::size_t most_bytes);

/// Each entry is a name and its bytes.
[[nodiscard]] std::string write_zip(std::span<const std::pair<std::string, std::string>> entries);

}  // namespace kerf
