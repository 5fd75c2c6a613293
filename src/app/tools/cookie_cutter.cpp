#include "app/tools/cookie_cutter.hpp"

#include "library/geometry/swept_surface.hpp"
#include "simulation/scene/ray_cast.hpp"

namespace kerf {
namespace {

constexpr double kBladeWidth = 0.0015;  // This is in metres.
// A click gives a cutter that is this fraction of the body's size, which takes out an apple's core.
constexpr double kRadiusOfBody = 0.28;

// A stroke that is drawn in x and y, and swept along z, keeps its x and y.
std::vector<glm::dvec2> unit_outline(const Stroke& stroke) {
    const glm::dvec3 ray = sweep_of(stroke).ray_at(stroke.points.front());
    const glm::dvec3 towards = ray.z > 0.0 ? ray : -ray;
    const glm::dvec3 right = normalize_or(glm::cross(glm::dvec3(0, 1, 0), towards), glm::dvec3(1, 0, 0));
    std::vector<glm::dvec2> outline;
    BoxOf<glm::dvec2> bounds;
    for (const glm::dvec3& point : stroke.points)
        bounds.add(outline.emplace_back(glm::dot(point, right), glm::dot(point, glm::cross(towards, right))));
    double radius = 0.0;
    for (glm::dvec2& point : outline) radius = std::max(radius, glm::length(point -= bounds.centre()));
    for (glm::dvec2& point : outline) point /= radius;
    return outline;
}

}  // namespace

CookieCutter::CookieCutter(const Stroke& outline, Pressing pressing, const Scene& scene, const ViewPoint& at)
    : outline_(unit_outline(outline)), closed_(outline.closed), camera_(scene.camera) {
    constexpr double kRadiusOfDistance = 0.02;
    const Ray ray = camera_.ray(at);
    const std::optional<BodyHit> hit = hit_body(ray, scene.bodies.all());
    const bool meets_board = ray.direction.y < -0.05;
    centre_ =
        ray.at(hit ? hit->distance : (meets_board ? -ray.origin.y / ray.direction.y : camera_.distance));
    along_ = pressing == Pressing::Down ? glm::dvec3(0, -1, 0) : ray.direction;
    const glm::dvec3 right = camera_.axes()[0];
    right_ = glm::normalize(right - along_ * glm::dot(right, along_)) *
             (hit ? kRadiusOfBody * hit->body->collider_radius : kRadiusOfDistance * camera_.distance);
}

void CookieCutter::drag_to(const ViewPoint& point) {
    const Ray ray = camera_.ray(point);
    const double distance = glm::dot(centre_ - ray.origin, along_) / glm::dot(ray.direction, along_);
    if (!(distance > 0.0 && distance < 10.0 * camera_.distance)) return;
    if (glm::distance(ray.at(distance), centre_) > 2.0 * kBladeWidth) right_ = ray.at(distance) - centre_;
}

Stroke CookieCutter::stroke() const {
    Stroke stroke{{}, along_, {}, closed_, kBladeWidth};
    for (const glm::dvec2& point : outline_)
        stroke.points.push_back(centre_ + point.x * right_ + point.y * glm::cross(right_, along_));
    return stroke;
}

Sketch CookieCutter::sketch() const {
    Sketch sketch{{}, closed_};
    for (const glm::dvec3& point : stroke().points) {
        if (const std::optional<ViewPoint> seen = camera_.project(point)) sketch.points.push_back(*seen);
    }
    return sketch;
}

}  // namespace kerf
