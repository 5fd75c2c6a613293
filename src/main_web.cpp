// The entry points of the program in a browser. packaging/web/page.js calls them, and cmake/web.cmake
// lists them for the linker.
#include <memory>

#include "app/session/course_link.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/start.hpp"
#include "app/window/main_loop.hpp"
#include "support/page.hpp"

namespace kerf {

// The page holds this object's address, and it lives for as long as the page does.
struct WebProgram {
    WebProgram() {
        app.load_settings();
        static_cast<void>(start_loading(app, {.file = "", .scene = "", .resume = true}));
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
        ask_page("fail", error.what());
        return nullptr;
    }
}

/// Returns false if the program cannot go on, after telling the page why.
bool kerf_run_frame(WebProgram* program) {
    try {
        program->loop.run_frame();
        return true;
    } catch (const std::exception& error) {
        ask_page("fail", error.what());
        return false;
    }
}

void kerf_open_file(WebProgram* program, const char* file) {
    open_file(program->app, file);
}

void kerf_open_link(WebProgram* program, const char* fragment) {
    open_link(program->app, fragment);
}

void kerf_notify(WebProgram* program, const char* text) {
    program->app.notify(text);
}

bool kerf_is_starting(WebProgram* program) {
    return program->loop.is_starting();
}

/// Returns whether all of the user's work is stored, or on its way there.
bool kerf_save_state(WebProgram* program) {
    program->loop.take_last_input();
    return !program->loop.save_state();
}

/// Returns what the desktop's --report writes, with more of what is on screen.
const char* kerf_report(WebProgram* program) {
    Json report = program->loop.report();
    report["camera_distance"] = program->app.scene().camera.distance;
    report["save_problem"] = program->app.autosave().problem().value_or("");
    report["earlier_boards"] = program->app.earlier_boards().size();
    report["muted"] = program->app.settings().muted;
    for (std::size_t k = 0; k < names_of(GameMode{}).size(); ++k)
        report["best_scores"][names_of(GameMode{})[k]] =
            program->app.best_scores().of(static_cast<GameMode>(k));
    program->report = on_one_line(report);
    return program->report.c_str();
}

}  // extern "C"

}  // namespace kerf
