#include "simulation/scene/model_asset.hpp"

#include <atomic>
#include "content/fruit/fruit_model.hpp"
#include "kerf/measure.hpp"
#include "library/repair/repair.hpp"
#include "support/parallel.hpp"

namespace kerf {
namespace {

constexpr double kModelMetres = 0.26;  // A file's units are unknown, so its longest side is made this long.

constexpr std::size_t kMaxUnfilledTriangles = 500'000;

// A fruit with leaves gets one hull for its body and one for all of them, as a hull for each would be slow.
Collider collider_of(const PreparedModel& model, const std::optional<Recipe>& recipe) {
    if (!recipe || recipe->leaves.empty()) return convex_decomposition(model.shape);
    if (recipe->has_bracts()) return {own_hull(model.shape)};
    const Mesh& mesh = model.shape.mesh();
    std::vector<Index> groups(mesh.vertices.size());
    for (const Triangle& triangle : mesh.triangles)
        groups[triangle.corners[0]] = model.materials[triangle.material].name == kLeafName ? 1 : 0;
    return collider_by_groups(model.shape, mesh, groups, 2 * kPartDirections);
}

}  // namespace

ModelAssetPtr load_model_asset(const std::string& name, const Assets& assets, const Progress& progress,
                               const ClipMoment& moment) {
    OpenedModel loaded = open_model(name, assets, progress);
    take_pose(name, moment, loaded.model);
    const std::optional<Recipe> recipe = loaded.recipe;
    const bool generated = loaded.generated;
    std::optional<Mesh> unfilled_mesh;
    report(progress, "Repairing", 0.6F);
    if (!generated && loaded.model.mesh.triangles.size() <= kMaxUnfilledTriangles &&
        count_edges(loaded.model.mesh).open > 0) {
        Channels none;
        with_file_in_errors(name, [&] { supply_attributes(unfilled_mesh.emplace(loaded.model.mesh), none); });
    }
    PreparedModel model = prepare_model(name, std::move(loaded));
    report(progress, "Finding convex parts", 0.85F);
    Collider collider = collider_of(model, recipe);
    ModelAsset asset{name, model.shape, std::move(model.materials), std::move(collider)};
    asset.unfilled_mesh = std::move(unfilled_mesh);
    asset.notes = std::move(model.repairs);
    asset.rig = std::move(model.rig);
    asset.notes.insert(asset.notes.end(), model.warnings.begin(), model.warnings.end());
    if (!generated)
        asset.metres_per_unit =
            kModelMetres / static_cast<double>(max_component(bounds_of(asset.shape.mesh()).size()));
    if (recipe) {
        asset.density = static_cast<double>(recipe->density);
        asset.rest_rotation = recipe->rest_rotation;
        asset.juice = recipe->juice;
        asset.is_fruit = true;
        asset.anatomy = std::make_shared<const Anatomy>(
            with_file_in_errors(name, [&] { return make_anatomy(*recipe, asset.materials); }));
    }
    return std::make_shared<const ModelAsset>(std::move(asset));
}

std::vector<ModelAssetPtr> load_model_assets(const std::vector<std::string>& names, const Assets& assets,
                                             const Progress& progress) {
    std::vector<ModelAssetPtr> loaded(names.size());
    std::atomic<int> done = 0;
    const Progress of_one = [&](std::string_view doing, float fraction) {
        report(progress, doing, (static_cast<float>(done) + fraction) / static_cast<float>(names.size()));
    };
    parallel_for(names.size(), [&](std::size_t k) {
        loaded[k] = load_model_asset(names[k], assets, of_one);
        ++done;
    });
    return loaded;
}

}  // namespace kerf
