#include "simulation/tools/grab.hpp"

#include "content/props/board.hpp"
#include "library/geometry/index_map.hpp"
#include "simulation/scene/ray_cast.hpp"
#include "simulation/scene/seeds.hpp"
#include "simulation/tools/carry_bowl.hpp"
#include "simulation/tools/carve.hpp"

namespace kerf {
namespace {

glm::dvec3 largest_cap_normal(const Body& body) {
    // Carved walls have many normals, and as a whole they face against the separation direction.
    if (body.is_carved() && body.slits.empty())
        return -glm::normalize(glm::dmat3(body.model_to_body) * body.separation_direction);
    const Mesh& mesh = body.shape.mesh();
    IndexMap<3> caps;  // Caps are told apart by their normals.
    std::vector<glm::dvec3> areas{glm::dvec3(0.0)};
    for (const Triangle& triangle : mesh.triangles) {
        if (triangle.material != kCapMaterial) continue;
        Corners corners = corners_of(mesh, triangle);
        for (glm::dvec3& corner : corners) corner = glm::dmat3(body.model_to_body) * corner;
        const Index cap = caps.intern(position_key(mesh.vertices[triangle.corners[0]].normal));
        areas.resize(caps.size(), glm::dvec3(0.0));
        areas[cap] += area_vector(corners);
    }
    return normalize_or(std::ranges::max(areas, {}, [](const glm::dvec3& area) { return glm::length(area); }),
                        glm::dvec3(0.0));
}

class Grab : public PointerGesture {
public:
    Grab(const Body& body, const Camera& camera, const ViewPoint& at, const Extraction& extraction)
        : PointerGesture(at), id_(body.id), face_(largest_cap_normal(body)), extraction_(extraction) {
        // The body comes near enough to fill this fraction of the picture, within limits of its present
        // depth.
        constexpr double kHeightInPicture = 0.7;
        constexpr double kNearestDepth = 0.3;
        constexpr double kFarthestDepth = 0.8;
        const double depth = camera.depth_of(body.motion.pose.position);
        depth_ = std::clamp(body.bounding_radius() / (kHeightInPicture * Camera::kTanHalfFovY),
                            kNearestDepth * depth, kFarthestDepth * depth);
    }

    // The body is steered by its velocity, so that it still collides.
    bool step(Scene& scene) override {
        constexpr double kClearance = 0.7;  // The centre stays this many radii above the ground.
        const Body* body = scene.bodies.find(id_);
        if (body == nullptr) return false;
        if (extraction_.step(id_, scene.bodies)) return true;
        glm::dvec3 goal = scene.camera.unproject(pointer(), depth_);
        goal.y = std::max(goal.y, ground_height_at(goal) + kClearance * body->bounding_radius());
        scene.bodies.world().set_velocity(
            id_, steer_towards(goal - body->motion.pose.position),
            turn_towards(body->motion.pose.rotation * face_, -scene.camera.ray(pointer()).direction));
        return true;
    }

    void let_go(Scene& scene) override { scene.put_downs.push_back(way_down(scene)); }
    void complete(const Scene& scene, Board& board) const override {
        way_down(scene).skip_carrying(board.bodies);
    }

    void show(const Scene& scene, Shown& shown) const override {
        if (const Body* body = scene.bodies.find(id_))
            shown.landing_ring = {place(scene), body->collider_radius};
    }

private:
    [[nodiscard]] glm::dvec3 place(const Scene& scene) const {
        return landing_place(id_, scene.bodies.all(), scene.scenery, scene.camera, pointer());
    }

    // A piece that is lowered gently onto others in a bowl would build a tower.
    [[nodiscard]] PutDown way_down(const Scene& scene) const {
        const glm::dvec3 landing = place(scene);
        PutDown way(id_, face_, landing, scene.bodies.all());
        way.extract(extraction_);
        if (bowl_at(landing, scene.scenery)) way.tumble();
        return way;
    }

    Index id_;
    double depth_ = 0.0;
    glm::dvec3 face_;  // This is the largest cap's normal in the body's frame, or zero if there is no cap.
    Extraction extraction_;
};

// Returns the seed's id, and the direction in which it leaves its hollow.
std::pair<Index, glm::dvec3> free_seed(Scene& scene, const Body& host, Index seed) {
    scene.bodies.require_room(1);
    BodyCutResult parts = pull_out_seed(host, seed);
    Body& rest = parts.pieces[0];
    Body& loose = parts.taken[0];
    const glm::dvec3 outward =
        normalize_or(loose.motion.pose.position - rest.motion.pose.position, glm::dvec3(0, 1, 0));
    rest.born = loose.born = scene.step_count;
    scene.bodies.remove(host.id);
    scene.bodies.add(std::move(rest));
    loose.is_held = true;
    return {scene.bodies.add(std::move(loose)), outward};
}

// A piece that interlocks with another slides free along its walls, and never into the board.
std::optional<glm::dvec3> way_out_of_neighbours(const Body& body, const Scene& scene) {
    if (!is_interlocked(body, scene.bodies.all())) return std::nullopt;
    const glm::dvec3 slide = glm::normalize(glm::dmat3(body.model_to_world()) * body.separation_direction);
    return slide.y < -0.1 ? -slide : slide;
}

void pick_up(Scene& scene, const BodyHit& hit, const ViewPoint& at) {
    Index id = hit.body->id;
    std::optional<glm::dvec3> outward = way_out_of_neighbours(*hit.body, scene);
    if (hit.seed != kNone && is_stone(hit.body->asset->anatomy->seeds[hit.seed]))
        std::tie(id, outward) = free_seed(scene, *hit.body, hit.seed);
    std::erase_if(scene.put_downs, [&](const PutDown& put_down) { return put_down.id() == id; });
    scene.bodies.hold(id);
    if (!outward) scene.bodies.release(id);
    const Body& body = *scene.bodies.find(id);
    scene.gesture =
        std::make_unique<Grab>(body, scene.camera, at, outward ? Extraction(body, *outward) : Extraction());
}

}  // namespace

bool grab_in_scene(Scene& scene, const ViewPoint& at) {
    if (auto* held = scene.gesture_of<PointerGesture>()) {
        held->move_to(at);
        return false;
    }
    scene.let_go();
    if (pick_up_bowl(scene, at)) return true;
    const std::optional<BodyHit> hit = hit_body(scene.camera.ray(at), scene.bodies.all());
    if (hit) pick_up(scene, *hit, at);
    return hit.has_value();
}

}  // namespace kerf
