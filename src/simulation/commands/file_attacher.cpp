#include "simulation/commands/file_attacher.hpp"

#include <fmt/format.h>
#include <set>

#include "content/props/railway.hpp"
#include "simulation/board/board_codec.hpp"
#include "simulation/commands/recording_file.hpp"
#include "simulation/game/game.hpp"
#include "support/hash.hpp"

namespace kerf {
namespace {

const char* folder_of_scene(const std::string& name, const Assets& assets) {
    return assets.find("recordings", name) && !assets.find("scenes", name) ? "recordings" : "scenes";
}

std::string locate_file(const std::string& name, const fs::path& folder) {
    std::error_code error;
    if (!fs::path(name).has_extension() || fs::exists(name, error)) return name;
    for (const fs::path& near : {folder / fs::path(name).filename(), folder / name}) {
        if (fs::exists(near, error)) return near.string();
    }
    return name;
}

bool is_own_recipe(const std::string& name, const Assets& assets) {
    return assets.find("fruit", name) && !assets.is_built_in("fruit", name);
}

ModelAssetPtr under_hash(ModelAsset model, const fs::path& file) {
    const auto shared = std::make_shared<ModelAsset>(std::move(model));
    shared->name.clear();  // The same model gets the same hash, wherever its file lies.
    shared->name = attachment_name(hash_of_model(shared), file);
    return shared;
}

}  // namespace

void LoadedFiles::attach(const Attachments& more) {
    attachments.add(more);
    // A board of version 1 has recipes under their plain names. Those do not displace a fruit of that name
    // here.
    for (const auto& [name, model] : more.models) {
        if (!models.assets().find("fruit", name)) models.put(model);
    }
}

void LoadedFiles::add(const LoadedFiles& more) {
    attachments.add(more.attachments);
    for (const auto& [name, model] : more.models.loaded()) models.put(model);
}

std::shared_ptr<const Recording> LoadedFiles::scene(const std::string& name) const {
    if (const auto found = attachments.scenes.find(name); found != attachments.scenes.end())
        return found->second;
    const Assets& assets = models.assets();
    return std::make_shared<const Recording>(
        read_recording(assets.resolve(folder_of_scene(name, assets), name)));
}

bool is_built_in_scene(const std::string& name, const Assets& assets) {
    return assets.is_built_in(folder_of_scene(name, assets), name);
}

std::vector<std::string> built_in_models_of(std::span<const TimedCommand> commands, const Assets& assets) {
    std::set<std::string> names;
    bool has_game = false;
    for (const auto& [tick, command] : commands) {
        has_game = has_game || std::holds_alternative<command::Toss>(command) ||
                   std::holds_alternative<command::Game>(command);
        for_each_file_name(command, [&](const std::string& name, NamedFile kind) {
            if (kind == NamedFile::Model) names.insert(name);
        });
    }
    std::vector<std::string> built_in = has_game ? models_of_game(assets) : std::vector<std::string>();
    std::ranges::copy_if(names, std::back_inserter(built_in), [&](const std::string& name) {
        return !wagon_loads(name).empty() || assets.find("fruit", name);
    });
    return built_in;
}

void FileAttacher::attach_files(Command& command, const fs::path& folder) {
    const Assets& assets = loaded_->models.assets();
    const bool names_bodies =
        std::holds_alternative<command::Fill>(command) || std::holds_alternative<command::Play>(command);
    for_each_file_name(command, [&](std::string& name, NamedFile kind) {
        // A game or a built-in scene puts the user's recipe on the board under its plain name.
        const bool stays_plain =
            names_bodies && kind == NamedFile::Model && is_own_recipe(name, assets) &&
            !loaded_->attachments.models.contains(under_hash(*loaded_->models.get(name), name)->name);
        if (!stays_plain) name = attach(name, kind, folder);
    });
    if (auto* fill = std::get_if<command::Fill>(&command); fill != nullptr) {
        const std::string& name = fill->interior;
        if (!name.starts_with('#') && !assets.is_built_in("fruit", name) &&
            !(is_attachment_name(name) && loaded_->attachments.models.contains(name)))
            fill->interior = attach_interior(fill->model, locate_file(name, folder));
    }
    // A track is small enough to stand in the command itself.
    if (const auto* opening = std::get_if<command::OpenTrack>(&command);
        opening != nullptr && !assets.is_built_in("tracks", opening->name))
        command = command::SetTrack{read_track(assets.resolve("tracks", locate_file(opening->name, folder)))};
}

void FileAttacher::attach_files(std::span<TimedCommand> commands, const fs::path& folder) {
    for (TimedCommand& timed : commands) attach_files(timed.command, folder);
}

std::string FileAttacher::attach(const std::string& name, NamedFile kind, const fs::path& folder) {
    const Attachments& attached = loaded_->attachments;
    if (kind == NamedFile::Model && !attached.models.contains(name))
        return model_names_.contains(name) ? model_names_.at(name) : attach_model(locate_file(name, folder));
    if (kind == NamedFile::Scene && !attached.scenes.contains(name))
        return attach_scene(locate_file(name, folder));
    if (kind == NamedFile::Board && !attached.boards.contains(name))
        return attach_board(read_board(locate_file(name, folder)), name);
    return name;
}

std::string FileAttacher::attach_model(const std::string& name) {
    ModelCache& models = loaded_->models;
    const Assets& assets = models.assets();
    if (is_own_recipe(name, assets)) return model_names_[name] = attach_under_hash(*models.get(name), name);
    if (!is_own_model(name) || assets.find("fruit", name)) return name;
    if (model_names_.contains(name)) return model_names_.at(name);
    const ModelAssetPtr model = load_model_asset(name, assets, progress_);
    if (!model->notes.empty())
        notes_.push_back(fmt::format("{}: {}", title_of(name), fmt::join(model->notes, "; ")));
    return model_names_[name] = attach_under_hash(*model, name);
}

std::string FileAttacher::attach_under_hash(ModelAsset model, const fs::path& file) {
    const ModelAssetPtr shared = under_hash(std::move(model), file);
    loaded_->attach({.models = {{shared->name, shared}}});
    return shared->name;
}

std::string FileAttacher::attach_interior(const std::string& model, const std::string& interior) {
    const ModelAssetPtr plain = loaded_->models.get(model);
    const InteriorChoice choice = open_interior(interior, plain->shape.mesh(), loaded_->models.assets());
    return attach_under_hash(with_interior(*plain, choice), interior);
}

// A scene may open itself again later on, so it gets its name before its commands are looked into.
std::string FileAttacher::attach_scene(const std::string& name_or_file) {
    const Assets& assets = loaded_->models.assets();
    if (is_built_in_scene(name_or_file, assets)) return name_or_file;
    const fs::path file = assets.resolve(folder_of_scene(name_or_file, assets), name_or_file);
    std::error_code error;
    const auto [entry, is_new] =
        scene_names_.try_emplace(fs::weakly_canonical(file, error), attachment_name(random_name(), file));
    if (!is_new) return entry->second;
    constexpr int kLongestChain = 100;
    if (++scene_depth_ > kLongestChain) throw FileError(file, "scenes open each other without end");
    Recording scene = read_recording(file);
    loaded_->attach(std::exchange(scene.attachments, {}));
    with_file_in_errors(file, [&] { attach_files(scene.commands, file.parent_path()); });
    --scene_depth_;
    loaded_->attachments.scenes[entry->second] = std::make_shared<const Recording>(std::move(scene));
    return entry->second;
}

std::string FileAttacher::attach_board(SavedBoard saved, const fs::path& file) {
    loaded_->attach(saved.attachments);
    // The commands that follow in a scene may name the board's models as they were called when it was saved.
    for (const auto& [name, model] : saved.attachments.models) model_names_[title_of(name)] = name;
    for (const auto& [path, name] : saved.former_names) {
        if (saved.attachments.models.contains(name)) model_names_[path] = name;
    }
    // A board of version 1 has only the path of the scene that it began as. It must open without that file.
    if (Origin& origin = saved.board.origin; origin.kind == Origin::Kind::Scene) {
        try {
            origin.name = attach(origin.name, NamedFile::Scene, file.parent_path());
        } catch (const FileError&) {
            origin.name = title_of(origin.name);
        }
    }
    std::string name = attachment_name(random_name(), file);
    loaded_->attachments.boards[name] = std::make_shared<const Board>(std::move(saved.board));
    return name;
}

}  // namespace kerf
