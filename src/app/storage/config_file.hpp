// The small files of the config folder: settings, scores and progress. Several windows or tabs share them, so
// each change is made to what is stored at that moment. An empty folder means that nothing can be stored.
#pragma once

#include <functional>
#include <optional>

#include "io/json/schema.hpp"

namespace kerf {

using ConfigText = std::optional<std::string>;

/// Returns nothing if there is no such file.
[[nodiscard]] ConfigText read_config_text(const fs::path& file);
/// No other window changes the file while `change` runs.
void change_config_text(const fs::path& file, const std::function<std::string(const ConfigText&)>& change);

/// Each function throws FileError. A file that cannot be read is never replaced by change().
template <class T>
class ConfigFile {
public:
    ConfigFile(const fs::path& folder, const char* name, int version)
        : file_(folder.empty() ? folder : folder / name), version_(version) {}

    /// A missing file gives the defaults.
    [[nodiscard]] T read() const { return file_.empty() ? T() : parse(read_config_text(file_)); }

    /// Calls `edit` with the stored value, and stores and returns the result.
    T change(const std::function<void(T&)>& edit) const {
        T value{};
        if (file_.empty()) return edit(value), value;
        change_config_text(file_, [&](const ConfigText& text) {
            edit(value = parse(text));
            return write_versioned(write(value), version_);
        });
        return value;
    }

    void replace(const T& value) const {
        if (!file_.empty())
            change_config_text(file_,
                               [&](const ConfigText&) { return write_versioned(write(value), version_); });
    }

private:
    [[nodiscard]] T parse(const ConfigText& text) const {
        return text ? with_file_in_errors(file_, [&] { return read_as<T>(parse_json(*text), version_); })
                    : T();
    }

    fs::path file_;
    int version_;
};

}  // namespace kerf
