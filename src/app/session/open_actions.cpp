#include "app/session/open_actions.hpp"

#include <utility>
#include "app/session/autosave.hpp"
#include "app/session/play_clips.hpp"
#include "io/file_kind.hpp"
#include "io/json/stroke_file.hpp"
#include "io/json/track_file.hpp"
#include "simulation/commands/named_files.hpp"
#include "simulation/scene/placement.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// The functions named "reading" below run on another thread. They touch the app only in the endings that they
// return.

std::string title_of(const fs::path& file) {
    return printable(file.filename().string());
}

void put_in_cache(AppController& app, const ModelAssetPtr& asset) {
    app.session().models().put(asset);
    if (is_own_model(asset->name)) app.ui_state().last_opened_model = asset->name;
    std::string notes;
    for (const std::string& note : asset->notes) notes += (notes.empty() ? "" : "; ") + note;
    if (!notes.empty()) app.notify(title_of(asset->name) + ": " + notes);
}

// A user's model that fell on a full board would tumble out of sight, so it is put in front, and the camera
// turns to it. A character arrives moving.
void spawn_in_view(AppController& app, const ModelAssetPtr& asset) {
    const std::optional<glm::dvec2> place =
        is_own_model(asset->name) ? place_off_board(asset, app.scene().bodies.all()) : std::nullopt;
    app.end_gesture();
    app.begin_gesture();
    if (app.submit(command::Spawn{asset->name, {place}}) && place) {
        const BoxOf<glm::dvec3> extent = app.scene().bodies.all().back().world_bounds();
        app.submit(command::Look{
            app.scene().camera.framing(extent.centre(), glm::length(extent.size()) / 2.0, 0.6)});
    }
    if (asset->rig) app.submit(first_play_for(*asset));
    app.end_gesture();
}

JobEnding reading_model(AppController& app, const std::string& model, const Assets& assets,
                        const Progress& progress) {
    return [&app, asset = load_model_asset(model, assets, progress)] {
        put_in_cache(app, asset);
        spawn_in_view(app, asset);
    };
}

// `models` is a copy of the session's cache. Files may have changed since they were loaded, so only built-in
// models are reused.
JobEnding reading_scene(AppController& app, const std::string& name, ModelCache models,
                        const Progress& progress) {
    report(progress, "Reading", 0.0F);
    models.forget_own_models();
    const std::vector<std::string> missing = models.missing(models_of_scene(name, models.assets()));
    return [&app, name, loaded = load_model_assets(missing, models.assets(), progress)] {
        for (const ModelAssetPtr& asset : loaded) put_in_cache(app, asset);
        app.session().apply(command::OpenScene{name});
    };
}

JobEnding reading_board(AppController& app, const fs::path& file) {
    return [&app, file, saved = std::make_shared<const SavedBoard>(read_board(file))] {
        app.session().apply(command::OpenBoard{file.string(), saved});
        UiState& ui_state = app.ui_state();
        if (!saved->own_models.empty()) ui_state.last_opened_model = saved->own_models.back()->name;
        ui_state.offered_save.reset();
        // Old automatic saves are deleted, so Save must not write to one.
        std::error_code error;
        const bool is_automatic =
            fs::equivalent(file.parent_path(), autosave_folder(app.session().assets()), error);
        ui_state.board_file = is_automatic ? fs::path() : file;
        app.known_files().add(file);
    };
}

JobEnding reading_track(AppController& app, const fs::path& file, bool is_users) {
    return [&app, file, is_users, track = read_track(file)] {
        app.session().apply(command::Group{true});
        if (app.submit(command::SetTrack{track})) app.select_tool(Tool::Track);
        app.end_gesture();
        if (!is_users) return;
        app.ui_state().track_file = file.string();
        app.known_files().add(file);
    };
}

JobEnding reading_stroke(AppController& app, const std::string& file) {
    static_cast<void>(read_stroke(file));
    return [&app, file] {
        app.ui_state().cutter = file;
        app.select_tool(Tool::Cutter);
    };
}

void use_as_interior(AppController& app, const std::string& picture) {
    const std::string& model = app.ui_state().last_opened_model;
    if (model.empty())
        throw FileError(picture, "a picture becomes the inside of your own model, so open a model first");
    app.session().apply(command::Fill{model, picture});
}

JobEnding reading_file(AppController& app, const std::string& file, const ModelCache& models,
                       const Progress& progress) {
    report(progress, "Reading", 0.0F);
    switch (kind_of_file(file)) {
        case FileKind::Board: return reading_board(app, file);
        case FileKind::Track: return reading_track(app, file, true);
        case FileKind::Scene: return reading_scene(app, file, models, progress);
        case FileKind::Stroke: return reading_stroke(app, file);
        case FileKind::Picture: return [&app, file] { use_as_interior(app, file); };
        case FileKind::Report:
            throw FileError(
                file,
                "this is a report, which holds figures and no meshes; open a saved board or a recording");
        case FileKind::Settings:
            throw FileError(file,
                            "these are Kerf's settings, which it reads by itself from its config folder");
        case FileKind::Model: break;
    }
    return reading_model(app, file, models.assets(), progress);
}

}  // namespace

void open_file(AppController& app, const std::string& file) {
    app.loads().add({title_of(file), [&app, file, models = app.session().models()](const Progress& progress) {
                         return reading_file(app, file, models, progress);
                     }});
}

void open_scene(AppController& app, const std::string& name_or_file) {
    app.loads().add({title_of(name_or_file),
                     [&app, name_or_file, models = app.session().models()](const Progress& progress) {
                         return reading_scene(app, name_or_file, models, progress);
                     }});
}

void open_track(AppController& app, const std::string& name_or_file) {
    app.loads().add({title_of(name_or_file),
                     [&app, name_or_file, assets = app.session().assets()](const Progress& /*progress*/) {
                         return reading_track(app, assets.resolve("tracks", name_or_file),
                                              !assets.find("tracks", name_or_file));
                     }});
}

void add_model(AppController& app, const std::string& model) {
    if (app.session().models().loaded().contains(model))
        return spawn_in_view(app, app.session().models().get(model));
    app.loads().add(
        {title_of(model), [&app, model, assets = app.session().assets()](const Progress& progress) {
             return reading_model(app, model, assets, progress);
         }});
}

void show_model(AppController& app, const std::string& model, const std::optional<command::Play>& play) {
    app.loads().add(
        {title_of(model),
         [&app, model, play, assets = app.session().assets()](const Progress& progress) -> JobEnding {
             return [&app, play, asset = load_model_asset(model, assets, progress)] {
                 put_in_cache(app, asset);
                 app.session().apply(command::Show{asset->name});
                 if (play || asset->rig) app.session().apply(play ? *play : first_play_for(*asset));
             };
         }});
}

void open_newest_save(AppController& app, const std::vector<fs::path>& newest_first) {
    app.loads().add({"Your last board", [&app, newest_first](const Progress& /*progress*/) -> JobEnding {
                         std::string problem;
                         JobEnding open = [] {};
                         for (const fs::path& file : newest_first) {
                             try {
                                 open = reading_board(app, file);
                                 if (file == newest_first.front()) return open;
                                 problem += "; an earlier save was opened";
                                 break;
                             } catch (const FileError& error) {
                                 if (file == newest_first.front()) problem = error.what();
                             }
                         }
                         return [&app, open, problem] {
                             open();
                             app.notify_error(problem);
                         };
                     }});
}

}  // namespace kerf
