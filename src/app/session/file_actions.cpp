#include "app/session/file_actions.hpp"

#include <set>

#include "io/export/exporter.hpp"
#include "io/image_file.hpp"
#include "io/json/json.hpp"
#include "io/json/stroke_file.hpp"
#include "io/json/track_file.hpp"
#include "simulation/commands/recording_file.hpp"
#include "support/file_transaction.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

bool is_picture(const fs::path& file) {
    return std::set<std::string>{".png", ".jpg", ".jpeg", ".bmp", ".tga"}.contains(extension_of(file));
}

Model model_of(const Body& body) {
    return {body.shape.mesh(), body.asset->materials, {}, body.shape.channels()};
}

template <class Write>
void save_as_new(AppController& app, const fs::path& wanted, const Write& write) {
    app.try_or_notify([&] {
        const fs::path file = unused_name(wanted);
        FileTransaction transaction(false);
        write(file, transaction);
        transaction.commit();
        app.notify("Saved " + printable(fs::absolute(file).string()));
    });
}

}  // namespace

void open_file(AppController& app, const std::string& file) {
    app.try_or_notify([&] {
        const Json root =
            extension_of(file) == ".json"
                ? with_file_in_errors(file, [&] { return parse_json(read_file(file, kMaxJsonBytes)); })
                : Json();
        if (root.contains("knots")) {
            app.editor().change(read_track(file));
            app.ui_state().track_file = file;
            app.select_tool(Tool::Track);
        } else if (root.contains("commands")) {
            app.session().apply(command::OpenScene{file});
        } else if (root.contains("points")) {
            static_cast<void>(read_stroke(file));
            app.ui_state().cutter = file;
            app.select_tool(Tool::Cutter);
        } else if (!is_picture(file)) {
            app.submit_after_loading(file, command::Spawn{file});
        } else if (app.ui_state().last_opened_model.empty()) {
            throw FileError(file, "a picture becomes the inside of your own model, so open a model first");
        } else {
            app.session().apply(command::Fill{app.ui_state().last_opened_model, file});
        }
    });
}

void export_pieces(AppController& app) {
    const std::vector<Body>& bodies = app.scene().bodies.all();
    if (bodies.empty()) return app.notify("There are no pieces to export.");
    save_as_new(app, "kerf-pieces", [&](const fs::path& folder, FileTransaction& transaction) {
        Exporter exporter;
        for (std::size_t k = 0; k < bodies.size(); ++k) {
            exporter.add(piece_file(folder, k, bodies.size(), "obj"), model_of(bodies[k]), transaction);
        }
    });
}

void export_pieces_as_glb(AppController& app) {
    const std::vector<Body>& bodies = app.scene().bodies.all();
    if (bodies.empty()) return app.notify("There are no pieces to export.");
}

void save_recording(AppController& app) {
    save_as_new(app, "kerf-recording.json", [&](const fs::path& file, FileTransaction& transaction) {
        transaction.add(file, recording_text(app.session().recording()));
    });
}

void export_rail(AppController& app) {
    const Rail& rail = app.scene().rail;
    save_as_new(app, app.ui_state().bake_file, [&](const fs::path& file, FileTransaction& transaction) {
        Exporter().add(file, {rail.bake(), rail.asset()->materials, {}}, transaction);
    });
}

void save_screenshot(AppController& app, const Image& image) {
    save_as_new(app, "kerf-screenshot.png", [&](const fs::path& file, FileTransaction& transaction) {
        transaction.add(file, encode_png(image));
    });
}

void save_track(AppController& app) {
    app.try_or_notify([&] {
        const fs::path file = app.ui_state().track_file;
        if (file.filename().empty()) throw Error("Type a file name for the track first.");
        try {
            if (fs::exists(file)) static_cast<void>(read_track(file));
        } catch (const Error&) {
            throw FileError(file, "this file holds something other than a track, so it is not replaced");
        }
        save_file(file, track_text(app.scene().rail.track()));
        app.notify("Saved " + printable(fs::absolute(file).string()));
    });
}

void load_track(AppController& app, const std::string& name_or_file) {
    if (app.try_or_notify(
            [&] { app.editor().change(read_track(app.session().assets().resolve("tracks", name_or_file))); }))
        app.select_tool(Tool::Track);
}

}  // namespace kerf
