// The identity of something that the user edits and saves, such as a board or a track.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "support/files.hpp"
#include "support/hash.hpp"

namespace kerf {

/// Tells one state of a file from any later one.
struct FileStamp {
    fs::path file;
    fs::file_time_type time;
    std::uintmax_t bytes = 0;

    [[nodiscard]] static FileStamp of(const fs::path& file) {
        std::error_code ignored;
        return {fs::canonical(file, ignored), fs::last_write_time(file, ignored),
                fs::file_size(file, ignored)};
    }
    bool operator==(const FileStamp&) const = default;
};

/// All states of one board share its document, in the history too. So the file's name stays with the board,
/// however the user gets back to it.
struct Document {
    std::string file{};                ///< The document was last read from this file, or saved to it.
    std::optional<FileStamp> stamp{};  ///< This is the file as it was when this document was read or saved.
    std::optional<std::size_t> saved_revision{};  ///< This is the session's revision at the last Save.
    std::string id = random_name();
    /// A save that is under way owns this name. It becomes `file` only if that save succeeds.
    std::weak_ptr<const std::string> pending_file{};

    /// Returns the file that Save writes to. If it is empty, Save asks for a name.
    [[nodiscard]] std::string file_to_save() const {
        const std::shared_ptr<const std::string> pending = pending_file.lock();
        return pending ? *pending : file;
    }

    /// Tells whether writing to the file would replace nothing but an earlier state of this document.
    [[nodiscard]] bool may_write(const fs::path& target) const {
        std::error_code error;
        return !fs::exists(target, error) || stamp == FileStamp::of(target);
    }
};

}  // namespace kerf
