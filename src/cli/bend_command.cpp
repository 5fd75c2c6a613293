// `kerf bend`: bends a model along a track, and writes the result.
#include <fmt/format.h>

#include "cli/command_output.hpp"
#include "cli/commands.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "io/export/exporter.hpp"
#include "io/json/track_file.hpp"
#include "kerf/solid.hpp"
#include "library/bend/bend_plan.hpp"
#include "library/repair/repair.hpp"

namespace kerf {
namespace {

struct BendArguments {
    ModelArguments model;
    std::string track;
    std::string out;
    BendOptions options{.adaptive = true};
    bool unite = false;
    bool count_only = false;
    bool force = false;
};

void add_options(CLI::App& command, BendArguments& to) {
    add_model_options(command, to.model);
    command.add_option("--track", to.track, "A track's file, or a name such as oval")
        ->type_name("FILE")
        ->required();
    command.add_option("--out", to.out, "An .obj, .glb, .stl, .ply or .3mf file")->type_name("FILE");
    command.add_option("--t", to.options.t, "Where the model starts, as a fraction of the track's length");
    add_choice(command, "--forward", to.options.forward, "The model's axis that runs along the track");
    add_choice(command, "--up", to.options.up, "The model's axis that follows the track's up");
    add_choice(command, "--fit", to.options.fit, "How the model fills the track");
    command.add_option("--spacing", to.options.spacing, "The gap between tiles")
        ->type_name("LENGTH")
        ->check(CLI::Range(0.0, 1e12));
    command
        .add_option(
            "--tolerance", to.options.tolerance,
            "How far the result may stray from the true curve (default a thousandth of the model's width)")
        ->type_name("LENGTH")
        ->check(CLI::Range(1e-12, 1e12));
    command.add_flag("--count", to.count_only, "Print the number of triangles, and write nothing");
    add_unite(command, to.unite);
    add_force(command, to.force);
    command.parse_complete_callback([&to] {
        if (to.out.empty() && !to.count_only) throw CLI::RequiredError("--out");
        if (std::isnan(to.options.spacing + to.options.tolerance.value_or(0.0)))
            throw CLI::ValidationError("--spacing and --tolerance must be numbers");
        if (to.options.spacing > 0.0 && to.options.fit != Fit::Tile)
            throw CLI::ValidationError("--spacing", "it needs --fit tile");
        if (!std::isfinite(to.options.t)) throw CLI::ValidationError("--t", "expected a finite number");
        if (parallel(to.options.forward, to.options.up)) {
            throw CLI::ValidationError(
                "--forward and --up must not be parallel; by default they are +z and +y");
        }
    });
}

std::string describe_folds(const std::vector<glm::dvec2>& folds) {
    return fmt::format(
        "the model is wider than the radius of a bend, and folds over from {:.4g} to {:.4g} along the "
        "track{}",
        folds[0].x, folds[0].y,
        folds.size() > 1 ? fmt::format(", and in {} more places", folds.size() - 1) : "");
}

// Moves a track that is far away to near the origin, and returns where that origin lies.
glm::dvec3 move_near_origin(Track& track) {
    BoxOf<glm::dvec3> bounds;
    for (const Knot& knot : track.knots) bounds.add(knot.position);
    const glm::dvec3 origin = origin_for(bounds);
    for (Knot& knot : track.knots) knot.position -= origin;
    return origin;
}

void write_bent(const BendArguments& arguments, const BendPlan& plan, const Model& model, std::size_t count) {
    CommandOutput output(arguments.force);
    output.progress()(fmt::format("Bending {} triangles", count), 0.1F);
    BendResult bent = plan.bend();
    output.progress()(fmt::format("Writing {} triangles", count), 0.3F);
    Exporter exporter;
    exporter.add(arguments.out,
                 {std::move(bent.mesh), model.materials, {}, std::move(bent.channels), {}, {}, model.space},
                 output.files());
    output.commit();
    print_warnings(arguments.model.name, exporter.warnings());
}

void run(const BendArguments& arguments, const Assets& assets) {
    if (!arguments.count_only) check_export_format(arguments.out);
    std::error_code error;
    if (fs::equivalent(arguments.model.name, arguments.out, error))
        throw FileError(arguments.out, "this is the model itself; choose another name");
    Track track = read_track(assets.resolve("tracks", arguments.track));
    Model model = open_for_command(arguments.model, assets).model;
    // The model's coordinates say where it lies beside the track, and the track's say where the result lies.
    if (model.space.float_error(bounds_of(model.mesh)))
        model.warnings.emplace_back(
            "it lies far from its own origin, which follows the track, so it is rounded");
    BendOptions options = arguments.options;
    options.mesh_transform[3] = {std::exchange(model.space.origin, move_near_origin(track)), 1.0};
    // The model goes through prepare() only to be united, because ribbons and roads must stay open.
    const BendPlan plan = with_file_in_errors(arguments.model.name, [&] {
        if (arguments.unite) {
            const Shape united = unite(prepare(std::move(model.mesh), std::move(model.channels)));
            model.mesh = united.mesh();
            model.channels = united.channels();
        }
        supply_attributes(model.mesh, model.channels);
        return BendPlan(model.mesh, track, options, std::move(model.channels));
    });
    const std::size_t count =
        with_file_in_errors(arguments.model.name, [&] { return plan.triangle_count(); });
    if (const std::vector<glm::dvec2> folds = plan.folds(); !folds.empty())
        model.warnings.push_back(describe_folds(folds));
    print_warnings(arguments.model.name, model.warnings);
    if (arguments.count_only) return fmt::print("{} triangles\n", count);
    write_bent(arguments, plan, model, count);
    fmt::print("{}: {} triangles\n", arguments.out, count);
}

}  // namespace

Subcommand bend_command() {
    return make_subcommand<BendArguments>("bend", "Bend a model along a track", add_options, run);
}

}  // namespace kerf
