// Everything on the table. Only commands and step() change it, and it knows nothing of OpenGL or SDL.
#pragma once

#include <deque>
#include <optional>

#include "simulation/game/toss_game.hpp"
#include "simulation/rail/rail.hpp"
#include "simulation/scene/blade.hpp"
#include "simulation/scene/grab_controller.hpp"
#include "simulation/scene/juice.hpp"
#include "simulation/scene/model_cache.hpp"

namespace kerf {

/// The most recent cut by a plane, which is the one that the lesson explains.
struct LastCut {
    Body body;  ///< The body as it was before the cut.
    Plane plane;
    std::optional<Blade> blade;  ///< Dicing has no blade.
};

/// The path of the knife or the outline of a cookie cutter, while it is being drawn.
struct Sketch {
    std::vector<ViewPoint> points;
    bool closed = false;
};

/// The parts of a scene that a cut changes. Bodies share their meshes, so a snapshot is cheap.
struct UndoSnapshot {
    std::vector<Body> bodies;
    Juice juice;
    bool rail_cut = false;
    std::optional<LastCut> last_cut;
};

struct Scene {
    /// Makes an empty board with a hidden rail. The cache must outlive the scene.
    explicit Scene(ModelCache& cache);

    /// Advances everything by one fixed step of time.
    void step();

    ModelCache* models;
    Camera camera;
    BodySet bodies;
    Rail rail;
    Juice juice;
    std::vector<glm::dvec2> pegs;
    /// For each model, this is how its latest clip was started, so that a reset can start it again.
    std::map<std::string, std::optional<Playback>> started_clips;
    std::optional<TossGame> toss;
    std::optional<GrabController> grab;
    std::optional<SwipeEnds> aim;  ///< The swipe that is being drawn.
    Sketch sketch;
    std::optional<LastCut> last_cut;
    std::deque<UndoSnapshot> undo_history;
    std::uint64_t step_count =
        1;         ///< Counts steps. It starts at one, since a body born at zero is a whole model.
    int cuts = 0;  ///< Counts the commands that cut something.
    double last_cut_radius = 0.0;  ///< The size of what was cut last sets the pitch of its sound.
    int too_thin = 0;  ///< Counts the times that a body stayed whole because the cut was too thin.
};

}  // namespace kerf
