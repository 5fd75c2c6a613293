// What `kerf cut` and `kerf shatter` share: the model that they read, and the pieces that they write.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/load_model.hpp"

namespace kerf {

struct PieceOutput {
    ModelArguments model;
    std::string out;
    std::string format = "obj";
    std::string interior;
    bool unite = false;
    bool one_file = false;
    bool json = false;
    bool force = false;
};

void add_piece_options(CLI::App& command, PieceOutput& to);

/// Loads the model, unites it if that was asked for, and gives its caps their interior.
[[nodiscard]] PreparedModel load_with_interior(const PieceOutput& output, const Assets& assets);

/// Writes all the files or none, and prints the report.
void write_pieces(const PieceOutput& output, const PreparedModel& model, const std::vector<Shape>& shapes,
                  std::vector<std::string> notes);

}  // namespace kerf
