#include "simulation/scene/body.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "kerf/measure.hpp"
#include "simulation/physics/carved_collider.hpp"

namespace kerf {
namespace {

// A sheet has no volume, so its mass comes from this thickness in metres.
constexpr double kSheetThickness = 0.001;

double trace(const glm::dmat3& matrix) {
    return matrix[0][0] + matrix[1][1] + matrix[2][2];
}

// An inertia tensor does not transform simply under a stretch, but the covariance, the integral of x x^T,
// does.
MassProperties transformed(const MassProperties& mass, const glm::dmat4& matrix) {
    const glm::dmat3 linear(matrix);
    const double growth = glm::determinant(linear);
    const glm::dmat3 spread =
        growth * linear * (glm::dmat3(trace(mass.inertia) / 2.0) - mass.inertia) * glm::transpose(linear);
    return {mass.volume * growth, mass.area * std::pow(growth, 2.0 / 3.0),
            matrix * glm::dvec4(mass.centre, 1.0), glm::dmat3(trace(spread)) - spread};
}

// Adds a small ball, whose volume may be negative, by the theorem of parallel axes.
void add_ball(MassProperties& mass, double volume, const glm::dvec3& centre, double radius) {
    const glm::dvec3 offset = centre - mass.centre;
    const double reduced = mass.volume * volume / (mass.volume + volume);
    mass.inertia += glm::dmat3(0.4 * volume * radius * radius) +
                    reduced * (glm::dmat3(glm::dot(offset, offset)) - glm::outerProduct(offset, offset));
    mass.volume += volume;
    mass.centre += offset * (volume / mass.volume);
}

// `mass` is in the world's coordinates.
void set_mass(Body& body, const MassProperties& mass, const glm::dmat4& model_to_world) {
    const PrincipalAxes principal = principal_axes(mass.inertia);
    body.previous = body.motion.pose = {mass.centre, glm::quat_cast(principal.axes)};
    body.model_to_body = glm::inverse(body.motion.pose.matrix()) * model_to_world;
    measure_collider(body);
    body.volume = mass.volume;
    body.mass = body.asset->density * mass.volume;
    body.moments = body.asset->density * principal.moments;
    // A sheet, or a surface that passes through itself, has no inertia that Bullet could use.
    if (body.mass <= 0.0 || max_component(-body.moments) >= 0.0) {
        body.mass = body.asset->density * mass.area * kSheetThickness;
        body.moments = glm::dvec3(body.mass * body.bounding_radius() * body.bounding_radius() / 6.0);
    }
}

// Returns the hull of what lies within a fruit's skin, or nothing for a piece that is mostly bract.
std::optional<ConvexHull> hull_without_bracts(const ModelAsset& asset, const Shape& shape) {
    constexpr float kSkinError = 0.0007F;
    constexpr int kDirections = 120;
    std::vector<glm::vec3> points;
    for (const Vertex& vertex : shape.mesh().vertices) {
        if (asset.materials.cap.interior->depths->at(vertex.position) > -kSkinError)
            points.push_back(vertex.position);
    }
    if (points.size() < 4) return std::nullopt;
    const ConvexHull hull = extreme_points(points, kDirections);
    return mass_of(hull).volume > 0.5 * mass_properties(shape.mesh()).volume ? std::optional(hull)
                                                                             : std::nullopt;
}

}  // namespace

Pose Body::pose_at(double alpha) const {
    if (motion.asleep) return motion.pose;
    return {glm::mix(previous.position, motion.pose.position, alpha),
            glm::slerp(previous.rotation, motion.pose.rotation, alpha)};
}

double Body::bounding_radius() const {
    constexpr double kMeshBeyondCollider = 1.25;
    double radius = kMeshBeyondCollider * collider_radius;  // A collider lies a little inside its mesh.
    if (!playback) return radius;
    for (const Vertex& vertex : surface().vertices)
        radius = std::max(radius, glm::length(glm::dvec3(model_to_body * glm::dvec4(vertex.position, 1.0))));
    return radius;
}

BoxOf<glm::dvec3> Body::world_bounds(const glm::dmat3& axes) const {
    const glm::dmat4 matrix = glm::dmat4(glm::transpose(axes)) * model_to_world();
    BoxOf<glm::dvec3> box;
    for (const glm::vec3& point : sample_points(surface())) box.add(matrix * glm::dvec4(point, 1.0));
    return box;
}

Collider Body::cells(const std::optional<Stroke>& stroke) const {
    // Bullet's margin can reach a millimetre beyond a hull, so cells keep a little more than that from a
    // stroke.
    constexpr double kClearance = 0.0011;
    const double clearance = kClearance / std::cbrt(glm::determinant(glm::dmat3(model_to_body)));
    Collider hulls = *collider;
    for (const Stroke& slit : slits) hulls = split_along(hulls, slit, clearance);
    return stroke ? split_along(hulls, *stroke, clearance) : hulls;
}

Collider Body::hulls_in(const glm::dmat4& from_model) const {
    Collider hulls = *collider;
    for (const Index k : seeds ? std::span(seeds->bared) : std::span<const Index>()) {
        const Seed& seed = asset->anatomy->seeds[k];
        if (is_stone(seed)) hulls.push_back(extreme_points(sample_points(seed.mesh), kPartDirections));
    }
    for (ConvexHull& hull : hulls) {
        for (glm::vec3& point : hull) point = from_model * glm::dvec4(point, 1.0);
    }
    return hulls;
}

void measure_collider(Body& body) {
    body.local_bounds = {};
    body.collider_radius = 0.0;
    for (const ConvexHull& hull : body.hulls_in(body.model_to_body)) {
        body.local_bounds.add(bounds_of(hull));
        for (const glm::dvec3 corner : hull)
            body.collider_radius = std::max(body.collider_radius, glm::length(corner));
    }
}

bool is_stone(const Seed& seed) {
    constexpr float kLeastSize = 0.016F;
    return max_component(bounds_of(seed.mesh).size()) > kLeastSize;
}

std::shared_ptr<const Seeds> make_seeds(const Anatomy& anatomy, std::vector<Index> hidden,
                                        std::vector<Index> bared) {
    if (hidden.empty() && bared.empty()) return nullptr;
    Seeds seeds{std::move(hidden), std::move(bared)};
    for (const Index k : seeds.bared) append(seeds.bared_mesh, anatomy.seeds[k].mesh);
    return std::make_shared<const Seeds>(std::move(seeds));
}

void add_seeds(Body& body, std::vector<Index> hidden, std::vector<Index> bared) {
    const Anatomy& anatomy = *body.asset->anatomy;
    body.seeds = make_seeds(anatomy, std::move(hidden), std::move(bared));
    if (!body.seeds) return;
    const glm::dmat4 to_world = body.model_to_world();
    const glm::dmat3 axes = glm::mat3_cast(body.motion.pose.rotation);
    const glm::dmat3 moments(glm::scale(glm::dmat4(1.0), body.moments / body.asset->density));
    MassProperties mass{body.volume, 0.0, body.motion.pose.position, axes * moments * glm::transpose(axes)};
    const auto add = [&](const Mesh& mesh, double sign) {
        const double volume = glm::determinant(glm::dmat3(to_world)) * measure_volume(mesh).volume();
        add_ball(mass, sign * volume, to_world * glm::dvec4(bounds_of(mesh).centre(), 1.0),
                 std::cbrt(volume / 4.19));
    };
    for (const Index k : body.seeds->bared) add(anatomy.seeds[k].mesh, 1.0);
    // The shape is still solid where a hidden seed lies, so only the air round that must be taken off.
    for (const Index k : body.seeds->hidden) {
        if (!anatomy.seeds[k].chamber) continue;
        add(anatomy.seeds[k].mesh, 1.0);
        add(anatomy.seeds[k].hollow(), -1.0);
    }
    if (mass.volume != body.volume) set_mass(body, mass, to_world);
}

Body make_body(const ModelAssetPtr& asset, const Shape& shape, Collider collider,
               const glm::dmat4& model_to_world) {
    const bool is_curled = has_model_positions(shape.channels());
    if (asset->anatomy->has_bracts && asset->materials.cap.interior && !is_curled && collider.size() == 1)
        collider.front() = hull_without_bracts(*asset, shape).value_or(collider.front());
    Body body{asset, shape, std::make_shared<const Collider>(std::move(collider))};
    // The coils of a peel may pass through each other, but they are still all there.
    set_mass(body,
             transformed(is_curled ? mass_properties(shape.mesh()) : mass_properties(shape), model_to_world),
             model_to_world);
    return body;
}

}  // namespace kerf
