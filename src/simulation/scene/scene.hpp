// Everything on the counter. Only commands and step() change it, and it knows nothing of OpenGL or SDL.
#pragma once

#include <optional>

#include "simulation/rail/rail.hpp"
#include "simulation/scene/activity.hpp"
#include "simulation/scene/blade.hpp"
#include "simulation/scene/juice.hpp"
#include "simulation/scene/knife_pass.hpp"
#include "simulation/scene/model_cache.hpp"
#include "simulation/scene/put_down.hpp"
#include "simulation/scene/scene_events.hpp"
#include "simulation/scene/scenery.hpp"
#include "simulation/scene/water.hpp"
#include "support/document.hpp"

namespace kerf {

/// The most recent cut by a plane, which is the one that the lesson explains.
struct LastCut {
    Body body;  ///< The body as it was before the cut.
    Plane plane;
    std::optional<Blade> blade;  ///< Dicing has no blade.
};

/// The most recent stroke of the knife or a cookie cutter, for the lesson on the knife.
struct LastCarve {
    Body body;  ///< The body as it was before the stroke.
    Stroke stroke;
};

/// The path of the knife or the outline of a cookie cutter, while it is being drawn.
struct Sketch {
    std::vector<ViewPoint> points;
    bool closed = false;
};

/// How a scene was opened. Reset opens it in the same way again.
struct Origin {
    enum class Kind : std::uint8_t { Blank, Scene, Model, Chapter };
    Kind kind = Kind::Blank;
    std::string name{};
    int chapter = 0;
};

/// The copy of a model that has the interior which the user chose.
struct FilledModel {
    ModelAssetPtr filled;
    std::string interior;  ///< This is the fruit, colour or picture that was chosen.
};

/// The parts of a scene that are plain values, and so can be copied.
struct SceneValues {
    Rail rail;
    Camera camera{};
    Origin origin = Origin();
    Juice juice{};
    std::vector<glm::dvec2> pegs{};
    std::vector<glm::dvec2> bowls{};
    std::map<std::string, FilledModel> filled_models{};
    /// For each model, this is how its latest clip was started, so that a reset can start it again.
    std::map<std::string, std::optional<Playback>> started_clips{};
    std::optional<LastCut> last_cut{};
    /// This is set only while no cut by a plane has followed.
    std::optional<LastCarve> last_carve{};
    /// The count starts at one, since a body that was born at zero is a whole model.
    std::uint64_t step_count = 1;
    int cuts = 0;                         ///< Counts the commands that cut something.
    std::optional<Camera> home_camera{};  ///< The scene was opened with this camera.

    /// The last three members say whose state this is. They are not stored in a file.
    std::shared_ptr<Document> document = std::make_shared<Document>();
    std::shared_ptr<Document> track_document = std::make_shared<Document>(Document{"track.json"});
    bool is_edited = false;  ///< The user has changed the board since it was opened.
};

/// A scene at one moment, as undo restores it and a file stores it. Copies share their meshes, so they are
/// cheap.
struct Board : SceneValues {
    std::vector<Body> bodies{};
};

/// Lists the board's bodies, and those from before the last cut and the last stroke.
[[nodiscard]] std::vector<const Body*> bodies_held_by(const Board& board);

struct Scene : SceneValues {
    /// Makes an empty board with a hidden rail. The cache must outlive the scene.
    explicit Scene(ModelCache& cache);
    Scene(ModelCache& cache, Board board);

    /// Advances everything by one fixed step of time.
    void step();
    /// Does the same, but leaves the bodies where they are.
    void step_without_physics();

    /// Ends the gesture, if there is one.
    void let_go();
    /// Returns the gesture if it is of this kind, and otherwise null.
    template <class Kind>
    [[nodiscard]] Kind* gesture_of() {
        return dynamic_cast<Kind*>(gesture.get());
    }
    [[nodiscard]] Shown shown() const;

    /// Lets the scenery and the wagons' loads follow what a command has changed, even while time stands
    /// still.
    void catch_up();
    /// Returns the scene as it is now, except that its activities are completed.
    [[nodiscard]] Board board() const;
    [[nodiscard]] bool is_empty() const;

    /// Returns a model with the interior that it has in this scene. Throws FileError.
    [[nodiscard]] ModelAssetPtr model(const std::string& name) const;

    ModelCache* models;
    BodySet bodies;
    Scenery scenery;
    Water water;
    std::unique_ptr<Gesture> gesture;
    std::vector<std::unique_ptr<Activity>> activities;
    std::vector<PutDown> put_downs;
    std::optional<SwipeEnds> aim;  ///< The swipe that is being drawn.
    Sketch sketch;
    std::uint64_t stroke_start = 0;  ///< That swipe or sketch was begun at this step.
    KnifePass knife;
    double checked_t = rail.t();  ///< Up to this t, the train has met the gate and the gaps in the railway.
    SceneEvents events;
    int too_thin = 0;  ///< Counts the times that a body stayed whole because the cut was too thin.
};

}  // namespace kerf
