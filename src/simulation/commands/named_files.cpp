#include "simulation/commands/named_files.hpp"

#include <set>
#include "simulation/commands/recording_file.hpp"

namespace kerf {
namespace {

void collect_models(const fs::path& file, const Assets& assets, std::set<fs::path>& seen,
                    std::vector<std::string>& models) {
    std::error_code error;
    if (!seen.insert(fs::weakly_canonical(file, error)).second) return;
    Recording recording = read_recording(file);
    for (TimedCommand& timed : recording.commands) {
        // A board brings its own models, whose files need not exist any more.
        if (std::holds_alternative<command::OpenBoard>(timed.command)) return;
        resolve_paths(timed.command, file.parent_path());
        for (std::string& name : models_named_by(timed.command, assets)) models.push_back(std::move(name));
        if (const auto* opening = std::get_if<command::OpenScene>(&timed.command))
            collect_models(find_scene(opening->name, assets), assets, seen, models);
    }
}

}  // namespace

fs::path find_scene(const std::string& name_or_file, const Assets& assets) {
    const bool is_recording = assets.find("recordings", name_or_file) && !assets.find("scenes", name_or_file);
    return assets.resolve(is_recording ? "recordings" : "scenes", name_or_file);
}

void resolve_paths(Command& command, const fs::path& folder) {
    const auto fix = [&](std::string& name) {
        std::error_code error;
        if (!fs::path(name).has_extension() || fs::exists(name, error)) return;
        for (const fs::path& near : {folder / name, folder / fs::path(name).filename()}) {
            if (fs::exists(near, error)) name = near.string();
        }
    };
    std::visit(
        [&](auto& c) {
            if constexpr (requires { c.model; }) fix(c.model);
            if constexpr (requires { c.name; }) fix(c.name);
            if constexpr (requires { c.interior; }) fix(c.interior);
            if constexpr (requires { c.settings; }) fix(c.settings.model);
        },
        command);
}

std::vector<std::string> models_named_by(const Command& command, const Assets& assets) {
    if (std::holds_alternative<command::Toss>(command) || std::holds_alternative<command::Game>(command))
        return models_of_game(assets);
    std::vector<std::string> names;
    std::visit(
        [&](const auto& c) {
            if constexpr (requires { c.model; }) names.push_back(c.model);
            if constexpr (requires { c.settings; }) names.push_back(c.settings.model);
        },
        command);
    return names;
}

std::vector<std::string> models_of_scene(const std::string& name_or_file, const Assets& assets) {
    std::set<fs::path> seen;
    std::vector<std::string> models;
    collect_models(find_scene(name_or_file, assets), assets, seen, models);
    return models;
}

}  // namespace kerf
