// Times the dragging of one knot, from the mouse's move to the draw list and the colliders. The argument is
// the number of knots. The track is tiled with rails, and has a railway under them.
#include <benchmark/benchmark.h>

#include <numbers>

#include "app/session/controls.hpp"
#include "library/geometry/mesh_utils.hpp"

namespace kerf::test {
namespace {

// The knots lie 0.3 m apart on a wavy ring, so ten times the knots make ten times the track.
void lay_ring(Controls& app, std::int64_t knots) {
    const double radius = 0.3 * static_cast<double>(knots) / (2.0 * std::numbers::pi);
    Track track{true, Frames::Upright, {}};
    for (std::int64_t k = 0; k < knots; ++k) {
        const double angle = 0.3 * static_cast<double>(k) / radius;
        const double reach = radius + 0.03 * static_cast<double>(k % 2);
        track.knots.push_back({{reach * std::sin(angle), 0.05, radius + 0.5 - reach * std::cos(angle)}});
    }
    app.session().apply(command::SetTrack{track});
    app.session().apply(command::SetRail{{.scale = 1.5, .fit = Fit::Tile, .railway = true}});
    app.session().apply(command::Look{{track.knots[0].position, 0.0, 50.0, 1.5}});
    app.begin_gesture();
}

void move_knot(Controls& app, int step) {
    app.editor().drag({0.1 * std::sin(0.3 * step), 0.1 * std::cos(0.3 * step)}, {});
    app.session().tick();
    benchmark::DoNotOptimize(app.session().page(1.0));
}

void drag_knot(benchmark::State& state) {
    Controls app{Assets::locate()};
    lay_ring(app, state.range(0));
    if (!app.editor().take({0.0, 0.0})) state.SkipWithError("there is no knot to take");
    move_knot(app, 0);
    for (int step = 1; state.KeepRunning(); ++step) move_knot(app, step);
    state.counters["vertices"] = static_cast<double>(app.scene().rail.straight_mesh()->vertices.size());
}

// The first move and the release each go over the whole track.
void take_and_release_knot(benchmark::State& state) {
    Controls app{Assets::locate()};
    lay_ring(app, state.range(0));
    for (int step = 0; state.KeepRunning(); ++step) {
        app.editor().take(
            app.scene().camera.project(app.scene().rail.track().knots[0].position).value_or(ViewPoint(0.0)));
        move_knot(app, step);
        app.editor().release();
        move_knot(app, step);
    }
}

BENCHMARK(drag_knot)->Arg(7)->Arg(200)->Arg(2000)->Unit(benchmark::kMillisecond);
BENCHMARK(take_and_release_knot)->Arg(200)->Arg(2000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace kerf::test
