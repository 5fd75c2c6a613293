// Writes files so that either all of them appear, whole, or none does.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "support/native_file.hpp"

namespace kerf {

/// A hidden folder in which files wait for their commit. It is locked while it is in use, so that a later
/// run can tell it from one that a killed run left behind, and remove only that.
class StagingFolder {
public:
    explicit StagingFolder(const fs::path& parent);
    StagingFolder(const StagingFolder&) = delete;
    StagingFolder& operator=(const StagingFolder&) = delete;
    ~StagingFolder();

    [[nodiscard]] fs::path next_file() { return path_ / std::to_string(file_count_++); }

private:
    fs::path path_;
    std::optional<FileLock> lock_;
    std::size_t file_count_ = 0;
};

/// Files that appear on commit(), in the order in which they were added. Without a commit, nothing is left
/// behind and nothing is replaced. Each function throws FileError.
class FileTransaction {
public:
    using NameFilter = std::function<bool(const std::string& name)>;

    explicit FileTransaction(bool may_replace) : may_replace_(may_replace) {}

    /// A file that is replaced keeps its permissions. Missing folders are made by the commit.
    void add(const fs::path& file, std::string_view bytes);
    /// Has the commit remove the files in `folder` that pass the filter and were not added.
    void remove_others(const fs::path& folder, NameFilter filter) { stale_[folder] = std::move(filter); }
    /// Waits until the added files are on the disk. This is the slow part of a commit, which does it if need
    /// be, so a caller may do it earlier on another thread.
    void sync();
    void commit();

private:
    struct Pending {
        fs::path staged;
        fs::path target;  // This differs from the name if that is a symbolic link.
        fs::path name;
    };

    void check_target(const fs::path& file) const;
    void remove_stale_files() const;

    bool may_replace_;
    std::map<fs::path, StagingFolder> staging_;
    std::vector<Pending> pending_;
    std::size_t synced_count_ = 0;
    std::map<fs::path, NameFilter> stale_;
};

/// Replaces the file in one step, so that a crash or a power cut leaves the old one or the new one.
void save_file(const fs::path& file, std::string_view bytes);

}  // namespace kerf
