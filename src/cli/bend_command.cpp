// `kerf bend`: bends a model along a track, or sweeps a profile along it, and writes the result.
#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "cli/command_output.hpp"
#include "cli/commands.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "io/export/exporter.hpp"
#include "io/json/track_file.hpp"
#include "kerf/solid.hpp"
#include "library/bend/sweep.hpp"
#include "library/repair/repair.hpp"

namespace kerf {
namespace {

struct BendArguments {
    ModelArguments model;
    std::string track;
    std::string out;
    std::string start;
    std::string end;
    std::string profile;
    SweepOptions sweep;
    BendOptions options{.adaptive = true};
    bool unite = false;
    bool count_only = false;
    bool is_rigid = false;
    bool is_upright = false;
    bool prints_knots = false;
    std::vector<double> point;
    bool force = false;
};

void add_run_options(CLI::App& command, BendArguments& to) {
    command.add_option("--spacing", to.options.spacing, "The gap between tiles; if negative, they overlap")
        ->type_name("LENGTH")
        ->check(CLI::Range(-1e12, 1e12));
    command.add_option("--copies", to.options.count, "The number of tiles (default as many as fit)")
        ->type_name("N")
        ->check(CLI::Range(std::size_t{1}, kMaxTriangles));
    command.add_flag("--rigid", to.is_rigid, "Keep each copy's shape and size");
    command.add_flag("--upright", to.is_upright, "Keep each copy rigid, and turn it only about +y");
    command.add_option("--start", to.start, "A model that starts the run")->type_name("MODEL");
    command.add_option("--end", to.end, "A model that ends the run")->type_name("MODEL");
    CLI::Option* sweep =
        command
            .add_option("--sweep", to.profile, "In place of MODEL, a profile's file, or a name such as pipe")
            ->type_name("FILE")
            ->excludes("MODEL", "--t", "--forward", "--up", "--fit", "--spacing", "--copies", "--rigid",
                       "--upright", "--start", "--end");
    command.add_option("--from", to.sweep.from, "Where the sweep starts, as a fraction of the length")
        ->needs(sweep);
    command.add_option("--to", to.sweep.to, "Where it ends")->needs(sweep);
    command
        .add_flag("--knots", to.prints_knots, "In place of a mesh, print the distance of each knot as JSON")
        ->excludes("MODEL", "--sweep", "--out");
    command
        .add_option("--nearest", to.point, "Likewise, print the track's point that is nearest to this one")
        ->type_name("X,Y,Z")
        ->delimiter(',')
        ->expected(3)
        ->excludes("MODEL", "--sweep", "--out");
}

void check_arguments(BendArguments& to) {
    if (to.prints_knots || !to.point.empty()) return;
    if (to.model.name.empty() && to.profile.empty()) throw CLI::RequiredError("MODEL");
    if (to.out.empty() && !to.count_only) throw CLI::RequiredError("--out");
    if (std::isnan(to.options.spacing + to.options.tolerance.value_or(0.0)))
        throw CLI::ValidationError("--spacing and --tolerance must be numbers");
    if (to.options.spacing != 0.0 && to.options.fit != Fit::Tile && to.start.empty() && to.end.empty())
        throw CLI::ValidationError("--spacing", "it needs --fit tile");
    if (to.options.count > 0 && to.options.fit != Fit::Tile)
        throw CLI::ValidationError("--copies", "it needs --fit tile");
    if (!std::isfinite(to.options.t)) throw CLI::ValidationError("--t", "expected a finite number");
    if (parallel(to.options.forward, to.options.up))
        throw CLI::ValidationError("--forward and --up must not be parallel; by default they are +z and +y");
    if (to.is_rigid || to.is_upright) to.options.copies = to.is_upright ? Copies::Upright : Copies::Rigid;
    to.sweep.tolerance = to.options.tolerance;
}

void add_options(CLI::App& command, BendArguments& to) {
    add_model_options(command, to.model);
    command.get_option("MODEL")->required(false);
    command.add_option("--track", to.track, "A track's file, or a name such as oval")
        ->type_name("FILE")
        ->required();
    command.add_option("--out", to.out, "An .obj, .glb, .stl, .ply or .3mf file")->type_name("FILE");
    command.add_option("--t", to.options.t, "Where the model starts, as a fraction of the track's length");
    add_choice(command, "--forward", to.options.forward, "The model's axis that runs along the track");
    add_choice(command, "--up", to.options.up, "The model's axis that follows the track's up");
    add_choice(command, "--fit", to.options.fit, "How the model fills the track");
    add_run_options(command, to);
    command
        .add_option(
            "--tolerance", to.options.tolerance,
            "How far the result may stray from the true curve (default a thousandth of the model's width)")
        ->type_name("LENGTH")
        ->check(CLI::Range(1e-12, 1e12));
    command.add_flag("--count", to.count_only, "Print the number of triangles, and write nothing");
    add_unite(command, to.unite);
    add_force(command, to.force);
    command.parse_complete_callback([&to] { check_arguments(to); });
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

void print_measures(const BendArguments& arguments, Track track) {
    const glm::dvec3 origin = move_near_origin(track);
    const PreparedTrack measured(track);
    Json json{{"length", measured.length()}};
    for (std::size_t k = 0; arguments.prints_knots && k < track.knots.size(); ++k)
        json["knots"].push_back(measured.distance_of_knot(k));
    if (!arguments.point.empty()) {
        const double distance = measured.nearest(glm::make_vec3(arguments.point.data()) - origin);
        json["nearest"] = {{"distance", distance},
                           {"position", write(measured.frame_at(distance).position + origin)}};
    }
    fmt::print("{}\n", pretty(json));
}

// The piece's materials join the model's, and its points are moved to the model's origin.
EndPiece read_end_piece(const std::string& name, const Assets& assets, Model& model) {
    if (name.empty()) return {};
    Model piece = open_for_command({name, {}}, assets).model;
    print_warnings(name, piece.warnings);
    supply_attributes(piece.mesh, piece.channels);
    for (Vertex& vertex : piece.mesh.vertices) vertex.position += piece.space.origin - model.space.origin;
    return {with_materials_added(std::move(piece.mesh), piece.materials, model.materials),
            std::move(piece.channels)};
}

BendPlan plan_for(const BendArguments& arguments, const Assets& assets, Track track, Model& model) {
    if (!arguments.profile.empty()) {
        model.materials.skin = {{"profile"}};
        model.space.origin = move_near_origin(track);
        return plan_sweep(read_profile(assets.resolve("profiles", arguments.profile)), track,
                          arguments.sweep);
    }
    model = open_for_command(arguments.model, assets).model;
    // The model's coordinates say where it lies beside the track, and the track's say where the result lies.
    if (model.space.float_error(bounds_of(model.mesh)))
        model.warnings.emplace_back(
            "it lies far from its own origin, which follows the track, so it is rounded");
    BendOptions options = arguments.options;
    options.start = read_end_piece(arguments.start, assets, model);
    options.end = read_end_piece(arguments.end, assets, model);
    options.mesh_transform[3] = {std::exchange(model.space.origin, move_near_origin(track)), 1.0};
    // The model goes through prepare() only to be united, because ribbons and roads must stay open.
    return with_file_in_errors(arguments.model.name, [&] {
        if (arguments.unite) {
            const Shape united = unite(prepare(std::move(model.mesh), std::move(model.channels)));
            model.mesh = united.mesh();
            model.channels = united.channels();
        }
        supply_attributes(model.mesh, model.channels);
        return BendPlan(model.mesh, track, options, std::move(model.channels));
    });
}

void run(const BendArguments& arguments, const Assets& assets) {
    const bool measures = arguments.prints_knots || !arguments.point.empty();
    if (!arguments.count_only && !measures) check_export_format(arguments.out);
    for (const std::string& input : {arguments.model.name, arguments.start, arguments.end}) {
        if (std::error_code error; fs::equivalent(input, arguments.out, error))
            throw FileError(arguments.out, "this is the model itself; choose another name");
    }
    const Track track = read_track(assets.resolve("tracks", arguments.track));
    if (measures) return print_measures(arguments, track);
    Model model;
    const BendPlan plan = plan_for(arguments, assets, track, model);
    const std::string& name = arguments.profile.empty() ? arguments.model.name : arguments.profile;
    const std::size_t count = with_file_in_errors(name, [&] { return plan.triangle_count(); });
    if (const std::vector<glm::dvec2> folds = plan.folds(); !folds.empty())
        model.warnings.push_back(describe_folds(folds));
    print_warnings(name, model.warnings);
    if (arguments.count_only) return fmt::print("{} triangles\n", count);
    write_bent(arguments, plan, model, count);
    fmt::print("{}: {} triangles\n", arguments.out, count);
}

}  // namespace

Subcommand bend_command() {
    return make_subcommand<BendArguments>("bend", "Bend a model along a track", add_options, run);
}

}  // namespace kerf
