#include "support/files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "support/platform.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {

// In a browser the folders are Kerf's own, and would mean nothing to the user.
FileError::FileError(const fs::path& file, std::string_view cause)
    : Error(printable(fmt::format("{}: {}", (kIsWeb ? file.filename() : file).string(), cause))) {}

FileError write_error(const fs::path& file, int error_number) {
    return {file, "cannot write: " + std::generic_category().message(error_number)};
}

std::vector<fs::path> list_folder(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error))
        entries.push_back(entry->path());
    return entries;
}

std::string read_file(const fs::path& file, std::uintmax_t most_bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) throw FileError(file, "no such file");
    if (error) throw FileError(file, error.message());
    if (fs::is_directory(status)) throw FileError(file, "this is a folder, not a file");
    if (!fs::is_regular_file(status)) throw FileError(file, "this is not an ordinary file");
    const std::uintmax_t size = fs::file_size(file);
    if (size > most_bytes)
        throw FileError(file, fmt::format("the file is past the limit of {} MB", most_bytes >> 20U));
    std::string bytes(static_cast<std::size_t>(size), '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size)))
        throw FileError(file, "cannot read: " + std::generic_category().message(errno));
    return bytes;
}

std::string title_of(const fs::path& file) {
    return printable(file.filename().string());
}

std::string extension_of(const fs::path& file) {
    return lower_case(file.extension().string());
}

fs::path unused_name(const fs::path& file) {
    fs::path name = file;
    for (int number = 2; fs::exists(name); ++number) {
        name = file.parent_path() /
               fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string());
    }
    return name;
}

}  // namespace kerf
