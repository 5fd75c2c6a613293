// Reads files, with errors that name the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "kerf/mesh.hpp"

namespace kerf {

namespace fs = std::filesystem;

/// An error whose message already starts with the file's name.
class FileError : public Error {
public:
    FileError(const fs::path& file, std::string_view cause);
};

/// Returns the error for a write that failed with this value of errno.
[[nodiscard]] FileError write_error(const fs::path& file, int error_number);

/// Runs `work`, and puts the file's name in front of whatever goes wrong.
template <class Work>
auto with_file_in_errors(const fs::path& file, const Work& work) {
    try {
        return work();
    } catch (const FileError&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw FileError(file, "there is not enough memory");
    } catch (const std::exception& error) {
        throw FileError(file, error.what());
    }
}

inline constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{2000} << 20U;

[[nodiscard]] std::string read_file(const fs::path& file, std::uintmax_t most_bytes = kMaxFileBytes);

/// Lists what a folder holds. The list is empty if the folder cannot be read.
[[nodiscard]] std::vector<fs::path> list_folder(const fs::path& folder);

/// Returns the file's name without its folders, made safe to show.
[[nodiscard]] std::string title_of(const fs::path& file);

/// Returns the extension in lower case, with its dot.
[[nodiscard]] std::string extension_of(const fs::path& file);

/// Returns the first of NAME.EXT, NAME-2.EXT and so on that does not exist.
[[nodiscard]] fs::path unused_name(const fs::path& file);

}  // namespace kerf
