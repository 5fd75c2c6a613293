#include "simulation/scene/scenery.hpp"

#include "content/props/board.hpp"
#include "content/props/kitchen.hpp"
#include "content/props/kitchenware.hpp"
#include "simulation/rail/railway_parts.hpp"

namespace kerf {
namespace {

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

void Scenery::add_railway(const Rail& rail, const BodySet& bodies, std::vector<ConvexHull>& hulls) {
    lengths_ = collider_lengths(rail);
    for (const glm::dvec2& length : lengths_) hulls.push_back(railway_hull(path_, length));
    const std::vector<ConvexHull> beams = support_beams(rail, [&](const Box& beam) {
        const auto is_near = [&](const glm::dvec3& middle, double radius) {
            return glm::distance(beam.nearest_to(middle), middle) < radius;
        };
        return std::ranges::none_of(
                   bowls_, [&](const glm::dvec2& bowl) { return is_near(on_ground(bowl), kBowlRadius); }) &&
               std::ranges::none_of(bodies.all(), [&](const Body& body) {
                   return is_near(body.motion.pose.position, body.collider_radius);
               });
    });
    hulls.insert(hulls.end(), beams.begin(), beams.end());
    if (!beams.empty()) supports_ = std::make_shared<const Mesh>(mesh_of_beams(beams));
}

void Scenery::follow_patch(PhysicsWorld& world) const {
    for (std::size_t k = 0; k < lengths_.size(); ++k) {
        if (path_.is_patched(lengths_[k].x, lengths_[k].y - lengths_[k].x))
            world.replace_scenery(k, railway_hull(path_, lengths_[k]));
    }
}

void Scenery::follow(const Rail& rail, const std::vector<glm::dvec2>& bowls, BodySet& bodies) {
    constexpr double kRoomForRail = 0.16;
    const double old_wall = wall_;
    const PatchedPath old =
        std::exchange(path_, rail.settings().visible ? rail.patched_path() : PatchedPath{});
    if (path_.whole && path_.whole != old.whole)
        make_room_for(static_cast<double>(bounds_of(*path_.whole).low.z) -
                      kRoomForRail * rail.settings().scale);
    for (const glm::dvec2& bowl : bowls) make_room_for(bowl.y - kBowlRadius);
    make_room_for_new_bodies(bodies);

    // The first patch of a drag takes the supports under it away, and further ones move only their own hulls.
    const bool is_same_path = path_.whole == old.whole && (path_.patch == nullptr) == (old.patch == nullptr);
    const bool is_same_railway = rail.has_railway() == has_railway_ && (!has_railway_ || is_same_path);
    if (std::exchange(is_placed_, true) && wall_ == old_wall && bowls == bowls_ && is_same_railway) {
        if (path_.patch != old.patch) follow_patch(bodies.world());
        return;
    }
    bowls_ = bowls;
    has_railway_ = rail.has_railway();
    lengths_.clear();
    supports_ = nullptr;
    std::vector<ConvexHull> hulls;
    if (has_railway_) add_railway(rail, bodies, hulls);
    for (const glm::dvec2& bowl : bowls) add_bowl_hulls(bowl, hulls);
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
