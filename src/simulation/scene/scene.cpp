#include "simulation/scene/scene.hpp"

#include <utility>
#include "content/props/board.hpp"
#include "io/json/track_file.hpp"
#include "simulation/scene/board_colliders.hpp"
#include "simulation/scene/viewpoints.hpp"
#include "simulation/tools/railway.hpp"

namespace kerf {

namespace {

Board empty_board(ModelCache& cache) {
    const Rail rail(read_track(cache.assets().resolve("tracks", "oval")), {.visible = false},
                    {cache.get("rail")});
    const SceneValues values{rail};
    return {values};
}

}  // namespace

std::vector<const Body*> bodies_held_by(const Board& board) {
    std::vector<const Body*> bodies;
    bodies.reserve(board.bodies.size() + 2);
    for (const Body& body : board.bodies) bodies.push_back(&body);
    if (board.last_cut) bodies.push_back(&board.last_cut->body);
    if (board.last_carve) bodies.push_back(&board.last_carve->body);
    return bodies;
}

Scene::Scene(ModelCache& cache) : Scene(cache, empty_board(cache)) {}

Scene::Scene(ModelCache& cache, Board board)
    : SceneValues(static_cast<const SceneValues&>(board)), models(&cache) {
    add_board_colliders(bodies.world());
    for (const glm::dvec2& peg : pegs) bodies.world().add_fixed_box(peg_at(peg));
    if (rail.patched_path().patch) rail.set_track(rail.track());
    rail.forget_collider();
    rail.follow_with_collider(bodies.world());
    for (Body& body : board.bodies) bodies.add(std::move(body));
    catch_up();
}

void Scene::catch_up() {
    scenery.follow(rail, bowls, bodies);
    scenery.carry_loads(rail, bodies, 0.0);
    water.follow(bodies);
}

void Scene::step_without_physics() {
    ++step_count;
    juice.step(bodies, scenery.wall(), step_count);
}

void Scene::step() {
    // A train that runs by itself moves less than this in a step, unless it starts again on an open track.
    constexpr double kLongestWagonStep = 0.05;
    constexpr std::uint64_t kStepsPerCameraCheck = 4;
    rail.step(bodies.world());
    scenery.follow(rail, bowls, bodies);
    scenery.carry_loads(rail, bodies, kLongestWagonStep);
    follow_train(*this);
    if (gesture && !gesture->step(*this)) let_go();
    for (std::unique_ptr<Activity>& activity : std::exchange(activities, {})) {
        if (activity->step(*this)) activities.push_back(std::move(activity));
    }
    for (PutDown& put_down : put_downs) put_down.step(bodies);
    std::erase_if(put_downs, [](const PutDown& put_down) { return put_down.is_done(); });
    bodies.step();
    water.step(bodies, juice);
    if (step_count % kStepsPerCameraCheck == 0) camera = outside_bodies(camera, bodies);
    step_without_physics();
}

void Scene::let_go() {
    if (const std::unique_ptr<Gesture> ended = std::move(gesture)) ended->let_go(*this);
}

Shown Scene::shown() const {
    Shown all;
    if (gesture) gesture->show(*this, all);
    for (const std::unique_ptr<Activity>& activity : activities) activity->show(*this, all);
    return all;
}

Board Scene::board() const {
    Board board{static_cast<const SceneValues&>(*this), bodies.all()};
    board.juice = Juice(juice.stains());
    for (const PutDown& put_down : put_downs) put_down.skip_carrying(board.bodies);
    if (gesture) gesture->complete(*this, board);
    for (const std::unique_ptr<Activity>& activity : activities) activity->complete(*this, board);
    for (Body& body : board.bodies) body.is_held = false;
    return board;
}

bool Scene::is_empty() const {
    return bodies.all().empty() && pegs.empty() && bowls.empty() && !rail.settings().visible;
}

ModelAssetPtr Scene::model(const std::string& name) const {
    const auto found = filled_models.find(name);
    return found != filled_models.end() ? found->second.filled : models->get(name);
}

}  // namespace kerf
