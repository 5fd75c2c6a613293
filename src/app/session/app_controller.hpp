// The object that panels, keys and mouse tools all act on. It passes their commands to the session, and turns
// any failure into a message on screen, leaving the scene as it was.
#pragma once

#include "app/session/model_loader.hpp"
#include "app/session/notifications.hpp"
#include "app/session/settings.hpp"
#include "app/session/ui_state.hpp"
#include "app/tools/track_editor.hpp"

namespace kerf {

class AppController {
public:
    explicit AppController(const Assets& assets);

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Scene& scene() const { return session_.scene(); }
    [[nodiscard]] const Lesson& lesson() const { return session_.lesson(); }
    [[nodiscard]] TrackEditor& editor() { return editor_; }
    [[nodiscard]] UiState& ui_state() { return ui_state_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const std::deque<Notification>& notifications() const { return notifications_.all(); }
    [[nodiscard]] const ModelLoader& loader() const { return loader_; }

    template <class Work>
    bool try_or_notify(const Work& work) {
        try {
            work();
            return true;
        } catch (const std::exception& error) {
            notifications_.add_error(error.what());
            return false;
        }
    }

    bool submit(const Command& command);
    /// Submits the command once the model has loaded. If `required` is set, update() throws when the load
    /// fails.
    void submit_after_loading(const std::string& model, Command command, bool required = false,
                              std::optional<command::Play> play = {});

    void load_settings();
    void change_settings(const Settings& settings);
    void select_tool(Tool tool);

    void notify(std::string text) { notifications_.add(std::move(text)); }
    /// Call this once a frame, to age messages and to finish or start loads.
    void update(double seconds);
    /// Returns the session's page, with the track editor's overlay added.
    [[nodiscard]] Page page(double alpha);

private:
    void spawn_in_view(const ModelAssetPtr& asset);
    void start_clip(const ModelAsset& asset, const Command& arrival,
                    const std::optional<command::Play>& chosen);
    void finish_load(const LoadRequest& request);

    Session session_;
    TrackEditor editor_{session_};
    UiState ui_state_;
    Settings settings_;
    Notifications notifications_;
    ModelLoader loader_{session_.assets()};
};

}  // namespace kerf
