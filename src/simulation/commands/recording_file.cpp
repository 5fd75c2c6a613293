#include "simulation/commands/recording_file.hpp"

#include "io/json/schema.hpp"
#include "simulation/board/board_file.hpp"
#include "simulation/commands/command_codec.hpp"
#include "simulation/commands/old_commands.hpp"
#include "support/base64.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// Version 2 adds the attachments. old_commands.cpp has what version 3 changes.
constexpr int kRecordingVersion = 3;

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

namespace {

Recording recording_from(const Json& root) {
    auto recording = read_as<Recording>(root, kRecordingVersion);
    // A command without a tick follows the one before it at once.
    std::uint32_t now = 0;
    for (TimedCommand& timed : recording.commands) {
        if (timed.tick != 0 && timed.tick < now)
            throw Error(
                fmt::format("commands[{}].tick: time runs backward", &timed - recording.commands.data()));
        now = timed.tick = std::max(now, timed.tick);
    }
    recording.ticks = std::max(recording.ticks, now);
    convert_old_commands(recording.commands, root["commands"], root["version"]);
    return recording;
}

}  // namespace

Recording parse_recording(std::string text) {
    return recording_from(parse_json(std::move(text)));
}

Recording read_recording(const fs::path& file) {
    return with_file_in_errors(file, [&] {
        const Json root = parse_json(read_file(file, kMaxRecordingBytes));
        Recording recording = recording_from(root);
        if (const auto found = root.find("attachments"); found != root.end() && root["version"] >= 2)
            recording.attachments = parse_attachments(from_base64(Field{&*found, "attachments"}.text()));
        return recording;
    });
}

// Each command becomes text at once, since a long recording would be huge as one JSON value.
std::string recording_text(const Recording& recording) {
    std::string text = fmt::format("{{\n  \"version\": {},\n  \"commands\": [", kRecordingVersion);
    for (const TimedCommand& timed : recording.commands)
        text += (&timed == recording.commands.data() ? "\n    " : ",\n    ") + on_one_line(write(timed));
    text += fmt::format("\n  ],\n  \"ticks\": {}", recording.ticks);
    if (!recording.attachments.empty())
        text += ",\n  \"attachments\": \"" + to_base64(attachments_bytes(recording.attachments)) + '"';
    return text + "\n}\n";
}

}  // namespace kerf
