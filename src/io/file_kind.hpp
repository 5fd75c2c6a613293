// Tells what a file holds, by its extension, and for JSON by its fields.
#pragma once

#include <array>
#include "support/files.hpp"

namespace kerf {

inline constexpr const char* kBoardExtension = ".kerf";
inline constexpr std::array kModelExtensions{".obj", ".gltf", ".glb", ".stl", ".ply", ".fbx", ".dae", ".3mf"};

/// These go by the name alone.
[[nodiscard]] bool is_model_file(const fs::path& file);
[[nodiscard]] bool is_picture_file(const fs::path& file);

/// Whatever is not recognised counts as a model, whose readers then say what is wrong with it.
enum class FileKind { Model, Board, Track, Scene, Stroke, Picture, Report, Settings };

[[nodiscard]] constexpr auto names_of(FileKind /*unused*/) {
    return std::array{"a model",  "a saved board", "a track",  "a scene or recording",
                      "a stroke", "a picture",     "a report", "Kerf's settings"};
}

/// Throws FileError if the file's name ends in .json and it cannot be read as that.
[[nodiscard]] FileKind kind_of_file(const fs::path& file);

/// Tells from the name alone whether the window may be able to open a file.
[[nodiscard]] bool has_known_extension(const fs::path& file);

}  // namespace kerf
