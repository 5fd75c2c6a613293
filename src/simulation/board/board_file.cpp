#include "simulation/board/board_file.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "io/json/json.hpp"
#include "simulation/board/board_archive.hpp"
#include "support/compression.hpp"

namespace kerf {
namespace {

constexpr int kBoardVersion = 1;
constexpr std::string_view kBoardSignature = R"({"kerf": "board", )";

}  // namespace

SavedBoard with_own_models(Board board, const ModelCache& models) {
    std::vector<ModelAssetPtr> own;
    for (const auto& [name, asset] : models.loaded()) {
        const auto is_of_model = [&wanted = name](const Body& body) { return body.asset->name == wanted; };
        const bool is_used = std::ranges::any_of(board.bodies, is_of_model) ||
                             board.rail.asset()->name == name || board.origin.name == name;
        if (is_own_model(name) && is_used) own.push_back(asset);
    }
    return {std::move(board), std::move(own)};
}

std::string board_bytes(const SavedBoard& saved) {
    return fmt::format("{}\"version\": {}}}\n", kBoardSignature, kBoardVersion) + compress(to_archive(saved));
}

SavedBoard read_board(const fs::path& file) {
    return with_file_in_errors(file, [&] {
        const std::string bytes = read_file(file);
        const std::size_t line_end = bytes.find('\n');
        if (bytes.empty()) throw Error("the file is empty");
        if (!bytes.starts_with(kBoardSignature) || line_end == std::string::npos)
            throw Error("this is not a board that Kerf saved");
        check_version(parse_json(bytes.substr(0, line_end)), kBoardVersion);
        return from_archive(decompress(std::string_view(bytes).substr(line_end + 1)));
    });
}

}  // namespace kerf
