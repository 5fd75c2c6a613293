// What is found out about an FBX, and changed in it, before Assimp reads it. Each works on both the text and
// the binary form, by looking for the names of records.
#pragma once

#include <string>
#include <string_view>

namespace kerf {

/// Throws Error if the lengths of the file's arrays are past the limit of triangles, before any is unpacked.
void check_fbx_size(std::string_view bytes);

/// Assimp reports centimetres for a file that names no unit.
[[nodiscard]] bool names_its_unit(std::string_view bytes);

/// Tells whether a blend shape is mixed in when no clip plays, which Assimp does not report.
[[nodiscard]] bool has_morphs_at_rest(std::string_view bytes);

/// Assimp finds bones and animated nodes by name, but a mesh and a bone often share one. This gives each
/// node's name a prefix of its own, which without_prefix() takes off again.
void make_node_names_unique(std::string& bytes);
[[nodiscard]] std::string_view without_prefix(std::string_view name);

}  // namespace kerf
