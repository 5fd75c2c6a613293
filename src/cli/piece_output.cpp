#include "cli/piece_output.hpp"

#include <fmt/format.h>
#include <regex>
#include <set>

#include "cli/command_output.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "io/export/exporter.hpp"
#include "io/json/json.hpp"
#include "io/open_interior.hpp"
#include "kerf/measure.hpp"
#include "kerf/solid.hpp"
#include "support/file_transaction.hpp"

namespace kerf {
namespace {

Json describe_piece(const fs::path& file, const Shape& shape) {
    const Mesh& mesh = shape.mesh();
    return {{"file", file.string()},
            {"triangles", mesh.triangles.size()},
            {"volume", mass_properties(shape).volume},
            {"open_edges", count_edges(mesh).open}};
}

// Tells whether Kerf gives a piece, or its material or texture, a name like this one.
bool belongs_to_piece(const std::string& name) {
    static const std::regex pattern(
        R"(pieces\.(glb|3mf)|piece-\d{3,}(\.(obj|glb|stl|ply|3mf|mtl)|-texture-\d+\.(png|jpg)))");
    return std::regex_match(name, pattern);
}

// Returns warnings of what the files could not hold.
std::vector<std::string> write_models(const PieceOutput& output, const fs::path& one_file,
                                      std::vector<ExportedModel> models) {
    CommandOutput files(output.force);
    if (output.force) files.files().remove_others(output.out, belongs_to_piece);
    Exporter exporter;
    if (output.one_file) {
        exporter.add_pieces_as_nodes(one_file, std::move(models), files.files(), files.progress());
    } else {
        exporter.add_pieces(output.out, output.format, std::move(models), files.files(), files.progress());
    }
    files.commit();
    return exporter.warnings();
}

// Returns the sorted names of the pieces in the folder that are not among those just written.
std::vector<std::string> other_pieces(const fs::path& folder, const Json& written) {
    std::set<std::string> names;
    for (const fs::path& file : list_folder(folder)) {
        const std::string name = file.filename().string();
        if (belongs_to_piece(name) && is_export_format(file)) names.insert(name);
    }
    for (const Json& piece : written)
        names.erase(fs::path(piece["file"].get<std::string>()).filename().string());
    return {names.begin(), names.end()};
}

void print_report(const Json& report) {
    for (const std::string repair : report["repairs"]) fmt::print("import {}\n", repair);
    for (const Json& piece : report["pieces"]) {
        fmt::print("{}: {} triangles, volume {:.6g}, {} open edges\n",
                   piece["file"].get<std::string>() +
                       (piece.contains("node") ? " " + piece["node"].get<std::string>() : ""),
                   piece["triangles"].get<std::size_t>(), piece["volume"].get<double>(),
                   piece["open_edges"].get<std::size_t>());
    }
}

}  // namespace

void add_piece_options(CLI::App& command, PieceOutput& to) {
    add_model_options(command, to.model);
    command.add_option("--out", to.out, "The folder for the pieces")->type_name("DIR")->required();
    CLI::Option* format =
        command.add_option("--format", to.format, "Default obj")
            ->transform(CLI::IsMember(std::vector<std::string>(kExportFormats.begin(), kExportFormats.end()),
                                      CLI::ignore_case));
    command.add_option("--interior", to.interior,
                       "For the caps: a fruit's name, a colour such as #e8283c, or a picture");
    command
        .add_flag("--one-file", to.one_file,
                  "Write all pieces into one pieces.glb, or into pieces.3mf with --format 3mf")
        ->check([format](const std::string&) {
            const std::string name = format->empty() ? "glb" : lower_case(format->as<std::string>());
            return name == "glb" || name == "3mf" ? ""
                                                  : "only the glb and 3mf formats can hold several pieces";
        });
    add_unite(command, to.unite);
    add_json(command, to.json);
    add_force(command, to.force);
}

PreparedModel load_with_interior(const PieceOutput& output, const Assets& assets) {
    PreparedModel model = load_for_command(output.model, assets);
    if (output.unite) model.shape = unite(model.shape);
    if (!output.interior.empty())
        model.materials.cap = open_interior(output.interior, model.shape.mesh(), assets).cap;
    return model;
}

void write_pieces(const PieceOutput& output, const PreparedModel& model, const std::vector<Shape>& shapes,
                  std::vector<std::string> notes) {
    const fs::path one_file = fs::path(output.out) / (output.format == "3mf" ? "pieces.3mf" : "pieces.glb");
    std::vector<ExportedModel> models;
    Json pieces = Json::array();
    for (std::size_t k = 0; k < shapes.size(); ++k) {
        models.push_back({{shapes[k].mesh(),
                           model.materials,
                           {},
                           shapes[k].channels(),
                           model.rig,
                           model.pose,
                           model.space}});
        pieces.push_back(describe_piece(
            output.one_file ? one_file : piece_file(output.out, k, shapes.size(), output.format), shapes[k]));
        if (output.one_file) pieces.back()["node"] = piece_name(k, shapes.size());
    }
    std::ranges::move(write_models(output, one_file, std::move(models)), std::back_inserter(notes));
    if (const std::vector<std::string> stale = other_pieces(output.out, pieces); !stale.empty()) {
        notes.push_back(fmt::format(
            "{}{} left from another cut; --force removes such pieces",
            (fs::path(output.out) / stale.front()).string(),
            stale.size() == 1 ? " is" : fmt::format(" and {} more pieces there are", stale.size() - 1)));
    }
    print_warnings(output.model.name, notes);

    const Json report{
        {"pieces", pieces}, {"repairs", model.repairs}, {"warnings", model.warnings}, {"notes", notes}};
    if (output.json) {
        fmt::print("{}\n", pretty(report));
    } else {
        print_report(report);
    }
}

}  // namespace kerf
