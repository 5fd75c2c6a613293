// The part of Rail that turns its cars into loose bodies, and takes back what stays on the track after a cut.
#include <algorithm>
#include <glm/matrix.hpp>

#include "library/geometry/channel_values.hpp"
#include "simulation/rail/rail.hpp"

namespace kerf {
namespace {

// Finds the point of track space that is bent to `vertex`. It starts at the nearest of some frames, and
// goes on by Newton's method.
Vertex unbent(const Vertex& vertex, const Path& path, const glm::dvec2& ends, const glm::dvec3& shift) {
    constexpr int kNewtonSteps = 6;
    const double step = std::max(2.0 * path.smooth_step(), (ends.y - ends.x) / 200.0);
    glm::dvec3 point(0.0, 0.0, ends.x);
    double least = HUGE_VAL;
    for (int k = 0; ends.x + (k - 1) * step < ends.y; ++k) {
        const double z = std::min(ends.x + k * step, ends.y);
        const double gap = glm::distance(path.frame_at(z + shift.z).position, glm::dvec3(vertex.position));
        if (gap < least) point.z = z;
        least = std::min(least, gap);
    }
    for (int round = 0; round < kNewtonSteps; ++round) {
        Vertex bent{point};
        path.bend({&bent, 1}, shift);
        const glm::dvec3 change =
            glm::inverse(path.jacobian_at(point + shift)) * glm::dvec3(vertex.position - bent.position);
        point += glm::clamp(change, -ends.y + ends.x - step, ends.y - ends.x + step);
        point.z = std::clamp(point.z, ends.x, ends.y);
    }
    Vertex result = vertex;
    result.position = point;
    result.normal =
        normalize_or(glm::dvec3(vertex.normal) * path.jacobian_at(point + shift), glm::dvec3(0.0));
    return result;
}

}  // namespace

Body frozen_body(Mesh mesh, Materials materials, Collider hulls, double density) {
    const auto asset = std::make_shared<const ModelAsset>(ModelAsset{
        kFrozenRail, prepare(std::move(mesh)), std::move(materials), std::move(hulls), 1.0, density});
    return make_body(asset, asset->shape, asset->collider, glm::dmat4(1.0));
}

std::vector<Body> Rail::freeze(const std::function<bool(const Car&)>& is_wanted) const {
    std::vector<Body> bodies;
    for (const Car& car : cars()) {
        if (!present() || !car.shape || !is_wanted(car)) continue;
        bodies.push_back(frozen_body(placed_mesh(car), with_plain_caps(layout_->materials, *models_.mesh),
                                     hulls(car), models_.mesh->density));
        bodies.back().car = static_cast<Index>(&car - cars().data());
    }
    return bodies;
}

// A frozen car's own coordinates are the world's, and its pieces keep them.
Mesh Rail::straightened(const Car& car, Mesh mesh) const {
    if (Channels none; !is_bent()) transform(mesh, none, glm::inverse(placement(car)));
    const glm::dvec2 ends(car.shape->bounds.low.z, car.shape->bounds.high.z);
    for (Vertex& vertex : mesh.vertices)
        vertex = is_bent() ? unbent(vertex, layout_->path, ends, shift()) : vertex;
    // The next cut starts from a new model, in which these caps are plain faces.
    for (Triangle& triangle : mesh.triangles) triangle.flags = 0;
    return mesh;
}

std::vector<Body> Rail::keep_front(std::span<const CarCut> cuts) {
    constexpr double kLeastShare = 0.15;  // A chip off the front is not the front.
    const bool is_vehicle = settings_.fit == Fit::None && settings_.profile.empty();
    RailDamage damage = *damage_;
    Index first_coupled = 0;
    for (auto cut = cuts.rbegin(); cut != cuts.rend(); ++cut) {
        const auto& [number, pieces] = *cut;
        const Car& car = cars()[number];
        damage.cars[number] = {};
        // A bent mesh that fills the track has no front, and comes loose as a whole.
        if (pieces->empty() || number < first_coupled || (is_bent() && !is_vehicle)) continue;
        const double largest = std::ranges::max_element(*pieces, {}, &Body::volume)->volume;
        const auto rank = [&](const Body& piece) {
            if (!is_vehicle || piece.volume < kLeastShare * largest)
                return std::pair(is_vehicle ? -HUGE_VAL : 0.0, piece.volume);
            return std::pair<double, double>(bounds_of(straightened(car, piece.shape.mesh())).centre().z,
                                             piece.volume);
        };
        const auto kept = std::ranges::max_element(*pieces, {}, rank);
        damage.cars[number] = straightened(car, kept->shape.mesh());
        pieces->erase(kept);
        const float lost = bounds_of(damage.cars[number]).low.z - car.shape->bounds.low.z;
        if (is_vehicle && lost > 0.1F * car.shape->bounds.size().z) first_coupled = number;
    }
    std::vector<Body> loose = freeze([&](const Car& car) {
        const auto number = static_cast<Index>(&car - cars().data());
        return number < first_coupled && std::ranges::count(cuts, number, &CarCut::car) == 0;
    });
    for (Index number = 0; number < first_coupled; ++number) damage.cars[number] = {};
    damage.is_gone =
        damage.cars.size() >= cars().size() &&
        std::ranges::all_of(damage.cars, [](const auto& entry) { return entry.second.triangles.empty(); });
    set_damage(std::move(damage));
    return loose;
}

}  // namespace kerf
