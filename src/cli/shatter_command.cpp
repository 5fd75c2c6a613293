// `kerf shatter`: breaks a model into the cells of a Voronoi diagram, and writes the pieces.
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/piece_output.hpp"
#include "cli/terminal_progress.hpp"
#include "kerf/shatter.hpp"

namespace kerf {
namespace {

struct ShatterArguments {
    PieceOutput output;
    std::vector<glm::dvec3> sites;
    std::size_t count = 0;
    std::int64_t seed = 1;
    std::optional<glm::dvec3> impact;
};

void add_options(CLI::App& command, ShatterArguments& to) {
    CLI::App& source = *command.add_option_group("Sites", "Each piece lies round one site");
    source.require_option(1);
    CLI::Option* count = source.add_option("--pieces", to.count, "Pick this many sites inside the model")
                             ->type_name("N")
                             ->check(CLI::Range(1, static_cast<int>(kMaxSites)));
    add_points(source, "--site", "A site of your own. May be repeated",
               [&to](const glm::dvec3& site) { to.sites.push_back(site); });
    command.add_option("--seed", to.seed, "Decides which sites are picked (default 1)")
        ->type_name("S")
        ->needs(count);
    add_points(command, "--impact", "Crowd the picked sites round this point",
               [&to](const glm::dvec3& point) {
                   if (to.impact) throw CLI::ValidationError("--impact", "there can be only one");
                   to.impact = point;
               })
        ->needs(count);
    add_piece_options(command, to.output);
}

void run(const ShatterArguments& arguments, const Assets& assets) {
    const PreparedModel model = load_with_interior(arguments.output, assets);
    TerminalProgress progress;
    progress.show("Shattering", 0.0F);
    std::vector<glm::dvec3> sites = arguments.sites;
    for (glm::dvec3& site : sites) site -= model.space.origin;
    std::optional<glm::dvec3> impact = arguments.impact;
    if (impact) *impact -= model.space.origin;
    if (arguments.count > 0)
        sites =
            random_sites(model.shape, arguments.count, static_cast<std::uint64_t>(arguments.seed), impact);
    std::vector<Shape> shapes;
    for (Fragment& fragment : shatter(model.shape, sites)) shapes.push_back(std::move(fragment.shape));
    progress.clear();
    write_pieces(arguments.output, model, shapes, {});
}

}  // namespace

Subcommand shatter_command() {
    return make_subcommand<ShatterArguments>("shatter", "Break a model into closed fragments", add_options,
                                             run);
}

}  // namespace kerf
