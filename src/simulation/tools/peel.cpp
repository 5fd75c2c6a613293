#include "simulation/tools/peel.hpp"

#include <deque>
#include <glm/gtc/constants.hpp>
#include "content/props/board.hpp"
#include "kerf/solid.hpp"
#include "library/geometry/plane.hpp"
#include "simulation/scene/freeze_pose.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/tools/held_group.hpp"
#include "simulation/tools/ribbon.hpp"
#include "simulation/tools/segments.hpp"

namespace kerf {
namespace {

// Takes a peeled fruit, or its segments, back to where it lay.
class Returning : public Activity {
public:
    Returning(HeldGroup pieces, const Pose& home) : pieces_(std::move(pieces)), home_(home) {}

    bool step(Scene& scene) override {
        constexpr double kOpeningRate = 5.0;
        if (!pieces_.approach(scene.bodies, home_)) return true;
        const double rate = pieces_.size() > 1 ? kOpeningRate : 0.0;
        while (pieces_.size() > 0) {
            const Index id = pieces_.take_lowest();
            const glm::dvec3 outward =
                (scene.bodies.find(id)->motion.pose.position - home_.position) * glm::dvec3(1, 0, 1);
            scene.bodies.release(id, rate * outward,
                                 rate * glm::cross(glm::dvec3(0, 1, 0), normalize_or(outward, outward)));
        }
        return false;
    }
    void complete(const Scene& /*scene*/, Board& board) const override {
        pieces_.place_copies(board.bodies, home_);
    }

private:
    HeldGroup pieces_;
    Pose home_;
};

// Returns the surface for the blade to follow, in the body's frame. On a fruit's skin that is the uncut fruit
// without its leaves, so that a second stroke takes only the skin that the first has left.
Mesh surface_to_follow(const Body& body, const glm::dvec3& pressed) {
    constexpr double kOnSkin = 0.0003;
    Mesh mesh;
    if (body.asset->is_fruit) {
        mesh = body.asset->shape.mesh();
        std::erase_if(mesh.triangles, [](const Triangle& triangle) { return triangle.material != 0; });
    }
    const glm::dvec3 in_model = glm::inverse(body.model_to_world()) * glm::dvec4(pressed, 1.0);
    const bool is_whole_fruit = body.born == 0 && !mesh.triangles.empty();
    if (!is_whole_fruit && MeshQuery(mesh).nearest_triangle(in_model, kOnSkin) == kNone)
        mesh = body.shape.mesh();
    transform(mesh, body.model_to_body);
    return mesh;
}

// The hand brings a small fruit nearer along the pointer's ray, and holds any fruit high enough to turn.
glm::dvec3 place_in_hand(const Body& body, const Camera& camera, const Ray& ray) {
    constexpr double kRadiusInPicture = 0.36;
    constexpr double kLowestInPicture = -0.45;
    const double wanted_depth = body.collider_radius / (kRadiusInPicture * Camera::kTanHalfFovY);
    glm::dvec3 place = body.motion.pose.position;
    const glm::dvec3 stride = -0.02 * camera.depth_of(place) * ray.direction;
    // The peel falls straight down, and that place must stay in the picture.
    const auto shows_ground_under = [&](const glm::dvec3& point) {
        return camera.project({point.x, ground_height_at(point), point.z}).value_or(ViewPoint(-1.0)).y >
               kLowestInPicture;
    };
    for (int k = 0; k < 25 && camera.depth_of(place) > wanted_depth && shows_ground_under(place + stride);
         ++k)
        place += stride;
    const double clearance = body.asset->anatomy->peels_in_strips ? 0.0 : body.collider_radius;
    place.y = std::max(
        {place.y, static_cast<double>(kBoardTop) + 1.05 * clearance, body.motion.pose.position.y + 0.004});
    return place;
}

// The blade's way round the fruit, from a latitude to the pole that lies against the axis.
struct Spiral {
    glm::dvec3 axis{0.0};
    double sense = 1.0;
    double polar_angle = 0.0;
    glm::dquat blade_in_world{};  // The fruit turns so that the blade keeps this frame.
    double least_reach = 0.0;     // The pointer must stay this far from the fruit's middle.
    // The spiral began here. When it ends, a second one runs backward from here to the other pole.
    std::optional<BladeSection> start{};
};

class Peeling : public Gesture {
public:
    Peeling(const Body& fruit, const Camera& camera, const Ray& ray, double distance)
        : id_(fruit.id),
          home_(fruit.motion.pose),
          goal_{place_in_hand(fruit, camera, ray), home_.rotation},
          radius_(fruit.collider_radius),
          size_(blade_size_for(fruit)),
          guide_(surface_to_follow(fruit, ray.at(distance)), size_) {}

    /// The blade may travel `metres_per_unit` on the fruit for each unit that the pointer has moved.
    void follow(const ViewPoint& at, double metres_per_unit) {
        waypoints_.push_back(
            {at, waypoints_.empty() ? 0.0 : metres_per_unit * glm::distance(waypoints_.back().at, at)});
    }
    [[nodiscard]] double metres_per_unit(const Camera& camera) const {
        return Camera::kTanHalfFovY * camera.depth_of(goal_.position);
    }

    [[nodiscard]] double girth() const { return glm::two_pi<double>() * radius_; }

    bool step(Scene& scene) override;
    void let_go(Scene& scene) override;
    void complete(const Scene& scene, Board& board) const override;
    void show(const Scene& scene, Shown& shown) const override;

private:
    struct Waypoint {
        ViewPoint at{0.0};
        double travel = 0.0;
        bool is_tried = false;  // A ray has been cast at it.
    };

    [[nodiscard]] const Body& fruit(const Scene& scene) const { return *scene.bodies.find(id_); }
    bool advance(Scene& scene);
    void set_blade_at(const Camera& camera, Waypoint& waypoint);
    bool move_towards(Scene& scene, Waypoint& waypoint);
    void start_spiral(const Scene& scene, const ViewPoint& at, const glm::dvec3& heading);
    bool follow_spiral(Scene& scene);
    bool cut_towards(Scene& scene, const glm::dvec3& direction);
    void take_pieces(Scene& scene, const BladeSection& next, const CutResult& result);
    void end_ribbon(Scene& scene);
    void step_ribbon(Scene& scene);

    Index id_;
    Pose home_;
    Pose goal_;  // The hand takes the fruit to this pose. The blade is steered as if it were there already.
    double radius_;
    BladeSize size_;
    SkinGuide guide_;
    std::deque<Waypoint> waypoints_;
    std::optional<BladeSection> blade_;
    std::optional<Pose> shown_blade_;
    std::optional<Spiral> spiral_;
    std::optional<Ribbon> ribbon_;
    int steps_since_cut_ = 0;
    bool has_cut_ = false;
    bool is_held_ = true;
    bool is_finished_ = false;  // Both spirals have reached their poles.
};

void Peeling::end_ribbon(Scene& scene) {
    if (!ribbon_) return;
    scene.bodies.reserve_room(-1);
    drop_ribbon(scene, *std::exchange(ribbon_, std::nullopt));
}

// Crumbs that the blade loosens go with the ribbon. Anything larger, such as a leaf, falls on its own.
void Peeling::take_pieces(Scene& scene, const BladeSection& next, const CutResult& result) {
    const Body before = fruit(scene);
    const double scale = std::cbrt(glm::determinant(before.model_to_body));
    const Piece& rest = *std::ranges::max_element(result.pieces, {}, [](const Piece& piece) {
        return piece.above ? glm::length(bounds_of(piece.shape.mesh()).size()) : -1.0F;
    });
    std::vector<Shape> taken;
    double lost = 0.0;
    for (const Piece& piece : result.pieces) {
        if (&piece == &rest) continue;
        const bool is_curled = has_model_positions(piece.shape.channels());
        const Shape shape = is_curled ? piece.shape : unite(piece.shape);
        lost += scale * scale * scale * mass_properties(shape.mesh()).volume;
        const double size = scale * static_cast<double>(max_component(bounds_of(piece.shape.mesh()).size()));
        if (!piece.above || size < size_.stride || !scene.bodies.has_room(2)) {
            taken.push_back(shape);
            continue;
        }
        Body loose = piece_of(before, shape, {own_hull(shape)});
        loose.born = scene.step_count;
        scene.bodies.add(std::move(loose));
    }
    if (!std::exchange(has_cut_, true)) note_cut(scene, before);
    scene.bodies.pare(id_, rest.shape, lost);
    if (!ribbon_) {
        scene.bodies.reserve_room(1);
        ribbon_.emplace(before, *blade_, size_);
    }
    ribbon_->extend(before, next, taken);
}

// Returns false if the blade cannot go on from where it is.
bool Peeling::cut_towards(Scene& scene, const glm::dvec3& direction) {
    constexpr std::size_t kMostLinks = 300;
    if (ribbon_ && ribbon_->rod().link_count() >= kMostLinks) end_ribbon(scene);
    if (!ribbon_ && !scene.bodies.has_room(1)) return false;
    if (!ribbon_) blade_ = guide_.section_at(blade_->frame.position, blade_->normal(), direction);
    const std::optional<BladeSection> next = guide_.advanced(*blade_, direction);
    if (!next) return false;
    const CutResult result =
        split(fruit(scene).shape, swept_blade(*blade_, *next), glm::inverse(fruit(scene).model_to_body));
    result.outcome == Outcome::Cut ? take_pieces(scene, *next, result) : end_ribbon(scene);
    blade_ = next;
    return true;
}

// The axis stands across the stroke, as it is seen. A fruit's own axis is taken if it is near to that.
void Peeling::start_spiral(const Scene& scene, const ViewPoint& at, const glm::dvec3& heading) {
    constexpr double kBladeAngle = 0.6;  // The blade is held this far round from the fruit's middle.
    const glm::dvec3 to_eye = glm::normalize(scene.camera.eye() - goal_.position);
    const glm::dvec3 across = normalize_or(glm::cross(to_eye, heading), perpendicular(to_eye));
    const glm::dvec3 own = glm::normalize(glm::dvec3(fruit(scene).model_to_body[1]));
    const glm::dvec3 radial = normalize_or(blade_->frame.position, blade_->normal());
    glm::dvec3 axis = glm::inverse(goal_.rotation) * across;
    if (fruit(scene).asset->is_fruit && std::abs(glm::dot(axis, own)) > 0.6) axis = own;
    if (glm::dot(axis, radial) < 0.0) axis = -axis;
    const glm::dvec3 outward = glm::angleAxis(kBladeAngle, across) * to_eye;
    spiral_ = {axis,
               glm::dot(glm::cross(axis, radial), glm::inverse(goal_.rotation) * heading) < 0.0 ? -1.0 : 1.0,
               std::acos(std::min(glm::dot(axis, radial), 1.0)),
               frame_with(outward, glm::cross(across, outward)),
               0.7 * std::min(glm::distance(at, scene.camera.project(goal_.position).value_or(at)),
                              glm::length(blade_->frame.position) / metres_per_unit(scene.camera)),
               blade_};
}

bool Peeling::follow_spiral(Scene& scene) {
    constexpr double kPitchInWidths = 0.78;
    constexpr double kTightestInWidths = 0.72;
    Spiral& spiral = *spiral_;
    const double radius = glm::length(blade_->frame.position);
    const glm::dvec3 radial = normalize_or(blade_->frame.position, blade_->normal());
    const double ring = std::max(radius * std::sin(spiral.polar_angle), size_.stride);
    const double turn = size_.stride / ring;
    spiral.polar_angle += turn / glm::two_pi<double>() * kPitchInWidths * size_.width *
                          std::max(glm::dot(radial, blade_->normal()), 0.4) / std::max(radius, size_.stride);
    // The blade aims two strides ahead, which keeps it from swerving.
    const glm::dvec3 side =
        glm::angleAxis(2.0 * spiral.sense * turn, spiral.axis) *
        normalize_or(radial - spiral.axis * glm::dot(radial, spiral.axis), perpendicular(spiral.axis));
    const glm::dvec3 aim =
        radius * (std::cos(spiral.polar_angle) * spiral.axis + std::sin(spiral.polar_angle) * side);
    const bool is_at_pole =
        spiral.polar_angle > glm::half_pi<double>() && ring < kTightestInWidths * size_.width;
    if (is_at_pole || !cut_towards(scene, aim - blade_->frame.position)) {
        end_ribbon(scene);
        is_finished_ = !spiral.start;
        if (is_finished_) return false;
        blade_ = std::exchange(spiral.start, std::nullopt);
        blade_->frame.rotation = frame_with(blade_->normal(), -blade_->ahead());
        spiral.axis = -spiral.axis;
        spiral.polar_angle = std::acos(
            std::clamp(glm::dot(spiral.axis, normalize_or(blade_->frame.position, radial)), -1.0, 1.0));
    }
    goal_.rotation = spiral.blade_in_world *
                     glm::inverse(frame_with(normalize_or(blade_->frame.position, radial), blade_->ahead()));
    return true;
}

void Peeling::set_blade_at(const Camera& camera, Waypoint& waypoint) {
    if (std::exchange(waypoint.is_tried, true)) return;
    const Ray ray = camera.ray(waypoint.at);
    const std::optional<RayHit> hit = ray_cast(ray, guide_.surface(), goal_.matrix());
    if (!hit) return;
    const glm::dvec3 facing =
        area_vector(corners_of(guide_.surface(), guide_.surface().triangles[hit->triangle]));
    const glm::dvec3 normal = normalize_or(facing, glm::dvec3(0, 1, 0));
    blade_ = guide_.section_at(glm::inverse(goal_.rotation) * (ray.at(hit->distance) - goal_.position),
                               normal, perpendicular(normal));
}

// Returns whether the blade has moved.
bool Peeling::move_towards(Scene& scene, Waypoint& waypoint) {
    constexpr double kLeastFacing = 0.5;
    const Camera& camera = scene.camera;
    if (!blade_) set_blade_at(camera, waypoint);
    if (!blade_ || is_finished_) return false;
    const ViewPoint& at = waypoint.at;
    if (spiral_ && glm::distance(at, camera.project(goal_.position).value_or(at)) > spiral_->least_reach)
        return follow_spiral(scene);
    spiral_.reset();
    const Pose blade = goal_ * blade_->frame;
    const ViewPoint offset = at - camera.project(blade.position).value_or(at);
    if (glm::length(offset) * metres_per_unit(camera) < size_.stride) return false;
    // This direction lies in the surface, and is seen to point at the pointer.
    const glm::dvec3 to_eye = glm::normalize(camera.eye() - blade.position);
    const glm::dvec3 normal = goal_.rotation * blade_->normal();
    const glm::dvec3 seen = camera.axes() * glm::dvec3(glm::normalize(offset), 0.0);
    const glm::dvec3 heading =
        glm::normalize(seen - to_eye * glm::dot(seen, normal) / std::max(glm::dot(to_eye, normal), 0.3));
    const glm::dvec3 direction = glm::inverse(goal_.rotation) * heading;
    const bool is_leaving = glm::dot(to_eye, normal) < kLeastFacing && glm::dot(heading, to_eye) < -0.3;
    const bool is_reversed = ribbon_ && glm::dot(direction, blade_->ahead()) < -0.2;
    const bool is_strip = fruit(scene).asset->anatomy->peels_in_strips;
    if (is_strip && ribbon_) return !is_leaving && !is_reversed && cut_towards(scene, direction);
    if (is_reversed) end_ribbon(scene);
    if (is_leaving && !is_strip) {
        start_spiral(scene, at, seen);
        return follow_spiral(scene);
    }
    if (cut_towards(scene, direction)) return true;
    end_ribbon(scene);
    blade_.reset();
    return false;
}

// While the button is held, the blade goes on toward the last waypoint for as long as it takes.
bool Peeling::advance(Scene& scene) {
    while (!waypoints_.empty()) {
        Waypoint& next = waypoints_.front();
        const bool stays = is_held_ && waypoints_.size() == 1;
        if ((stays || next.travel > 0.0 || !blade_) && move_towards(scene, next)) {
            next.travel = std::max(next.travel - size_.stride, -size_.stride);
            return true;
        }
        if (stays) break;
        const double debt = std::min(next.travel, 0.0);
        waypoints_.pop_front();
        if (!waypoints_.empty()) waypoints_.front().travel += debt;
    }
    return false;
}

// The fruit in the hand is out of the physics, so the ribbon asks the guide where it is.
void Peeling::step_ribbon(Scene& scene) {
    const Body& body = fruit(scene);
    const Pose& pose = body.motion.pose;
    const PhysicsWorld& world = scene.bodies.world();
    ribbon_->step(&body, world.gravity(), [&](const glm::dvec3& point, double reach) {
        std::vector<Plane> surfaces = world.surfaces_near(point, reach);
        if (glm::distance(point, pose.position) > body.collider_radius + reach) return surfaces;
        if (const std::optional<Plane> skin =
                guide_.tangent_plane(glm::inverse(pose.rotation) * (point - pose.position), reach)) {
            const glm::dvec3 normal = pose.rotation * skin->normal;
            surfaces.push_back(
                {normal, skin->distance - 1.4 * size_.depth + glm::dot(normal, pose.position)});
        }
        return surfaces;
    });
}

bool Peeling::step(Scene& scene) {
    // A cut takes this many steps, which limits the work of one frame.
    constexpr int kStepsPerCut = 2;
    constexpr int kStepsPerCutOfSpiral = 4;
    constexpr double kHandRate = 22.0;
    if (scene.bodies.find(id_) == nullptr) return false;
    const Pose pose = eased(fruit(scene).motion.pose, goal_, kHandRate);
    scene.bodies.move(id_, pose);
    const bool is_in_place = std::abs(glm::dot(pose.rotation, goal_.rotation)) > 0.93;
    if (++steps_since_cut_ >= (spiral_ ? kStepsPerCutOfSpiral : kStepsPerCut) && is_in_place &&
        advance(scene))
        steps_since_cut_ = 0;
    if (blade_) shown_blade_ = eased(shown_blade_.value_or(blade_->frame), blade_->frame, 4.0 * kHandRate);
    if (ribbon_) step_ribbon(scene);
    return true;
}

void Peeling::let_go(Scene& scene) {
    constexpr int kStepsToFoldBack = 120;
    is_held_ = false;
    while (!waypoints_.empty() && step(scene)) {
    }
    if (scene.bodies.find(id_) == nullptr) return end_ribbon(scene);
    const Body body = fruit(scene);
    if (ribbon_ && body.asset->anatomy->peels_in_strips) {
        for (int k = 0; k < kStepsToFoldBack; ++k) step_ribbon(scene);
        auto [shape, hulls] = ribbon_->joined_to(body);
        scene.bodies.reserve_room(-1);
        id_ = rebuild_body(scene, body, shape, std::move(hulls));
    } else if (has_cut_) {
        end_ribbon(scene);
        id_ = rebuild_body(scene, body, body.shape,
                           body.collider->size() == 1 ? Collider{own_hull(body.shape)} : *body.collider);
    }
    // The fruit goes back as it lay, and high enough for what now hangs from it.
    const glm::dvec3 up = body.motion.pose.rotation * (glm::inverse(home_.rotation) * glm::dvec3(0, 1, 0));
    const double below =
        glm::dot(body.motion.pose.position, up) - fruit(scene).world_bounds({up, up, up}).low.x;
    Pose home = home_;
    home.position.y = std::max(home.position.y, ground_height_at(home.position) + below);
    const std::vector<Index> pieces = has_cut_ ? part_segments(scene, id_) : std::vector{id_};
    scene.activities.push_back(
        std::make_unique<Returning>(HeldGroup(scene.bodies, pieces, body.motion.pose), home));
}

void Peeling::complete(const Scene& scene, Board& board) const {
    if (const auto copy = std::ranges::find(board.bodies, id_, &Body::id); copy != board.bodies.end()) {
        copy->motion = {copy->previous = home_};
        if (has_cut_) copy->born = scene.step_count;
    }
    if (ribbon_) board.bodies.emplace_back(ribbon_->to_body()).born = scene.step_count;
}

void Peeling::show(const Scene& scene, Shown& shown) const {
    constexpr double kWidthOfModel = 0.02;
    if (ribbon_) shown.surfaces.push_back(ribbon_->surface());
    const Body* body = scene.bodies.find(id_);
    if (body != nullptr && shown_blade_ && !is_finished_ && !body->asset->anatomy->peels_in_strips)
        shown.utensils.emplace_back(Utensil::Peeler, (body->motion.pose * *shown_blade_).matrix() *
                                                         glm::dmat4(glm::dmat3(size_.width / kWidthOfModel)));
}

// A character is peeled in the pose that it has.
bool pick_up_fruit(Scene& scene, const ViewPoint& at) {
    const Ray ray = scene.camera.ray(at);
    const std::optional<BodyHit> hit = hit_body(ray, scene.bodies.all());
    if (!hit || hit->body->is_held) return false;
    scene.bodies.require_room(1);
    Index id = hit->body->id;
    if (hit->body->playback) {
        Body frozen = freeze_pose(*hit->body);
        frozen.is_frozen_pose = false;
        id = rebuild_body(scene, frozen, frozen.shape, *frozen.collider);
    }
    scene.bodies.hold(id);
    scene.gesture = std::make_unique<Peeling>(*scene.bodies.find(id), scene.camera, ray, hit->distance);
    return true;
}

// Returns the points with more between them, so that a stroke of two points still finds the fruit's edge.
std::vector<ViewPoint> closely_spaced(std::span<const ViewPoint> points) {
    constexpr double kSpacing = 0.02;
    constexpr double kFarthest = 4.0;
    std::vector<ViewPoint> spaced;
    for (const ViewPoint& given : points) {
        const ViewPoint point = glm::clamp(given, -kFarthest, kFarthest);
        while (!spaced.empty() && glm::distance(spaced.back(), point) > kSpacing &&
               spaced.size() < kMaxStrokePoints)
            spaced.push_back(spaced.back() + kSpacing * glm::normalize(point - spaced.back()));
        spaced.push_back(point);
    }
    return spaced;
}

}  // namespace

bool peel_in_scene(Scene& scene, std::span<const ViewPoint> points, bool is_held) {
    // A whole stroke has no time in which the fruit could turn. So past the edge, each unit of the picture
    // turns it this often.
    constexpr double kTurnsPerUnit = 5.0;
    if (points.size() > kMaxStrokePoints)
        throw Error("a stroke may have " + std::to_string(kMaxStrokePoints) + " points at most");
    if (scene.gesture_of<Peeling>() == nullptr) scene.let_go();
    bool has_picked_up = false;
    for (const ViewPoint& at : closely_spaced(points)) {
        if (!scene.gesture) has_picked_up = pick_up_fruit(scene, at);
        if (auto* peeling = scene.gesture_of<Peeling>())
            peeling->follow(at, is_held ? 2.0 * peeling->metres_per_unit(scene.camera)
                                        : kTurnsPerUnit * peeling->girth());
    }
    if (!is_held) scene.let_go();
    return has_picked_up;
}

}  // namespace kerf
