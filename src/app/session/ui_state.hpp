// The state of the panels and tools. It is not part of the scene, so it is never recorded.
#pragma once

#include <array>
#include <string>

#include <optional>
#include "app/session/file_browser.hpp"
#include "app/storage/kept_boards.hpp"
#include "simulation/game/game_status.hpp"
#include "simulation/tools/dice.hpp"
#include "support/background_job.hpp"

namespace kerf {

enum class Tool { Slice, Dice, Grab, Track, Knife, Cutter, Smash, Scoop, Peel, Bite, Gather };

[[nodiscard]] constexpr auto names_of(Tool /*unused*/) {
    return std::array{"slice", "dice",  "grab", "track", "knife", "cutter",
                      "smash", "scoop", "peel", "bite",  "gather"};
}

/// These keys choose the tools, in their order.
inline constexpr std::string_view kToolKeys = "1234567890g";

/// The direction in which a cookie cutter is pressed.
enum class Pressing { Down, AlongView };

[[nodiscard]] constexpr auto names_of(Pressing /*unused*/) {
    return std::array{"straight down", "along the view"};
}

/// A drawer is a panel that opens from the toolbar.
enum class Drawer { None, Add, Play, Learn, File, View };

/// The contents or the glossary lie over the course's figure until they are closed.
enum class CourseReference { None, Contents, Glossary };

/// How far quitting has come. It is refused if work would be lost, until the user insists.
enum class Quitting { No, Asked, Refused, Insisted };

/// These are made without the panels, and take a while.
enum class Capture { Picture, LargePicture, Video };

/// The offer to clear `count` scraps holds only while the scene has `body_count` bodies.
struct OfferedScraps {
    std::size_t count = 0;
    std::size_t body_count = 0;
};

struct UiState {
    Tool tool = Tool::Slice;
    Dicing dicing = Dicing::Slices;
    int dice_count = 8;
    std::string cutter = "star";  ///< This is a built-in name, or a stroke file.
    Pressing pressing = Pressing::Down;
    int smash_count = 30;
    int scoop_millimetres = 40;  ///< This is the ball's width.
    int bite_millimetres = 45;
    int depth_millimetres = 0;  ///< The Knife and the Cutter go this deep, or right through if it is zero.
    std::optional<OfferedScraps> offered_scraps;
    bool panels = true;
    bool uses_touch = false;  ///< The last press was a finger's, so hints name no keys and no mouse buttons.
    Drawer drawer = Drawer::None;
    bool show_rail_panel = false;
    CourseReference course_reference = CourseReference::None;
    GameMode game_mode = GameMode::Classic;  ///< This is the mode that was played last.
    std::size_t commands_seen_by_hints = 0;
    int cuts_under_hint = 0;
    bool show_curve = false;
    bool show_handles = false;
    bool show_frames = false;
    bool show_timings = false;
    bool wants_screenshot = false;
    std::optional<Capture> wanted_capture;
    std::optional<JobStatus> capture_status;  ///< This tells how far the capture that is being made has come.
    bool cancels_capture = false;
    std::string last_opened_model;  ///< This names the user's newest model.
    std::string bake_file = "rail.obj";
    double bake_tolerance = 0.0001;  ///< This is in metres.
    bool snap = false;
    bool rides = true;
    bool draws_track = false;  ///< The next drag with the Track tool draws a new track.
    /// The Track tool's panels leave this part of the picture free.
    BoxOf<glm::dvec2> free_view{{-0.8, -0.85}, {1.65, 0.75}};
    fs::path last_folder;  ///< The file browser starts here.
    std::optional<FileBrowser> browser;
    std::optional<SaveTarget> to_replace;    ///< The user is being asked whether to replace this file.
    std::optional<KeptBoard> offered_board;  ///< The user is offered to continue with this board.
    Quitting quitting = Quitting::No;
    std::string quit_problem;  ///< This tells why quitting was refused.

    [[nodiscard]] bool has_dialog() const { return browser || to_replace || quitting == Quitting::Refused; }
};

}  // namespace kerf
