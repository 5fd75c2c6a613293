// What the standard library cannot do with a file: lock it, and make it survive a power cut.
#pragma once

#include <cstdio>
#include <memory>

#include "support/files.hpp"

namespace kerf {

/// Returns once the file's contents, or the folder's list of names, are on the disk. Throws FileError.
void sync_to_disk(const fs::path& file_or_folder);

/// Gives `file` the permissions of `original`, and its owner and group as far as the system allows.
void copy_access_rights(const fs::path& original, const fs::path& file);

/// An exclusive lock between processes. The system releases it if its holder is killed.
class FileLock {
public:
    /// Makes the file if it is missing, and tries to lock it for at most `seconds`. Throws FileError if the
    /// file cannot be made.
    FileLock(const fs::path& file, double seconds);

    /// Tells whether another holder kept the lock for all that time.
    [[nodiscard]] bool is_contended() const { return is_contended_; }
    /// This is false also on a file system that has no locks.
    [[nodiscard]] bool is_held() const { return is_held_; }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    bool is_held_ = false;
    bool is_contended_ = false;
};

/// Makes the folder, and waits until no other Kerf is changing it. Throws FileError.
[[nodiscard]] FileLock lock_folder(const fs::path& folder);

}  // namespace kerf
