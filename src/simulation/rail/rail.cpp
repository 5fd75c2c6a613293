#include "simulation/rail/rail.hpp"

#include <fmt/format.h>
#include <utility>

#include "content/props/railway.hpp"
#include "library/bend/sweep.hpp"
#include "simulation/scene/blade_hits.hpp"

namespace kerf {
namespace {

// The collider follows the slider at this speed at most, so that it pushes fruit and does not fling it.
constexpr double kFollowSpeed = 1.5;
constexpr double kJump = 0.3;  // A collider that is more than this many metres behind jumps to its place.

// Returns the four long sides of a box, in short lengths.
Mesh tube_round(const Box& box) {
    constexpr Index kLengths = 64;
    Mesh tube;
    for (Index ring = 0; ring <= kLengths; ++ring) {
        const float z = glm::mix(box.low.z, box.high.z, static_cast<float>(ring) / kLengths);
        for (Index k = 0; k < 4; ++k) {
            tube.vertices.push_back(
                {{k % 3 == 0 ? box.low.x : box.high.x, k < 2 ? box.low.y : box.high.y, z}});
            if (ring == 0) continue;
            const Index here = 4 * ring + k;
            const Index next = 4 * ring + (k + 1) % 4;
            tube.triangles.insert(tube.triangles.end(),
                                  {{{here - 4, next - 4, next}}, {{here - 4, next, here}}});
        }
    }
    return tube;
}

glm::dquat rotation_of(const Frame& frame) {
    return glm::normalize(glm::quat_cast(glm::dmat3(frame.side(), frame.up, frame.tangent)));
}

}  // namespace

Rail::Rail(Track track, RailSettings settings, RailModels models, RailDamage damage)
    : settings_(std::move(settings)), models_(std::move(models)) {
    lay_out(std::move(track), settings_, models_, std::move(damage));
}

void Rail::lay_out(Track track, const RailSettings& settings, const RailModels& models, RailDamage damage) {
    layout_ = std::make_shared<const RailLayout>(track, settings, models, damage.cars);
    track_ = std::make_shared<const Track>(std::move(track));
    damage_ = std::make_shared<const RailDamage>(std::move(damage));
    patch_ = nullptr;
    collider_shift_.reset();
}

void Rail::set_track(Track track) {
    lay_out(std::move(track), settings_, models_, *damage_);
}

void Rail::set_knots(std::size_t first, std::span<const Knot> knots, bool held) {
    // With fewer other knots than this, the whole track is quick enough.
    constexpr std::size_t kLeastOthers = 20;
    const std::size_t all = track().knots.size();
    if (first >= all || knots.size() > (track().closed ? all : all - first))
        throw Error(fmt::format("the track has only {} knots", all));
    Track changed = track();
    for (std::size_t k = 0; k < knots.size(); ++k) changed.knots[(first + k) % all] = knots[k];
    const bool is_same_range =
        !patch_ || (first == patched_knots_.first && knots.size() == patched_knots_.count);
    if (!held || knots.empty() || all < knots.size() + kLeastOthers || !is_same_range)
        return set_track(std::move(changed));
    patch_ = std::make_shared<const PathPatch>(patch_for(layout_->path, changed, {first, knots.size()}));
    patched_knots_ = {first, knots.size()};
    track_ = std::make_shared<const Track>(std::move(changed));
}

void Rail::set_settings(RailSettings settings, RailModels models) {
    const auto shape_of = [](const RailSettings& s) {
        return std::tie(s.scale, s.forward, s.up, s.fit, s.spacing, s.copies, s.count, s.profile);
    };
    // The offset changes how long the mitres must be.
    const bool mitres_change =
        raised_offset(settings) != raised_offset(settings_) && !layout_->path.corners().empty();
    const bool is_reshaped = models != models_ || shape_of(settings) != shape_of(settings_);
    if (is_reshaped || mitres_change)
        lay_out(track(), settings, models, is_reshaped ? RailDamage{.gaps = damage_->gaps} : *damage_);
    if (settings.visible != settings_.visible) collider_shift_.reset();
    settings_ = std::move(settings);
    models_ = std::move(models);
}

void Rail::set_damage(RailDamage damage) {
    lay_out(track(), settings_, models_, std::move(damage));
}

glm::dmat4 Rail::placement(const Car& car, const glm::dvec3& shift) const {
    const PatchedPath path = patched_path();
    const glm::dvec2 along = car.bogies + car.z + shift.z;
    return rigid_placement(car.bogies, path.frame_at(along.x), path.frame_at(along.y), shift,
                           settings_.copies);
}

void Rail::place(const Car& car, std::span<Vertex> vertices, const glm::dvec3& shift) const {
    if (is_bent()) return patched_path().bend(vertices, shift);
    const glm::mat4 matrix = placement(car, shift);
    for (Vertex& vertex : vertices) {
        vertex.position = matrix * glm::vec4(vertex.position, 1.0F);
        vertex.normal = matrix * glm::vec4(vertex.normal, 0.0F);
    }
}

std::vector<Wagon> Rail::wagons() const {
    if (!present() || !is_train(settings_, *models_.mesh)) return {};
    std::vector<Wagon> wagons;
    for (const Box& load : wagon_loads(models_.mesh->name)) {
        const glm::vec3 floor(0.0F, load.low.y, load.centre().z);
        const glm::vec3 middle = layout_->options.mesh_transform * glm::dvec4(floor, 1.0);
        const auto car = std::ranges::find_if(cars(), [&](const Car& one) {
            return one.shape && one.shape->bounds.low.z < middle.z && middle.z < one.shape->bounds.high.z;
        });
        if (car == cars().end()) continue;
        const auto scale = static_cast<float>(settings_.scale);
        wagons.push_back({collider_of(*car, {middle}, shift()).pose,
                          {scale * (load.low - floor), scale * (load.high - floor)},
                          middle.z});
    }
    return wagons;
}

std::vector<glm::dvec2> Rail::folds() const {
    if (!is_bent() || patch_) return {};
    return layout_->path.folds(
        {straight_bounds().low + glm::vec3(shift()), straight_bounds().high + glm::vec3(shift())});
}

void Rail::step(PhysicsWorld& world) {
    if (settings_.playing && present()) {
        t_ += settings_.speed * kStepSeconds / layout_->path.length();
        t_ -= std::floor(t_);
    }
    follow_with_collider(world);
}

KinematicCollider Rail::collider_of(const Car& car, const ConvexHull& part, const glm::dvec3& shift) const {
    const glm::vec3 middle = bounds_of(part).centre();
    std::vector<Vertex> vertices{{middle}};
    for (const glm::vec3& point : part) vertices.push_back({point});
    place(car, vertices, shift);
    const glm::dquat rotation =
        is_bent() ? rotation_of(patched_path().frame_at(static_cast<double>(middle.z) + shift.z))
                  : glm::normalize(glm::quat_cast(glm::dmat3(placement(car, shift))));
    KinematicCollider collider{{vertices[0].position, rotation}, ConvexHull(part.size())};
    std::ranges::transform(std::span(vertices).subspan(1), collider.hull.begin(), &Vertex::position);
    return collider;
}

std::vector<KinematicCollider> Rail::colliders(const glm::dvec3& shift) const {
    std::vector<KinematicCollider> all;
    for (const Car& car : cars()) {
        if (!car.shape || !present()) continue;
        for (const ConvexHull& part : car.shape->parts) all.push_back(collider_of(car, part, shift));
    }
    return all;
}

void Rail::follow_patch(PhysicsWorld& world) {
    const PatchedPath path = patched_path();
    std::size_t number = 0;
    for (const Car& car : cars()) {
        if (!car.shape) continue;
        const double start = car.z + collider_shift_->z;
        const auto reach =
            static_cast<double>(is_bent() ? car.shape->part_length : car.shape->bounds.size().z);
        for (const ConvexHull& part : car.shape->parts) {
            if (path.is_patched(start + static_cast<double>(part.front().z), reach))
                world.replace_kinematic(number, collider_of(car, part, *collider_shift_));
            ++number;
        }
    }
}

void Rail::follow_with_collider(PhysicsWorld& world) {
    // The collider has caught up once it is within this many metres.
    constexpr double kAtRest = 1e-9;
    glm::dvec3 gap = shift() - collider_shift_.value_or(shift());
    if (layout_->path.closed()) gap.z = std::remainder(gap.z, layout_->path.length());
    const double distance = glm::length(gap);
    const bool is_patched_anew = std::exchange(collider_patch_, patch_) != patch_;
    if (!collider_shift_ || distance > kJump) {
        collider_shift_ = shift();
        return world.place_kinematics(colliders(shift()));
    }
    if (!present()) return;
    if (is_patched_anew) follow_patch(world);
    if (distance <= kAtRest) return;
    const double reach = std::max(kFollowSpeed, std::abs(settings_.speed)) * kStepSeconds;
    *collider_shift_ += gap * std::min(1.0, reach / distance);
    world.move_kinematics(colliders(*collider_shift_));
}

Mesh Rail::placed_mesh(const Car& car) const {
    Mesh mesh = car.shape->mesh;
    place(car, mesh.vertices, shift());
    return mesh;
}

Mesh Rail::bent_tube() const {
    Mesh tube = tube_round(straight_bounds());
    patched_path().bend(tube.vertices, shift());
    return tube;
}

bool Rail::may_cross(const Blade& blade) const {
    return crosses(blade, bent_tube(), glm::dmat4(1.0));
}

BendPlan Rail::plan_bake(double tolerance) const {
    BendOptions placed = layout_->options;
    placed.t = t_;
    placed.offset = raised_offset(settings_);
    placed.adaptive = true;
    if (tolerance > 0.0) placed.tolerance = tolerance;
    if (!settings_.profile.empty())
        return plan_sweep(scaled_profile(settings_), track(), {.tolerance = placed.tolerance}, placed.offset);
    // The library would keep a whole train rigid, so its vehicles are baked as they stand, on a straight
    // track.
    if (is_bent() || !is_train(settings_, *models_.mesh)) return {source_of(*models_.mesh), track(), placed};
    Mesh train;
    const Rail uncut(track(), settings_, models_);
    for (const Car& car : uncut.cars()) append(train, placed_mesh(car));
    return {train, {.knots = {{}, {{0.0, 0.0, 1.0}}}}, {.copies = Copies::Rigid}};
}

Collider Rail::hulls(const Car& car) const {
    Collider hulls;
    for (const ConvexHull& part : car.shape->parts) hulls.push_back(collider_of(car, part, shift()).hull);
    return hulls;
}

}  // namespace kerf
