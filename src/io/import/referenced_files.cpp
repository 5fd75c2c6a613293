#include "io/import/referenced_files.hpp"

#include <algorithm>
#include <charconv>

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

}  // namespace

std::optional<fs::path> find_referenced_file(const fs::path& folder, std::string_view name) {
    std::string given(name.size() > 1 && name.starts_with('"') && name.ends_with('"')
                          ? name.substr(1, name.size() - 2)
                          : name);
    std::ranges::replace(given, '\\', '/');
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
        const std::optional<fs::path> found = find_referenced_file(model_file_.parent_path(), name);
        if (!found) throw Error("the file is missing");
        return decode_image(read_file(*found));
    });
}

std::shared_ptr<const Image> TextureLoader::embedded(const std::string& name,
                                                     const std::function<Image()>& decode) {
    const auto [entry, is_new] = loaded_.try_emplace(name);
    try {
        if (is_new) entry->second = std::make_shared<const Image>(decode());
    } catch (const Error& error) {
        warnings_->push_back("the texture " + in_quotes(name) + " is left out: " + error.what());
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
