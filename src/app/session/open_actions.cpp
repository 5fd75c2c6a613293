#include "app/session/open_actions.hpp"

#include <utility>
#include "app/session/play_clips.hpp"
#include "io/file_kind.hpp"
#include "io/import/converter.hpp"
#include "io/json/stroke_file.hpp"
#include "io/json/track_file.hpp"
#include "simulation/scene/placement.hpp"

namespace kerf {
namespace {

// The functions named "reading" below run on another thread, with a copy of what the session has loaded. They
// touch the app only in the endings that they return.
using Reading = std::function<JobEnding(LoadedFiles&, FileAttacher&, const Progress&)>;

void load_in_background(AppController& app, std::string title, Reading reading,
                        std::function<bool()> is_ready = {}) {
    auto work = [&app, reading = std::move(reading),
                 loaded = app.session().loaded()](const Progress& progress) mutable {
        report(progress, "Reading", 0.0F);
        FileAttacher attacher(loaded, progress);
        JobEnding ending = reading(loaded, attacher, progress);
        return JobEnding([&app, loaded, notes = attacher.notes(), ending = std::move(ending)] {
            app.session().add_loaded(loaded);
            for (const std::string& note : notes) app.notify(note);
            ending();
        });
    };
    app.loads().add({std::move(title), std::move(work), std::move(is_ready)});
}

// The panels offer the user's newest model again, and an interior for it.
void note_own_model(AppController& app) {
    for (const Body& body : app.scene().bodies.all()) {
        if (is_own_model(body.asset->name)) app.ui_state().last_opened_model = body.asset->name;
    }
}

// A user's model that fell on a full board would tumble out of sight, so it is put in front, and the camera
// turns to it. A character arrives moving.
void spawn_in_view(AppController& app, const ModelAssetPtr& asset) {
    const std::optional<glm::dvec2> place =
        is_own_model(asset->name) ? place_off_board(asset, app.scene().bodies.all()) : std::nullopt;
    app.end_gesture();
    app.begin_gesture();
    if (app.submit(command::Spawn{asset->name, {place}})) {
        const Camera& camera = app.scene().camera;
        const Body& body = app.scene().bodies.all().back();
        if (const Camera moved = place ? focused_on(camera, body) : also_showing(camera, body);
            moved != camera)
            app.submit(command::Look{moved});
    }
    if (asset->has_clips()) app.submit(first_play_for(*asset));
    app.end_gesture();
    note_own_model(app);
}

ModelAssetPtr load_model(const std::string& model, LoadedFiles& loaded, FileAttacher& attacher) {
    return loaded.models.get(attacher.attach(model, NamedFile::Model));
}

JobEnding reading_scene(AppController& app, const std::string& name_or_file, LoadedFiles& loaded,
                        FileAttacher& attacher, const Progress& progress) {
    const std::string name = attacher.attach(name_or_file, NamedFile::Scene);
    loaded.models.load_all(built_in_models_of(loaded.scene(name)->commands, loaded.models.assets()),
                           progress);
    return [&app, name] {
        app.session().apply(command::OpenScene{name});
        note_own_model(app);
    };
}

void show_board(AppController& app, const std::string& name) {
    app.session().apply(command::OpenBoard{name});
    note_own_model(app);
    app.ui_state().offered_board.reset();
}

// The stamp is taken first, so that a change while the file is being read counts as one that came after.
JobEnding reading_board(AppController& app, const fs::path& file, FileAttacher& attacher) {
    const FileStamp stamp = FileStamp::of(file);
    return [&app, file, stamp, name = attacher.attach_board(read_board(file), file)] {
        show_board(app, name);
        app.scene().document->file = file.string();
        app.scene().document->stamp = stamp;
    };
}

// A preset keeps the name that the user has typed, but must not replace that file without asking.
JobEnding reading_track(AppController& app, const fs::path& file, bool is_users) {
    const FileStamp stamp = FileStamp::of(file);
    return [&app, file, is_users, stamp, track = read_track(file)] {
        const Document document = is_users ? Document{kIsWeb ? title_of(file) : file.string(), stamp}
                                           : Document{app.scene().track_document->file};
        app.session().apply(command::Group{true});
        if (app.submit(command::SetTrack{track, std::make_shared<Document>(document)}))
            app.select_tool(Tool::Track);
        app.end_gesture();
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

JobEnding reading_file(AppController& app, const std::string& file, LoadedFiles& loaded,
                       FileAttacher& attacher, const Progress& progress) {
    switch (kind_of_file(file)) {
        case FileKind::Board: return reading_board(app, file, attacher);
        case FileKind::Track: return reading_track(app, file, true);
        case FileKind::Scene: return reading_scene(app, file, loaded, attacher, progress);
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
    return [&app, asset = load_model(file, loaded, attacher)] { spawn_in_view(app, asset); };
}

// `problem` tells why a board that came before these could not be opened.
void open_first_readable(AppController& app, const std::vector<KeptBoard>& boards,
                         const std::string& problem) {
    if (boards.empty()) return app.notify_error(problem);
    const KeptBoard& kept = boards.front();
    const auto reading = [&app, boards, problem](LoadedFiles& loaded, FileAttacher& attacher,
                                                 const Progress&) -> JobEnding {
        try {
            SavedBoard saved = KeptBoards(loaded.models.assets().user()).read(boards.front());
            return [&app, problem, name = attacher.attach_board(std::move(saved), "board.kerf")] {
                show_board(app, name);
                if (!problem.empty()) app.notify_error(problem + "; an earlier board was opened");
            };
        } catch (const Error& error) {
            return [&app, boards, first_problem = problem.empty() ? error.what() : problem] {
                open_first_readable(app, {boards.begin() + 1, boards.end()}, first_problem);
            };
        }
    };
    load_in_background(app, "Your board", reading, [id = kept.id] { return BoardStorage::fetch(id); });
}

}  // namespace

void open_file(AppController& app, const std::string& file) {
    load_in_background(
        app, title_of(file),
        [&app, file](LoadedFiles& loaded, FileAttacher& attacher, const Progress& progress) {
            return reading_file(app, file, loaded, attacher, progress);
        },
        [] { return !is_converter_busy(); });
}

void open_scene(AppController& app, const std::string& name_or_file) {
    load_in_background(
        app, title_of(name_or_file),
        [&app, name_or_file](LoadedFiles& loaded, FileAttacher& attacher, const Progress& progress) {
            return reading_scene(app, name_or_file, loaded, attacher, progress);
        });
}

void open_track(AppController& app, const std::string& name_or_file) {
    load_in_background(app, title_of(name_or_file),
                       [&app, name_or_file](LoadedFiles& loaded, FileAttacher&, const Progress&) {
                           const Assets& assets = loaded.models.assets();
                           return reading_track(app, assets.resolve("tracks", name_or_file),
                                                !assets.find("tracks", name_or_file));
                       });
}

void add_model(AppController& app, const std::string& model) {
    if (app.session().models().loaded().contains(model))
        return spawn_in_view(app, app.session().models().get(model));
    load_in_background(
        app, title_of(model), [&app, model](LoadedFiles& loaded, FileAttacher& attacher, const Progress&) {
            return JobEnding(
                [&app, asset = load_model(model, loaded, attacher)] { spawn_in_view(app, asset); });
        });
}

void show_model(AppController& app, const std::string& model, const std::optional<command::Play>& play) {
    load_in_background(
        app, title_of(model),
        [&app, model, play](LoadedFiles& loaded, FileAttacher& attacher, const Progress&) {
            return JobEnding([&app, play, asset = load_model(model, loaded, attacher)] {
                app.session().apply(command::Show{asset->name});
                note_own_model(app);
                if (play)
                    app.session().apply(command::Play{asset->name, play->clip, play->time, play->speed});
                if (!play && asset->has_clips()) app.session().apply(first_play_for(*asset));
            });
        });
}

void open_kept_board(AppController& app, const std::vector<KeptBoard>& choices) {
    open_first_readable(app, choices, "");
}

}  // namespace kerf
