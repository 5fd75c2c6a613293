#include "app/session/file_browser.hpp"

#include <algorithm>
#include "io/assets.hpp"
#include "io/file_kind.hpp"
#include "support/text.hpp"

namespace kerf {
namespace {

const char* extension_for(FilePurpose purpose) {
    return purpose == FilePurpose::SaveBoard ? kBoardExtension : ".json";
}

}  // namespace

FileBrowser::FileBrowser(FilePurpose purpose, const fs::path& file)
    : purpose_(purpose), typed_name_(file.filename().string()) {
    go_to(".");
    if (file.has_parent_path()) go_to(file.parent_path());
}

bool FileBrowser::suits(const fs::path& file) const {
    if (is_for_saving(purpose_)) return extension_of(file) == extension_for(purpose_);
    return purpose_ == FilePurpose::ChooseSlicer || has_known_extension(file);
}

void FileBrowser::go_to(const fs::path& folder) {
    std::error_code error;
    const fs::path place = fs::canonical(folder, error);
    std::vector<FolderEntry> found;
    for (auto entry = error ? fs::directory_iterator() : fs::directory_iterator(place, error);
         entry != fs::directory_iterator(); entry.increment(error)) {
        std::error_code ignored;
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.')) continue;
        if (entry->is_directory(ignored)) found.push_back({name, true});
        if (entry->is_regular_file(ignored) && suits(name))
            found.push_back({name, false, entry->file_size(ignored)});
    }
    problem_ = error ? FileError(folder, error.message()).what() : "";
    if (error) return;
    std::ranges::sort(found, {}, [](const FolderEntry& entry) {
        return std::pair(!entry.is_folder, lower_case(entry.name));
    });
    folder_ = place;
    entries_ = std::move(found);
}

std::optional<fs::path> FileBrowser::accept() {
    const std::string name(trimmed(typed_name_));
    if (name.empty()) return std::nullopt;
    const bool is_in_home = name == "~" || name.starts_with("~/");
    fs::path file =
        is_in_home ? home_folder() / name.substr(std::min<std::size_t>(2, name.size())) : folder_ / name;
    std::error_code error;
    if (fs::is_directory(file, error) || !file.has_filename()) {
        go_to(file);
        if (problem_.empty()) typed_name_.clear();
        return std::nullopt;
    }
    if (is_for_saving(purpose_)) return suits(file) ? file : file += extension_for(purpose_);
    if (fs::exists(file, error)) return file;
    problem_ = FileError(name, "no such file").what();
    return std::nullopt;
}

}  // namespace kerf
