// Where the boards that Kerf keeps by itself lie: in the config folder, or in a browser's IndexedDB. Each
// board is a small record, which names the compressed blobs that it needs. Boards share their blobs.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/native_file.hpp"

namespace kerf {

/// The functions throw Error.
class BoardStorage {
public:
    explicit BoardStorage(const fs::path& config_folder)
        : folder_(config_folder.empty() ? "" : config_folder / "boards") {}

    /// While the result lives, no other window removes a blob. A page's transactions need no lock.
    [[nodiscard]] std::optional<FileLock> lock() const;

    /// Returns the text of each record under its id.
    [[nodiscard]] std::map<std::string, std::string> records() const;
    /// Returns the id of the board that this tab showed before it was reloaded. A window has none.
    [[nodiscard]] static std::optional<std::string> board_before_reload();

    /// Tells whether a board can be read now. A page needs a moment for that, and starts when first asked.
    [[nodiscard]] static bool fetch(const std::string& id);
    [[nodiscard]] std::string read_record(const std::string& id) const;
    [[nodiscard]] std::string read_blob(const std::string& name) const;

    /// Returns the size of a blob if a new record may rely on it.
    [[nodiscard]] std::optional<std::size_t> blob_size(const std::string& name);
    /// The record appears only together with the blobs. A page finishes this after the call has returned.
    void write(const std::string& id, const std::string& record,
               const std::map<std::string, std::string>& blobs);
    /// Tells whether such a write is unfinished, and why if it has failed. The page goes on trying it.
    [[nodiscard]] static bool is_writing();
    [[nodiscard]] static std::optional<std::string> late_failure();

    /// Removes these records, and then the blobs that no record names.
    void remove(const std::vector<std::string>& ids) const;

private:
    fs::path folder_;
    std::set<std::string> verified_;  // These blobs have been written or checked in this run.
};

}  // namespace kerf
