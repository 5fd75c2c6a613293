#include "app/session/save_actions.hpp"

#include <memory>
#include <utility>
#include "app/session/host.hpp"
#include "io/export/exporter.hpp"
#include "io/image_file.hpp"
#include "io/json/track_file.hpp"
#include "simulation/scene/freeze_pose.hpp"

namespace kerf {
namespace {

constexpr const char* kFirstBoardName = "board.kerf";

constexpr FileSpace kInMetres{glm::dvec3(0.0), 1.0};

enum class Naming { Exact, Unused };

// This runs on another thread, so it must hold copies of all that it writes.
using FileWriter = std::function<void(const fs::path&, FileTransaction&, const Progress&)>;

// The files appear only in the job's ending, which a cancelled job never reaches.
void write_in_background(AppController& app, const fs::path& wanted, Naming naming, FileWriter write,
                         JobEnding when_written = {}) {
    auto work = [&app, wanted = saves_as_downloads() ? wanted.filename() : wanted, naming,
                 write = std::move(write),
                 when_written = std::move(when_written)](const Progress& progress) -> JobEnding {
        const fs::path file = naming == Naming::Exact ? wanted : unused_name(wanted);
        const auto transaction = std::make_shared<FileTransaction>(naming == Naming::Exact);
        report(progress, "Writing", 0.0F);
        with_file_in_errors(file, [&] { write(file, *transaction, progress); });
        transaction->sync();
        return [&app, file, transaction, when_written] {
            transaction->commit();
            if (when_written) when_written();
            app.notify(deliver(file));
        };
    };
    app.writes().add({title_of(wanted), std::move(work)});
}

// During a visit, Save is for the board that waits.
std::shared_ptr<Document> document_for(AppController& app, FilePurpose purpose) {
    if (purpose == FilePurpose::SaveTrack) return app.scene().track_document;
    const std::optional<SavedBoard> saved = app.session().board_to_save();
    return saved ? saved->board.document : app.scene().document;
}

void save_document(AppController& app, const SaveTarget& target, std::function<std::string()> make_bytes) {
    const std::shared_ptr<Document> document = document_for(app, target.purpose);
    const auto name = std::make_shared<const std::string>(target.file.string());
    document->pending_file = name;
    const auto write = [make_bytes = std::move(make_bytes)](const fs::path& file, FileTransaction& files,
                                                            const Progress&) {
        files.add(file, make_bytes());
    };
    write_in_background(app, target.file, Naming::Exact, write,
                        [document, name, revision = app.session().revision()] {
                            document->file = *name;
                            document->stamp = FileStamp::of(*name);
                            document->saved_revision = revision;
                        });
}

// Each piece is where it is seen on the board, and a character is in its present pose.
std::vector<ExportedModel> models_of(const std::vector<Body>& bodies) {
    std::vector<ExportedModel> models;
    models.reserve(bodies.size());
    for (const Body& shown : bodies) {
        const Body body = freeze_pose(shown);
        Model model{
            body.shape.mesh(), body.asset->materials, {}, body.shape.channels(), body.asset->rig, body.pose,
            kInMetres};
        if (body.seeds) append(model.mesh, body.seeds->bared_mesh);
        for (Channel& channel : model.channels)
            channel.values.resize(channel.width * model.mesh.vertices.size());
        models.push_back({std::move(model), body.model_to_world()});
    }
    return models;
}

}  // namespace

// A download replaces nothing, so it needs no name from the user.
void save_board(AppController& app) {
    const std::string file = document_for(app, FilePurpose::SaveBoard)->file_to_save();
    if (file.empty() && !saves_as_downloads()) return choose_file(app, FilePurpose::SaveBoard);
    save_or_ask(app, {FilePurpose::SaveBoard, file.empty() ? kFirstBoardName : file});
}

void save_track(AppController& app) {
    const std::string file = app.scene().track_document->file_to_save();
    file.empty() ? choose_file(app, FilePurpose::SaveTrack)
                 : save_or_ask(app, {FilePurpose::SaveTrack, file});
}

void choose_file(AppController& app, FilePurpose purpose) {
    UiState& ui_state = app.ui_state();
    if (purpose == FilePurpose::Open && pick_files()) return;
    fs::path file =
        is_for_saving(purpose) ? fs::path(document_for(app, purpose)->file) : ui_state.last_folder / "";
    if (file.empty() && purpose == FilePurpose::SaveBoard) file = ui_state.last_folder / kFirstBoardName;
    ui_state.browser.emplace(purpose, saves_as_downloads() ? file.filename() : file);
}

void save_or_ask(AppController& app, const SaveTarget& target) {
    if (saves_as_downloads()) return save_and_replace(app, {target.purpose, target.file.filename()});
    if (document_for(app, target.purpose)->may_write(target.file)) return save_and_replace(app, target);
    app.ui_state().to_replace = target;
}

void save_and_replace(AppController& app, const SaveTarget& target) {
    if (target.purpose == FilePurpose::SaveTrack)
        return save_document(app, target, [track = app.scene().rail.track()] { return track_text(track); });
    std::optional<SavedBoard> saved = app.session().board_to_save();
    if (!saved)
        return app.notify("The game and the course are not saved. Leave them to get a board of your own.");
    save_document(app, target, [board = std::move(*saved)] { return board_bytes(board); });
}

void export_pieces(AppController& app) {
    if (app.scene().bodies.all().empty()) return app.notify("There are no pieces to export.");
    write_in_background(app, "kerf-pieces", Naming::Unused,
                        [bodies = app.scene().board().bodies](const fs::path& folder, FileTransaction& files,
                                                              const Progress& progress) {
                            Exporter().add_pieces(folder, "obj", models_of(bodies), files, progress);
                        });
}

void export_pieces_as_glb(AppController& app) {
    if (app.scene().bodies.all().empty()) return app.notify("There are no pieces to export.");
    write_in_background(app, "kerf-pieces.glb", Naming::Unused,
                        [bodies = app.scene().board().bodies](const fs::path& file, FileTransaction& files,
                                                              const Progress& progress) {
                            Exporter().add_pieces_as_nodes(file, models_of(bodies), files, progress);
                        });
}

void save_recording(AppController& app) {
    write_in_background(app, "kerf-recording.json", Naming::Unused,
                        [recording = app.session().recording_to_save()](
                            const fs::path& file, FileTransaction& files, const Progress&) {
                            files.add(file, recording_text(recording));
                        });
}

void export_rail(AppController& app) {
    const auto bake = [rail = app.scene().rail, tolerance = app.ui_state().bake_tolerance](
                          const fs::path& file, FileTransaction& files, const Progress& progress) {
        check_export_format(file);
        report(progress, "Bending", 0.1F);
        Mesh mesh = rail.plan_bake(tolerance).bend().mesh;
        report(progress, "Writing", 0.4F);
        Exporter().add(file, {std::move(mesh), *rail.materials(), {}, {}, {}, {}, kInMetres}, files);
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

void save_video(AppController& app, std::string bytes) {
    write_in_background(app, "kerf-video.webm", Naming::Unused,
                        [video = std::move(bytes)](const fs::path& file, FileTransaction& files,
                                                   const Progress&) { files.add(file, video); });
}

}  // namespace kerf
