#include "io/import/referenced_files.hpp"

#include <algorithm>
#include <charconv>

#include "io/file_kind.hpp"
#include "io/image_file.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace kerf {
namespace {

// Decodes the escapes in a URI, such as the %20 that glTF writes for a space.
std::string unescaped(std::string_view name) {
    std::string plain;
    for (std::size_t at = 0; at < name.size(); ++at) {
        unsigned code = 0;
        const bool escape =
            name[at] == '%' && at + 2 < name.size() &&
            std::from_chars(&name[at + 1], &name[at + 1] + 2, code, 16).ptr == &name[at + 1] + 2;
        plain += escape ? static_cast<char>(code) : name[at];
        if (escape) at += 2;
    }
    return plain;
}

std::string with_plain_slashes(std::string_view name) {
    std::string path(name.size() > 1 && name.starts_with('"') && name.ends_with('"')
                         ? name.substr(1, name.size() - 2)
                         : name);
    std::ranges::replace(path, '\\', '/');
    return path;
}

bool is_named_for_textures(const fs::path& folder) {
    return lower_case(folder.filename().string()).starts_with("tex");
}

// Lists the pictures in a folder, in those inside it, and in those beside it. Packs keep their textures
// there. Another folder that holds models is left out, since its pictures belong to those.
std::multimap<std::string, fs::path> pictures_near(const fs::path& folder) {
    constexpr std::size_t kMostFolders = 200;
    std::error_code error;
    const fs::path own = fs::weakly_canonical(folder.empty() ? "." : folder, error);
    std::vector<std::pair<fs::path, int>> folders{{own, 2},
                                                  {own.parent_path(), 2}};  // Each has a depth to go to.
    std::multimap<std::string, fs::path> pictures;
    for (std::size_t k = 0; k < std::min(folders.size(), kMostFolders); ++k) {
        const auto [place, depth] = folders[k];
        std::vector<fs::path> entries = list_folder(place);
        if (k > 1 && std::ranges::any_of(entries, is_model_file)) continue;
        std::ranges::sort(entries);
        for (const fs::path& entry : entries) {
            if (is_picture_file(entry)) {
                pictures.emplace(lower_case(entry.stem().string()), entry);
            } else if (depth > 0 && entry != own && fs::is_directory(entry, error)) {
                // Below a folder beside the model's, the search goes on only if that is named for textures.
                folders.emplace_back(entry, k != 1 || is_named_for_textures(entry) ? depth - 1 : 0);
            }
        }
    }
    return pictures;
}

// Counts how much of the ends of two paths agrees, in whole names.
std::size_t shared_ending(fs::path a, fs::path b) {
    std::size_t count = 0;
    for (; a.has_filename() && lower_case(a.filename().string()) == lower_case(b.filename().string());
         ++count) {
        a = a.parent_path();
        b = b.parent_path();
    }
    return count;
}

}  // namespace

std::optional<fs::path> find_referenced_file(const fs::path& folder, std::string_view name) {
    const std::string given = with_plain_slashes(name);
    std::error_code error;
    for (const fs::path path : {given, unescaped(given)}) {
        if (fs::is_regular_file(folder / path, error)) return folder / path;
        for (const fs::path& place : {folder / path.parent_path(), folder, folder / "textures"}) {
            for (const fs::directory_entry& entry :
                 fs::directory_iterator(place.empty() ? "." : place, error)) {
                const bool matches =
                    lower_case(entry.path().filename().string()) == lower_case(path.filename().string());
                if (matches && entry.is_regular_file(error)) return entry.path();
            }
        }
    }
    return std::nullopt;
}

std::shared_ptr<const Image> TextureLoader::from_file(const std::string& name) {
    return embedded(name, [&] {
        std::optional<fs::path> found = find_referenced_file(model_file_.parent_path(), name);
        if (!found) found = search_nearby(name);
        if (!found) throw Error("the file is missing");
        return decode_image(read_file(*found));
    });
}

// The choice is reported if it is a guess: if several pictures fit equally well, if the extension differs, or
// if the folder is named neither as the model says nor for textures.
std::optional<fs::path> TextureLoader::search_nearby(const std::string& name) {
    if (!nearby_) nearby_ = pictures_near(model_file_.parent_path());
    const fs::path wanted = unescaped(with_plain_slashes(name));
    const auto [first, last] = nearby_->equal_range(lower_case(wanted.stem().string()));
    if (first == last) return std::nullopt;
    const auto fit = [&](const auto& entry) { return shared_ending(wanted, entry.second); };
    const auto best = std::ranges::max_element(first, last, {}, fit);
    if (fit(*best) < (is_named_for_textures(best->second.parent_path()) ? 1U : 2U) ||
        std::ranges::count(first, last, fit(*best), fit) > 1)
        warnings_->push_back(path_in_quotes(best->second.string()) + " is used for the texture " +
                             path_in_quotes(name));
    return best->second;
}

std::shared_ptr<const Image> TextureLoader::embedded(const std::string& name,
                                                     const std::function<Image()>& decode) {
    const auto [entry, is_new] = loaded_.try_emplace(name);
    try {
        if (is_new) entry->second = std::make_shared<const Image>(decode());
    } catch (const Error& error) {
        warnings_->push_back("the texture " + path_in_quotes(name) + " is left out: " + error.what());
    }
    return entry->second;
}

std::shared_ptr<const Image> TextureLoader::named_after_model() {
    for (const char* ending : {"_texture.png", "_texture.jpg", "_diffuse.png", "_diffuse.jpg"}) {
        const std::string name = model_file_.stem().string() + ending;
        if (find_referenced_file(model_file_.parent_path(), name)) return from_file(name);
    }
    return nullptr;
}

}  // namespace kerf
