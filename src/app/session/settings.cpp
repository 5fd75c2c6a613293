#include "app/session/settings.hpp"

#include "app/storage/config_file.hpp"

namespace kerf {

void fields(auto& each, Settings& settings) {
    each.optional("muted", settings.muted);
    each.optional("large_type", settings.large_type);
    each.ranged("hints_done", settings.hints_done, 0, 1000);
}

namespace {

ConfigFile<Settings> settings_file(const fs::path& folder) {
    constexpr int kSettingsVersion = 1;
    return {folder, "settings.json", kSettingsVersion};
}

}  // namespace

Settings read_settings(const fs::path& folder) {
    return settings_file(folder).read();
}

void save_settings(const fs::path& folder, const Settings& before, const Settings& now) {
    try {
        static_cast<void>(read_settings(folder));
    } catch (const FileError&) {
        return settings_file(folder).replace(now);
    }
    settings_file(folder).change([&](Settings& stored) {
        for (bool Settings::*choice : {&Settings::muted, &Settings::large_type}) {
            if (now.*choice != before.*choice) stored.*choice = now.*choice;
        }
        stored.hints_done = std::max(stored.hints_done, now.hints_done);
    });
}

}  // namespace kerf
