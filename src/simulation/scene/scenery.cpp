#include "simulation/scene/scenery.hpp"

#include "content/props/board.hpp"
#include "content/props/kitchen.hpp"
#include "content/props/kitchenware.hpp"
#include "content/props/railway.hpp"

namespace kerf {
namespace {

// The railway collides as a low ridge, in short straight lengths.
void add_railway_hulls(const Path& path, std::vector<ConvexHull>& hulls) {
    constexpr double kLength = 0.09;
    constexpr auto kTop = static_cast<float>(kRailTop) - 0.002F;
    const auto count = static_cast<int>(std::clamp(path.length() / kLength, 1.0, 200.0));
    for (int k = 0; k < count; ++k) {
        std::vector<Vertex> corners;
        for (const int end : {k, k + 1}) {
            for (const glm::vec2& point :
                 {glm::vec2(-0.05F, 0.0F), {-0.03F, kTop}, {0.03F, kTop}, {0.05F, 0.0F}})
                corners.push_back({{point, path.length() * end / count}});
        }
        path.bend(corners, glm::dvec3(0.0));
        ConvexHull& hull = hulls.emplace_back();
        for (const Vertex& corner : corners) hull.push_back(corner.position);
    }
}

void add_bowl_hulls(const glm::dvec2& at, std::vector<ConvexHull>& hulls) {
    const glm::vec3 foot = on_ground(at);
    for (ConvexHull& hull : bowl_hulls()) {
        for (glm::vec3& corner : hull) corner += foot;
        hulls.push_back(std::move(hull));
    }
}

Pose carried(const Pose& pose, const Pose& from, const Pose& to) {
    const glm::dquat turn = to.rotation * glm::inverse(from.rotation);
    return {to.position + turn * (pose.position - from.position), turn * pose.rotation};
}

}  // namespace

void Scenery::make_room_for_new_bodies(const BodySet& bodies) {
    // A body that merely leans on the wall reaches this far into it at most.
    constexpr double kLeaning = 0.01;
    const std::vector<Body>& all = bodies.all();
    for (const Body& body :
         std::span(std::ranges::upper_bound(all, newest_body_, {}, &Body::id), all.end())) {
        newest_body_ = body.id;
        if (body.motion.pose.position.z - 2.0 * body.collider_radius > wall_) continue;
        if (const double back = body.world_bounds().low.z; back < wall_ - kLeaning) make_room_for(back - 0.1);
    }
}

void Scenery::follow(const Rail& rail, const std::vector<glm::dvec2>& bowls, BodySet& bodies) {
    constexpr double kRoomForRail = 0.16;
    const double old_wall = wall_;
    const std::shared_ptr<const Path> path = rail.settings().visible ? rail.path() : nullptr;
    if (path && path != path_)
        make_room_for(static_cast<double>(bounds_of(*path).low.z) - kRoomForRail * rail.settings().scale);
    for (const glm::dvec2& bowl : bowls) make_room_for(bowl.y - kBowlRadius);
    make_room_for_new_bodies(bodies);

    const bool is_same_railway = rail.has_railway() == has_railway_ && (!has_railway_ || path == path_);
    path_ = path;
    if (std::exchange(is_placed_, true) && wall_ == old_wall && bowls == bowls_ && is_same_railway) return;
    bowls_ = bowls;
    has_railway_ = rail.has_railway();
    std::vector<ConvexHull> hulls;
    for (const glm::dvec2& bowl : bowls) add_bowl_hulls(bowl, hulls);
    if (has_railway_) add_railway_hulls(*path, hulls);
    const auto z = static_cast<float>(wall_);
    bodies.world().place_scenery({{-kKitchenReach, -0.5F, z - 0.5F}, {kKitchenReach, kKitchenReach, z}},
                                 hulls);
}

void Scenery::carry_loads(Rail& rail, BodySet& bodies, double slack) {
    const std::vector<Wagon> before = std::exchange(wagons_, rail.wagons());
    const auto is_near = [&](const Wagon& a, const Wagon& b) {
        return glm::distance(a.pose.position, b.pose.position) <= slack;
    };
    if (before.size() != wagons_.size() || std::ranges::equal(before, wagons_, is_near)) return;
    for (const Body& body : bodies.all()) {
        const auto wagon = std::ranges::find_if(
            before, [&](const Wagon& one) { return one.holds(body.motion.pose.position); });
        if (wagon == before.end()) continue;
        bodies.move(body.id, carried(body.motion.pose, wagon->pose,
                                     wagons_[static_cast<std::size_t>(wagon - before.begin())].pose));
    }
    rail.forget_collider();
    rail.follow_with_collider(bodies.world());
}

}  // namespace kerf
