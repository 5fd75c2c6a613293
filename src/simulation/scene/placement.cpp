#include "simulation/scene/placement.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <numeric>

#include "content/props/board.hpp"

namespace kerf {
namespace {

using Extent = BoxOf<glm::dvec3>;

glm::dmat4 turned(const glm::dvec3& degrees) {
    glm::dmat4 matrix(1.0);
    for (const int axis : {1, 2, 0})
        matrix = glm::rotate(matrix, glm::radians(degrees[axis]), glm::dmat3(1.0)[axis]);
    return matrix;
}

std::vector<Extent> extents_of(std::span<const Body> bodies) {
    std::vector<Extent> extents;
    for (const Body& body : bodies) extents.push_back(body.world_bounds());
    return extents;
}

// Returns the height at which something of this size, centred over `place`, clears all that is there.
double clear_height(const glm::dvec2& place, const glm::dvec3& size, const std::vector<Extent>& taken) {
    const Extent column{{place.x - size.x / 2.0, -1.0, place.y - size.z / 2.0},
                        {place.x + size.x / 2.0, 1e3, place.y + size.z / 2.0}};
    double height = 0.0;
    for (const Extent& other : taken)
        height = column.overlaps(other) ? std::max(height, other.high.y) : height;
    return height;
}

// Returns the lowest place on the board, and of equally low ones the nearest to its middle.
glm::dvec2 free_place(const glm::dvec3& size, const std::vector<Extent>& taken) {
    constexpr int kSteps = 8;
    // This many metres stay free round the new body.
    constexpr double kGap = 0.02;
    // A low place matters far more than a central one.
    constexpr double kHeightWeight = 100.0;
    const glm::dvec3 room = glm::max(glm::dvec3(kBoard.size()) - size - kGap, 0.0) / 2.0;
    glm::dvec2 best(0.0);
    const auto cost = [&](const glm::dvec2& place) {
        return kHeightWeight * clear_height(place, size + kGap, taken) + glm::length(place);
    };
    double least = cost(best);
    for (int z = kSteps; z >= -kSteps; --z) {
        for (int x = -kSteps; x <= kSteps; ++x) {
            const glm::dvec2 place = glm::dvec2(room.x * x, room.z * z) / double{kSteps};
            const double here = cost(place);
            if (here >= least) continue;
            least = here;
            best = place;
        }
    }
    return best;
}

// Returns the three numbers, from -1 to 1, in which a fruit differs from its recipe. The first of a kind has
// none.
glm::dvec3 variation_of(const ModelAssetPtr& asset, std::span<const Body> others) {
    const auto earlier = std::ranges::count(others, asset, &Body::asset);
    if (!asset->is_fruit || earlier == 0) return glm::dvec3(0.0);
    return 2.0F * hash_of({earlier, 0, 0}, 0.0F) - 1.0F;
}

glm::dmat4 placed(const ModelAsset& asset, const Placement& placement, const glm::dvec3& variation) {
    constexpr double kSizeSpread = 0.07;
    const glm::dmat4 turn = turned(placement.turn.value_or(asset.rest_rotation));
    const glm::dvec3 size =
        1.0 + kSizeSpread * glm::dvec3(variation.x, variation.y, 0.6 * variation.x + 0.4 * variation.z);
    // A straight fruit lies the same however it is turned about its axis, but shows another side.
    const Interior* flesh = asset.materials.cap.interior.get();
    const bool may_spin = !placement.turn && placement.scale == glm::dvec3(1.0) && flesh != nullptr &&
                          flesh->texture.bend == 0.0F;
    return glm::rotate(glm::scale(turn, size * placement.scale * asset.metres_per_unit),
                       may_spin ? 40.0 * variation.y : 0.0, {0, 1, 0});
}

// Bracts give way, so a fruit that has them rests on its collider.
double lowest_point(const Body& body, const Extent& extent) {
    if (!body.asset->anatomy->has_bracts) return extent.low.y;
    return static_cast<double>(bounds_of(body.hulls_in(body.model_to_world()).front()).low.y);
}

}  // namespace

Body place_body(const ModelAssetPtr& asset, const Placement& placement, std::span<const Body> others) {
    const glm::dvec3 variation = variation_of(asset, others);
    Body body = make_body(asset, asset->shape, asset->collider, placed(*asset, placement, variation));
    body.looks.ripeness = static_cast<float>(variation.z);
    std::vector<Index> seeds(asset->anatomy->seeds.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    add_seeds(body, std::move(seeds), {});
    body.water = static_cast<double>(asset->anatomy->water);
    const Extent extent = body.world_bounds();
    const std::vector<Extent> taken = extents_of(placement.at ? std::span<const Body>() : others);
    const glm::dvec2 place = placement.at ? *placement.at : free_place(extent.size(), taken);
    const double ground = on_ground(place).y;
    const double height = std::max(ground, clear_height(place, extent.size(), taken)) + placement.lift;
    body.motion.pose.position += glm::dvec3(place.x - extent.centre().x, height - lowest_point(body, extent),
                                            place.y - extent.centre().z);
    body.previous = body.motion.pose;
    body.motion.asleep = height == ground;
    return body;
}

Pose pose_over_board(const Body& body, std::span<const Body> others) {
    constexpr double kDropHeight = 0.005;
    const Extent extent = body.world_bounds();
    const std::vector<Extent> taken = extents_of(others);
    const glm::dvec2 place = free_place(extent.size(), taken);
    const double height =
        std::max(static_cast<double>(kBoardTop), clear_height(place, extent.size(), taken)) + kDropHeight;
    const glm::dvec3 foot(extent.centre().x, extent.low.y, extent.centre().z);
    return {body.motion.pose.position - foot + glm::dvec3(place.x, height, place.y),
            body.motion.pose.rotation};
}

std::optional<glm::dvec2> place_off_board(const ModelAssetPtr& asset, std::span<const Body> others) {
    constexpr double kFront = 0.42;  // This z is clear of the oval track.
    constexpr double kGap = 0.04;
    constexpr double kSearchStep = 0.1;
    const Body trial = place_body(asset, {}, others);
    if (trial.motion.asleep) return std::nullopt;
    const glm::dvec3 size = trial.world_bounds().size() + kGap;
    const std::vector<Extent> taken = extents_of(others);
    glm::dvec2 place(0.0, kFront + size.z / 2.0);
    // The search goes to the right and to the left in turn, ever farther out.
    while (clear_height(place, size, taken) > 0.0) place.x = place.x > 0.0 ? -place.x : kSearchStep - place.x;
    return place;
}

}  // namespace kerf
