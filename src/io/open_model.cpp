#include "io/open_model.hpp"

#include "content/animation/rig.hpp"
#include "content/fruit/fruit_model.hpp"
#include "content/props/props.hpp"
#include "io/enum_names.hpp"
#include "io/file_kind.hpp"
#include "io/json/recipe_file.hpp"

namespace kerf {

namespace {

// Kerf's other JSON files fail as recipes for some missing field, which would not tell the user what is
// wrong.
Recipe read_recipe_as_model(const fs::path& file) {
    try {
        return read_recipe(file);
    } catch (const FileError&) {
        if (const FileKind kind = kind_of_file(file); kind != FileKind::Model)
            throw Error(std::string("this is ") + name_of(kind) + ", not a model");
        throw;
    }
}

OpenedModel generated(Model model, std::optional<Recipe> recipe) {
    model.space.metres_per_unit = 1.0;
    return {std::move(model), std::move(recipe), true};
}

}  // namespace

OpenedModel open_model(const std::string& name, const Assets& assets, const Progress& progress) {
    return with_file_in_errors(name, [&]() -> OpenedModel {
        if (std::optional<Model> prop = make_prop(name)) {
            // This supplies its normals and UVs.
            const Shape shape = prepare(std::move(prop->mesh), std::move(prop->channels));
            prop->mesh = shape.mesh();
            prop->channels = shape.channels();
            return generated(std::move(*prop), std::nullopt);
        }
        const fs::path file = assets.resolve("fruit", name);
        if (extension_of(file) != ".json") return {import_model(file, progress), std::nullopt, false};
        const Recipe recipe = read_recipe_as_model(file);
        return generated(make_fruit(recipe), recipe);
    });
}

void take_pose(const std::string& name, const ClipMoment& moment, Model& model) {
    if (moment.clip.empty()) return;
    with_file_in_errors(name, [&] {
        const Clip& clip = find_clip(clips_of(model.rig), moment.clip);
        PosedMesh posed = model.rig->pose_at(clip, moment.time);
        validate(posed.mesh);
        model.mesh = std::move(posed.mesh);
        model.channels = std::move(posed.channels);
        model.pose = {clip.name, moment.time};
    });
}

PreparedModel prepare_model(const std::string& name, OpenedModel&& opened) {
    Repairs repairs;
    PrepareOptions options;
    for (std::uint16_t id = 0; const Material& material : opened.model.materials.skin) {
        if (material.alpha_mode != AlphaMode::Opaque) options.translucent_materials.push_back(id);
        ++id;
    }
    const Shape shape = with_file_in_errors(name, [&] {
        return prepare(std::move(opened.model.mesh), std::move(opened.model.channels), options, &repairs);
    });
    return {shape,
            std::move(opened.model.materials),
            describe(repairs),
            std::move(opened.model.warnings),
            std::move(opened.model.rig),
            std::move(opened.model.pose),
            opened.model.space,
            repairs.was_clean};
}

}  // namespace kerf
