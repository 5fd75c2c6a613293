#include "cli/load_model.hpp"

#include <fmt/format.h>

#include "cli/options.hpp"
#include "cli/terminal_progress.hpp"
#include "kerf/measure.hpp"
#include "kerf/solid.hpp"
#include "support/parse_number.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

PreparedModel prepare_for_command(const std::string& name, OpenedModel&& opened) {
    TerminalProgress progress;
    progress.show("Repairing", 0.6F);
    PreparedModel prepared = prepare_model(name, std::move(opened));
    progress.clear();
    print_warnings(name, prepared.warnings);
    return prepared;
}

}  // namespace

CLI::Option* add_clip_options(CLI::App& command, ClipMoment& to) {
    CLI::Option* clip =
        command.add_option("--clip", to.clip, "One of the model's animations, which gives its pose")
            ->type_name("NAME");
    const auto take_time = [&to](const std::string& text) {
        to.time = parse_number(text).value_or(-1.0);
        if (!(to.time >= 0.0 && to.time <= kLongestClipSeconds))
            throw CLI::ValidationError("--time",
                                       "expected seconds from 0 to a million, not " + in_quotes(text));
    };
    return command
        .add_option_function<std::string>("--time", take_time, "The moment of that clip (default 0)")
        ->type_name("SECONDS")
        ->needs(clip);
}

void add_model_options(CLI::App& command, ModelArguments& to) {
    command.add_option("MODEL", to.name, kModelHelp)->required();
    add_clip_options(command, to.moment);
}

void print_warnings(const std::string& model, const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        fmt::print(stderr, "kerf: warning: {}: {}\n", printable(model), warning);
}

OpenedModel open_for_command(const ModelArguments& model, const Assets& assets) {
    TerminalProgress progress;
    OpenedModel opened = open_model(model.name, assets, progress.callback());
    take_pose(model.name, model.moment, opened.model);
    return opened;
}

PreparedModel load_for_command(const ModelArguments& model, const Assets& assets) {
    return prepare_for_command(model.name, open_for_command(model, assets));
}

Plane near_origin(const Plane& plane, const FileSpace& space) {
    return {plane.normal, plane.distance - glm::dot(plane.normal, space.origin)};
}

Stroke near_origin(Stroke stroke, const FileSpace& space) {
    for (glm::dvec3& point : stroke.points) point -= space.origin;
    if (stroke.eye) *stroke.eye -= space.origin;
    return stroke;
}

Shape load_tool(const std::string& name, const FileSpace& space, const Assets& assets) {
    OpenedModel opened = open_for_command({name, {}}, assets);
    const auto& [origin, unit] = opened.model.space;
    if (unit && space.metres_per_unit && unit_name(*unit) != unit_name(*space.metres_per_unit)) {
        opened.model.warnings.push_back(
            fmt::format("it is in {}, but its numbers are taken as the model's {}", unit_name(*unit),
                        unit_name(*space.metres_per_unit)));
    }
    for (Vertex& vertex : opened.model.mesh.vertices)
        vertex.position = glm::dvec3(vertex.position) + (origin - space.origin);
    Shape tool = unite(prepare_for_command(name, std::move(opened)).shape);
    if (!(mass_properties(tool).volume > 0.0))
        throw FileError(name, "it encloses nothing, so it cannot be a tool");
    return tool;
}

}  // namespace kerf
