// One reader for each format. Each returns the file's meshes as one, unrepaired, or throws Error with the
// cause.
#pragma once

#include <string>

#include "content/materials/model.hpp"
#include "support/files.hpp"

namespace kerf {

/// `bytes` are the content of `file`. Materials, textures and buffers are looked for beside that.
[[nodiscard]] Model read_obj(std::string bytes, const fs::path& file);
[[nodiscard]] Model read_ply(std::string bytes, const fs::path& file);
[[nodiscard]] Model read_stl(std::string bytes);
/// Reads both the text and the binary form.
[[nodiscard]] Model read_gltf(std::string bytes, const fs::path& file);
/// Reads FBX, and also glTF 1.0, which is a different format from glTF 2.0.
[[nodiscard]] Model read_with_assimp(const fs::path& file);

}  // namespace kerf
