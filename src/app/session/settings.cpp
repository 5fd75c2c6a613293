#include "app/session/settings.hpp"

#include "io/json/schema.hpp"
#include "support/file_transaction.hpp"

namespace kerf {

constexpr int kSettingsVersion = 1;
constexpr const char* kSettingsFile = "settings.json";

void fields(auto& each, Settings& settings) {
    each.optional("muted", settings.muted);
    each.optional("large_type", settings.large_type);
    each.ranged("hints_done", settings.hints_done, 0, 1000);
}

Settings read_settings(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() || !fs::exists(folder / kSettingsFile, error)) return {};
    return read_file_as<Settings>(folder / kSettingsFile, kSettingsVersion, [](const Settings&) {});
}

void save_settings(const fs::path& folder, const Settings& settings) {
    if (!folder.empty())
        save_file(folder / kSettingsFile, write_versioned(write(settings), kSettingsVersion));
}

}  // namespace kerf
