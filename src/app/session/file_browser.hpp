// The state of the dialog that chooses a file to open or to save.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "support/files.hpp"

namespace kerf {

enum class FilePurpose { Open, SaveBoard, SaveTrack, ChooseSlicer };

[[nodiscard]] constexpr bool is_for_saving(FilePurpose purpose) {
    return purpose == FilePurpose::SaveBoard || purpose == FilePurpose::SaveTrack;
}

/// A file that is to be written.
struct SaveTarget {
    FilePurpose purpose = FilePurpose::SaveBoard;
    fs::path file;
};

struct FolderEntry {
    std::string name;
    bool is_folder = false;
    std::uintmax_t bytes = 0;
};

class FileBrowser {
public:
    /// Starts in the folder of `file`, and offers its name.
    FileBrowser(FilePurpose purpose, const fs::path& file);

    [[nodiscard]] FilePurpose purpose() const { return purpose_; }
    [[nodiscard]] const fs::path& folder() const { return folder_; }
    /// Lists the folders and then the files that suit the purpose, each in the order of their names.
    [[nodiscard]] const std::vector<FolderEntry>& entries() const { return entries_; }
    /// This is empty unless the last folder or name could not be used.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    /// The typed name may also be a path, and may start with ~.
    [[nodiscard]] std::string& typed_name() { return typed_name_; }

    /// Stays in the present folder if the other cannot be read.
    void go_to(const fs::path& folder);
    /// Returns the file that the typed name means. If it means a folder, this goes there and returns nothing.
    [[nodiscard]] std::optional<fs::path> accept();

private:
    [[nodiscard]] bool suits(const fs::path& file) const;

    FilePurpose purpose_;
    fs::path folder_;
    std::string typed_name_;
    std::vector<FolderEntry> entries_;
    std::string problem_;
};

}  // namespace kerf
