#include "support/native_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#include <sys/locking.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <thread>

#include "support/stopwatch.hpp"

namespace kerf {
namespace {

// The functions for each system return zero, or else the number of the error.
#ifdef _WIN32
constexpr int kLockedByOther = EACCES;
constexpr const char* kLockFileMode = "abN";

int try_lock(std::FILE* file) {
    return _locking(_fileno(file), _LK_NBLCK, 1) == 0 ? 0 : errno;
}

// Windows cannot open a folder in this way, and its file systems journal a rename by themselves.
int sync_path(const fs::path& path) {
    if (fs::is_directory(path)) return 0;
    const int descriptor = _wopen(path.c_str(), _O_WRONLY);
    if (descriptor < 0) return errno;
    const int error = _commit(descriptor) == 0 ? 0 : errno;
    _close(descriptor);
    return error;
}

int copy_owner(const fs::path& /*original*/, const fs::path& /*file*/) {
    return 0;
}
#else
constexpr int kLockedByOther = EWOULDBLOCK;
constexpr const char* kLockFileMode = "abe";  // The "e" keeps a child process from inheriting the lock.

int try_lock(std::FILE* file) {
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
}

// Some file systems cannot sync, and a folder may be writable but not readable. Neither is a failed write.
int sync_path(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return errno == EACCES ? 0 : errno;
    const int error = fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
    close(descriptor);
    return error;
}

// Only root may give a file away, but any member of a group may give a file to that group.
int copy_owner(const fs::path& original, const fs::path& file) {
    struct stat status {};
    const bool is_done = stat(original.c_str(), &status) == 0 &&
                         (chown(file.c_str(), status.st_uid, status.st_gid) == 0 ||
                          chown(file.c_str(), static_cast<uid_t>(-1), status.st_gid) == 0);
    return is_done ? 0 : errno;
}
#endif

}  // namespace

void sync_to_disk(const fs::path& file_or_folder) {
    if (const int error = sync_path(file_or_folder); error != 0) throw write_error(file_or_folder, error);
}

void copy_access_rights(const fs::path& original, const fs::path& file) {
    std::error_code ignored;  // A file system such as FAT has no permissions to keep.
    fs::perms rights = fs::status(original).permissions();
    // What the original allowed its own group must not pass to another group.
    if (copy_owner(original, file) != 0) rights &= ~fs::perms::group_all;
    fs::permissions(file, rights, ignored);
}

FileLock::FileLock(const fs::path& file, double seconds)
    : file_(std::fopen(file.string().c_str(), kLockFileMode), std::fclose) {
    if (!file_) throw write_error(file.parent_path(), errno);
    const Stopwatch waited;
    int error = try_lock(file_.get());
    for (; error == kLockedByOther && waited.seconds() < seconds; error = try_lock(file_.get()))
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    is_held_ = error == 0;
    is_contended_ = error == kLockedByOther;
}

FileLock lock_folder(const fs::path& folder) {
    constexpr double kPatienceSeconds = 20.0;
    std::error_code error;
    if (fs::create_directories(folder, error); error)
        throw FileError(folder, "cannot make the folder: " + error.message());
    FileLock lock(folder / "lock", kPatienceSeconds);
    if (lock.is_contended()) throw FileError(folder, "another Kerf has stopped while it was writing here");
    return lock;
}

}  // namespace kerf
