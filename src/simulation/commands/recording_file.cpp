#include "simulation/commands/recording_file.hpp"

#include "io/json/schema.hpp"
#include "simulation/commands/command_codec.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

constexpr int kRecordingVersion = 1;

constexpr double kMaxTicks = 2e9;  // This is 96 days.

// Returns the command with this name, holding its defaults. It searches the list from position `kFrom` on.
template <std::size_t kFrom = 0>
std::optional<Command> command_named(std::string_view name) {
    if constexpr (kFrom == std::variant_size_v<Command>) {
        return std::nullopt;
    } else {
        using Candidate = std::variant_alternative_t<kFrom, Command>;
        return name == Candidate::kName ? Candidate{} : command_named<kFrom + 1>(name);
    }
}

}  // namespace

void JsonCodec<TimedCommand>::read(const Field& field, TimedCommand& timed) {
    FieldReader reader(field);
    std::string name;
    reader.required("do", name);
    reader.ranged("tick", timed.tick, 0, kMaxTicks);
    std::optional<Command> named = command_named(name);
    if (!named) {
        reader.finish();
        field.fail("unknown command " + in_quotes(name));
    }
    timed.command = std::move(*named);
    std::visit([&](auto& command) { fields(reader, command); }, timed.command);
    reader.finish();
}

Json JsonCodec<TimedCommand>::write(TimedCommand timed) {
    FieldWriter writer;

    writer.required("tick", timed.tick);
    std::visit(
        [&](auto& command) {
            writer.required("do", std::string(command.kName));
            fields(writer, command);
        },
        timed.command);
    return writer.json;
}

void fields(auto& each, Recording& recording) {
    each.ranged("ticks", recording.ticks, 0, kMaxTicks);
    each.required("commands", recording.commands);
}

Recording read_recording(const fs::path& file) {
    return read_file_as<Recording>(
        file, kRecordingVersion,
        [](Recording& recording) {
            // A command without a tick follows the one before it at once.
            std::uint32_t now = 0;
            for (TimedCommand& timed : recording.commands) {
                if (timed.tick != 0 && timed.tick < now)
                    throw Error(fmt::format("commands[{}].tick: time runs backward",
                                            &timed - recording.commands.data()));
                now = timed.tick = std::max(now, timed.tick);
            }
            recording.ticks = std::max(recording.ticks, now);
        },
        kMaxRecordingBytes);
}

// Each command becomes text at once, since a long recording would be huge as one JSON value.
std::string recording_text(const Recording& recording) {
    std::string text = fmt::format("{{\n  \"version\": {},\n  \"commands\": [", kRecordingVersion);
    for (const TimedCommand& timed : recording.commands)
        text += (&timed == recording.commands.data() ? "\n    " : ",\n    ") + on_one_line(write(timed));
    return text + fmt::format("\n  ],\n  \"ticks\": {}\n}}\n", recording.ticks);
}

void add_recording(const fs::path& file, Recording recording, FileTransaction& transaction) {
    int number = 0;
    for (TimedCommand& timed : recording.commands) {
        auto* opening = std::get_if<command::OpenBoard>(&timed.command);
        if (opening == nullptr || !opening->contents) continue;
        do {
            opening->name = fmt::format("{}-board-{}{}", file.stem().string(), ++number, kBoardExtension);
        } while (fs::exists(file.parent_path() / opening->name));
        transaction.add(file.parent_path() / opening->name, board_bytes(*opening->contents));
    }
    transaction.add(file, recording_text(recording));
}

void open_last_swipe(std::vector<TimedCommand>& commands) {
    const auto reaches = []<class Chosen>(const Chosen& /*command*/) {
        if constexpr (requires { Chosen::kEdit; })
            return Chosen::kEdit == Edit::Cut || Chosen::kEdit == Edit::Move;
        return false;
    };
    const auto last = std::find_if(commands.rbegin(), commands.rend(), [&](const TimedCommand& timed) {
        return std::visit(reaches, timed.command);
    });
    if (auto* swipe = last == commands.rend() ? nullptr : std::get_if<command::Swipe>(&last->command))
        swipe->open = swipe->open.value_or(true);
}

}  // namespace kerf
