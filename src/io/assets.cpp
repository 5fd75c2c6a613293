#include "io/assets.hpp"

#include <cstdlib>
#include <set>
#include "support/process.hpp"

namespace kerf {
namespace {

fs::path from_environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets variables.
    return value == nullptr ? "" : value;
}

fs::path config_folder() {
    for (const char* name : {"XDG_CONFIG_HOME", "APPDATA"}) {
        if (from_environment(name).is_absolute()) return from_environment(name) / "kerf";
    }
    const fs::path home = home_folder();
    return home.is_absolute() ? home / ".config" / "kerf" : fs::path();
}

}  // namespace

fs::path home_folder() {
    const fs::path home = from_environment("HOME");
    return home.empty() ? from_environment("USERPROFILE") : home;
}

Assets Assets::locate() {
    const fs::path folder = own_program_file().parent_path();
    const fs::path built = folder / "share" / "kerf";
    return {fs::exists(built) ? built : folder.parent_path() / "share" / "kerf", config_folder()};
}

std::vector<std::string> Assets::names(const char* kind) const {
    std::set<std::string> found;
    for (const fs::path& root : {user_, data_ / "assets"}) {
        std::error_code error;
        for (const fs::directory_entry& entry :
             fs::directory_iterator(root.empty() ? root : root / kind, error)) {
            if (entry.path().extension() == ".json") found.insert(entry.path().stem().string());
        }
    }
    return {found.begin(), found.end()};
}

std::optional<fs::path> Assets::find(const char* kind, const std::string& name) const {
    if (fs::path(name).has_parent_path()) return std::nullopt;
    for (const fs::path& root : {user_, data_ / "assets"}) {
        std::error_code error;
        const fs::path file = root / kind / (name + ".json");
        if (!root.empty() && fs::exists(file, error)) return file;
    }
    return std::nullopt;
}

bool Assets::is_built_in(const char* kind, const std::string& name) const {
    return find(kind, name) == data_ / "assets" / kind / (name + ".json");
}

fs::path Assets::resolve(const char* kind, const std::string& name_or_file) const {
    if (const auto found = find(kind, name_or_file)) return *found;
    std::error_code error;
    if (fs::exists(name_or_file, error) || fs::path(name_or_file).has_extension()) return name_or_file;
    std::string list;
    for (const std::string& name : names(kind)) list += (list.empty() ? "" : ", ") + name;
    if (list.empty()) list = "none, because " + (data_ / "assets").string() + " is missing";
    throw FileError(name_or_file, "no such file or built-in name; built in are " + list);
}

}  // namespace kerf
