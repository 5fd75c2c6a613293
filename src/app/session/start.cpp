#include "app/session/start.hpp"

#include "app/session/open_actions.hpp"
#include "io/file_kind.hpp"

namespace kerf {
namespace {

bool start_scene(AppController& app, const std::string& name_or_file) {
    open_scene(app, name_or_file);
    return is_built_in_scene(name_or_file, app.session().assets());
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
    std::vector<KeptBoard> boards;
    app.try_or_notify([&] { boards = KeptBoards(app.session().assets().user()).list_to_resume(); });
    if (request.resume && !boards.empty()) {
        open_kept_board(app, boards);
        return true;
    }
    // A page always continues, so there a first visit is no mistake.
    if (request.resume && !kIsWeb) app.notify_error("there is no saved board to continue");
    // A board that was only opened or reset is not worth a question, but the work before it is.
    const auto work = std::ranges::find(boards, Involvement::Edited, &KeptBoard::involvement);
    if (work != boards.end()) app.ui_state().offered_board = *work;
    app.require_loads(true);
    if (extension_of(request.scene) == kBoardExtension) return start_file(app, {request.scene, ""});
    if (!request.file.empty()) return start_file(app, request);
    return start_scene(app, request.scene.empty() ? kFirstScene : request.scene);
}

}  // namespace kerf
