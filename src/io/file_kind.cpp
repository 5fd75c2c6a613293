#include "io/file_kind.hpp"

#include <set>
#include <string>
#include <utility>
#include "io/json/json.hpp"

namespace kerf {

bool is_picture_file(const fs::path& file) {
    return std::set<std::string>{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga"}.contains(
        extension_of(file));
}

bool is_model_file(const fs::path& file) {
    return std::ranges::count(kModelExtensions, extension_of(file)) > 0;
}

FileKind kind_of_file(const fs::path& file) {
    constexpr std::array<std::pair<const char*, FileKind>, 5> kTellingFields{{{"knots", FileKind::Track},
                                                                              {"commands", FileKind::Scene},
                                                                              {"points", FileKind::Stroke},
                                                                              {"bodies", FileKind::Report},
                                                                              {"muted", FileKind::Settings}}};
    if (extension_of(file) == kBoardExtension) return FileKind::Board;
    if (is_picture_file(file)) return FileKind::Picture;
    if (extension_of(file) != ".json") return FileKind::Model;
    const Json root =
        with_file_in_errors(file, [&] { return parse_json(read_file(file, kMaxRecordingBytes)); });
    for (const auto& [field, kind] : kTellingFields) {
        if (root.contains(field)) return kind;
    }
    return FileKind::Model;
}

bool has_known_extension(const fs::path& file) {
    return is_picture_file(file) || is_model_file(file) || extension_of(file) == kBoardExtension ||
           extension_of(file) == ".json";
}

}  // namespace kerf
