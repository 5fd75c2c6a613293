// Times what a player waits for: a swipe, a step of the physics, and a frame.
#include <benchmark/benchmark.h>

#include <fstream>
#include <functional>
#include <numeric>

#include "app/session/session.hpp"
#include "app/storage/kept_boards.hpp"
#include "app/tools/knife_path.hpp"
#include "app/window/frame_composer.hpp"
#include "app/window/window.hpp"
#include "helpers/cut_checks.hpp"
#include "helpers/many_pieces.hpp"
#include "render/gl/renderer.hpp"
#include "simulation/scene/board_colliders.hpp"
#include "simulation/scene/placement.hpp"
#include "simulation/tools/dice.hpp"
#include "support/scratch_folder.hpp"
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

// Times the first swipe through a character that is playing its last clip. KERF_CHARACTER may name another
// model.
void swipe_playing(benchmark::State& state) {
    const char* const named =
        std::getenv("KERF_CHARACTER");  // NOLINT(concurrency-mt-unsafe): nothing sets a variable.
    const std::string model = named != nullptr ? named : "gingerbread";
    FruitBench bench;
    TestRandom random(1);
    while (state.KeepRunning()) {
        bench.session.apply(command::Show{model});
        const Clip& clip = clips_of(bench.session.scene().bodies.all().front().asset->rig).back();
        bench.apply_and_upload(command::Play{model, clip.name, random.between(0.0, clip.duration())});
        const ViewPoint along = glm::normalize(ViewPoint(random.direction()));
        const Stopwatch stopwatch;
        bench.apply_and_upload(command::Swipe{{-along, along}});
        state.SetIterationTime(stopwatch.milliseconds() / 1000.0);
        if (bench.session.scene().cuts != 1) state.SkipWithError("a swipe missed");
    }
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

// Times the frames of a minute's work with one tool: its commands, four steps, the draw list and the upload.
// `work` gives the commands for a frame.
void time_minute(benchmark::State& state, FruitBench& bench,
                 const std::function<std::vector<Command>(int frame)>& work) {
    constexpr std::size_t kLastSeconds = 600;
    std::vector<double> times;
    double physics = 0.0;
    while (state.KeepRunning()) {
        const std::vector<Command> commands = work(static_cast<int>(times.size()));
        const Stopwatch stopwatch;
        for (const Command& command : commands) bench.session.apply(command);
        const double before_steps = stopwatch.milliseconds();
        for (int tick = 0; tick < kTicksPerSecond / 60; ++tick) bench.session.tick();
        physics += stopwatch.milliseconds() - before_steps;
        bench.passes.upload(bench.session.page(1.0).draw_list);
        state.SetIterationTime(times.emplace_back(stopwatch.milliseconds()) / 1000.0);
    }
    const std::vector last(times.end() - kLastSeconds, times.end());
    state.counters["p99_ms"] = percentile_99(times);
    state.counters["steps_ms"] = physics / static_cast<double>(times.size());
    state.counters["last_10s_ms"] = std::accumulate(last.begin(), last.end(), 0.0) / kLastSeconds;
    state.counters["last_10s_p99_ms"] = percentile_99(last);
    state.counters["bodies"] = static_cast<double>(bench.session.scene().bodies.all().size());
}

// One fruit is peeled in spirals, again and again.
void peel_minute(benchmark::State& state) {
    constexpr int kFramesPerStroke = 400;
    FruitBench bench;
    bench.session.apply(command::Show{state.range(0) == 0 ? "apple" : "watermelon"});
    time_minute(state, bench, [&](int frame) -> std::vector<Command> {
        const int moment = frame % kFramesPerStroke;
        if (moment == 0) return {command::Group{true}};
        if (moment < 350) return {command::Peel{{{std::min(0.02 * moment - 0.1, 1.5), 0.0}}, true}};
        if (moment == 350) return {command::Hold{}, command::Group{false}};
        return {};
    });
}

// The scoop goes to and fro over half a melon, and over the other half once the first is hollow.
void dig_minute(benchmark::State& state) {
    FruitBench bench;
    bench.session.apply(command::OpenScene{"melon"});
    bench.session.apply(command::Look{{{0.0, 0.1, 0.0}, 0.0, 1.0, 0.8}});
    bench.session.apply(command::Swipe{{{-1.0, 0.2}, {1.0, 0.2}}, true, true});
    for (int tick = 0; tick < 3 * kTicksPerSecond; ++tick) bench.session.tick();
    const std::vector<Body> halves = bench.session.scene().bodies.all();
    time_minute(state, bench, [&](int frame) -> std::vector<Command> {
        if (frame % 1800 == 0)
            return {command::Hold{}, command::Group{true},
                    command::Look{{halves.at(frame == 0 ? 0 : 1).motion.pose.position, 0.0, 80.0, 0.7}}};
        const double time = frame % 1800 / 60.0;
        return {command::Scoop{{0.5 * std::sin(1.1 * time), 0.3 * std::sin(0.37 * time)}, 0.02, true}};
    });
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

// Holds a melon that has been diced into more than 3,000 cubes, which have fallen into a heap and gone to
// sleep.
struct Heap {
    ModelCache models{Assets::locate()};
    Board board = Scene(models).board();

    Heap() {
        constexpr int kCubesAcross = 20;
        const Body melon = place_body(models.get("watermelon"), {glm::dvec2(0.0)}, {});
        board.bodies = dice(melon, dicing_planes(melon, Dicing::Cubes, kCubesAcross));
        Scene scene(models, board);
        const auto is_asleep = [](const Body& body) { return body.motion.asleep; };
        while (!std::ranges::all_of(scene.bodies.all(), is_asleep)) scene.step();
        board = scene.board();
    }

    // Returns the board with only the first `count` of its bodies.
    [[nodiscard]] Board first(std::size_t count) const {
        Board fewer = board;
        fewer.bodies.erase(fewer.bodies.begin() + static_cast<std::ptrdiff_t>(count), fewer.bodies.end());
        return fewer;
    }
};

// Settling takes far longer than any of the measurements, so they share one heap.
Heap& settled_heap() {
    static Heap heap;
    return heap;
}

constexpr std::size_t kFewSleepers = 10;

// Holds a scene in which one more cube slides to and fro in front of the board, and so never sleeps.
struct OneMoving {
    Scene scene;
    Index moving = 0;

    explicit OneMoving(const Board& board) : scene(settled_heap().models, board) {
        Body cube = std::ranges::max(settled_heap().board.bodies, {}, &Body::mass);
        cube.motion = {{{0.0, 0.02, 1.5}}};
        moving = scene.bodies.add(cube);
        for (int k = 0; k < kTicksPerSecond; ++k) step();
    }

    void step() {
        const double speed = scene.step_count / 60 % 2 == 0 ? 0.1 : -0.1;
        const double fall = scene.bodies.find(moving)->motion.velocity.y;
        scene.bodies.world().set_velocity(moving, {speed, fall, 0.0}, glm::dvec3(0.0));
        scene.step();
    }
};

double median_of(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

double milliseconds_for(int times, const std::function<void()>& work) {
    const Stopwatch stopwatch;
    for (int k = 0; k < times; ++k) work();
    return stopwatch.milliseconds() / times;
}

// Runs the two cases by turns, so that a busy machine slows them alike, and reports the median of each.
void report_medians(benchmark::State& state, int times, const std::function<void()>& few,
                    const std::function<void()>& many) {
    std::vector<double> few_times;
    std::vector<double> many_times;
    while (state.KeepRunning()) {
        few_times.push_back(milliseconds_for(times, few));
        many_times.push_back(milliseconds_for(times, many));
    }
    state.counters["few_ms"] = median_of(few_times);
    state.counters["many_ms"] = median_of(many_times);
    state.counters["ratio"] = median_of(many_times) / median_of(few_times);
    state.counters["sleepers"] = static_cast<double>(settled_heap().board.bodies.size());
}

// Times a step with one piece awake, beside a few sleepers and beside the whole heap.
void sleepers_step(benchmark::State& state) {
    OneMoving few(settled_heap().first(kFewSleepers));
    OneMoving many(settled_heap().board);
    report_medians(
        state, 1000, [&] { few.step(); }, [&] { many.step(); });
}

// Times what an undo does: it makes a scene of a board, takes a step, and destroys a scene.
void sleepers_restore(benchmark::State& state) {
    Heap& heap = settled_heap();
    const Board few = heap.first(kFewSleepers);
    report_medians(
        state, 1, [&] { Scene(heap.models, few).step(); }, [&] { Scene(heap.models, heap.board).step(); });
}

// Draws drafts at 1280x720, with one piece moving.
struct DraftFrames {
    OneMoving moving;
    bool orbits = false;
    DrawListBuilder build{};
    Renderer renderer{Assets::locate().data() / "shaders", false};

    void operator()() {
        moving.step();
        if (orbits) moving.scene.camera = moving.scene.camera.orbited({1e-4, 0.0});
        renderer.draw(build(moving.scene, nullptr, 1.0, false), {1280, 720}, Destination::Picture);
        glFinish();
    }
};

// Times a frame of the heap, and one of the same melon in a few large pieces. The argument moves the camera.
void sleepers_frame(benchmark::State& state) {
    const Window window({64, 64}, Display::None);
    Board chunks = settled_heap().board;
    chunks.bodies = sleeping_cubes(chunks.bodies.front().asset, 2);
    DraftFrames few{OneMoving(chunks), state.range(0) == 1};
    DraftFrames many{OneMoving(settled_heap().board), state.range(0) == 1};
    report_medians(state, 5, std::ref(few), std::ref(many));
}

// Times the save after one swipe in the kitchen, from the action until it is on the disk.
void save_after_swipe(benchmark::State& state) {
    const ScratchFolder config;
    Session session({Assets::locate().data(), config.path()});
    KeptBoards boards(config.path());
    const auto save = [&] {
        return static_cast<double>(boards.save({"bench"}, session.board_to_save().value()));
    };
    session.apply(command::OpenScene{kFirstScene});
    state.counters["first_KB"] = save() / 1000.0;
    TestRandom random(1);
    double most_bytes = 0.0;
    while (state.KeepRunning()) {
        session.apply(command::Reset{});
        save();
        const double reach = state.range(0) == 0 ? 0.4 : 1.1;
        session.apply(
            command::Swipe{{{-reach, random.between(0.0, 0.1)}, {reach, random.between(0.0, 0.1)}}});
        const Stopwatch stopwatch;
        most_bytes = std::max(most_bytes, save());
        state.SetIterationTime(stopwatch.seconds());
    }
    state.counters["most_KB"] = most_bytes / 1000.0;
}

BENCHMARK(save_after_swipe)
    ->ArgName("wide")
    ->Arg(0)
    ->Arg(1)
    ->Iterations(50)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(swipe_playing)->Iterations(48)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(swipe)->Iterations(5000)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(peel_minute)->Arg(0)->Arg(1)->Iterations(3600)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(dig_minute)->Iterations(3600)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(knife)->Iterations(1000)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(step_300)->Iterations(240)->Unit(benchmark::kMillisecond);
BENCHMARK(sleepers_step)->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK(sleepers_restore)->Iterations(11)->Unit(benchmark::kMillisecond);
BENCHMARK(sleepers_frame)->ArgName("orbit")->Arg(0)->Arg(1)->Iterations(11)->Unit(benchmark::kMillisecond);
BENCHMARK(frame)
    ->ArgNames({"sliced", "adaptive"})
    ->ArgsProduct({{0, 1}, {0, 1}})
    ->Iterations(60)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace kerf::test
