#include "support/zip.hpp"

#include <fmt/format.h>
#include <unzip.h>
#include <zip.h>

#include <memory>

#include "support/compression.hpp"
#include "support/files.hpp"

namespace kerf {
namespace {

// minizip works on files, so this stands in for one. It is either read or written.
struct MemoryFile {
    std::string_view given{};
    std::string written{};
    std::size_t at = 0;

    [[nodiscard]] static MemoryFile& of(void* file) { return *static_cast<MemoryFile*>(file); }

    [[nodiscard]] zlib_filefunc_def functions() {
        zlib_filefunc_def on{};
        on.opaque = this;
        on.zopen_file = [](void* file, const char* /*name*/, int /*mode*/) { return file; };
        on.zread_file = [](void* file, void* /*stream*/, void* to, uLong size) {
            const std::size_t count = of(file).given.copy(static_cast<char*>(to), size, of(file).at);
            of(file).at += count;
            return static_cast<uLong>(count);
        };
        on.zwrite_file = [](void* file, void* /*stream*/, const void* from, uLong size) {
            of(file).written.replace(of(file).at, size, static_cast<const char*>(from), size);
            of(file).at += size;
            return size;
        };
        on.ztell_file = [](void* file, void* /*stream*/) { return static_cast<long>(of(file).at); };
        on.zseek_file = [](void* file, void* /*stream*/, uLong offset, int origin) -> long {
            const std::size_t size = of(file).given.size() + of(file).written.size();
            const std::size_t start = origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                                      : origin == ZLIB_FILEFUNC_SEEK_END ? size
                                                                         : of(file).at;
            if (offset > size - start) return -1;
            of(file).at = start + offset;
            return 0;
        };
        on.zclose_file = on.zerror_file = [](void* /*file*/, void* /*stream*/) { return 0; };
        return on;
    }
};

}  // namespace

std::optional<std::string> read_zip_entry(std::string_view archive, const std::string& name,
                                          std::size_t most_bytes) {
    constexpr int kEitherCase = 2;
    constexpr std::size_t kBestRatio = 1032;  // Deflate cannot pack bytes more tightly than this.
    MemoryFile file{archive};
    zlib_filefunc_def functions = file.functions();
    const std::unique_ptr<void, int (*)(void*)> zip(unzOpen2("", &functions), unzClose);
    if (!zip) throw Error("this is no zip archive, or it is cut off");
    if (unzLocateFile(zip.get(), name.c_str(), kEitherCase) != UNZ_OK) return std::nullopt;
    unz_file_info64 info{};
    unzGetCurrentFileInfo64(zip.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0);
    if (info.uncompressed_size > most_bytes)
        throw Error(fmt::format("unpacked, it is past the limit of {} MB", kMaxFileBytes >> 20U));
    if (info.uncompressed_size / kBestRatio > archive.size() || unzOpenCurrentFile(zip.get()) != UNZ_OK)
        throw Error(kDamagedFile);
    std::string bytes(static_cast<std::size_t>(info.uncompressed_size), '\0');
    const int count = unzReadCurrentFile(zip.get(), bytes.data(), static_cast<unsigned>(bytes.size()));
    if (unzCloseCurrentFile(zip.get()) != UNZ_OK || count != std::ssize(bytes)) throw Error(kDamagedFile);
    return bytes;
}

std::string write_zip(std::span<const std::pair<std::string, std::string>> entries) {
    MemoryFile file;
    zlib_filefunc_def functions = file.functions();
    zipFile zip = zipOpen2("", APPEND_STATUS_CREATE, nullptr, &functions);
    // Every entry gets the earliest date that a zip can hold, so that equal models give equal files.
    zip_fileinfo info{};
    info.tmz_date.tm_year = 1980;
    info.tmz_date.tm_mday = 1;
    bool is_written = true;
    for (const auto& [name, bytes] : entries) {
        is_written = is_written && bytes.size() <= kMaxFileBytes &&
                     zipOpenNewFileInZip(zip, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                         Z_DEFLATED, Z_BEST_SPEED) == ZIP_OK &&
                     zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK;
    }
    if (zipClose(zip, nullptr) != ZIP_OK || !is_written)
        throw Error("the pieces are too large for one zip archive");
    return std::move(file.written);
}

}  // namespace kerf
