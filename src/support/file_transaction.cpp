#include "support/file_transaction.hpp"

#include <cerrno>
#include <fstream>
#include <set>

#include "support/hash.hpp"

namespace kerf {
namespace {

constexpr std::string_view kStagingPrefix = ".kerf-";
constexpr std::string_view kStagingSuffix = ".part";

// A staging folder gets its first file only after it has been locked. One without files may be so new that
// its owner has yet to lock it, so there only age tells.
bool is_abandoned(const fs::path& staging) {
    std::error_code error;
    const bool is_old =
        fs::last_write_time(staging, error) < fs::file_time_type::clock::now() - std::chrono::minutes(1);
    if (!fs::is_directory(fs::symlink_status(staging, error))) return is_old;
    const auto is_staged = [](const fs::path& file) { return file.filename() != "lock"; };
    try {
        return (is_old || std::ranges::any_of(list_folder(staging), is_staged)) &&
               FileLock(staging / "lock", 0.0).is_held();
    } catch (const FileError&) {
        return false;  // It belongs to another user.
    }
}

void remove_abandoned_staging(const fs::path& folder) {
    for (const fs::path& entry : list_folder(folder)) {
        const std::string name = entry.filename().string();
        std::error_code ignored;
        if (name.starts_with(kStagingPrefix) && name.ends_with(kStagingSuffix) && is_abandoned(entry))
            fs::remove_all(entry, ignored);
    }
}

// Files wait in the nearest folder that exists, which is on the same file system as their final place.
fs::path nearest_existing_folder(const fs::path& file) {
    std::error_code error;
    fs::path folder = file.parent_path();
    while (folder.has_relative_path() && !fs::exists(folder, error)) folder = folder.parent_path();
    if (folder.empty()) return ".";
    if (!fs::is_directory(folder, error)) throw FileError(folder, "this is a file, not a folder");
    return folder;
}

void write_bytes(const fs::path& file, std::string_view bytes, const fs::path& name_in_errors) {
    std::ofstream stream(file, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (stream) stream.close();
    if (!stream) throw write_error(name_in_errors, errno);
}

}  // namespace

StagingFolder::StagingFolder(const fs::path& parent)
    : path_(parent / (std::string(kStagingPrefix) + random_name() + std::string(kStagingSuffix))) {
    // A killed run may have staged its files one level up, if this folder did not exist then.
    remove_abandoned_staging(parent);
    remove_abandoned_staging(parent / "..");
    std::error_code error;
    if (fs::create_directory(path_, error); error) throw write_error(parent, error.value());
    // What is to replace a private file must not be readable while it waits.
    fs::permissions(path_, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, error);
    lock_.emplace(path_ / "lock", 0.0);
}

StagingFolder::~StagingFolder() {
    lock_.reset();  // Windows cannot remove a file that is open.
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void FileTransaction::check_target(const fs::path& file) const {
    std::error_code error;
    if (!fs::exists(file, error)) return;
    if (!fs::is_regular_file(file)) throw FileError(file, "something other than a file has this name");
    if (!may_replace_) throw FileError(file, "the file exists; use --force to replace it");
}

void FileTransaction::add(const fs::path& file, std::string_view bytes) {
    check_target(file);
    std::error_code error;
    // Writing to a symbolic link's target leaves the link in place.
    const fs::path target = fs::exists(file, error) ? fs::canonical(file) : file;
    const fs::path folder = nearest_existing_folder(target);
    pending_.push_back({staging_.try_emplace(folder, folder).first->second.next_file(), target, file});
    write_bytes(pending_.back().staged, bytes, file);
}

void FileTransaction::sync() {
    for (; synced_count_ < pending_.size(); ++synced_count_) sync_to_disk(pending_[synced_count_].staged);
}

void FileTransaction::commit() {
    sync();
    std::set<fs::path> changed_folders;
    std::error_code error;
    for (const auto& [staged, target, name] : pending_) {
        check_target(name);  // Another program may have made the file meanwhile.
        if (fs::exists(target, error)) copy_access_rights(target, staged);
        const fs::path folder = fs::absolute(target).parent_path();
        changed_folders.insert({folder, fs::absolute(nearest_existing_folder(target))});
        if (fs::create_directories(folder, error); error)
            throw FileError(name.parent_path(), "cannot make the folder: " + error.message());
    }
    for (const auto& [staged, target, name] : pending_) {
        if (fs::rename(staged, target, error); error)
            throw FileError(name, "cannot write: " + error.message());
    }
    remove_stale_files();
    staging_.clear();
    for (const fs::path& folder : changed_folders) sync_to_disk(folder);
    pending_.clear();
    synced_count_ = 0;
}

void FileTransaction::remove_stale_files() const {
    std::set<fs::path> added;
    for (const Pending& pending : pending_) added.insert(pending.name);
    for (const auto& [folder, filter] : stale_) {
        for (const fs::path& file : list_folder(folder)) {
            std::error_code error;
            if (added.contains(file) || !filter(file.filename().string()) || fs::is_directory(file, error))
                continue;
            if (fs::remove(file, error); error) throw FileError(file, "cannot remove: " + error.message());
        }
    }
}

void save_file(const fs::path& file, std::string_view bytes) {
    FileTransaction transaction(true);
    transaction.add(file, bytes);
    transaction.commit();
}

}  // namespace kerf
