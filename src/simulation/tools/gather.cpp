#include "simulation/tools/gather.hpp"

#include "content/props/board.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/scene/scraps.hpp"
#include "simulation/tools/carry_bowl.hpp"
#include "simulation/tools/held_group.hpp"
#include "support/random.hpp"

namespace kerf {
namespace {

constexpr double kHandRadius = 0.075;

class Sweeping : public PointerGesture {
public:
    Sweeping(const Camera& camera, const ViewPoint& at)
        : PointerGesture(at), place_(ground_place(camera, at)) {}

    bool step(Scene& scene) override {
        // Faster than this, the blade would throw the pieces and not push them.
        constexpr double kFastest = 0.45;
        constexpr double kLeastStroke = 0.008;
        constexpr double kTurnRate = 5.0;
        const glm::dvec3 gap = (ground_place(scene.camera, pointer()) - place_) * glm::dvec3(1, 0, 1);
        if (glm::length(gap) > kLeastStroke) {
            const double heading = std::atan2(gap.x, gap.z);
            // Either side of the blade will do, so it never turns more than a quarter.
            yaw_ = yaw_
                       ? *yaw_ + kTurnRate * kStepSeconds * std::remainder(heading - *yaw_, glm::pi<double>())
                       : heading;
        }
        if (!yaw_) return true;
        const glm::dvec3 velocity = steer_towards(gap);
        place_ += kStepSeconds * velocity * (kFastest / std::max(glm::length(velocity), kFastest));
        place_.y += std::clamp(ground_height_at(place_) - place_.y, -kFastest * kStepSeconds, 1.0);
        ConvexHull hull;
        for (int k = 0; k < 8; ++k)
            hull.emplace_back(pose().matrix() * glm::dvec4(k % 2 == 0 ? -0.12 : 0.12,
                                                           k / 2 % 2 == 0 ? 0.0005 : 0.055,
                                                           k < 4 ? -0.004 : 0.004, 1.0));
        scene.bodies.world().move_utensil({pose(), hull});
        return true;
    }

    void let_go(Scene& scene) override { scene.bodies.world().remove_utensil(); }

    void show(const Scene& /*scene*/, Shown& shown) const override {
        constexpr double kKnifeScale = 1.2;
        shown.utensils.emplace_back(Utensil::Knife, pose().matrix() * glm::dmat4(glm::dmat3(kKnifeScale)));
    }

private:
    [[nodiscard]] Pose pose() const {
        return {place_, glm::angleAxis(yaw_.value_or(glm::pi<double>()), glm::dvec3(0, 1, 0))};
    }

    glm::dvec3 place_;
    std::optional<double> yaw_;  // The blade touches nothing until it has a direction.
};

// The lowest pieces leave first, each with a spin of its own, so that a stack of cubes does not land as one.
class Pouring : public Activity {
public:
    Pouring(HeldGroup handful, const Pose& goal) : handful_(std::move(handful)), goal_(goal) {
        constexpr double kSeconds = 0.45;
        pieces_per_step_ = static_cast<double>(handful_.size()) * kStepSeconds / kSeconds;
    }

    bool step(Scene& scene) override {
        constexpr double kSpreadSpeed = 0.12;
        constexpr double kSpin = 10.0;
        if (!handful_.approach(scene.bodies, goal_)) return true;
        for (due_ += pieces_per_step_; due_ >= 1.0 && handful_.size() > 0; due_ -= 1.0) {
            const glm::dvec3 velocity = kSpreadSpeed * random_.vector();
            scene.bodies.release(handful_.take_lowest(), velocity - glm::dvec3(0.0, kSpreadSpeed, 0.0),
                                 kSpin * random_.vector());
        }
        return handful_.size() > 0;
    }
    void complete(const Scene& /*scene*/, Board& board) const override {
        handful_.place_copies(board.bodies, goal_);
    }

private:
    HeldGroup handful_;
    Pose goal_;
    double pieces_per_step_ = 0.0;
    double due_ = 1.0;
    Random random_;
};

class Handful : public PointerGesture {
public:
    Handful(HeldGroup pieces, const ViewPoint& at) : PointerGesture(at), pieces_(std::move(pieces)) {}

    bool step(Scene& scene) override {
        constexpr double kCarryingHeight = 0.04;
        pieces_.approach(scene.bodies, {over_place(scene).position + glm::dvec3(0.0, kCarryingHeight, 0.0)});
        return true;
    }
    void let_go(Scene& scene) override {
        scene.activities.push_back(std::make_unique<Pouring>(pieces_, over_place(scene)));
    }
    void complete(const Scene& scene, Board& board) const override {
        pieces_.place_copies(board.bodies, over_place(scene));
    }
    void show(const Scene& scene, Shown& shown) const override {
        shown.landing_ring = {place(scene), kHandRadius};
    }

private:
    [[nodiscard]] glm::dvec3 place(const Scene& scene) const {
        const glm::dvec3 seen = landing_place(kNone, {}, scene.scenery, scene.camera, pointer());
        return bowl_at(seen, scene.scenery)
            .value_or(glm::dvec3(seen.x, seen.y, std::max(seen.z, scene.scenery.wall() + 1.5 * kHandRadius)));
    }

    // The handful's underside is then just above all that lies at its place.
    [[nodiscard]] Pose over_place(const Scene& scene) const {
        constexpr double kClearance = 0.015;
        glm::dvec3 over = place(scene);
        for (const Body& body : scene.bodies.all()) {
            const glm::dvec3& centre = body.motion.pose.position;
            if (!body.is_held &&
                std::hypot(centre.x - over.x, centre.z - over.z) < kHandRadius + body.collider_radius)
                over.y = std::max(over.y, centre.y + body.collider_radius);
        }
        return {over + glm::dvec3(0.0, kClearance, 0.0)};
    }

    HeldGroup pieces_;
};

bool fits_in_hand(const Body& body) {
    return !body.is_held && body.collider_radius < kHandRadius;
}

// A hand that takes food leaves the waste, and the other way round.
HeldGroup take_handful(Scene& scene, const Body& first) {
    const glm::dvec3 middle = first.motion.pose.position;
    const bool takes_waste = is_waste(first);
    std::vector<Index> ids;
    BoxOf<glm::dvec3> extent;
    for (const Body& body : scene.bodies.all()) {
        const glm::dvec3 offset = body.motion.pose.position - middle;
        if (!fits_in_hand(body) || std::hypot(offset.x, offset.z) > kHandRadius ||
            is_waste(body) != takes_waste)
            continue;
        ids.push_back(body.id);
        extent.add(body.world_bounds());
    }
    std::erase_if(scene.put_downs,
                  [&](const PutDown& way) { return std::ranges::binary_search(ids, way.id()); });
    return {scene.bodies, ids, {{extent.centre().x, extent.low.y, extent.centre().z}}};
}

}  // namespace

bool gather_in_scene(Scene& scene, const ViewPoint& at) {
    if (auto* held = scene.gesture_of<PointerGesture>()) {
        held->move_to(at);
        return false;
    }
    scene.let_go();
    if (pick_up_bowl(scene, at)) return true;
    const Body* body = pick_body(scene.camera.ray(at), scene.bodies.all());
    if (body != nullptr && fits_in_hand(*body)) {
        scene.gesture = std::make_unique<Handful>(take_handful(scene, *body), at);
    } else {
        scene.gesture = std::make_unique<Sweeping>(scene.camera, at);
    }
    return true;
}

}  // namespace kerf
