// Reads the user's files that a command names, and has the command refer to their contents instead. After
// that it does not matter whether a file is changed, moved or deleted.
#pragma once

#include "simulation/board/board_file.hpp"
#include "simulation/commands/command.hpp"

namespace kerf {

/// Scenes may open each other this many levels deep.
inline constexpr int kMaxSceneDepth = 8;

/// What a session has loaded. Copies share it all, so a job can load more into a copy on another thread.
struct LoadedFiles {
    ModelCache models;
    Attachments attachments{};

    void attach(const Attachments& more);
    /// Takes over what a job has loaded into its copy.
    void add(const LoadedFiles& more);
    /// Returns an attached or a built-in scene. Throws FileError.
    [[nodiscard]] std::shared_ptr<const Recording> scene(const std::string& name) const;
};

/// Tells whether a name stands for a scene or recording that comes with Kerf.
[[nodiscard]] bool is_built_in_scene(const std::string& name, const Assets& assets);

/// Lists the built-in models that commands need. A scene that they open is not looked into.
[[nodiscard]] std::vector<std::string> built_in_models_of(std::span<const TimedCommand> commands,
                                                          const Assets& assets);

/// Each function throws FileError. One object reads each file only once.
class FileAttacher {
public:
    explicit FileAttacher(LoadedFiles& loaded, Progress progress = {})
        : loaded_(&loaded), progress_(std::move(progress)) {}

    /// Files are looked for in `folder` too, so that they can be sent to someone along with a scene.
    void attach_files(Command& command, const fs::path& folder = {});
    void attach_files(std::span<TimedCommand> commands, const fs::path& folder);
    /// These two return the name under which the file is attached. A built-in name stays as it is.
    [[nodiscard]] std::string attach(const std::string& name, NamedFile kind, const fs::path& folder = {});
    [[nodiscard]] std::string attach_board(SavedBoard saved, const fs::path& file);

    /// Each line tells of the repairs and warnings of a model that was imported.
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

private:
    [[nodiscard]] std::string attach_model(const std::string& name);
    [[nodiscard]] std::string attach_under_hash(ModelAsset model, const fs::path& file);
    [[nodiscard]] std::string attach_interior(const std::string& model, const std::string& interior);
    [[nodiscard]] std::string attach_scene(const std::string& name_or_file);

    LoadedFiles* loaded_;
    Progress progress_;
    std::map<std::string, std::string> model_names_;  // These map a path to the name of its attachment.
    std::map<fs::path, std::string> scene_names_;
    int scene_depth_ = 0;
    std::vector<std::string> notes_;
};

}  // namespace kerf
