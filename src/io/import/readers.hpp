// One reader for each format. Each returns the file's meshes as one, unrepaired, or throws Error with the
// cause.
#pragma once

#include <string>

#include "content/materials/model.hpp"
#include "support/files.hpp"
#include "support/progress.hpp"

namespace kerf {

/// `bytes` are the content of `file`. Materials, textures and buffers are looked for beside that.
[[nodiscard]] Model read_obj(std::string bytes, const fs::path& file);
[[nodiscard]] Model read_ply(std::string bytes, const fs::path& file);
[[nodiscard]] Model read_stl(std::string bytes);
[[nodiscard]] Model read_3mf(std::string_view bytes, const fs::path& file);
/// Reads both the text and the binary form. Returns nothing for glTF 1.0, which is a different format.
[[nodiscard]] std::optional<Model> read_gltf(std::string bytes, const fs::path& file);
/// Reads FBX, COLLADA and glTF 1.0, by way of the GLB that the converter makes of them.
[[nodiscard]] Model read_converted(const fs::path& file, const Progress& progress);

}  // namespace kerf
