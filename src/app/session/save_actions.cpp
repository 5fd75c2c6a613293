#include "app/session/save_actions.hpp"

#include <memory>
#include <utility>
#include "app/session/host.hpp"
#include "io/export/exporter.hpp"
#include "io/image_file.hpp"
#include "io/json/track_file.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

enum class Naming { Exact, Unused };

// This runs on another thread, so it must hold copies of all that it writes.
using FileWriter = std::function<void(const fs::path&, FileTransaction&, const Progress&)>;

// The files appear only in the job's ending, which a cancelled job never reaches.
void write_in_background(AppController& app, const fs::path& wanted, Naming naming, FileWriter write) {
    auto work = [&app, wanted, naming, write = std::move(write)](const Progress& progress) -> JobEnding {
        const fs::path file = naming == Naming::Exact ? wanted : unused_name(wanted);
        const auto transaction = std::make_shared<FileTransaction>(naming == Naming::Exact);
        report(progress, "Writing", 0.0F);
        with_file_in_errors(file, [&] { write(file, *transaction, progress); });
        return [&app, file, transaction] {
            transaction->commit();
            app.known_files().add(file);
            app.notify(deliver(file));
        };
    };
    app.writes().add({printable(wanted.filename().string()), std::move(work)});
}

std::vector<Model> models_of(const std::vector<Body>& bodies) {
    std::vector<Model> models;
    models.reserve(bodies.size());
    for (const Body& body : bodies)
        models.push_back({body.shape.mesh(), body.asset->materials, {}, body.shape.channels()});
    return models;
}

}  // namespace

void save_board(AppController& app) {
    const fs::path file = app.ui_state().board_file;
    file.empty() ? choose_file(app, FilePurpose::SaveBoard)
                 : save_or_ask(app, {FilePurpose::SaveBoard, file});
}

void save_track(AppController& app) {
    save_or_ask(app, {FilePurpose::SaveTrack, app.ui_state().track_file});
}

void choose_file(AppController& app, FilePurpose purpose) {
    UiState& ui_state = app.ui_state();
    if (purpose == FilePurpose::Open && pick_files()) return;
    fs::path file = ui_state.last_folder / "";
    if (purpose == FilePurpose::SaveTrack) file = ui_state.track_file;
    if (purpose == FilePurpose::SaveBoard)
        file = ui_state.board_file.empty() ? fs::path("board") += kBoardExtension : ui_state.board_file;
    if (saves_as_downloads()) return save_or_ask(app, {purpose, file});
    ui_state.browser.emplace(purpose, file);
}

void save_or_ask(AppController& app, const SaveTarget& target) {
    if (saves_as_downloads()) return save_and_replace(app, {target.purpose, target.file.filename()});
    if (!app.known_files().may_write(target.file)) {
        app.ui_state().to_replace = target;
    } else {
        save_and_replace(app, target);
    }
}

void save_and_replace(AppController& app, const SaveTarget& target) {
    if (target.purpose == FilePurpose::SaveTrack) {
        app.ui_state().track_file = target.file.string();
        return write_in_background(
            app, target.file, Naming::Exact,
            [text = track_text(app.scene().rail.track())](const fs::path& file, FileTransaction& files,
                                                          const Progress&) { files.add(file, text); });
    }
    std::optional<SavedBoard> saved = app.session().board_to_save();
    if (!saved)
        return app.notify("The game and the course are not saved. Leave them to get a board of your own.");
    app.ui_state().board_file = target.file;
    write_in_background(
        app, target.file, Naming::Exact,
        [board = std::move(*saved)](const fs::path& file, FileTransaction& files, const Progress&) {
            files.add(file, board_bytes(board));
        });
}

void export_pieces(AppController& app) {
    if (app.scene().bodies.all().empty()) return app.notify("There are no pieces to export.");
    write_in_background(app, "kerf-pieces", Naming::Unused,
                        [bodies = app.scene().bodies.all()](const fs::path& folder, FileTransaction& files,
                                                            const Progress& progress) {
                            Exporter().add_pieces(folder, "obj", models_of(bodies), files, progress);
                        });
}

void export_pieces_as_glb(AppController& app) {
    if (app.scene().bodies.all().empty()) return app.notify("There are no pieces to export.");
    write_in_background(app, "kerf-pieces.glb", Naming::Unused,
                        [bodies = app.scene().bodies.all()](const fs::path& file, FileTransaction& files,
                                                            const Progress& progress) {
                            Exporter().add_pieces_as_nodes(file, models_of(bodies), files, progress);
                        });
}

void save_recording(AppController& app) {
    write_in_background(
        app, "kerf-recording.json", Naming::Unused,
        [recording = app.session().recording()](const fs::path& file, FileTransaction& files,
                                                const Progress&) { add_recording(file, recording, files); });
}

void export_rail(AppController& app) {
    const auto bake = [rail = app.scene().rail, tolerance = app.ui_state().bake_tolerance](
                          const fs::path& file, FileTransaction& files, const Progress& progress) {
        check_export_format(file);
        report(progress, "Bending", 0.1F);
        Mesh mesh = rail.plan_bake(tolerance).bend().mesh;
        report(progress, "Writing", 0.4F);
        Exporter().add(file, {std::move(mesh), rail.asset()->materials, {}}, files);
    };
    write_in_background(app, app.ui_state().bake_file, Naming::Unused, bake);
}

void save_screenshot(AppController& app, Image image) {
    write_in_background(
        app, "kerf-screenshot.png", Naming::Unused,
        [picture = std::move(image)](const fs::path& file, FileTransaction& files, const Progress&) {
            files.add(file, encode_png(picture));
        });
}

}  // namespace kerf
