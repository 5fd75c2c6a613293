#include "app/window/input.hpp"

#include "app/session/actions.hpp"
#include "app/session/course_actions.hpp"
#include "app/session/open_actions.hpp"
#include "app/session/save_actions.hpp"
#include "app/ui/draw_overlay.hpp"

namespace kerf {
namespace {

constexpr Uint32 kCancelDrag = SDL_USEREVENT;

bool peek(SDL_Event& event) {
    return SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;
}

bool is_button(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

std::optional<Tool> tool_for(SDL_Keycode key) {
    for (std::size_t k = 0; k < kToolKeys.size(); ++k) {
        if (kToolKeys[k] == key) return static_cast<Tool>(k);
    }
    return std::nullopt;
}

}  // namespace

// A panel sees the mouse and the keys only once a frame. So that it misses no quick click, drag or key,
// polling stops at each change that a panel must see, and the remaining events wait for the next frame.
bool Input::poll() {
    SDL_PumpEvents();
    if (!tools_.dragging() && !ImGuiBackend::is_editing()) app_->end_gesture();
    if (waits_for_dialog()) return true;
    bool any = false;
    bool moved = false;
    for (SDL_Event event; peek(event) && app_->ui_state().quitting != Quitting::Asked;) {
        const bool for_panel = is_button(event) && !tools_.dragging() &&
                               (event.type == SDL_MOUSEBUTTONUP || is_on_panel(event.button));
        if (for_panel && moved) break;
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        any = true;
        moved = moved || event.type == SDL_MOUSEMOTION;
        handle(event);
        composer_->trail().follow(app_->scene().aim);
        const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        if (for_panel || (is_key && (ImGuiBackend::is_typing() || app_->ui_state().has_dialog()))) break;
    }
    return any;
}

void Input::cancel_drag() {
    SDL_Event event{};
    event.type = kCancelDrag;
    SDL_PushEvent(&event);
}

bool Input::may_pick_files() {
    std::array<SDL_Event, 256> events{};
    const int count = SDL_PeepEvents(events.data(), static_cast<int>(events.size()), SDL_PEEKEVENT,
                                     SDL_KEYDOWN, SDL_MOUSEBUTTONUP);
    return std::any_of(events.begin(), events.begin() + std::max(count, 0), [](const SDL_Event& event) {
        return (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_o) ||
               (event.type == SDL_MOUSEBUTTONUP && ImGuiBackend::covers({event.button.x, event.button.y}));
    });
}

// A file browser needs a few frames to take the keyboard, and what is typed meanwhile must not be lost.
bool Input::waits_for_dialog() {
    constexpr int kMostFrames = 4;
    const bool lacks_keyboard = app_->ui_state().browser && !ImGuiBackend::is_typing();
    frames_waited_ = lacks_keyboard ? frames_waited_ + 1 : 0;
    return lacks_keyboard && frames_waited_ <= kMostFrames;
}

bool Input::is_on_panel(const SDL_MouseButtonEvent& event) const {
    return ImGuiBackend::covers({event.x, event.y}) &&
           !(app_->edits_knots() && app_->editor().is_on_knot(view_point(event.x, event.y)));
}

ViewPoint Input::view_point(int x, int y) const {
    return to_view(glm::vec2(x, y) + 0.5F, window_->size());
}

void Input::handle_finger(const SDL_TouchFingerEvent& event) {
    // A touchpad reports fingers too, but they are at no place of the window.
    if (SDL_GetTouchDeviceType(event.touchId) != SDL_TOUCH_DEVICE_DIRECT) return;
    const ViewPoint point =
        to_view(glm::vec2(event.x, event.y) * glm::vec2(window_->size()), window_->size());
    if (event.type == SDL_FINGERDOWN) touches_.press(event.fingerId, point);
    if (event.type == SDL_FINGERMOTION) touches_.move(event.fingerId, point);
    if (event.type == SDL_FINGERUP) touches_.release(event.fingerId);
}

void Input::ask_to_quit() {
    if (kIsWeb) return app_->notify("To quit, close the tab.");
    app_->ui_state().quitting = Quitting::Asked;
}

void Input::handle(const SDL_Event& event) {
    if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP)
        return handle_finger(event.tfinger);
    if (event.type == kCancelDrag) tools_.cancel();
    if (touches_.is_active() && event.type == SDL_MOUSEMOTION) return;

    // A drag that began in the picture never reaches the panels, even where it passes over one.
    const bool in_picture = tools_.dragging() || (event.type == SDL_MOUSEBUTTONDOWN &&
                                                  !is_on_panel(event.button) && !ImGuiBackend::is_typing());
    if (!in_picture || (!is_button(event) && event.type != SDL_MOUSEMOTION)) composer_->gui().take(event);
    if (event.type == SDL_QUIT) ask_to_quit();
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED)
        app_->names().refresh();
    if (is_button(event)) app_->ui_state().uses_touch = event.button.which == SDL_TOUCH_MOUSEID;
    if (is_button(event) && in_picture) handle_button(event.button);
    if (event.type == SDL_MOUSEMOTION) {
        mouse_ = {event.motion.x, event.motion.y};
        tools_.move(view_point(event.motion.x, event.motion.y), modifiers_);
    }
    if (event.type == SDL_MOUSEWHEEL && !ImGuiBackend::covers(mouse_))
        app_->submit(command::Look{zoomed_towards(app_->scene().camera, to_view(mouse_, window_->size()),
                                                  event.wheel.y, app_->scene().bodies.all())});
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
        const std::unique_ptr<char, void (*)(void*)> file(event.drop.file, SDL_free);
        if (event.type == SDL_DROPFILE) open_file(*app_, file.get());
    }
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) handle_key_event(event.key);
}

void Input::handle_key_event(const SDL_KeyboardEvent& event) {
    const auto& [scancode, key, held, unused] = event.keysym;
    modifiers_ = {(held & KMOD_SHIFT) != 0, (held & (KMOD_CTRL | KMOD_GUI)) != 0, (held & KMOD_LALT) != 0};
    if (event.type == SDL_KEYUP) return;
    if (modifiers_.control && key == SDLK_q) ask_to_quit();
    UiState& ui_state = app_->ui_state();
    if (key == SDLK_F12 && event.repeat == 0) ui_state.wants_screenshot = true;
    if (ui_state.has_dialog()) {
        if (key != SDLK_ESCAPE) return;
        ui_state.browser.reset();
        ui_state.to_replace.reset();
        ui_state.quitting = Quitting::No;
        return;
    }
    const bool may_repeat = key == SDLK_LEFT || key == SDLK_RIGHT || key == SDLK_z || key == SDLK_y;
    if (ImGuiBackend::is_typing() || (event.repeat != 0 && !may_repeat)) return;
    (this->*(modifiers_.control ? &Input::handle_control_key : &Input::handle_key))(key, modifiers_.shift);
}

void Input::handle_button(const SDL_MouseButtonEvent& event) {
    if (event.button > SDL_BUTTON_RIGHT) return;
    const auto button = static_cast<Button>(event.button - SDL_BUTTON_LEFT);
    if (event.type == SDL_MOUSEBUTTONDOWN) {
        tools_.press(button, view_point(event.x, event.y), modifiers_, event.clicks == 2);
    } else {
        tools_.release(button, view_point(event.x, event.y));
    }
}

bool Input::handle_course_key(SDL_Keycode key) {
    CourseReference& reference = app_->ui_state().course_reference;
    if (key == SDLK_LEFT || key == SDLK_RIGHT) step_course(*app_, key == SDLK_LEFT ? -1 : 1);
    if (key == SDLK_g)
        reference =
            reference == CourseReference::Glossary ? CourseReference::None : CourseReference::Glossary;
    return key == SDLK_g || key == SDLK_LEFT || key == SDLK_RIGHT ||
           (key >= SDLK_1 && key <= SDLK_8 && app_->lesson().open());
}

void Input::handle_key(SDL_Keycode key, bool shift) {
    AppController& app = *app_;
    UiState& ui_state = app.ui_state();

    const bool editing = ui_state.tool == Tool::Track && !app.lesson().open();
    if (app.session().shows_course_step() && handle_course_key(key)) return;
    if (key >= SDLK_1 && key <= SDLK_8 && app.lesson().open())
        return step_lesson(app, key - SDLK_1 - static_cast<int>(app.lesson().step()));
    if (const std::optional<Tool> tool = tool_for(key);
        tool && app.session().game() == nullptr && !app.lesson().open() && !tools_.dragging())
        return app.select_tool(*tool);
    if (key == SDLK_DELETE && editing) app.try_or_notify([&] { app.editor().delete_knot(); });
    if (key == SDLK_DELETE && !editing && !app.lesson().open() && app.session().game() == nullptr)
        clear_waste(app);
    if (key == SDLK_INSERT && editing) app.try_or_notify([&] { app.editor().add_knot(); });
    if (key == SDLK_ESCAPE && !tools_.cancel()) close_lesson_or_visit(app);
    if ((key == SDLK_PAGEDOWN || key == SDLK_PAGEUP) && app.session().course())
        step_chapter(app, key == SDLK_PAGEUP ? -1 : 1);
    switch (key) {
        case SDLK_SPACE: toggle_pause(app); break;
        case SDLK_s: toggle_slow_motion(app); break;
        case SDLK_w: toggle_wireframe(app); break;
        case SDLK_r: reset(app, app.best_scores()); break;
        case SDLK_t: toggle_game(app, app.best_scores()); break;
        case SDLK_e: explain_last_cut(app); break;
        case SDLK_b: toggle_lesson(app, Topic::Shortcuts); break;
        case SDLK_n: toggle_lesson(app, Topic::Bend); break;
        case SDLK_c: resume_course(app); break;
        case SDLK_LEFT: shift ? scrub_lesson(app, -1) : step_lesson(app, -1); break;
        case SDLK_RIGHT: shift ? scrub_lesson(app, 1) : step_lesson(app, 1); break;
        case SDLK_m: toggle_setting(app, &Settings::muted); break;
        case SDLK_l: toggle_setting(app, &Settings::large_type); break;
        case SDLK_p: ui_state.wanted_capture = shift ? Capture::LargePicture : Capture::Picture; break;
        case SDLK_v: ui_state.wanted_capture = Capture::Video; break;
        case SDLK_h: ui_state.panels ^= true; break;
        case SDLK_f: focus_camera(app, to_view(mouse_, window_->size())); break;
        case SDLK_HOME: reset_camera(app); break;
        case SDLK_F3: ui_state.show_timings ^= true; break;
        case SDLK_F11: window_->toggle_fullscreen(); break;
        default: break;
    }
}

void Input::handle_control_key(SDL_Keycode key, bool shift) {
    AppController& app = *app_;
    const bool edits_track = app.ui_state().tool == Tool::Track;
    if (key == SDLK_y || key == SDLK_z) tools_.cancel();
    if (key == SDLK_y || (key == SDLK_z && shift)) redo(app);
    if (key == SDLK_z && !shift) undo(app);
    if (key == SDLK_s && shift)
        choose_file(app, edits_track ? FilePurpose::SaveTrack : FilePurpose::SaveBoard);
    if (key == SDLK_s && !shift) edits_track ? save_track(app) : save_board(app);
    if (key == SDLK_o) choose_file(app, FilePurpose::Open);
    if (key == SDLK_e) export_pieces(app);
    if (key == SDLK_r) save_recording(app);
}

}  // namespace kerf
