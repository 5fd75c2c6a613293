// The entry points of the program in a browser. packaging/web/page.js calls them, and cmake/web.cmake
// lists them for the linker.
#include <memory>

#include "app/session/course_link.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/start.hpp"
#include "app/window/main_loop.hpp"

extern "C" void page_fail(const char* reason);  // This is in packaging/web/imports.js.

namespace kerf {

// The page holds this object's address, and it lives for as long as the page does.
struct WebProgram {
    WebProgram() {
        app.load_settings();
        const bool has_save = !list_autosaves(autosave_folder(app.session().assets())).empty();
        static_cast<void>(start_loading(app, {.file = "", .scene = "", .resume = has_save}));
        app.finish_loads();
    }

    AppController app{Assets("/kerf", "/config")};
    MainLoop loop{app, {1280, 720}, std::nullopt};
    std::string report;
};

extern "C" {

/// Returns null if the program cannot start, after telling the page why.
WebProgram* kerf_start() {
    try {
        return std::make_unique<WebProgram>().release();
    } catch (const std::exception& error) {
        page_fail(error.what());
        return nullptr;
    }
}

/// Returns false if the program cannot go on, after telling the page why.
bool kerf_run_frame(WebProgram* program) {
    try {
        program->loop.run_frame();
        return true;
    } catch (const std::exception& error) {
        page_fail(error.what());
        return false;
    }
}

void kerf_open_file(WebProgram* program, const char* file) {
    open_file(program->app, file);
}

void kerf_open_link(WebProgram* program, const char* fragment) {
    open_link(program->app, fragment);
}

void kerf_save_state(WebProgram* program) {
    program->loop.save_state();
}

/// Returns what the desktop's --report writes, with the camera's distance and the messages on screen.
const char* kerf_report(WebProgram* program) {
    Json report = program->loop.report();
    report["camera_distance"] = program->app.scene().camera.distance;
    report["messages"] = Json::array();
    for (const Notification& message : program->app.notifications())
        report["messages"].push_back(message.text);
    program->report = on_one_line(report);
    return program->report.c_str();
}

}  // extern "C"

}  // namespace kerf
