#include "cli/piece_output.hpp"

#include <fmt/format.h>

#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "io/export/exporter.hpp"
#include "io/json/json.hpp"
#include "io/open_interior.hpp"
#include "kerf/measure.hpp"
#include "support/file_transaction.hpp"

namespace kerf {
namespace {

Json describe_piece(const fs::path& file, const Mesh& mesh) {
    return {{"file", file.string()},
            {"triangles", mesh.triangles.size()},
            {"volume", mass_properties(mesh).volume},
            {"open_edges", count_edges(mesh).open}};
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
    CLI::Option* format = command.add_option("--format", to.format, "Default obj")
                              ->transform(CLI::IsMember({"obj", "glb", "stl", "ply"}, CLI::ignore_case));
    command.add_option("--interior", to.interior,
                       "For the caps: a fruit's name, a colour such as #e8283c, or a picture");
    command.add_flag("--one-file", to.one_file, "Write one pieces.glb, with a node for each piece")
        ->check([format](const std::string&) {
            return format->empty() || lower_case(format->as<std::string>()) == "glb"
                       ? ""
                       : "only the glb format can hold several pieces";
        });
    add_json(command, to.json);
    add_force(command, to.force);
}

PreparedModel load_with_interior(const PieceOutput& output, const Assets& assets) {
    PreparedModel model = load_for_command(output.model, assets);
    if (!output.interior.empty())
        model.materials.cap = open_interior(output.interior, model.shape.mesh(), assets).cap;
    return model;
}

void write_pieces(const PieceOutput& output, const PreparedModel& model, const std::vector<Shape>& shapes,
                  std::vector<std::string> notes) {
    FileTransaction transaction(output.force);
    Exporter exporter;
    std::vector<GlbNode> nodes;
    const fs::path one_file = fs::path(output.out) / "pieces.glb";
    Json pieces = Json::array();
    for (std::size_t k = 0; k < shapes.size(); ++k) {
        Model piece{shapes[k].mesh(), model.materials, {}, shapes[k].channels()};
        const fs::path file =
            output.one_file ? one_file : piece_file(output.out, k, shapes.size(), output.format);
        pieces.push_back(describe_piece(file, piece.mesh));
        if (output.one_file) {
            pieces.back()["node"] =
                nodes.emplace_back(GlbNode{piece_name(k, shapes.size()), std::move(piece)}).name;
        } else {
            exporter.add(file, std::move(piece), transaction);
        }
    }
    if (output.one_file) exporter.add_as_nodes(one_file, std::move(nodes), transaction);
    transaction.commit();
    const fs::path stale = piece_file(output.out, shapes.size(), shapes.size(), output.format);
    if (!output.one_file && fs::exists(stale))
        notes.push_back(stale.string() + " and any later pieces there are left from another cut");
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
