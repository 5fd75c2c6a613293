#include "app/session/start.hpp"

#include <algorithm>
#include "app/session/autosave.hpp"
#include "app/session/open_actions.hpp"
#include "io/file_kind.hpp"
#include "simulation/commands/named_files.hpp"

namespace kerf {
namespace {

bool start_scene(AppController& app, const std::string& name_or_file) {
    const bool is_quick =
        std::ranges::none_of(models_of_scene(name_or_file, app.session().assets()), is_own_model);
    open_scene(app, name_or_file);
    return is_quick;
}

bool start_file(AppController& app, const StartRequest& request) {
    const FileKind kind = kind_of_file(request.file);
    if (kind == FileKind::Model) {
        show_model(app, request.file, request.play);
        return !is_own_model(request.file);
    }
    if (kind == FileKind::Scene) return start_scene(app, request.file);
    if (kind == FileKind::Track || kind == FileKind::Stroke) open_scene(app, kFirstScene);
    open_file(app, request.file);
    return true;
}

}  // namespace

bool start_loading(AppController& app, const StartRequest& request) {
    const std::vector<fs::path> saves = list_autosaves(autosave_folder(app.session().assets()));
    if (request.resume && !saves.empty()) {
        open_newest_save(app, saves);
        return true;
    }
    if (request.resume) app.notify_error("there is no saved board to continue");
    std::error_code error;
    if (!saves.empty())
        app.ui_state().offered_save = {saves.front(), fs::last_write_time(saves.front(), error)};
    app.require_loads(true);
    if (extension_of(request.scene) == kBoardExtension) return start_file(app, {request.scene, ""});
    if (!request.file.empty()) return start_file(app, request);
    return start_scene(app, request.scene.empty() ? kFirstScene : request.scene);
}

}  // namespace kerf
