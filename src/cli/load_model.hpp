// Loads the model that a command was given, and prints the warnings that this raises.
#pragma once

#include <CLI/CLI.hpp>

#include "io/open_model.hpp"
#include "kerf/carve.hpp"

namespace kerf {

struct ModelArguments {
    std::string name;
    ClipMoment moment;
};

/// Adds `--clip` and `--time`, and returns the second.
CLI::Option* add_clip_options(CLI::App& command, ClipMoment& to);
/// Adds those two, and MODEL as a required argument.
void add_model_options(CLI::App& command, ModelArguments& to);

/// Prints to standard error, which keeps standard output for results.
void print_warnings(const std::string& model, const std::vector<std::string>& warnings);

/// Opens a model in the pose that was asked for.
[[nodiscard]] OpenedModel open_for_command(const ModelArguments& model, const Assets& assets);
/// Also repairs it, and prints its warnings.
[[nodiscard]] PreparedModel load_for_command(const ModelArguments& model, const Assets& assets);

/// Planes, strokes and tools are given in the coordinates of the model's file. These return them in those of
/// its mesh, which differ for a model that is far from the origin.
[[nodiscard]] Plane near_origin(const Plane& plane, const FileSpace& space);
[[nodiscard]] Stroke near_origin(Stroke stroke, const FileSpace& space);
/// Loads a model to cut by, and unites its parts. Throws FileError if it encloses nothing.
[[nodiscard]] Shape load_tool(const std::string& name, const FileSpace& space, const Assets& assets);

}  // namespace kerf
