// Parses JSON, forgiving the slips of typing it by hand, and reads and writes Kerf's versioned files.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "support/files.hpp"

namespace kerf {

using Json = nlohmann::json;

inline constexpr int kMaxJsonDepth = 64;
/// This limits Kerf's own files, not glTF.
inline constexpr std::uintmax_t kMaxJsonBytes = std::uintmax_t{64} << 20U;
/// A recording grows for as long as the window is used.
inline constexpr std::uintmax_t kMaxRecordingBytes = kMaxFileBytes;

/// Forgives comments, a comma before a closing bracket, curly quotes and no-break spaces. Throws Error with
/// the line of a mistake.
[[nodiscard]] Json parse_json(std::string bytes);

/// Returns indented text. Bytes that are not UTF-8, as in some file names, are replaced.
[[nodiscard]] std::string pretty(const Json& json);
[[nodiscard]] std::string on_one_line(const Json& json);

/// Throws Error if the `version` of one of Kerf's own files is missing or newer than `newest_version`.
void check_version(const Json& root, int newest_version);

/// Writes `version` first, and each entry of a list on a line of its own.
[[nodiscard]] std::string write_versioned(const Json& object, int version);

}  // namespace kerf
