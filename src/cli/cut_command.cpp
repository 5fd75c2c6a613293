// `kerf cut`: cuts a model by planes, strokes and solids, and writes the pieces.
#include <fmt/format.h>

#include <map>
#include <variant>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/piece_output.hpp"
#include "cli/terminal_progress.hpp"
#include "io/json/stroke_file.hpp"
#include "kerf/solid.hpp"

namespace kerf {

[[nodiscard]] constexpr auto names_of(ToolSide /*unused*/) {
    return std::array{"both", "outside", "inside"};
}

namespace {

struct PlaneCut {
    Plane plane;
    CutOptions options{};
};

struct StrokeCut {
    std::string file;
    Stroke stroke{};
};

struct ToolCut {
    std::string file;
    std::optional<Shape> tool{};
    ToolSide keep = ToolSide::Both;
};

using CutStep = std::variant<PlaneCut, StrokeCut, ToolCut>;

struct CutArguments {
    PieceOutput output;
    std::vector<CutStep> steps;
    ToolSide keep = ToolSide::Both;
};

// These options act as they are read, because their order matters.
void add_options(CLI::App& command, CutArguments& to) {
    add_planes(command, [&to](const Plane& plane) { to.steps.emplace_back(PlaneCut{plane}); });
    add_points(command, "--near", "Limits the plane before it to the region nearest this point",
               [&to](const glm::dvec3& point) {
                   PlaneCut* last = to.steps.empty() ? nullptr : std::get_if<PlaneCut>(&to.steps.back());
                   if (last == nullptr || last->options.nearest_to)
                       throw CLI::ValidationError("--near", "each one must follow a --plane of its own");
                   last->options.nearest_to = point;
               });
    add_strokes(command, [&to](const std::string& file) { to.steps.emplace_back(StrokeCut{file}); });
    CLI::Option* tools =
        add_tools(command, [&to](const std::string& file) { to.steps.emplace_back(ToolCut{file}); });
    add_choice(command, "--keep", to.keep, "What is kept of each tool's cut");
    command.get_option("--keep")->needs(tools);
    command.parse_complete_callback([&to] {
        if (to.steps.empty() && !to.output.unite)
            throw CLI::RequiredError("--plane, --stroke, --tool or --unite");
    });
    add_piece_options(command, to.output);
}

// A limited plane cuts one region in all, so it passes by every piece but the nearest.
const Shape* only_piece_to_cut(const std::vector<Shape>& shapes, const PlaneCut& step) {
    if (!step.options.nearest_to) return nullptr;
    std::vector<double> distances;
    distances.reserve(shapes.size());
    for (const Shape& shape : shapes)
        distances.push_back(distance_to_section(shape, step.plane, *step.options.nearest_to));
    return shapes.data() + (std::ranges::min_element(distances) - distances.begin());
}

using Cutter = std::function<CutResult(const Shape&)>;

Cutter cutter_for(const PlaneCut& step, const std::vector<Shape>& shapes) {
    return [&step, only = only_piece_to_cut(shapes, step)](const Shape& shape) {
        if (only != nullptr && only != &shape) return CutResult();
        CutResult result = cut(shape, step.plane, step.options);
        return CutResult{result.outcome, std::move(result.pieces)};
    };
}

Cutter cutter_for(const StrokeCut& step, const std::vector<Shape>& /*shapes*/) {
    return [&step](const Shape& shape) {
        return with_file_in_errors(step.file, [&] { return carve(shape, step.stroke); });
    };
}

Cutter cutter_for(const ToolCut& step, const std::vector<Shape>& /*shapes*/) {
    return [&step](const Shape& shape) {
        return with_file_in_errors(
            step.file, [&] { return split(shape, *step.tool, glm::dmat4(1.0), {.keep = step.keep}); });
    };
}

std::string name_of_step(const CutStep& step, std::size_t& planes) {
    if (const StrokeCut* carving = std::get_if<StrokeCut>(&step)) return "the stroke " + carving->file;
    if (const ToolCut* solid = std::get_if<ToolCut>(&step)) return "the tool " + solid->file;
    return fmt::format("plane {}", ++planes);
}

std::vector<Shape> cut_all(const std::vector<Shape>& shapes, const Cutter& cutter, const std::string& name,
                           std::vector<std::string>& notes) {
    std::map<Outcome, std::size_t> outcomes;
    std::vector<Shape> pieces;
    for (const Shape& shape : shapes) {
        const CutResult result = cutter(shape);
        ++outcomes[result.outcome];
        if (result.outcome != Outcome::Cut) pieces.push_back(shape);
        for (const Piece& piece : result.pieces) pieces.push_back(piece.shape);
    }
    if (const std::size_t too_thin = outcomes[Outcome::TooThin]; too_thin > 0) {
        notes.push_back(
            fmt::format("{} left {} piece(s) whole: the cut is too thin for float32", name, too_thin));
    } else if (outcomes[Outcome::Cut] == 0) {
        notes.push_back(name + " cut nothing: it misses, or what it would cut is too thin for float32");
    }
    return pieces;
}

std::vector<Shape> apply_steps(const Shape& whole, const std::vector<CutStep>& steps,
                               std::vector<std::string>& notes) {
    TerminalProgress progress;
    std::vector<Shape> shapes{whole};
    std::size_t planes = 0;
    for (const CutStep& step : steps) {
        progress.show("Cutting", static_cast<float>(&step - steps.data()) / static_cast<float>(steps.size()));
        const std::string name = name_of_step(step, planes);
        shapes = cut_all(shapes, std::visit([&](const auto& each) { return cutter_for(each, shapes); }, step),
                         name, notes);
        if (shapes.empty())
            throw Error(name + (std::holds_alternative<ToolCut>(step)
                                    ? " leaves nothing of the model on the side that is kept"
                                    : " is so wide that it removes the whole model"));
    }
    return shapes;
}

// Strokes are read first, so that a fault in one is found before the model has been waited for.
void run(const CutArguments& arguments, const Assets& assets) {
    std::vector<CutStep> steps = arguments.steps;
    for (CutStep& step : steps) {
        if (StrokeCut* carving = std::get_if<StrokeCut>(&step)) carving->stroke = read_stroke(carving->file);
    }
    const PreparedModel model = load_with_interior(arguments.output, assets);
    for (CutStep& step : steps) {
        if (PlaneCut* slice = std::get_if<PlaneCut>(&step)) {
            slice->plane = near_origin(slice->plane, model.space);
            if (slice->options.nearest_to) *slice->options.nearest_to -= model.space.origin;
        }
        if (StrokeCut* carving = std::get_if<StrokeCut>(&step))
            carving->stroke = near_origin(carving->stroke, model.space);
        if (ToolCut* solid = std::get_if<ToolCut>(&step))
            *solid = {solid->file, load_tool(solid->file, model.space, assets), arguments.keep};
    }
    std::vector<std::string> notes;
    const std::vector<Shape> shapes = apply_steps(model.shape, steps, notes);
    write_pieces(arguments.output, model, shapes, std::move(notes));
}

}  // namespace

Subcommand cut_command() {
    return make_subcommand<CutArguments>("cut", "Cut a model into closed pieces", add_options, run);
}

}  // namespace kerf
