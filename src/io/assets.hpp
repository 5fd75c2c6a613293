// Finds the files that come with Kerf, and the user's own additions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace kerf {

/// The result is empty if the environment names none.
[[nodiscard]] fs::path home_folder();

class Assets {
public:
    /// `data` holds the folders `assets` and `shaders`. A file in `user` wins over one of the same name in
    /// `assets`.
    Assets(fs::path data, fs::path user) : data_(std::move(data)), user_(std::move(user)) {}

    /// Finds the data next to the program, wherever that was built or installed, and the user's config
    /// folder.
    [[nodiscard]] static Assets locate();

    [[nodiscard]] const fs::path& data() const { return data_; }
    [[nodiscard]] fs::path exercises() const { return data_ / "exercises"; }
    [[nodiscard]] const fs::path& user() const { return user_; }

    /// Lists the JSON files of a kind, such as "fruit" or "tracks", sorted and without their ending.
    [[nodiscard]] std::vector<std::string> names(const char* kind) const;
    [[nodiscard]] std::optional<fs::path> find(const char* kind, const std::string& name) const;
    /// Tells whether the name stands for a file that comes with Kerf, and not for one of the user's.
    [[nodiscard]] bool is_built_in(const char* kind, const std::string& name) const;
    /// Returns the file for a built-in name or a path. For an unknown name it throws FileError, which lists
    /// the known ones.
    [[nodiscard]] fs::path resolve(const char* kind, const std::string& name_or_file) const;

private:
    fs::path data_;
    fs::path user_;
};

}  // namespace kerf
