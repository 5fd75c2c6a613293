// Times what a player waits for: a swipe, a step of the physics, and a frame.
#include <benchmark/benchmark.h>

#include <fstream>

#include "app/session/session.hpp"
#include "app/tools/knife_path.hpp"
#include "app/window/frame_composer.hpp"
#include "app/window/window.hpp"
#include "helpers/cut_checks.hpp"
#include "render/gl/renderer.hpp"
#include "simulation/scene/board_colliders.hpp"
#include "simulation/scene/dicing.hpp"
#include "simulation/scene/placement.hpp"
#include "support/stopwatch.hpp"

namespace kerf::test {
namespace {

// Returns zero on a system without /proc.
double resident_megabytes() {
    double total = 0.0;
    double resident = 0.0;
    std::ifstream("/proc/self/statm") >> total >> resident;
    return resident * 4096.0 / 1e6;
}

// Holds a session whose meshes are uploaded as in the window, but never drawn.
struct FruitBench {
    Window window{{64, 64}, Display::None};
    Assets assets = Assets::locate();
    RenderPasses passes{assets.data() / "shaders", false};
    Session session{assets};
    std::vector<std::string> fruit = assets.names("fruit");

    void apply_and_upload(const Command& command) {
        session.apply(command);
        passes.upload(session.page(1.0).draw_list);
    }
};

double percentile_99(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() * 99 / 100];
}

// Times picking, cutting, colliders and upload, through each whole fruit in turn.
void swipe(benchmark::State& state) {
    FruitBench bench;
    TestRandom random(1);
    std::vector<double> times;
    while (state.KeepRunning()) {
        bench.apply_and_upload(command::Show{bench.fruit[times.size() % bench.fruit.size()]});
        const ViewPoint along = glm::normalize(ViewPoint(random.direction()));
        const Stopwatch stopwatch;
        bench.apply_and_upload(command::Swipe{{-along, along}});
        state.SetIterationTime(times.emplace_back(stopwatch.milliseconds()) / 1000.0);
        if (bench.session.scene().cuts != 1) state.SkipWithError("a swipe missed");
        if (times.size() % 4000 != 1000) continue;
        const std::string when = times.size() == 1000 ? "_at_1000" : "_at_5000";
        state.counters["MB" + when] = resident_megabytes();
        state.counters["uploads" + when] = static_cast<double>(bench.passes.upload_count());
    }
    state.counters["p99_ms"] = percentile_99(times);
}

// Returns what a hand draws across the picture: a wave, a zigzag or a loop.
std::vector<ViewPoint> hand_path(std::size_t kind, TestRandom& random) {
    constexpr int kSamples = 200;
    const ViewPoint along = glm::normalize(ViewPoint(random.direction()));
    const double size = random.between(0.06, 0.14);
    std::vector<ViewPoint> path(kSamples);
    for (std::size_t k = 0; k < path.size(); ++k) {
        const double x = 2.0 * static_cast<double>(k) / (kSamples - 1) - 1.0;
        const double height = size * (kind == 0 ? std::sin(12.0 * x) : std::asin(std::sin(20.0 * x)) / 1.5);
        const ViewPoint point =
            kind == 2 ? 3.0 * size * ViewPoint(std::cos(3.1 * x), std::sin(3.1 * x)) : ViewPoint(x, height);
        path[k] =
            along * point.x + ViewPoint(-along.y, along.x) * point.y + 0.003 * ViewPoint(random.direction());
    }
    return path;
}

// Times smoothing, carving, colliders and upload, through each whole fruit in turn. Misses are not counted.
void knife(benchmark::State& state) {
    FruitBench bench;
    TestRandom random(1);
    std::vector<double> times;
    while (state.KeepRunning()) {
        bench.apply_and_upload(command::Show{bench.fruit[random.below(bench.fruit.size())]});
        const std::vector<ViewPoint> path = hand_path(random.below(3), random);
        const Stopwatch stopwatch;
        bench.apply_and_upload(
            command::Carve{knife_stroke(bench.session.scene().camera, path).value_or(Stroke())});
        state.SetIterationTime(stopwatch.milliseconds() / 1000.0);
        if (bench.session.scene().cuts == 1) times.push_back(stopwatch.milliseconds());
    }
    if (times.size() < 900) return state.SkipWithError("too many strokes missed");
    state.counters["p99_ms"] = percentile_99(times);
}

// Times the first second after a melon has fallen into 300 pieces, all awake.
void step_300(benchmark::State& state) {
    const Body melon = place_body(load_model_asset("watermelon", Assets::locate()), {glm::dvec2(0.0)}, {});
    std::vector<Plane> planes = dicing_planes(melon, Dicing::Grid, 11);
    for (const double y : {0.09, 0.13, 0.17}) planes.push_back({{0, 1, 0}, y});
    std::vector<Body> pieces = dice(melon, planes);
    std::ranges::stable_sort(pieces, std::greater<>(), &Body::mass);
    BodySet bodies;
    add_board_colliders(bodies.world());
    for (std::size_t k = 0; k < 300; ++k) bodies.add(pieces.at(k));
    while (state.KeepRunning()) {
        // Setting a body's velocity keeps it from falling asleep.
        for (const Body& body : bodies.all())
            bodies.world().set_velocity(body.id, body.motion.velocity, body.motion.angular_velocity);
        bodies.step();
    }
}

// Draws the kitchen and its panels at 1280x720 and low quality, whole or after the recording "slicing", with
// the camera moving.
void frame(benchmark::State& state) {
    const Window window({1280, 720}, Display::None);
    AppController app(Assets::locate());
    FrameComposer composer(window, app.session().assets(), false);
    app.session().apply(command::OpenScene{state.range(0) == 0 ? kFirstScene : "slicing"});
    for (int tick = 0; tick < 8 * kTicksPerSecond; ++tick) app.session().tick();
    const auto draw = [&] {
        const Stopwatch stopwatch;
        app.session().apply(command::Look{app.scene().camera.orbited({1e-4, 0.0})});
        composer.draw(app, 1.0, 0.0);
        glFinish();
        if (state.range(1) == 1) composer.renderer().measure_frame(stopwatch.milliseconds());
    };
    for (int k = 0; k < 20; ++k) draw();  // These compile the shaders, and settle the resolution.
    while (state.KeepRunning()) draw();
    state.counters["resolution"] = static_cast<double>(composer.renderer().draft_scale());
}

BENCHMARK(swipe)->Iterations(5000)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(knife)->Iterations(1000)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(step_300)->Iterations(240)->Unit(benchmark::kMillisecond);
BENCHMARK(frame)
    ->ArgNames({"sliced", "adaptive"})
    ->ArgsProduct({{0, 1}, {0, 1}})
    ->Iterations(60)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace kerf::test
