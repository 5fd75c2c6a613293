#include "simulation/rail/rail.hpp"

#include <utility>

#include <glm/gtc/matrix_transform.hpp>

#include "content/props/railway.hpp"
#include "library/bend/bend_plan.hpp"
#include "simulation/scene/blade_hits.hpp"

namespace kerf {
namespace {

// The collider follows the slider at this speed at most, so that it pushes fruit and does not fling it.
constexpr double kFollowSpeed = 1.5;
constexpr double kJump = 0.3;  // A collider that is more than this many metres behind jumps to its place.

// A model's origin could be anywhere, so it is stood on the track by the middle of its underside.
BendOptions options_for(const RailSettings& settings, const ModelAsset& asset) {
    BendOptions options{
        .forward = settings.forward, .up = settings.up, .fit = settings.fit, .spacing = settings.spacing};
    const Box bounds = bounds_of(asset.shape.mesh());
    glm::dvec3 foot = bounds.centre();
    for (const Axis axis : {settings.forward, settings.up}) {
        const int k = coordinate_of(axis);
        foot[k] = static_cast<double>(is_positive(axis) ? bounds.low[k] : bounds.high[k]);
    }
    options.mesh_transform = glm::translate(
        glm::scale(glm::dmat4(1.0), glm::dvec3(settings.scale * asset.metres_per_unit)), -foot);
    return options;
}

const Mesh& source_of(const ModelAsset& asset) {
    return asset.unfilled_mesh ? *asset.unfilled_mesh : asset.shape.mesh();
}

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

}  // namespace

Rail::Rail(Track track, RailSettings settings, ModelAssetPtr asset)
    : settings_(std::move(settings)),
      asset_(std::move(asset)),
      layout_(make_layout(std::move(track), settings_, *asset_)) {}

std::shared_ptr<const Rail::Layout> Rail::make_layout(Track track, const RailSettings& settings,
                                                      const ModelAsset& asset) {
    Channels none;
    const Mesh coarse =
        to_track_space(source_of(asset), none, track, options_for(settings, asset), kMaxLiveTriangles);
    Path path(track, extent_of(coarse, {raised_offset(settings), 0.0}));
    Mesh fine = subdivide(coarse, Stations::every(path.smooth_step()), kMaxLiveTriangles, none);
    std::vector<ConvexHull> parts = convex_parts(fine, path);
    return std::make_shared<const Layout>(
        Layout{std::move(track), std::move(path), std::move(fine), bounds_of(coarse), std::move(parts)});
}

void Rail::set_track(Track track) {
    layout_ = make_layout(std::move(track), settings_, *asset_);
    collider_shift_.reset();
}

void Rail::set_settings(RailSettings settings, ModelAssetPtr asset) {
    const auto shape_of = [](const RailSettings& s) {
        return std::tie(s.scale, s.forward, s.up, s.fit, s.spacing);
    };
    // The offset changes how long the mitres must be.
    const bool mitres_change =
        raised_offset(settings) != raised_offset(settings_) && !layout_->path.corners().empty();
    const bool is_reshaped = asset != asset_ || shape_of(settings) != shape_of(settings_) || mitres_change;
    if (is_reshaped) layout_ = make_layout(track(), settings, *asset);
    if (is_reshaped || settings.visible != settings_.visible) collider_shift_.reset();
    settings_ = std::move(settings);
    asset_ = std::move(asset);
}

void Rail::set_cut(bool cut) {
    collider_shift_.reset();
    cut_ = cut;
}

glm::dvec2 Rail::raised_offset(const RailSettings& settings) {
    return settings.offset + glm::dvec2(0.0, settings.railway ? kRailTop : 0.0);
}

std::vector<Wagon> Rail::wagons() const {
    const bool is_upright =
        settings_.forward == Axis::PlusZ && settings_.up == Axis::PlusY && settings_.fit == Fit::None;
    if (!present() || asset_->name != kTrainName || !is_upright) return {};
    std::vector<Wagon> wagons;
    for (const Box& load : kWagonLoads) {
        const glm::vec3 floor(0.0F, load.low.y, load.centre().z);
        std::array<Vertex, 1> middle{{{options().mesh_transform * glm::dvec4(floor, 1.0)}}};
        const Frame frame = layout_->path.frame_at(static_cast<double>(middle[0].position.z) + shift().z);
        layout_->path.bend(middle, shift());
        const auto scale = static_cast<float>(settings_.scale);
        wagons.push_back({{middle[0].position,
                           glm::normalize(glm::quat_cast(glm::dmat3(frame.side(), frame.up, frame.tangent)))},
                          {scale * (load.low - floor), scale * (load.high - floor)}});
    }
    return wagons;
}

BendOptions Rail::options() const {
    return options_for(settings_, *asset_);
}

std::vector<glm::dvec2> Rail::folds() const {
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

void Rail::follow_with_collider(PhysicsWorld& world) {
    // The collider has caught up once it is within this many metres.
    constexpr double kAtRest = 1e-9;
    glm::dvec3 gap = shift() - collider_shift_.value_or(shift());
    if (layout_->path.closed()) gap.z = std::remainder(gap.z, layout_->path.length());
    const double distance = glm::length(gap);
    if (!collider_shift_ || distance > kJump) {
        collider_shift_ = shift();
        world.place_kinematics(present() ? bend_parts(layout_->parts, layout_->path, shift())
                                         : std::vector<KinematicCollider>());
    } else if (distance > kAtRest && present()) {
        const double reach = std::max(kFollowSpeed, std::abs(settings_.speed)) * kStepSeconds;
        *collider_shift_ += gap * std::min(1.0, reach / distance);
        world.move_kinematics(bend_parts(layout_->parts, layout_->path, *collider_shift_));
    }
}

Mesh Rail::bent_mesh() const {
    Mesh mesh = layout_->straight_mesh;
    layout_->path.bend(mesh.vertices, shift());
    return mesh;
}

Mesh Rail::bent_tube() const {
    Mesh tube = tube_round(straight_bounds());
    layout_->path.bend(tube.vertices, shift());
    return tube;
}

bool Rail::may_cross(const Blade& blade) const {
    return crosses(blade, bent_tube(), glm::dmat4(1.0));
}

BendPlan Rail::plan_bake(double tolerance) const {
    BendOptions placed = options();
    placed.t = t_;
    placed.offset = raised_offset(settings_);
    placed.adaptive = true;
    if (tolerance > 0.0) placed.tolerance = tolerance;
    return {source_of(*asset_), track(), placed};
}

Collider Rail::hulls() const {
    Collider hulls;
    for (KinematicCollider& kinematic : bend_parts(layout_->parts, layout_->path, shift()))
        hulls.push_back(std::move(kinematic.hull));
    return hulls;
}

Body Rail::freeze() const {
    // The flesh is sampled this far from the centre towards a corner, which misses both core and rind.
    constexpr float kFleshPlace = 0.4F;
    constexpr float kBlursAcrossModel = 20.0F;
    ModelAsset frozen{kFrozenRail, prepare(bent_mesh()), asset_->materials, hulls(), 1.0, asset_->density};
    if (const auto interior = std::exchange(frozen.materials.cap.interior, nullptr)) {
        // A bent position no longer matches a place in the fruit, so the caps get one plain colour of its
        // flesh.
        const Box bounds = bounds_of(asset_->shape.mesh());
        frozen.materials.cap.color = to_linear(interior
                                                   ->at(glm::mix(bounds.centre(), bounds.high, kFleshPlace),
                                                        max_component(bounds.size()) / kBlursAcrossModel)
                                                   .srgb);
    }
    const auto asset = std::make_shared<const ModelAsset>(std::move(frozen));
    return make_body(asset, asset->shape, asset->collider, glm::dmat4(1.0));
}

}  // namespace kerf
