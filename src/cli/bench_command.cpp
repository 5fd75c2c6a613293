// `kerf bench`: times the cutter on a model.
#include <fmt/format.h>

#include <random>

#include "cli/commands.hpp"
#include "cli/load_model.hpp"
#include "cli/options.hpp"
#include "io/json/json.hpp"
#include "io/json/stroke_file.hpp"
#include "kerf/solid.hpp"
#include "library/cut/cut_trace.hpp"
#include "library/geometry/plane.hpp"
#include "support/stopwatch.hpp"

namespace kerf {
namespace {

struct BenchArguments {
    ModelArguments model;
    std::vector<Plane> planes;
    std::vector<std::string> strokes;
    std::vector<std::string> tools;
    bool json = false;
};

void add_options(CLI::App& command, BenchArguments& to) {
    add_model_options(command, to.model);
    CLI::Option* planes = add_planes(command, [&to](const Plane& plane) { to.planes.push_back(plane); });
    CLI::Option* strokes = add_strokes(command, [&to](const std::string& file) {
                               to.strokes.push_back(file);
                           })->excludes(planes);
    add_tools(command, [&to](const std::string& file) {
        to.tools.push_back(file);
    })->excludes(planes, strokes);
    add_json(command, to.json);
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

std::vector<Plane> random_planes(const Box& bounds) {
    constexpr int kCount = 21;
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same planes in every run.
    std::uniform_real_distribution<double> fraction(-1.0, 1.0);
    const auto vector = [&] { return glm::dvec3{fraction(random), fraction(random), fraction(random)}; };
    std::vector<Plane> planes;
    for (int k = 0; k < kCount; ++k) {
        const glm::dvec3 point = glm::dvec3(bounds.centre()) + 0.1 * vector() * glm::dvec3(bounds.size());
        planes.push_back(plane_through(point, vector()));
    }
    return planes;
}

// Stages are timed in cuts of their own, so that reading the clock adds nothing to the total.
Json time_stages(const Shape& shape, const std::vector<Plane>& planes) {
    std::vector<std::vector<double>> times(kStageNames.size(), std::vector<double>(planes.size()));
    for (std::size_t p = 0; p < planes.size(); ++p) {
        CutTrace trace;
        Stopwatch stopwatch;
        trace.on_finished = [&](CutStage stage) {
            times[static_cast<std::size_t>(stage)][p] = std::exchange(stopwatch, {}).milliseconds();
        };
        static_cast<void>(cut_traced(shape, planes[p], trace));
    }
    Json medians;
    for (std::size_t stage = 0; stage < times.size(); ++stage)
        medians[std::string(kStageNames[stage])] = median(times[stage]);
    return medians;
}

struct BenchResult {
    std::vector<double> times;
    std::vector<std::size_t> pieces;
    Json stages = Json::object();

    void time(const std::function<CutResult()>& cut_once) {
        const Stopwatch stopwatch;
        const CutResult result = cut_once();
        times.push_back(stopwatch.milliseconds());
        pieces.push_back(result.outcome == Outcome::Cut ? result.pieces.size() : 1);
    }
};

BenchResult time_planes(const Shape& shape, const std::vector<Plane>& planes) {
    static_cast<void>(time_stages(shape, planes));  // This first run only warms the caches.
    BenchResult timings;
    for (const Plane& plane : planes) timings.time([&] { return cut(shape, plane); });
    timings.stages = time_stages(shape, planes);
    return timings;
}

BenchResult time_strokes(const Shape& shape, const std::vector<std::string>& files, const FileSpace& space) {
    std::vector<Stroke> strokes;
    for (const std::string& file : files) {
        strokes.push_back(near_origin(read_stroke(file), space));
        // This first run warms the caches, and finds any fault while the file's name is at hand.
        with_file_in_errors(file, [&] { static_cast<void>(carve(shape, strokes.back())); });
    }
    BenchResult timings;
    for (const Stroke& stroke : strokes) timings.time([&] { return carve(shape, stroke); });
    return timings;
}

BenchResult time_tools(const Shape& shape, const std::vector<std::string>& files, const FileSpace& space,
                       const Assets& assets) {
    std::vector<Shape> tools;
    for (const std::string& file : files) {
        tools.push_back(load_tool(file, space, assets));
        with_file_in_errors(file, [&] { static_cast<void>(split(shape, tools.back())); });
    }
    BenchResult timings;
    for (const Shape& tool : tools) timings.time([&] { return split(shape, tool); });
    return timings;
}

BenchResult time_cuts(const PreparedModel& model, const BenchArguments& arguments, const Assets& assets) {
    if (!arguments.tools.empty()) return time_tools(model.shape, arguments.tools, model.space, assets);
    if (!arguments.strokes.empty()) return time_strokes(model.shape, arguments.strokes, model.space);
    std::vector<Plane> planes = arguments.planes;
    for (Plane& plane : planes) plane = near_origin(plane, model.space);
    return time_planes(model.shape, planes.empty() ? random_planes(bounds_of(model.shape.mesh())) : planes);
}

// A large model is prepared fewer times, so that the command stays quick.
double time_preparing(const Model& model) {
    constexpr std::size_t kRuns = 7;
    constexpr double kPatienceSeconds = 2.0;
    std::vector<double> times;
    for (const Stopwatch total;
         times.size() < kRuns && (times.empty() || total.seconds() < kPatienceSeconds);) {
        Mesh mesh = model.mesh;
        Channels channels = model.channels;
        const Stopwatch stopwatch;
        const Shape shape = prepare(std::move(mesh), std::move(channels));
        times.push_back(stopwatch.milliseconds());
    }
    return median(times);
}

void run(const BenchArguments& arguments, const Assets& assets) {
    const OpenedModel opened = open_for_command(arguments.model, assets);
    const PreparedModel prepared = prepare_model(arguments.model.name, OpenedModel(opened));
    print_warnings(arguments.model.name, prepared.warnings);
    const Shape& shape = prepared.shape;
    const double prepare_ms = time_preparing(opened.model);
    const auto [times, pieces, stages] = time_cuts(prepared, arguments, assets);
    const std::size_t triangles = shape.mesh().triangles.size();
    if (arguments.json) {
        fmt::print("{}\n", pretty({{"triangles", triangles},
                                   {"cut_ms", times},
                                   {"median_ms", median(times)},
                                   {"prepare_ms", prepare_ms},
                                   {"pieces", pieces},
                                   {"stage_ms", stages}}));
        return;
    }
    fmt::print("{} triangles, {} {}: median {:.3f} ms, from {:.3f} to {:.3f}\n", triangles, times.size(),
               !arguments.tools.empty()    ? "tools"
               : arguments.strokes.empty() ? "planes"
                                           : "strokes",
               median(times), std::ranges::min(times), std::ranges::max(times));
    for (const std::string_view name : kStageNames) {
        if (stages.contains(name))
            fmt::print("  {:<10}{:.3f} ms\n", name, stages[std::string(name)].get<double>());
    }
    fmt::print("Preparing the model takes {:.3f} ms\n", prepare_ms);
}

}  // namespace

Subcommand bench_command() {
    return make_subcommand<BenchArguments>("bench", "Time the cutter on a model", add_options, run);
}

}  // namespace kerf
