// The entry points of the program in a browser. packaging/web/page.js calls them, and cmake/web.cmake
// lists them for the linker.
#include <memory>

#include "app/session/course_link.hpp"
#include "app/session/lesson_json.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/start.hpp"
#include "app/window/main_loop.hpp"
#include "simulation/commands/command_codec.hpp"
#include "support/file_transaction.hpp"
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
    std::shared_ptr<const TracedCut> slicer_cut;  // The learner's slicer is working on this cut.
    std::string answer;

    /// The result is valid until the next answer.
    const char* keep(std::string text) { return (answer = std::move(text)).c_str(); }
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

/// An empty fragment leads back to the board.
void kerf_open_link(WebProgram* program, const char* fragment) {
    if (*fragment != '\0') return open_link(program->app, fragment);
    if (program->app.session().course()) program->app.submit(command::Leave{});
}

const char* kerf_lesson(WebProgram* program) {
    return program->keep(on_one_line(lesson_json(program->app)));
}

void kerf_press(WebProgram* program, const char* button) {
    press_lesson_button(program->app, button);
}

void kerf_submit(WebProgram* program, const char* command) {
    program->app.try_or_notify([&] {
        const Json json = parse_json(command);
        TimedCommand timed;
        read({&json, ""}, timed);
        program->app.submit(timed.command);
    });
}

/// Writes the model that the learner's slicer is to cut. Returns the flag for the plane, or nothing.
const char* kerf_begin_cut(WebProgram* program, const char* file) {
    program->slicer_cut = program->app.lesson().traced();
    if (!program->slicer_cut) return "";
    const SlicerTask task = task_of(*program->slicer_cut);
    save_file(file, obj_text_of(task));
    return program->keep(plane_flag(task.plane));
}

/// Shows the pieces in a folder, or the whole model if there are none. Returns the verdict.
const char* kerf_end_cut(WebProgram* program, const char* folder) {
    const TracedCut& traced = *program->slicer_cut;
    OwnSlicer& slicer = program->app.own_slicer();
    slicer.show(program->slicer_cut, judge_run(traced, read_run(folder, task_of(traced))));
    const SlicerResult& result = slicer.result();
    return program->keep(on_one_line(
        {{"text", verdict_on_pieces(result)}, {"isRight", result.problem.empty() && !result.fault}}));
}

/// Returns the title of a job that the next frame will work on, or nothing.
const char* kerf_due_job(WebProgram* program) {
    for (const JobQueue* queue : {&program->app.loads(), &program->app.writes()}) {
        if (queue->is_due()) return queue->title().c_str();
    }
    return "";
}

bool kerf_may_pick_files() {
    return Input::may_pick_files();
}

void kerf_cancel_drag() {
    Input::cancel_drag();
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
    return program->keep(on_one_line(report));
}

}  // extern "C"

}  // namespace kerf
