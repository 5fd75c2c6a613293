// A tool's work that goes on over many steps, such as peeling or carrying. The scene knows it only by this
// interface, so a new tool needs no change to the scene, the history, the saves or the renderer.
#pragma once

#include <optional>

#include "simulation/scene/body.hpp"
#include "simulation/scene/camera.hpp"

namespace kerf {

struct Board;
struct Scene;

enum class Utensil { Knife, Peeler, Scoop };

/// What activities show besides the scene's bodies.
struct Shown {
    /// A mesh that is not yet a body, in the world's coordinates.
    struct Surface {
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Channels> channels;
        ModelAssetPtr asset;
        Looks looks;
    };

    std::vector<std::pair<Utensil, glm::dmat4>> utensils;
    std::vector<Surface> surfaces;
    /// This holds the centre and the radius of the place where what is held would be put down.
    std::optional<glm::dvec4> landing_ring;
    /// This bowl is shown with its foot at this point.
    std::optional<std::pair<std::size_t, glm::dvec3>> carried_bowl;
};

class Activity {
public:
    virtual ~Activity() = default;

    /// Advances by one step. Returns false once it is over.
    virtual bool step(Scene& scene) = 0;
    /// Turns whatever is not yet a body into one, if it can. Returns whether the activity is then over.
    virtual bool end_early(Scene& /*scene*/) { return false; }
    /// Changes a copy of the scene into what undo and a save should hold, in which nothing is left undone.
    virtual void complete(const Scene& /*scene*/, Board& /*board*/) const {}
    virtual void show(const Scene& /*scene*/, Shown& /*shown*/) const {}
};

/// An activity that lasts while the user holds the button down. A scene has one at the most.
class Gesture : public Activity {
public:
    /// The gesture is destroyed after this call. It may leave activities behind.
    virtual void let_go(Scene& scene) = 0;
};

/// A gesture that only follows the pointer.
class PointerGesture : public Gesture {
public:
    explicit PointerGesture(const ViewPoint& at) : pointer_(at) {}

    void move_to(const ViewPoint& at) { pointer_ = at; }
    [[nodiscard]] const ViewPoint& pointer() const { return pointer_; }

private:
    ViewPoint pointer_;
};

}  // namespace kerf
