#include "simulation/tools/scoop.hpp"

#include <deque>
#include <glm/gtc/matrix_transform.hpp>
#include "kerf/solid.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/tools/take_out.hpp"

namespace kerf {
namespace {

// A scoop that goes into the flesh rides along the rind, and does not break through it. Returns
// nothing if the ball does not fit anywhere near.
std::optional<glm::dvec3> inside_rind(const Body& body, const glm::dvec3& centre, double radius) {
    const std::shared_ptr<const Interior>& interior = body.asset->materials.cap.interior;
    if (!body.asset->is_fruit || !interior) return centre;
    const glm::dmat4 to_model = glm::inverse(body.model_to_world());
    const double scale = std::cbrt(glm::determinant(body.model_to_world()));
    const double wanted =
        radius + scale * std::max(0.003, 1.2 * static_cast<double>(body.asset->anatomy->skin_depth));
    const auto depth_at = [&](const glm::dvec3& point) {
        return scale * static_cast<double>(interior->depths->at(to_model * glm::dvec4(point, 1.0)));
    };
    for (glm::dvec3 moved = centre; glm::distance(moved, centre) < 1.6 * radius;) {
        if (depth_at(moved) >= wanted) return moved;
        glm::dvec3 slope(0.0);
        for (int axis = 0; axis < 3; ++axis)
            slope[axis] = depth_at(moved + glm::dmat3(0.2 * radius)[axis]) -
                          depth_at(moved - glm::dmat3(0.2 * radius)[axis]);
        const glm::dvec3 next = moved + 0.05 * radius * normalize_or(slope, glm::dvec3(0.0));
        if (depth_at(next) <= depth_at(moved)) break;
        moved = next;
    }
    return std::nullopt;
}

class Digging : public Gesture {
public:
    Digging(const Body& body, const ViewPoint& at, double radius)
        : id_(body.id), radius_(radius), pointer_(at) {}

    void move_to(Scene& scene, const ViewPoint& at) {
        constexpr int kMostSamples = 200;
        const double sample = 0.3 * radius_ / (Camera::kTanHalfFovY * scene.camera.distance);
        const int count =
            static_cast<int>(std::clamp(glm::distance(pointer_, at) / sample, 1.0, double{kMostSamples}));
        const ViewPoint from = std::exchange(pointer_, at);
        for (int k = 1; k <= count; ++k) dig_at(scene, glm::mix(from, at, static_cast<double>(k) / count));
    }

    bool step(Scene& scene) override { return scene.bodies.find(id_) != nullptr; }

    void let_go(Scene& scene) override {
        if (last_ball_) refit_collider(scene, id_);
    }

    void show(const Scene& scene, Shown& shown) const override {
        constexpr double kRadiusOfModel = 0.02;
        const glm::dmat3 view = scene.camera.axes();
        const glm::dvec3 handle = glm::normalize(view * glm::dvec3(0.55, 0.5, 0.6));
        const glm::dvec3 side = glm::normalize(glm::cross(handle, view[2]));
        const glm::dmat3 axes =
            glm::dmat3(side, handle, glm::cross(side, handle)) * (radius_ / kRadiusOfModel);
        shown.utensils.emplace_back(
            Utensil::Scoop,
            glm::translate(glm::dmat4(1.0), scene.camera.ray(pointer_).at(distance_)) * glm::dmat4(axes));
    }

private:
    // The depth is measured on the body as it was a few balls ago, or each ball would lie below the last.
    void dig_at(Scene& scene, const ViewPoint& at) {
        constexpr double kDepthInRadii = 0.45;
        constexpr double kStrideInRadii = 0.8;
        constexpr std::size_t kBallsAgo = 4;
        const Body* body = scene.bodies.find(id_);
        if (body == nullptr) return;
        const Ray ray = scene.camera.ray(at);
        const Mesh& surface = earlier_.empty() ? body->surface() : earlier_.front().mesh();
        const std::optional<RayHit> hit = ray_cast(ray, surface, body->model_to_world());
        if (!hit) return;
        distance_ = hit->distance;
        glm::dvec3 centre = ray.at(hit->distance + kDepthInRadii * radius_);
        if (!last_ball_) is_in_flesh_ = surface.triangles[hit->triangle].material == kCapMaterial;
        const std::optional<glm::dvec3> inside = is_in_flesh_ ? inside_rind(*body, centre, radius_) : centre;
        if (!inside && last_ball_) return;
        is_in_flesh_ = is_in_flesh_ && inside;
        centre = inside.value_or(centre);
        if (last_ball_ && glm::distance(*last_ball_, centre) < kStrideInRadii * radius_) return;
        if (!body->playback) earlier_.push_back(body->shape);
        if (earlier_.size() > kBallsAgo) earlier_.pop_front();
        const glm::dmat4 placed = glm::scale(glm::translate(glm::dmat4(1.0), centre), glm::dvec3(radius_));
        if (const std::optional<Index> rest = take_out(scene, *body, ball_, placed, -ray.direction)) {
            id_ = *rest;
            last_ball_ = centre;
        }
    }

    Index id_;
    double radius_;
    ViewPoint pointer_;
    double distance_ = 0.0;  // The surface under the pointer is this far from the eye.
    Shape ball_ = ball_tool(glm::dvec3(0.0), 1.0);
    std::deque<Shape> earlier_;
    std::optional<glm::dvec3> last_ball_;
    bool is_in_flesh_ = false;
};

}  // namespace

void scoop_in_scene(Scene& scene, const ViewPoint& at, double radius) {
    if (scene.gesture_of<Digging>() == nullptr) {
        scene.let_go();
        const Body* body = pick_body(scene.camera.ray(at), scene.bodies.all());
        if (body == nullptr) return;
        scene.gesture = std::make_unique<Digging>(*body, at, radius);
    }
    scene.gesture_of<Digging>()->move_to(scene, at);
}

}  // namespace kerf
