// Times the cutter. A plain copy of the mesh shows the least that a cut could cost.
#include <benchmark/benchmark.h>

#include <chrono>
#include <glm/gtc/matrix_transform.hpp>

#include "helpers/cut_checks.hpp"
#include "helpers/shapes.hpp"
#include "helpers/stroke_checks.hpp"
#include "kerf/convex.hpp"
#include "kerf/shatter.hpp"
#include "kerf/skin.hpp"
#include "kerf/solid.hpp"
#include "library/cut/cut_trace.hpp"
#include "library/geometry/cut_repeatedly.hpp"

namespace kerf::test {
namespace {

// Makes a ring with nearly as many triangles as the benchmark's argument.
Shape ring_of(const benchmark::State& state) {
    const auto sides = static_cast<int>(std::sqrt(static_cast<double>(state.range(0)) / 4.0));
    return prepare(torus(2 * sides, sides));
}

void time_cuts(benchmark::State& state, const Shape& shape, double tilt, bool traced = false) {
    TestRandom random(1);
    std::vector<Plane> planes(11);
    for (Plane& plane : planes)
        plane = plane_through(glm::dvec3(bounds_of(shape.mesh()).centre()) + 0.05,
                              glm::dvec3(0, 0, 1) + tilt * random.direction());
    const CutResult sample = cut(shape, planes[0]);
    if (sample.outcome != Outcome::Cut || !find_fault(shape, planes[0], sample).empty())
        return state.SkipWithError("the cut is wrong");
    std::size_t next = 0;
    while (state.KeepRunning()) {
        CutTrace trace;
        benchmark::DoNotOptimize(traced ? cut_traced(shape, planes[next++ % planes.size()], trace)
                                        : cut(shape, planes[next++ % planes.size()]));
    }
    state.counters["triangles"] = static_cast<double>(shape.mesh().triangles.size());
}

void copy_ring(benchmark::State& state) {
    const Shape shape = ring_of(state);
    while (state.KeepRunning()) benchmark::DoNotOptimize(Mesh(shape.mesh()));
}

void cut_ring(benchmark::State& state) {
    time_cuts(state, ring_of(state), 5.0);
}

void cut_ring_traced(benchmark::State& state) {
    time_cuts(state, ring_of(state), 5.0, true);
}

// The stroke is a wave with a width, and has as many points as the benchmark's second argument.
Stroke wave_of(const benchmark::State& state) {
    std::vector<glm::dvec2> path(static_cast<std::size_t>(state.range(1)));
    for (std::size_t k = 0; k < path.size(); ++k) {
        const double x = 2.6 * static_cast<double>(k) / static_cast<double>(path.size() - 1) - 1.3;
        path[k] = {x, 0.1 * std::sin(8.0 * x)};
    }
    return flat_stroke(path, false, 0.01);
}

void carve_ring(benchmark::State& state) {
    const Shape shape = ring_of(state);
    const Stroke stroke = wave_of(state);
    if (checked_carve(shape, stroke).size() != 2) return state.SkipWithError("the cut is wrong");
    while (state.KeepRunning()) benchmark::DoNotOptimize(carve(shape, stroke));
}

glm::dmat4 bite_at(const Shape& shape, TestRandom& random) {
    const glm::dvec3 place = shape.mesh().vertices[random.below(shape.mesh().vertices.size())].position;
    return glm::translate(glm::dmat4(1.0), place);
}

// The tool is a ball of 500 triangles, a tenth as wide as the ring.
void split_ring(benchmark::State& state) {
    const Shape shape = ring_of(state);
    const Shape tool = ball_tool({}, 0.125);
    TestRandom random(1);
    while (state.KeepRunning()) benchmark::DoNotOptimize(split(shape, tool, bite_at(shape, random)));
}

// Each iteration is a chain of 100 bites, each at a random vertex of what is left.
void bite_chain(benchmark::State& state) {
    const Shape whole = ring_of(state);
    const Shape tool = ball_tool({}, 0.125);
    TestRandom random(1);
    std::array<std::vector<double>, 100> times;
    while (state.KeepRunning()) {
        Shape shape = whole;
        for (std::vector<double>& of_bite : times) {
            const glm::dmat4 place = bite_at(shape, random);
            const auto start = std::chrono::steady_clock::now();
            const CutResult result = subtract(shape, tool, place);
            of_bite.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
            if (!result.pieces.empty()) shape = largest_of(shapes_of(result));
        }
    }
    for (std::vector<double>& of_bite : times) std::ranges::sort(of_bite);
    state.counters["first_ms"] = times.front()[times.front().size() / 2];
    state.counters["hundredth_ms"] = times.back()[times.back().size() / 2];
}

// This is the cut of carve_ring, made by a solid. The third argument is 1 if making the tool is timed too.
void carve_ring_by_solid(benchmark::State& state) {
    const Shape shape = ring_of(state);
    Stroke stroke = wave_of(state);
    for (glm::dvec3& point : stroke.points) point.z = 1.5;
    const Shape tool = stroke_tool(stroke, 3.0);
    if (subtract(shape, tool).pieces.size() != 2) return state.SkipWithError("the cut is wrong");
    while (state.KeepRunning())
        benchmark::DoNotOptimize(subtract(shape, state.range(2) == 1 ? stroke_tool(stroke, 3.0) : tool));
}

void cut_holes(benchmark::State& state) {
    time_cuts(state, prepare(perforated_plate(static_cast<int>(std::sqrt(state.range(0))))), 1e-3);
}

void cut_outline(benchmark::State& state) {
    time_cuts(state, prepare(gear(static_cast<int>(state.range(0) / 2), 0.99F)), 0.1);
}

void cut_nested(benchmark::State& state) {
    std::vector<double> radii;
    for (auto shell = state.range(0); shell > 0; --shell) radii.push_back(1.0 + static_cast<double>(shell));
    time_cuts(state, prepare(nested_balls(radii)), 5.0);
}

void cut_ring_near(benchmark::State& state) {
    const Shape shape = ring_of(state);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(cut(shape, {{0.1, 0.2, 1}, 0.05}, {.nearest_to = glm::dvec3(1, 0, 0)}));
}

void prepare_ring(benchmark::State& state) {
    const Mesh mesh = ring_of(state).mesh();
    while (state.KeepRunning()) benchmark::DoNotOptimize(prepare(mesh));
}

// Nearly every ball overlaps every other.
Mesh heap_of(const benchmark::State& state) {
    TestRandom random(1);
    Mesh heap;
    for (auto k = state.range(0); k > 0; --k)
        append(heap, moved(ball(1), random.direction() * random.between(0.0, 0.8)));
    return heap;
}

void prepare_heap(benchmark::State& state) {
    const Mesh heap = heap_of(state);
    while (state.KeepRunning()) benchmark::DoNotOptimize(prepare(heap));
}

void weigh_heap(benchmark::State& state) {
    const Shape heap = prepare(heap_of(state));
    while (state.KeepRunning()) benchmark::DoNotOptimize(mass_properties(heap));
}

void convex_ring(benchmark::State& state) {
    const Shape shape = ring_of(state);
    while (state.KeepRunning()) benchmark::DoNotOptimize(convex_parts(shape));
}

// Poses a chain of 20 overlapping balls with a joint each, cuts it in the middle, and unposes the pieces.
void sever_limb(benchmark::State& state) {
    constexpr std::uint32_t kJoints = 20;
    Mesh chain;
    Channel skin{"skin", ChannelKind::Joints, 8, {}};
    std::vector<glm::mat4> joints;
    CutOptions options;
    for (std::uint32_t j = 0; j < kJoints; ++j) {
        append(chain, moved(ball(2), {1.5 * j, 0, 0}));
        while (skin.values.size() < 8 * chain.vertices.size())
            skin.values.insert(skin.values.end(), {static_cast<float>(j), 0, 0, 0, 1, 0, 0, 0});
        joints.push_back(glm::rotate(glm::mat4(1.0F), 0.002F * static_cast<float>(j), {0, 0, 1}));
        if (j >= kJoints / 2) options.limb.push_back(j);
    }
    const Shape shape = prepare(chain, {skin});
    while (state.KeepRunning()) {
        const CutResult result = cut(pose(shape, joints), {{1, 0, 0}, 15.1}, options);
        if (result.pieces.size() != 2) state.SkipWithError("the cut is wrong");
        for (const Piece& piece : result.pieces) benchmark::DoNotOptimize(unpose(piece.shape, joints));
    }
    state.counters["triangles"] = static_cast<double>(shape.mesh().triangles.size());
}

void shatter_ring(benchmark::State& state) {
    const Shape shape = ring_of(state);
    const std::vector<glm::dvec3> sites = random_sites(shape, 50, 1);
    while (state.KeepRunning()) benchmark::DoNotOptimize(shatter(shape, sites));
}

BENCHMARK(copy_ring)->Arg(13'000)->Arg(130'000)->Arg(1'300'000)->Unit(benchmark::kMillisecond);
BENCHMARK(cut_ring)->Arg(13'000)->Arg(130'000)->Arg(1'300'000)->Unit(benchmark::kMillisecond);
BENCHMARK(cut_ring_traced)->Arg(130'000)->Unit(benchmark::kMillisecond);
BENCHMARK(cut_ring_near)->Arg(13'000)->Unit(benchmark::kMillisecond);
BENCHMARK(carve_ring)->ArgsProduct({{13'000, 130'000}, {64, 640}})->Unit(benchmark::kMillisecond);
BENCHMARK(carve_ring_by_solid)->ArgsProduct({{13'000, 130'000}, {64}, {0, 1}})->Unit(benchmark::kMillisecond);
BENCHMARK(split_ring)->Arg(6000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(bite_chain)->Arg(6000)->Arg(100'000)->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK(weigh_heap)->Arg(50)->Arg(500)->Arg(5000)->Unit(benchmark::kMillisecond);
BENCHMARK(convex_ring)->Arg(13'000)->Unit(benchmark::kMillisecond);
BENCHMARK(prepare_heap)->Arg(50)->Arg(500)->Arg(5000)->Unit(benchmark::kMillisecond);
BENCHMARK(sever_limb)->Unit(benchmark::kMillisecond);
BENCHMARK(prepare_ring)->Arg(13'000)->Unit(benchmark::kMillisecond);
BENCHMARK(shatter_ring)->Arg(13'000)->Arg(130'000)->Unit(benchmark::kMillisecond);
BENCHMARK(cut_nested)->Arg(20)->Arg(200)->Unit(benchmark::kMillisecond);
BENCHMARK(cut_holes)->Arg(484)->Arg(4900)->Unit(benchmark::kMillisecond);
BENCHMARK(cut_outline)->Arg(5000)->Arg(50'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace kerf::test
