#include "support/files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {

FileError::FileError(const fs::path& file, std::string_view cause)
    : Error(printable(fmt::format("{}: {}", file.string(), cause))) {}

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
