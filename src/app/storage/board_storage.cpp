#include "app/storage/board_storage.hpp"

#include "io/json/json.hpp"
#include "support/compression.hpp"
#include "support/file_transaction.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

fs::path record_file(const fs::path& folder, const std::string& id) {
    return folder / (id + ".json");
}

fs::path blob_file(const fs::path& folder, const std::string& name) {
    if (!is_hexadecimal(name)) throw Error(kDamagedFile);
    return folder / "blobs" / name;
}

bool is_intact(const fs::path& blob) {
    try {
        const std::string bytes = read_file(blob);
        std::string_view frame = bytes;
        return hash_of_bytes(decompress_next(frame, kMaxFileBytes)) == blob.filename();
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

std::optional<FileLock> BoardStorage::lock() const {
    if (folder_.empty()) throw Error("there is no config folder, because HOME is not set");
    return lock_folder(folder_);
}

std::map<std::string, std::string> BoardStorage::records() const {
    std::map<std::string, std::string> texts;
    for (const fs::path& file : list_folder(folder_)) {
        std::error_code error;
        try {
            if (file.extension() == ".json")
                texts.emplace(file.stem().string(), read_file(file, kMaxJsonBytes));
        } catch (const std::exception&) {
            if (fs::exists(file, error)) throw;  // Otherwise another window has just removed it.
        }
    }
    return texts;
}

std::optional<std::string> BoardStorage::board_before_reload() {
    return std::nullopt;
}

bool BoardStorage::fetch(const std::string& /*id*/) {
    return true;
}

std::string BoardStorage::read_record(const std::string& id) const {
    return read_file(record_file(folder_, id), kMaxJsonBytes);
}

std::string BoardStorage::read_blob(const std::string& name) const {
    return read_file(blob_file(folder_, name));
}

// One damaged texture would spoil every board from then on, so a blob of an earlier run is checked once.
std::optional<std::size_t> BoardStorage::blob_size(const std::string& name) {
    const fs::path file = blob_file(folder_, name);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error || !(verified_.contains(name) || is_intact(file))) return std::nullopt;
    verified_.insert(name);
    return size;
}

void BoardStorage::write(const std::string& id, const std::string& record,
                         const std::map<std::string, std::string>& blobs) {
    FileTransaction files(true);
    for (const auto& [name, bytes] : blobs) files.add(blob_file(folder_, name), bytes);
    files.commit();
    for (const auto& [name, bytes] : blobs) verified_.insert(name);
    save_file(record_file(folder_, id), record);
}

bool BoardStorage::is_writing() {
    return false;
}

std::optional<std::string> BoardStorage::late_failure() {
    return std::nullopt;
}

// Any text in quotes counts as a name, so the blobs of a record that a later Kerf wrote stay too.
void BoardStorage::remove(const std::vector<std::string>& ids) const {
    std::error_code ignored;
    for (const std::string& id : ids) fs::remove(record_file(folder_, id), ignored);
    std::set<std::string, std::less<>> named;
    for (const auto& [id, text] : records()) {
        for (std::string_view rest = text; !rest.empty();) named.emplace(take_until(rest, '"'));
    }
    for (const fs::path& file : list_folder(folder_ / "blobs")) {
        const std::string name = file.filename().string();
        if (is_hexadecimal(name) && !named.contains(name)) fs::remove(file, ignored);
    }
}

}  // namespace kerf
