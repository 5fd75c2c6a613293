#include "io/file_kind.hpp"

#include <set>
#include <string>
#include <utility>
#include "io/json/json.hpp"

namespace kerf {
namespace {

bool is_picture(const fs::path& file) {
    return std::set<std::string>{".png", ".jpg", ".jpeg", ".bmp", ".tga"}.contains(extension_of(file));
}

}  // namespace

FileKind kind_of_file(const fs::path& file) {
    constexpr std::array<std::pair<const char*, FileKind>, 5> kTellingFields{{{"knots", FileKind::Track},
                                                                              {"commands", FileKind::Scene},
                                                                              {"points", FileKind::Stroke},
                                                                              {"bodies", FileKind::Report},
                                                                              {"muted", FileKind::Settings}}};
    if (extension_of(file) == kBoardExtension) return FileKind::Board;
    if (is_picture(file)) return FileKind::Picture;
    if (extension_of(file) != ".json") return FileKind::Model;
    const Json root =
        with_file_in_errors(file, [&] { return parse_json(read_file(file, kMaxRecordingBytes)); });
    for (const auto& [field, kind] : kTellingFields) {
        if (root.contains(field)) return kind;
    }
    return FileKind::Model;
}

bool has_known_extension(const fs::path& file) {
    return is_picture(file) ||
           std::set<std::string>{kBoardExtension, ".json", ".obj", ".glb", ".gltf", ".fbx", ".stl", ".ply"}
               .contains(extension_of(file));
}

}  // namespace kerf
