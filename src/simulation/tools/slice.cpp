#include "simulation/tools/slice.hpp"

#include "library/geometry/plane.hpp"
#include "simulation/scene/blade_hits.hpp"
#include "simulation/tools/lay_aside.hpp"
#include "simulation/tools/railway.hpp"

namespace kerf {
namespace {

Plane facing_up(const Plane& plane) {
    return plane.normal.y > 0.0 ? plane : Plane{-plane.normal, -plane.distance};
}

bool lies_above(const Body& piece, const Plane& plane) {
    return signed_distance(plane, piece.motion.pose.position) > 0.0;
}

bool is_at_rest(const Body& parent) {
    constexpr double kFastestRest = 0.4;
    return !is_rail(parent) && !parent.is_frozen_pose && glm::length(parent.motion.velocity) < kFastestRest;
}

// After a level cut, the upper piece would stay lying on the lower.
bool leaves_a_lid(const Body& parent, const Plane& plane) {
    constexpr double kLeastLevel = 0.62;
    return is_at_rest(parent) && std::abs(plane.normal.y) > kLeastLevel;
}

void lift_lid(Scene& scene, const MadeCut& cut, const Plane& plane, int wait_steps) {
    const auto is_upper = [&](Index id) { return lies_above(*scene.bodies.find(id), facing_up(plane)); };
    if (std::ranges::all_of(cut.pieces, is_upper) || std::ranges::none_of(cut.pieces, is_upper)) return;
    const Body& lid = *scene.bodies.find(std::ranges::max(
        cut.pieces, {}, [&](Index id) { return is_upper(id) ? scene.bodies.find(id)->mass : 0.0; }));
    PutDown way = way_aside(scene, lid, -facing_up(plane).normal, lid.collider_radius);
    way.lift_to(lid.motion.pose.position.y + 0.7 * lid.collider_radius);
    way.wait(wait_steps);
    scene.put_downs.push_back(way);
}

// The cook's other hand holds the larger part, so that the next stroke finds it where it was.
void open_pieces(const Body& parent, std::span<Body> pieces, const Blade& blade) {
    if (pieces.size() < 2 || leaves_a_lid(parent, blade.plane)) return;
    if (!is_at_rest(parent)) {
        push_apart(pieces, blade.plane, kOpeningSpeed);
        if (!is_rail(parent)) turn_faces_to_eye(pieces, blade);
        return;
    }
    bool has_still_piece = false;
    for (Body& piece : pieces) {
        if (keep_still(piece, parent)) {
            has_still_piece = true;
        } else {
            topple(piece, lies_above(piece, blade.plane) ? blade.plane.normal : -blade.plane.normal);
        }
    }
    if (!has_still_piece) turn_faces_to_eye(pieces, blade);
}

std::vector<Body> targets_of(const Scene& scene, const Blade& blade) {
    std::vector<Body> targets;
    std::ranges::copy_if(scene.bodies.all(), std::back_inserter(targets),
                         [&](const Body& body) { return crosses(blade, body); });
    const auto is_crossed = [&](const Car& car) {
        return scene.rail.is_bent() ? crosses(blade, scene.rail.placed_mesh(car), glm::dmat4(1.0))
                                    : crosses(blade, car.shape->mesh, scene.rail.placement(car));
    };
    if (may_cut_rail(scene, targets))
        std::ranges::move(scene.rail.freeze(is_crossed), std::back_inserter(targets));
    return targets;
}

}  // namespace

Blade aligned_with_face(Blade blade, const Body& body) {
    constexpr double kLeastCosine = 0.985;
    const Mesh& mesh = body.shape.mesh();
    const glm::dmat3 turn_normals = glm::transpose(glm::inverse(glm::dmat3(body.model_to_world())));
    const glm::dvec3 drawn = blade.plane.normal;
    const glm::dvec3 centre = body.motion.pose.position;
    const glm::dvec3 pivot = centre - drawn * signed_distance(blade.plane, centre);
    double largest = 0.0;
    for (const Triangle& triangle : mesh.triangles) {
        const glm::vec3& normal = mesh.vertices[triangle.corners[0]].normal;
        if (triangle.material != kCapMaterial || normal != mesh.vertices[triangle.corners[1]].normal)
            continue;
        const glm::dvec3 face = glm::normalize(turn_normals * glm::dvec3(normal));
        const double area = glm::length(area_vector(corners_of(mesh, triangle)));
        if (std::abs(glm::dot(face, drawn)) < kLeastCosine || area <= largest) continue;
        largest = area;
        blade.plane = plane_through(pivot, glm::dot(face, drawn) > 0.0 ? face : -face);
    }
    return blade;
}

void turn_faces_to_eye(std::span<Body> pieces, const Blade& blade) {
    // This is the speed of a piece's rim, in metres a second. A small piece turns no faster than the limit.
    constexpr double kRimSpeed = 0.22;
    constexpr double kFastestTurn = 4.5;
    if (pieces.size() < 2) return;
    for (Body& piece : pieces) {
        const glm::dvec3 face = lies_above(piece, blade.plane) ? -blade.plane.normal : blade.plane.normal;
        const glm::dvec3 to_eye = glm::normalize(blade.eye - piece.motion.pose.position);
        piece.motion.angular_velocity +=
            glm::cross(face, to_eye) * std::min(kRimSpeed / piece.collider_radius, kFastestTurn);
    }
}

// The speeds grow with the root of the size, as those of falling do.
void topple(Body& piece, const glm::dvec3& away) {
    constexpr double kShareOfFallingSpeed = 0.11;
    const double speed = kShareOfFallingSpeed * std::sqrt(2.0 * kGravity * piece.collider_radius);
    piece.motion.velocity += speed * away;
    piece.motion.angular_velocity +=
        glm::cross(glm::dvec3(0.0, 1.0, 0.0), away) * (0.7 * speed / piece.collider_radius);
}

void slice_scene(Scene& scene, const Blade& blade, const SliceOptions& options) {
    constexpr int kStepsOfPass = 34;
    const int wait_steps = options.opens && !has_knife_followed(scene) ? kStepsOfPass : 1;
    const auto blade_in = [&](const Body& body) {
        return options.opens ? aligned_with_face(blade, body) : blade;
    };
    const auto cut = [&](const Body& body) {
        return options.is_local ? cut_body_locally(body, blade_in(body))
                                : cut_body(body, blade_in(body).plane);
    };
    const auto part = [&](const Body& parent, BodyCutResult& result) {
        options.opens ? open_pieces(parent, result.pieces, blade_in(parent))
                      : push_apart(result.pieces, blade.plane, kOpeningSpeed);
        for (Body& piece : result.pieces) {
            piece.starts_calm = options.opens && parent.motion.asleep && is_at_rest(parent);
            if (piece.starts_calm && !piece.motion.asleep) piece.wait_steps = wait_steps;
        }
    };
    const std::vector<Body> targets = targets_of(scene, blade);
    // Most swipes at fruit also pass over the railway, so it is cut only by one that meets nothing else.
    if (targets.empty() && scene.rail.has_railway() && !options.spares_railway)
        return part_railway(scene, blade);
    std::vector<Body> parents;
    for (const MadeCut& made :
         apply_cut(scene, targets, {cut, part, glm::normalize(blade.to - blade.from)})) {
        const Blade used = blade_in(made.parent);
        if (options.opens && leaves_a_lid(made.parent, used.plane))
            lift_lid(scene, made, used.plane, wait_steps);
        // Of all that one swipe cuts, the lesson explains the largest loose body.
        if (parents.empty() || (!is_rail(made.parent) && made.parent.volume > scene.last_cut->body.volume))
            scene.last_cut = {made.parent, used.plane, used};
        parents.push_back(made.parent);
    }
    if (parents.empty()) return;
    if (!has_knife_followed(scene)) scene.knife = pass_along(blade, parents, scene.step_count);
    scene.last_carve.reset();
}

}  // namespace kerf
