// `kerf bend`: bends a model along a track, and writes the result.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "io/export/exporter.hpp"
#include "io/json/track_file.hpp"
#include "library/bend/axis.hpp"
#include "library/repair/supply_attributes.hpp"
#include "support/file_transaction.hpp"

namespace kerf {
namespace {

struct BendArguments {
    ModelArguments model;
    std::string track;
    std::string out;
    BendOptions options;
    bool force = false;
};

void add_options(CLI::App& command, BendArguments& to) {
    add_model_options(command, to.model);
    command.add_option("--track", to.track, "A track's file, or a name such as oval")
        ->type_name("FILE")
        ->required();
    command.add_option("--out", to.out, "An .obj, .glb, .stl or .ply file")->type_name("FILE")->required();
    command.add_option("--t", to.options.t, "Where the model starts, as a fraction of the track's length");
    add_choice(command, "--forward", to.options.forward, "The model's axis that runs along the track");
    add_choice(command, "--up", to.options.up, "The model's axis that follows the track's up");
    add_choice(command, "--fit", to.options.fit, "How the model fills the track");
    add_force(command, to.force);
    command.parse_complete_callback([&to] {
        if (!std::isfinite(to.options.t)) throw CLI::ValidationError("--t", "expected a finite number");
        if (parallel(to.options.forward, to.options.up)) {
            throw CLI::ValidationError(
                "--forward and --up must not be parallel; by default they are +z and +y");
        }
    });
}

void run(const BendArguments& arguments, const Assets& assets) {
    check_export_format(arguments.out);
    std::error_code error;
    if (fs::equivalent(arguments.model.name, arguments.out, error))
        throw FileError(arguments.out, "this is the model itself; choose another name");
    const Track track = read_track(assets.resolve("tracks", arguments.track));
    Model model = open_for_command(arguments.model, assets).model;
    // The model does not go through prepare(), because ribbons and roads must stay open.
    BentMesh bent = with_file_in_errors(arguments.model.name, [&] {
        supply_attributes(model.mesh, model.channels);
        return bend(model.mesh, std::move(model.channels), track, arguments.options);
    });
    if (bent.too_tight)
        model.warnings.emplace_back("the model is wider than the radius of a bend, and folds over there");
    print_warnings(arguments.model.name, model.warnings);

    FileTransaction transaction(arguments.force);
    Exporter().add(arguments.out, {bent.mesh, model.materials, {}, std::move(bent.channels)}, transaction);
    transaction.commit();
    fmt::print("{}: {} triangles\n", arguments.out, bent.mesh.triangles.size());
}

}  // namespace

Subcommand bend_command() {
    return make_subcommand<BendArguments>("bend", "Bend a model along a track", add_options, run);
}

}  // namespace kerf
