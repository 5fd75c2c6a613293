#include "simulation/scene/juice.hpp"

#include "content/props/board.hpp"
#include "simulation/scene/ray_cast.hpp"

namespace kerf {
namespace {

constexpr std::size_t kMaxDrops = 800;
constexpr std::size_t kMaxBeads = 200;
// A drop is tested against the bodies once in this many steps.
constexpr int kStepsPerTest = 4;
constexpr double kDropsPerMetre = 750.0;  // This many drops spray for each metre of the cap's width.

template <class T>
void add(std::deque<T>& items, const T& item, std::size_t most) {
    items.push_back(item);
    if (items.size() > most) items.pop_front();
}

// This quick test spares most ray casts. It is nearly exact for a whole fruit or a half.
bool may_contain(const Body& body, const glm::dvec3& point) {
    constexpr std::size_t kMostTriangles = 30'000;
    const glm::dvec3 offset = point - body.motion.pose.position;
    if (glm::dot(offset, offset) > body.collider_radius * body.collider_radius || body.playback ||
        body.surface().triangles.size() > kMostTriangles)
        return false;
    const glm::vec3 local = glm::inverse(body.motion.pose.rotation) * offset;
    if (!body.local_bounds.contains({local, local})) return false;
    const std::shared_ptr<const Interior>& interior = body.asset->materials.cap.interior;
    return !interior ||
           interior->depths->at(glm::inverse(body.model_to_body) * glm::dvec4(local, 1.0)) > 0.0F;
}

const Body* body_containing(const glm::dvec3& point, const BodySet& bodies) {
    for (const Index id : bodies.world().bodies_at(point)) {
        if (const Body* body = bodies.find(id); may_contain(*body, point)) return body;
    }
    return nullptr;
}

}  // namespace

void Juice::pour(const Body& body, const glm::dvec3& lip) {
    const glm::dvec3 outward =
        normalize_or((lip - body.motion.pose.position) * glm::dvec3(1, 0, 1), glm::dvec3(0.0));
    const glm::dvec3 scatter = random_.vector();
    add(drops_,
        {lip + 0.006 * scatter, body.velocity_at(lip) + 0.25 * outward + 0.2 * scatter,
         random_.between(0.002, 0.0045), body.asset->juice.value_or(Color())},
        kMaxDrops);
}

void Juice::spray(std::span<const Body> pieces, const glm::dvec3& along) {
    if (pieces.empty() || !pieces.front().asset->juice) return;
    std::vector<glm::vec3> outline;
    for (const Body& piece : pieces) {
        const glm::dmat4 to_world = piece.model_to_world();
        const Mesh& mesh = piece.shape.mesh();
        for (const Triangle& triangle : mesh.triangles) {
            if (is_from_cut(triangle, piece.shape.cut_count()))
                outline.emplace_back(to_world * glm::dvec4(mesh.vertices[triangle.corners[0]].position, 1.0));
        }
    }
    spray_from(outline, pieces.front(), along);
}

void Juice::spray_from(const std::vector<glm::vec3>& outline, const Body& body, const glm::dvec3& along) {
    // Speeds are in metres a second. Each "per metre" value is multiplied by the cap's width.
    constexpr double kWeakestDrop = 0.2;
    constexpr double kSpeed = 0.45;
    constexpr double kSpeedPerMetre = 3.6;
    constexpr double kOutward = 0.7;
    constexpr double kAlongBlade = 0.45;
    constexpr double kScatter = 0.4;
    constexpr double kLeastRadius = 0.0006;
    constexpr double kExtraRadius = 0.0012;
    constexpr double kExtraRadiusPerMetre = 0.009;
    constexpr double kBiasToSmall = 2.5;
    constexpr double kUpwardSpeed = 0.85;
    // One drop in this many is slow and heavy, and feeds the pool under the cut.
    constexpr int kDribbleEvery = 6;
    if (outline.empty()) return;
    const Box box = bounds_of(outline);
    const auto width = static_cast<double>(max_component(box.size()));
    for (int left = static_cast<int>(kDropsPerMetre * width) + 4; left > 0; --left) {
        const glm::dvec3 start = outline[random_.below(outline.size())];
        const glm::dvec3 outward = normalize_or(start - glm::dvec3(box.centre()), along);
        const bool dribbles = left % kDribbleEvery == 0;
        const double force = random_.between(kWeakestDrop, 1.0);
        const glm::dvec3 burst =
            (kSpeed + kSpeedPerMetre * width) *
            (force * (kOutward * outward + kAlongBlade * along) + kScatter * random_.vector());
        const double radius = kLeastRadius + (kExtraRadius + kExtraRadiusPerMetre * width) *
                                                 std::pow(random_.between(0.0, 1.0), kBiasToSmall);
        const glm::dvec3 velocity = dribbles ? 0.1 * burst : burst + glm::dvec3(0.0, kUpwardSpeed, 0.0);
        add(drops_,
            {start, body.motion.velocity + velocity, dribbles ? radius + 0.012 * width : radius,
             *body.asset->juice, left % kStepsPerTest},
            kMaxDrops);
    }
}

void Juice::splat(const Body& body, const glm::dvec3& along) {
    constexpr int kDrops = 34;
    constexpr glm::dvec3 kToWall(0.0, 0.1, -2.6);
    if (!body.asset->juice) return;
    const double size = std::sqrt(body.collider_radius / 0.05);
    for (int k = 0; k < kDrops; ++k) {
        // The first drops are large and fly straight. Later ones are smaller, and spread along the stroke.
        const double late = static_cast<double>(k) / kDrops;
        const glm::dvec3 scatter = 0.3 * random_.vector();
        const glm::dvec3 spread = size * (0.2 + 1.5 * late) * (scatter + random_.between(-0.3, 0.55) * along);
        add(drops_,
            {body.motion.pose.position, kToWall + spread, size * (0.001 + 0.0062 * std::pow(1.0 - late, 3.0)),
             *body.asset->juice},
            kMaxDrops);
    }
}

bool Juice::land_on_scenery(const Drop& drop, double wall, std::uint64_t step_count) {
    // A stain is this many times as wide as its drop.
    constexpr double kStainPerDrop = 2.0;
    const double ground = ground_height_at(drop.position);
    const bool is_on_wall = drop.position.y > ground;
    if (is_on_wall && drop.position.z > wall) return false;
    const glm::dvec3 along = drop.velocity * (is_on_wall ? glm::dvec3(1, 1, 0) : glm::dvec3(1, 0, 1));
    const double radius = kStainPerDrop * drop.radius;
    add_stain({{drop.position.x, std::max(drop.position.y, ground), std::max(drop.position.z, wall)},
               0.7 * radius * along / std::max(glm::length(along), 1.0),
               radius,
               drop.color,
               is_on_wall,
               0.0,
               step_count},
              stains_);
    return true;
}

bool Juice::land_on_body(const Drop& drop, const BodySet& bodies, int& ray_casts_left) {
    // A drop starts on the surface of its own fruit, and needs these steps to get clear.
    constexpr int kFreeSteps = 20;
    if (drop.steps < kFreeSteps || drop.steps % kStepsPerTest != 0 || ray_casts_left == 0) return false;
    const Body* body = body_containing(drop.position, bodies);
    if (body == nullptr) return false;
    --ray_casts_left;
    const glm::dvec3 flown = (drop.velocity - body->motion.velocity) * (2.0 * kStepsPerTest * kStepSeconds);
    const Ray ray{drop.position - flown, normalize_or(flown, glm::dvec3(0, -1, 0))};
    const std::optional<RayHit> hit = ray_cast(ray, body->surface(), body->model_to_world());
    if (!hit || hit->distance > glm::length(flown)) return false;
    // A drop does not stand on wet flesh, but joins its film.
    if (body->surface().triangles[hit->triangle].material == kCapMaterial) return true;
    const Pose& pose = body->motion.pose;
    add(beads_,
        {body->id, glm::inverse(pose.rotation) * (ray.at(hit->distance) - pose.position),
         std::min(1.2 * drop.radius, 0.0025), drop.color},
        kMaxBeads);
    return true;
}

// A piece that is coming to rest leaks where its cut faces touch the ground.
void Juice::seep_from(const Body& body, std::uint64_t step_count) {
    constexpr double kSeepingSeconds = 3.0;
    constexpr double kFastest = 0.03;
    constexpr double kHighest = 0.003;
    constexpr int kTries = 12;
    if (body.born == 0 || !body.asset->juice || body.motion.asleep || body.is_peel ||
        static_cast<double>(step_count - body.born) * kStepSeconds > kSeepingSeconds ||
        glm::length(body.motion.velocity) > kFastest)
        return;
    const Mesh& mesh = body.shape.mesh();
    for (int k = 0; k < kTries; ++k) {
        const Triangle& triangle = mesh.triangles[random_.below(mesh.triangles.size())];
        if (triangle.material != kCapMaterial) continue;
        const glm::dvec3 point =
            body.model_to_world() * glm::dvec4(mesh.vertices[triangle.corners[0]].position, 1.0);
        const double ground = ground_height_at(point);
        if (point.y > ground + kHighest) continue;
        const double radius = random_.between(0.5, 1.0) * (0.002 + 0.07 * body.collider_radius);
        return add_stain({{point.x, ground, point.z}, {}, radius, *body.asset->juice, false, 0.0, step_count},
                         stains_);
    }
}

void Juice::step(const BodySet& bodies, double wall, std::uint64_t step_count) {
    // The bodies take turns, so that a heap costs no more than a few pieces.
    constexpr std::size_t kLeastTurn = 6;
    const std::size_t turn = step_count % std::max(bodies.all().size(), kLeastTurn);
    if (turn < bodies.all().size()) seep_from(bodies.all()[turn], step_count);

    int ray_casts_left = 2;
    for (Drop& drop : drops_) {
        drop.velocity.y -= bodies.world().gravity() * kStepSeconds;
        drop.position += drop.velocity * kStepSeconds;
        ++drop.steps;
        if (land_on_scenery(drop, wall, step_count) || land_on_body(drop, bodies, ray_casts_left))
            drop.radius = 0.0;
    }
    std::erase_if(drops_, [](const Drop& drop) { return drop.radius == 0.0; });
    age_stains(kStepSeconds, stains_vanish_, stains_);
}

}  // namespace kerf
