#include "simulation/tools/carry_bowl.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include "content/props/board.hpp"
#include "content/props/kitchenware.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/tools/held_group.hpp"

namespace kerf {
namespace {

// A bowl must stand wholly on the board or wholly off it, and clear of the wall, the track and all else.
bool is_free(const Scene& scene, std::size_t bowl, const glm::dvec2& place) {
    constexpr double kFootRadius = 0.055;
    constexpr double kHalfTrack = 0.05;
    const auto is_within = [&](const glm::dvec3& point, double reach) {
        return glm::distance(place, {point.x, point.z}) < reach;
    };
    const double beyond_board = max_component(glm::abs(place) - glm::dvec2(kBoard.high.x, kBoard.high.z));
    if ((beyond_board > -kFootRadius && beyond_board < 0.85 * kBowlRadius) ||
        place.y - kBowlRadius < scene.scenery.wall())
        return false;
    for (std::size_t k = 0; k < scene.bowls.size(); ++k) {
        if (k != bowl && is_within(on_ground(scene.bowls[k]), 2.0 * kBowlRadius)) return false;
    }
    for (int k = 0; k < 100 && scene.rail.settings().visible; ++k) {
        const Path& path = *scene.rail.path();
        if (is_within(path.frame_at(path.length() * k / 100.0).position, 0.85 * kBowlRadius + kHalfTrack))
            return false;
    }
    return std::ranges::none_of(scene.bodies.all(), [&](const Body& body) {
        return !body.is_held &&
               is_within(body.motion.pose.position, 0.85 * (kBowlRadius + body.collider_radius));
    });
}

// The search goes outward in a spiral. If it finds nothing, the bowl goes back.
glm::dvec2 free_place_near(const Scene& scene, std::size_t bowl, const glm::dvec3& wanted) {
    constexpr int kTries = 400;
    constexpr double kGoldenAngle = 2.39996;
    for (int k = 0; k < kTries; ++k) {
        const glm::dvec2 place =
            glm::dvec2(wanted.x, wanted.z) +
            0.02 * std::sqrt(k) * glm::dvec2(std::cos(kGoldenAngle * k), std::sin(kGoldenAngle * k));
        if (is_free(scene, bowl, place)) return place;
    }
    return scene.bowls[bowl];
}

// The bowl's collider is already at its new place, while the bowl and its load are still on their way there.
class BowlLowering : public Activity {
public:
    BowlLowering(std::size_t bowl, HeldGroup load) : bowl_(bowl), load_(std::move(load)) {}

    bool step(Scene& scene) override {
        if (!load_.approach(scene.bodies, {on_ground(scene.bowls[bowl_])})) return true;
        while (load_.size() > 0) scene.bodies.release(load_.take_lowest());
        return false;
    }
    void complete(const Scene& scene, Board& board) const override {
        load_.place_copies(board.bodies, {on_ground(scene.bowls[bowl_])});
    }
    void show(const Scene& /*scene*/, Shown& shown) const override {
        shown.carried_bowl = {bowl_, load_.frame().position};
    }

private:
    std::size_t bowl_;
    HeldGroup load_;
};

class BowlCarrying : public PointerGesture {
public:
    BowlCarrying(const Scene& scene, std::size_t bowl, HeldGroup load, const ViewPoint& at)
        : PointerGesture(at),
          bowl_(bowl),
          load_(std::move(load)),
          grip_(on_ground(scene.bowls[bowl]) - ground_place(scene.camera, at)) {}

    bool step(Scene& scene) override {
        constexpr double kCarryingHeight = 0.1;
        const glm::dvec3 place = wanted(scene);
        load_.approach(scene.bodies,
                       {{place.x, kCarryingHeight, std::max(place.z, scene.scenery.wall() + kBowlRadius)}});
        return true;
    }

    void let_go(Scene& scene) override {
        scene.bowls[bowl_] = free_place_near(scene, bowl_, wanted(scene));
        scene.activities.push_back(std::make_unique<BowlLowering>(bowl_, load_));
    }

    void complete(const Scene& scene, Board& board) const override {
        board.bowls[bowl_] = free_place_near(scene, bowl_, wanted(scene));
        load_.place_copies(board.bodies, {on_ground(board.bowls[bowl_])});
    }

    void show(const Scene& scene, Shown& shown) const override {
        shown.carried_bowl = {bowl_, load_.frame().position};
        shown.landing_ring = {on_ground(free_place_near(scene, bowl_, wanted(scene))), kBowlRadius};
    }

private:
    [[nodiscard]] glm::dvec3 wanted(const Scene& scene) const {
        return ground_place(scene.camera, pointer()) + grip_;
    }

    std::size_t bowl_;
    HeldGroup load_;
    glm::dvec3 grip_;  // This leads from the ground under the pointer to the bowl's foot.
};

}  // namespace

bool pick_up_bowl(Scene& scene, const ViewPoint& at) {
    if (scene.bowls.empty() || scene.shown().carried_bowl) return false;
    const Ray ray = scene.camera.ray(at);
    const Mesh mesh = make_bowl().mesh;
    std::pair nearest(hit_body(ray, scene.bodies.all()).value_or(BodyHit{nullptr, 1e9}).distance,
                      scene.bowls.size());
    for (std::size_t k = 0; k < scene.bowls.size(); ++k) {
        if (const std::optional<RayHit> hit =
                ray_cast(ray, mesh, glm::translate(glm::dmat4(1.0), on_ground(scene.bowls[k]))))
            nearest = std::min(nearest, {hit->distance, k});
    }
    if (nearest.second == scene.bowls.size()) return false;
    const glm::dvec3 foot = on_ground(scene.bowls[nearest.second]);
    std::vector<Index> load;
    for (const Body& body : scene.bodies.all()) {
        if (!body.is_held && is_in_bowl(body, scene.bowls[nearest.second])) load.push_back(body.id);
    }
    scene.gesture =
        std::make_unique<BowlCarrying>(scene, nearest.second, HeldGroup(scene.bodies, load, {foot}), at);
    return true;
}

}  // namespace kerf
