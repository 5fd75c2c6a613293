// The list of all commands. The mouse, the panels, scenes, recordings and tests change things only through
// commands, which is what makes replay possible, and tests without a window. docs/formats.md describes each.
//
// To add one, write NAME_command.hpp in this folder and add its type to the list below. That file holds:
//  - a struct with the command's data, and its name in files as `kName`;
//  - its member `apply`, which takes the Scene or the SessionControl. If it throws, it must change nothing;
//  - a function `fields`, which describes the data as JSON (see io/json/schema.hpp), unless there is none.
// A command on the scene closes an open lesson first, unless it declares `kKeepsLessonOpen`. If it declares a
// `kEdit`, it is a step of the history, unless it is a cut that cut nothing or its `apply` returns false.
#pragma once

#include <cstdint>
#include <type_traits>
#include <variant>
#include <vector>

#include "generated/command_headers.hpp"
#include "simulation/commands/attachments.hpp"

namespace kerf {

// clang-format off
using Command = std::variant<
    command::Aim,
    command::Bite,
    command::Bowl,
    command::Carve,
    command::Chapter,
    command::ClearScraps,
    command::Dice,
    command::Draw,
    command::Figure,
    command::Fill,
    command::Game,
    command::Gather,
    command::Group,
    command::Hold,
    command::LayTrack,
    command::Leave,
    command::Look,
    command::OpenBoard,
    command::OpenScene,
    command::OpenTrack,
    command::Peel,
    command::Peg,
    command::Play,
    command::Redo,
    command::Reset,
    command::RestoreRail,
    command::Scoop,
    command::SetKnots,
    command::SetRail,
    command::SetT,
    command::SetTrack,
    command::Show,
    command::Smash,
    command::Spawn,
    command::Swipe,
    command::Teach,
    command::Time,
    command::Toss,
    command::Undo,
    command::Wireframe>;
// clang-format on

namespace command {
/// A command without data has no fields in a file.
template <class Empty>
requires std::is_empty_v<Empty>
void fields(auto& /*each*/, Empty& /*command*/) {}
}  // namespace command

/// Time passes in ticks. At full speed, each tick is one step of the physics.
inline constexpr int kTicksPerSecond = 240;

struct TimedCommand {
    std::uint32_t tick = 0;
    Command command;
};

/// Commands with their times. A scene file is a recording whose commands are all at tick zero.
struct Recording {
    std::uint32_t ticks = 0;
    std::vector<TimedCommand> commands;
    Attachments attachments{};  ///< A recording has these only on its way to or from a file.
};

enum class NamedFile { Model, Interior, Scene, Board };

/// Calls `visit(name, kind)` for each name in a command that may stand for an attachment.
void for_each_file_name(auto& any_command, const auto& visit) {
    const auto visit_names = [&]<class Chosen>(Chosen& chosen) {
        if constexpr (requires { chosen.model; }) visit(chosen.model, NamedFile::Model);
        if constexpr (requires { chosen.settings; }) {
            for (auto* name : {&chosen.settings.model, &chosen.settings.start, &chosen.settings.end}) {
                if (name == &chosen.settings.model || !name->empty()) visit(*name, NamedFile::Model);
            }
        }
        if constexpr (requires { chosen.interior; }) visit(chosen.interior, NamedFile::Interior);
        if constexpr (std::same_as<const Chosen, const command::OpenScene>)
            visit(chosen.name, NamedFile::Scene);
        if constexpr (std::same_as<const Chosen, const command::OpenBoard>)
            visit(chosen.name, NamedFile::Board);
    };
    std::visit(visit_names, any_command);
}

}  // namespace kerf
