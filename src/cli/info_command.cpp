// `kerf info`: measures a model, and lists its repairs.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "content/animation/rig.hpp"
#include "io/json/json.hpp"
#include "kerf/measure.hpp"

namespace kerf {
namespace {

struct InfoArguments {
    ModelArguments model;
    bool json = false;
};

void add_options(CLI::App& command, InfoArguments& to) {
    add_model_options(command, to.model);
    add_json(command, to.json);
}

Json list_of(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

// A point far from the origin needs more digits to tell as much about the model.
std::string text_of(const glm::dvec3& point, const FileSpace& space) {
    return fmt::format("{0:.{3}g}, {1:.{3}g}, {2:.{3}g}", point.x, point.y, point.z,
                       space.is_shifted() ? 13 : 6);
}

std::string joined(const std::vector<std::string>& phrases) {
    std::string text;
    for (const std::string& phrase : phrases) text += (text.empty() ? "" : "; ") + phrase;
    return text.empty() ? "none" : text;
}

void run(const InfoArguments& arguments, const Assets& assets) {
    const PreparedModel model = load_for_command(arguments.model, assets);
    const Mesh& mesh = model.shape.mesh();
    MassProperties mass = mass_properties(model.shape);
    const EdgeCounts edges = model.was_clean ? EdgeCounts() : count_edges(mesh);
    const auto& [origin, unit] = model.space;
    const Box local = bounds_of(mesh);
    const BoxOf<glm::dvec3> bounds{origin + glm::dvec3(local.low), origin + glm::dvec3(local.high)};
    mass.centre += origin;
    std::vector<std::string> materials;
    for (const Material& material : model.materials.skin) materials.push_back(material.name);
    std::vector<std::string> clips;
    Json timed_clips = Json::array();
    for (const Clip& clip : clips_of(model.rig)) {
        clips.push_back(fmt::format("{} ({:.3g} s)", clip.name, clip.duration()));
        timed_clips.push_back({{"name", clip.name}, {"seconds", clip.duration()}});
    }
    if (arguments.json) {
        const Json report{{"triangles", mesh.triangles.size()},
                          {"vertices", mesh.vertices.size()},
                          {"materials", materials},
                          {"clips", timed_clips},
                          {"unit", unit ? Json(unit_name(*unit)) : Json()},
                          {"metres_per_unit", unit ? Json(*unit) : Json()},
                          {"bounds", {{"min", list_of(bounds.low)}, {"max", list_of(bounds.high)}}},
                          {"volume", mass.volume},
                          {"area", mass.area},
                          {"centre", list_of(mass.centre)},
                          {"closed", edges.open == 0},
                          {"open_edges", edges.open},
                          {"non_manifold_edges", edges.non_manifold},
                          {"repairs", model.repairs},
                          {"warnings", model.warnings}};
        fmt::print("{}\n", pretty(report));
        return;
    }
    const auto row = [](const char* name, const auto& value) { fmt::print("{:<11}{}\n", name, value); };
    row("triangles", mesh.triangles.size());
    row("vertices", mesh.vertices.size());
    row("materials", joined(materials));
    if (!clips.empty()) row("clips", joined(clips));
    row("unit", unit ? unit_name(*unit) : "not named in the file");
    row("bounds", text_of(bounds.low, model.space) + " to " + text_of(bounds.high, model.space));
    row("volume", fmt::format("{:.6g}", mass.volume));
    row("area", fmt::format("{:.6g}", mass.area));
    row("centre", text_of(mass.centre, model.space));
    row("closed", edges.open == 0 ? "yes" : fmt::format("no: {} open edges", edges.open));
    row("manifold", edges.non_manifold == 0
                        ? "yes"
                        : fmt::format("no: {} edges with more than two faces", edges.non_manifold));
    row("repairs", joined(model.repairs));
}

}  // namespace

Subcommand info_command() {
    return make_subcommand<InfoArguments>("info", "Measure a model, and list what import repairs",
                                          add_options, run);
}

}  // namespace kerf
