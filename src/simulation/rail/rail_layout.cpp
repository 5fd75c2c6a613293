#include "simulation/rail/rail_layout.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <utility>

#include "content/props/railway.hpp"
#include "library/bend/sweep.hpp"
#include "library/geometry/channel_values.hpp"
#include "simulation/rail/rail_collider.hpp"

namespace kerf {
namespace {

// A model's origin could be anywhere, so it is stood on the track by the middle of its underside.
glm::dmat4 standing(const ModelAsset& asset, const RailSettings& settings) {
    const Box bounds = bounds_of(asset.shape.mesh());
    glm::dvec3 foot = bounds.centre();
    for (const Axis axis : {settings.forward, settings.up}) {
        const int k = coordinate_of(axis);
        foot[k] = static_cast<double>(is_positive(axis) ? bounds.low[k] : bounds.high[k]);
    }
    return glm::translate(glm::scale(glm::dmat4(1.0), glm::dvec3(settings.scale * asset.metres_per_unit)),
                          -foot);
}

// Adds the end pieces' materials to `materials`.
BendOptions options_for(const RailSettings& settings, const RailModels& models, Materials& materials) {
    BendOptions options{.forward = settings.forward,
                        .up = settings.up,
                        .fit = settings.fit,
                        .mesh_transform = standing(*models.mesh, settings),
                        .spacing = settings.spacing,
                        .copies = settings.profile.empty() ? settings.copies : Copies::Bent,
                        .count = settings.fit == Fit::Tile ? static_cast<std::size_t>(settings.count) : 0};
    for (const auto& [asset, piece] : {std::pair(models.start, &options.start), {models.end, &options.end}}) {
        if (!asset) continue;
        piece->mesh = with_materials_added(source_of(*asset), asset->materials, materials);
        transform(piece->mesh, piece->channels,
                  glm::inverse(options.mesh_transform) * standing(*asset, settings));
    }
    return options;
}

TrackRun run_for(const Track& track, const RailSettings& settings, const ModelAsset& asset,
                 const BendOptions& options) {
    if (settings.profile.empty())
        return to_track_space(source_of(asset), {}, track, options, kMaxLiveTriangles);
    const std::array stops{0.0, Curve(track).length()};
    return {extrude(scaled_profile(settings), stops, !track.closed, kMaxLiveTriangles), {}, {}};
}

std::shared_ptr<const CarShape> shape_of(Mesh mesh, const Path& path, bool is_bent) {
    if (mesh.triangles.empty()) return nullptr;
    Channels none;
    if (is_bent) mesh = subdivide(mesh, Stations::every(path.smooth_step()), kMaxLiveTriangles, none);
    const Box bounds = bounds_of(mesh);
    std::vector<ConvexHull> parts = is_bent ? convex_parts(mesh, path) : rigid_parts(mesh);
    float longest = 0.0F;
    for (const ConvexHull& part : parts) longest = std::max(longest, bounds_of(part).size().z);
    return std::make_shared<const CarShape>(CarShape{std::move(mesh), bounds, std::move(parts), longest});
}

Mesh triangles_of(const Mesh& mesh, const std::function<bool(Index triangle)>& is_wanted) {
    Mesh part;
    std::map<Index, Index> numbers;
    for (Index t = 0; t < mesh.triangles.size(); ++t) {
        if (!is_wanted(t)) continue;
        for (Index& v : part.triangles.emplace_back(mesh.triangles[t]).corners) {
            const auto [entry, is_new] = numbers.try_emplace(v, count_of(part.vertices));
            if (is_new) part.vertices.push_back(mesh.vertices[v]);
            v = entry->second;
        }
    }
    return part;
}

// Each shell of the train belongs to the vehicle that its middle lies in.
void add_vehicles(const Mesh& train, const RailLayout& layout, const ModelAsset& asset,
                  std::vector<Car>& cars) {
    constexpr glm::dvec2 kBogies(0.22, 0.78);
    const std::vector<Index> shells = shells_of(train);
    std::map<Index, Box> boxes;
    for (Index v = 0; v < shells.size(); ++v) boxes[shells[v]].add(train.vertices[v].position);
    std::vector<double> ends;
    for (const Box& load : wagon_loads(asset.name))
        ends.push_back(
            (layout.options.mesh_transform * glm::dvec4(0.0F, 0.0F, load.high.z + kCouplingReach, 1.0F)).z);
    for (std::size_t vehicle = 0; vehicle <= ends.size(); ++vehicle) {
        const auto is_own = [&](Index t) {
            const double middle = boxes[shells[train.triangles[t].corners[0]]].centre().z;
            return static_cast<std::size_t>(std::ranges::upper_bound(ends, middle) - ends.begin()) == vehicle;
        };
        const std::shared_ptr<const CarShape> shape =
            shape_of(triangles_of(train, is_own), layout.path, false);
        if (shape)
            cars.push_back(
                {shape, 0.0,
                 glm::mix(glm::dvec2(shape->bounds.low.z), glm::dvec2(shape->bounds.high.z), kBogies)});
    }
}

// All tiles share the shape of the first.
std::vector<Car> rigid_cars(const RailLayout& layout, const RailSettings& settings, const ModelAsset& asset) {
    if (layout.run.members.size() > kMaxCars)
        throw Error(fmt::format("the window shows at most {} rigid copies; raise the spacing", kMaxCars));
    std::vector<Car> cars;
    Index first = 0;
    const RunMember* before = nullptr;
    for (const RunMember& member : layout.run.members) {
        const auto own = [&] {
            return triangles_of(layout.run.mesh,
                                [&](Index t) { return t >= first && t < first + member.triangle_count; });
        };
        if (member.kind == RunMember::Kind::Tile && is_train(settings, asset)) {
            add_vehicles(own(), layout, asset, cars);
        } else if (before != nullptr && before->kind == member.kind) {
            cars.push_back(
                {cars.back().shape, cars.back().z + member.from - before->from, cars.back().bogies});
        } else {
            cars.push_back({shape_of(own(), layout.path, false), 0.0, {member.from, member.to}});
        }
        first += member.triangle_count;
        before = &member;
    }
    return cars;
}

}  // namespace

RailLayout::RailLayout(const Track& track, const RailSettings& settings, const RailModels& models,
                       const CutCars& cuts)
    : materials(cuts.empty() ? models.mesh->materials
                             : with_plain_caps(models.mesh->materials, *models.mesh)),
      options(options_for(settings, models, materials)),
      run(run_for(track, settings, *models.mesh, options)),
      path(track, extent_of(run.mesh, {raised_offset(settings), 0.0})) {
    if (run.mesh.triangles.empty()) throw Error("the model has no triangles");
    const bool is_bent = options.copies == Copies::Bent;
    if (is_bent) {
        whole = shape_of(std::move(run.mesh), path, true);
        cars = {{whole, 0.0, {whole->bounds.low.z, whole->bounds.high.z}}};
    } else {
        cars = rigid_cars(*this, settings, *models.mesh);
        const Box all = bounds_of(run.mesh);
        whole = std::make_shared<const CarShape>(CarShape{std::move(run.mesh), all, {}});
    }
    for (const auto& [number, mesh] : cuts) {
        if (number < cars.size()) cars[number].shape = shape_of(mesh, path, is_bent);
    }
    for (const Car& car : cars) {
        if (!car.shape) continue;
        for (const glm::vec3& corner : {car.shape->bounds.low, car.shape->bounds.high})
            bounds.add(corner + glm::vec3(0.0, 0.0, car.z));
    }
    if (std::ranges::none_of(cars, [](const Car& car) { return car.shape != nullptr; }))
        bounds = whole->bounds;
}

const Mesh& source_of(const ModelAsset& asset) {
    return asset.unfilled_mesh ? *asset.unfilled_mesh : asset.shape.mesh();
}

SweepProfile scaled_profile(const RailSettings& settings) {
    SweepProfile profile = settings.profile;
    for (std::vector<glm::dvec2>& outline : profile) {
        for (glm::dvec2& point : outline) point *= settings.scale;
    }
    return profile;
}

glm::dvec2 raised_offset(const RailSettings& settings) {
    return settings.offset + glm::dvec2(0.0, settings.railway ? kRailTop : 0.0);
}

bool is_train(const RailSettings& settings, const ModelAsset& asset) {
    return !wagon_loads(asset.name).empty() && settings.forward == Axis::PlusZ &&
           settings.up == Axis::PlusY && settings.fit == Fit::None && settings.profile.empty();
}

Materials with_plain_caps(Materials materials, const ModelAsset& asset) {
    // The flesh is sampled this far from the centre towards a corner, which misses both core and rind.
    constexpr float kFleshPlace = 0.4F;
    constexpr float kBlursAcrossModel = 20.0F;
    if (const auto interior = std::exchange(materials.cap.interior, nullptr)) {
        const Box bounds = bounds_of(asset.shape.mesh());
        const glm::vec3 place = glm::mix(bounds.centre(), bounds.high, kFleshPlace);
        materials.cap.color =
            to_linear(interior->at(place, max_component(bounds.size()) / kBlursAcrossModel).srgb);
    }
    return materials;
}

}  // namespace kerf
